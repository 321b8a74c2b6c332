"""The finished tree."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from hclust_teach import later_layers
from hclust_teach.data.arrays import Floats, Ints
from hclust_teach.data.options import checks_options, whole_number
from hclust_teach.engine.method import Choice
from hclust_teach.engine.steps import Step
from hclust_teach.hierarchy import formats, statistics
from hclust_teach.hierarchy.methods import as_given, start, steps
from hclust_teach.hierarchy.order import LeafOrder

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Hierarchy(Sequence[Step]):
    """The n-1 steps of a clustering. In a notebook it shows as the player.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> tree = hc.cluster([0, 1, 5])
    >>> len(tree), tree[0].number
    (2, 1)
    """

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = tuple(steps)
        self.run = self._steps[0].run
        self.data = self.run.data
        self.method = as_given(self.run.method)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
        return self._steps[index]

    def __len__(self) -> int:
        return len(self._steps)

    @property
    def upward(self) -> Sequence[Step]:
        """The steps from the leaves to the root."""
        return self.run.method.upward(self._steps)

    @cached_property
    def order(self) -> LeafOrder:
        """The leaves' order in the dendrogram."""
        return LeafOrder.of(self.upward)

    def steps_for(self, k: int) -> int:
        """How many steps leave k clusters."""
        k = whole_number("k", k, 1, len(self.data))
        return self.run.method.steps_for(len(self.data), k)

    @checks_options
    def cut(self, k: int | None = None, *, height: float | None = None) -> Ints:
        """Each point's cluster, numbered from 0 by first row.

        Parameters
        ----------
        k : int
            Exactly this many clusters.
        height : float
            Keep merging while the next merge is at most this high (at least this similar).

        Examples
        --------
        >>> import hclust_teach as hc
        >>> tree = hc.cluster([0, 1, 10, 11])
        >>> tree.cut(3).tolist(), tree.cut(height=1).tolist()
        ([0, 0, 1, 2], [0, 0, 1, 1])
        """
        if (k is None) == (height is None):
            raise ValueError("Give either a number of clusters, cut(3), or cut(height=0.5).")
        if k is None:
            k = self._clusters_at(height)
        done = self.steps_for(k)
        clusters = self.run.clusters_after(done)
        numbers = np.empty(len(self.data), np.intp)
        for number, cluster in enumerate(sorted(clusters, key=lambda cluster: cluster.first)):
            numbers[self.order.rows(cluster)] = number
        return numbers

    def _clusters_at(self, height: Any) -> int:
        if not isinstance(height, Real) or math.isnan(height):
            raise ValueError(f"height must be a number, not {height!r}.")
        limit = float(height)
        for merged, step in enumerate(self.upward):
            if self.run.proximity.is_closer(limit, than=step.height):
                return len(self.data) - merged
        return 1

    @checks_options
    def crosstab(self, k: int, classes: Any = None) -> "DataFrame":
        """The known classes (rows) against k clusters (columns), with margins.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 9]).crosstab(2, classes=["a", "a", "b"]).to_numpy().tolist()
        [[2, 0, 2], [0, 1, 1], [2, 1, 3]]
        """
        return statistics.crosstab(self.cut(k), self.data.known_classes(classes))

    def cophenetic_correlation(self) -> float:
        """The correlation between each pair's distance and the height at which it is joined.

        Where either never varies, the result is a NaN that prints as "not defined".

        Examples
        --------
        >>> import hclust_teach as hc
        >>> round(hc.cluster(hc.datasets.six_points(), "average").cophenetic_correlation(), 2)
        0.66
        """
        return statistics.cophenetic_correlation(self.upward, self.order)

    def coefficient(self) -> float:
        """R's agglomerative or divisive coefficient: near 1 where the clusters are distinct.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> round(hc.cluster(hc.datasets.six_points(), "diana").coefficient(), 4)
        0.5376
        """
        return statistics.coefficient(self.to_scipy())

    def to_scipy(self) -> Floats:
        """SciPy's linkage matrix. Splits are listed last to first, as if they were merges.

        SciPy needs distances, so a similarity s becomes 1 - s (the diagonal's value less s).

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 5]).to_scipy().tolist()
        [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 4.0, 3.0]]
        """
        return formats.linkage_matrix(self.upward)

    def to_newick(self) -> str:
        """The tree in Newick format. A branch's length is the difference of two heights.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 5]).to_newick()
        '((p1:1,p2:1):3,p3:4);'
        """
        return formats.newick(self.upward)

    @checks_options
    def take_tie(self, step: int, which: int = 0) -> "Hierarchy":
        """The tree that follows if step number `step` takes its `ties[which]` instead.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> tree = hc.cluster([0, 1, 2, 3], "complete")
        >>> [step.height for step in tree], [step.height for step in tree.take_tie(1)]
        ([1.0, 1.0, 3.0], [1.0, 2.0, 3.0])
        """
        number = whole_number("step", step, 1, len(self))
        count = 0
        for count, tie in enumerate(self[number - 1].alternatives(), 1):
            if count - 1 == which:
                return self.choosing(number, tie.choice)
        if not count:
            raise ValueError(f"Step {number} has no tie. See each step's .ties for one that has.")
        raise ValueError(f"which must be from 0 to {count - 1}, not {which!r}.")

    def choosing(self, number: int, choice: Choice) -> "Hierarchy":
        """The same steps up to `number`, whose tie is broken by `choice`."""
        earlier = {step: made for step, made in self.run.choices.items() if step < number}
        choices = {**earlier, number: choice}
        return Hierarchy(start(self.data, self.method, self.run.metric, choices))

    @checks_options
    def tables(self, decimals: int | None = None, *, working: bool = False) -> Any:
        """Every table until one cluster is left: text in a terminal, HTML in a notebook.

        With `working=True`, the arithmetic stands below each table.
        """
        return later_layers.tables(self, decimals, working)

    def figure(self, step: int | None = None, **options: Any) -> "Figure":
        """The player's view after `step` steps, by default the last, as a matplotlib Figure.

        Parameters
        ----------
        k : int
            In place of `step`: the step that leaves this many clusters.
        panels : str or list of str
            Any of "points", "matrix", "dendrogram", "caption" and "chart".
        ax : matplotlib Axes
            Draw one panel on this, and return its figure.
        title, size, decimals, theme
            As for `save`.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> len(hc.cluster([0, 1, 5]).figure(1, panels="dendrogram").axes)
        2
        """
        return later_layers.figure(self, step, **options)

    def save(self, path: str | PathLike[str], **options: Any) -> Path:
        """Write a page, an animation, slides, a picture or the worked solution.

        The ending decides: .html, .gif, .mp4, .pdf, .pptx, .png, .svg, .md, .tex or .csv.

        Parameters
        ----------
        title : str
        panels : str or list of str
            Any of "points", "matrix", "dendrogram", "caption" and "chart".
        steps : int, (first, last) or range
            Which steps to show. A picture shows the last of them.
        pace : float
            2 plays twice as fast.
        size : (width, height)
            In pixels.
        decimals : int
        theme : "light" or "dark"
        """
        return later_layers.save(self, path, **options)

    def __repr__(self) -> str:
        return later_layers.summary(self)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return later_layers.notebook_output(self)

    def _repr_html_(self) -> str | None:
        return self._repr_mimebundle_().get("text/html")  # For marimo, which asks for this.


@checks_options
def cluster(data: Any, method: Any = "single", *, metric: Any = None) -> Hierarchy:
    """Take every step, and return the tree. The arguments are those of `steps`.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.cluster([1, 4, 9], "complete")
    Complete linkage, Euclidean distance: 3 points, 2 merges
    1. p1 and p2 at 3
    2. {p1,p2} and p3 at 8
    """
    return Hierarchy(steps(data, method, metric=metric))
