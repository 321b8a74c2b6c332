"""The finished tree."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from numbers import Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from hclust_teach import later_layers
from hclust_teach.analysis.measures.cophenetic import number as statistics
from hclust_teach.analysis.measures.cophenetic.matrix import CopheneticMatrix, Ultrametric
from hclust_teach.analysis.measures.validity import Validity
from hclust_teach.engine import other_programs as formats
from hclust_teach.engine.members import Clusters, NamedCluster
from hclust_teach.engine.method import Choice
from hclust_teach.engine.order import LeafOrder
from hclust_teach.engine.start import as_given, start, steps
from hclust_teach.engine.steps import Step
from hclust_teach.inputs.arrays import Floats, Ints
from hclust_teach.inputs.options import checks_options, whole_number

if TYPE_CHECKING:
    from matplotlib.axes import Axes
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
        numbers = np.empty(len(self.data), np.intp)
        for number, cluster in enumerate(self.clusters(k, height=height)):
            numbers[self.order.rows(cluster)] = number
        return numbers

    @checks_options
    def clusters(self, k: int | None = None, *, height: float | None = None) -> Clusters:
        """The clusters of a cut, numbered as by `cut`. Each is also the list of its names.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 10, 11, 30]).clusters(3)
        0: [p1, p2]
        1: [p3, p4]
        2: [p5]
        """
        clusters = self.run.clusters_after(self.steps_for(self.k_for(k, height)))
        return Clusters(map(NamedCluster.of, sorted(clusters, key=lambda cluster: cluster.first)))

    def k_for(self, k: Any, height: Any) -> int:
        """How many clusters a cut has, whichever way it was asked for."""
        if (k is None) == (height is None):
            raise ValueError("Give either a number of clusters, as in k=3, or a height=0.5.")
        if height is None:
            return whole_number("k", k, 1, len(self.data))
        if not isinstance(height, Real) or math.isnan(height):
            raise ValueError(f"height must be a number, not {height!r}.")
        limit = float(height)
        for merged, step in enumerate(self.upward):
            if self.run.proximity.is_closer(limit, than=step.height):
                return len(self.data) - merged
        return 1

    @checks_options
    def crosstab(
        self, k: int | None = None, classes: Any = None, *, height: float | None = None
    ) -> "DataFrame":
        """The known classes (rows) against k clusters (columns), with margins.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 9]).crosstab(2, classes=["a", "a", "b"]).to_numpy().tolist()
        [[2, 0, 2], [0, 1, 1], [2, 1, 3]]
        """
        return statistics.crosstab(self.cut(k, height=height), self.data.known_classes(classes))

    @checks_options
    def validity(
        self, k: int | None = None, classes: Any = None, *, height: float | None = None
    ) -> Validity:
        """A cut's silhouettes; and against known classes, its Rand index, purity and more.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> found = hc.cluster([0, 1, 9, 11]).validity(2, classes=["a", "a", "a", "b"])
        >>> round(found.silhouette, 2), found.rand, found.purity
        (0.84, 0.5, 0.75)
        """
        return Validity(self, self.k_for(k, height), classes)

    def cophenetic(self) -> CopheneticMatrix:
        """For each pair of points, the height at which they are first joined.

        Its `.explain()` works out the cophenetic correlation.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 5]).cophenetic()
            p1  p2  p3
        p1   0   1   4
        p2   1   0   4
        p3   4   4   0
        """
        return CopheneticMatrix(self.upward, self.order)

    def ultrametric(self) -> Ultrametric:
        """Whether a tree with level leaves can keep the distances exactly. It prints why.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> bool(hc.cluster(hc.Dataset.from_distances([2, 6, 6])).ultrametric())
        True
        """
        return Ultrametric.of(self.run)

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

    @checks_options
    def to_newick(self, halved: bool = False) -> str:
        """The tree in Newick format. A branch's length is the difference of two heights.

        Biologists use `halved` lengths: the way between two leaves then adds up to their height.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 5]).to_newick()
        '((p1:1,p2:1):3,p3:4);'
        """
        return formats.newick(self.upward, halved)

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

    def ties_taken(self) -> list[tuple[int, int]]:
        """The calls of `take_tie` that lead to this tree, from the one that the tie rule gives."""
        calls: list[tuple[int, int]] = []
        for number, choice in sorted(self.run.choices.items()):
            ties = enumerate(self.choosing(number, ())[number - 1].alternatives())
            calls += islice(((number, which) for which, tie in ties if tie.choice == choice), 1)
        return calls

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
        k : int, or height : float
            In place of `step`: the step that leaves the clusters of this cut.
        panels : str or list of str
            Any of "points", "matrix", "dendrogram", "caption" and "chart".
        ax : matplotlib Axes
            Draw one panel on this, and return its figure. The points and the dendrogram are in the
            data's units.
        title, size, decimals, theme
            As for `save`.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> len(hc.cluster([0, 1, 5]).figure(1, panels="dendrogram").axes)
        2
        """
        return later_layers.figure(self, step, **options)

    @checks_options
    def dendrogram(
        self,
        ax: "Axes | None" = None,
        *,
        k: int | None = None,
        height: float | None = None,
        orientation: str | None = None,
        truncate: int | None = None,
        halved: bool = False,
    ) -> "Axes":
        """The finished tree, plain, for a paper. Leaf i stands at i, and a bracket at its height.

        Parameters
        ----------
        ax : matplotlib Axes
            By default, pyplot's current one if that is empty, and otherwise a new figure's.
        k : int, or height : float
            A cut to draw and colour.
        orientation : "top", "bottom", "left" or "right"
            Where the root is. By default, where the names read best.
        truncate : int
            Fold the tree to this many leaves, each with its count.
        halved : bool
            Draw each merge at half its height, as biologists do. `height` is then halved too.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> ax = hc.cluster([0, 5, 1]).dendrogram(k=2)
        >>> [label.get_text() for label in ax.get_xticklabels()]
        ['p2', 'p1', 'p3']
        """
        options = {"k": k, "height": height, "truncate": truncate, "halved": halved}
        return later_layers.dendrogram(self, ax, orientation, **options)

    @checks_options
    def heatmap(
        self, *, k: int | None = None, height: float | None = None, columns: Any = True
    ) -> "Figure":
        """The data in leaf order, with its trees. Data that is not points shows its matrix.

        Parameters
        ----------
        k : int, or height : float
            A cut to draw and colour.
        columns : bool or Hierarchy
            Whether to cluster the features too; or a tree of them.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> figure = hc.cluster([[0, 1], [9, 7], [1, 1]]).heatmap(columns=False)
        >>> figure.axes[0].images[0].get_array().tolist()
        [[9.0, 7.0], [0.0, 1.0], [1.0, 1.0]]
        """
        return later_layers.heatmap(self, k, height, columns)

    @checks_options
    def shepard(self, ax: "Axes | None" = None) -> "Axes":
        """Each pair's cophenetic distance against its real one. `ax` is as for `dendrogram`.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 5]).shepard().get_title()
        'Cophenetic correlation 0.971'
        """
        return later_layers.shepard(self, ax)

    def save(self, path: str | PathLike[str], **options: Any) -> Path:
        """Write a page, an animation, slides, a picture or the worked solution.

        The ending decides: .html, .gif, .mp4, .pdf, .pptx, .png, .svg, .md, .tex, .csv or .nwk.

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
        halved : bool
            For .nwk, as in `to_newick`.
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
