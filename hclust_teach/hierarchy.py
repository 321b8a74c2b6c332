"""`hc.cluster`, and the `Hierarchy` that it returns, which passes each call to another layer.

The methods that draw import their code when they are called, because matplotlib loads slowly.
"""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, overload

from hclust_teach.analysis.measures.agreement.number import crosstab
from hclust_teach.analysis.measures.coefficient import coefficient
from hclust_teach.analysis.measures.cophenetic.matrix import CopheneticMatrix
from hclust_teach.analysis.measures.cophenetic.number import cophenetic_correlation
from hclust_teach.analysis.measures.ultrametric import Ultrametric
from hclust_teach.analysis.measures.validity import Validity
from hclust_teach.engine.members import Clusters
from hclust_teach.engine.other_programs import linkage_matrix, newick
from hclust_teach.engine.start import steps
from hclust_teach.engine.steps import Step
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation import solution
from hclust_teach.explanation.document import Document
from hclust_teach.inputs.arrays import Floats, Ints
from hclust_teach.inputs.classes import known_classes
from hclust_teach.inputs.options import checks_options

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from pandas import DataFrame


class Hierarchy(Sequence[Step]):
    """The n-1 steps of a clustering. In a notebook it shows as the player.

    Attributes
    ----------
    data : Dataset
    method
        Its name, or else the object that stands for a flexible linkage or your function.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> tree = hc.cluster([0, 1, 5])
    >>> len(tree), tree[0].number
    (2, 1)
    """

    def __init__(self, steps: Iterable[Step]) -> None:
        self._tree = Tree(steps)
        self.data, self.method = self._tree.data, self._tree.method

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
        return self._tree[index]

    def __len__(self) -> int:
        return len(self._tree)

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
        return self._tree.cut(k, height=height)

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
        return self._tree.clusters(k, height=height)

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
        return crosstab(self.cut(k, height=height), known_classes(self.data, classes))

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
        return Validity(self._tree, self._tree.k_for(k, height), classes)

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
        return CopheneticMatrix(self._tree)

    def ultrametric(self) -> Ultrametric:
        """Whether a tree with level leaves can keep the distances exactly. It prints why.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> bool(hc.cluster(hc.Dataset.from_distances([2, 6, 6])).ultrametric())
        True
        """
        return Ultrametric(self._tree.run)

    def cophenetic_correlation(self) -> float:
        """The correlation between each pair's distance and the height at which it is joined.

        Where either never varies, the result is a NaN that prints as "not defined".

        Examples
        --------
        >>> import hclust_teach as hc
        >>> round(hc.cluster(hc.datasets.six_points(), "average").cophenetic_correlation(), 2)
        0.66
        """
        return cophenetic_correlation(self._tree)

    def coefficient(self) -> float:
        """R's agglomerative or divisive coefficient: near 1 where the clusters are distinct.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> round(hc.cluster(hc.datasets.six_points(), "diana").coefficient(), 4)
        0.5376
        """
        return coefficient(self._tree)

    def to_scipy(self) -> Floats:
        """SciPy's linkage matrix. Splits are listed last to first, as if they were merges.

        SciPy needs distances, so a similarity s becomes 1 - s (the diagonal's value less s).

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 5]).to_scipy().tolist()
        [[0.0, 1.0, 1.0, 2.0], [2.0, 3.0, 4.0, 3.0]]
        """
        return linkage_matrix(self._tree.upward)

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
        return newick(self._tree.upward, halved)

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
        return Hierarchy(self._tree.take_tie(step, which))

    @checks_options
    def tables(self, decimals: int | None = None, *, working: bool = False) -> Document:
        """Every table until one cluster is left: text in a terminal, HTML in a notebook.

        With `working=True`, the arithmetic stands below each table.
        """
        return solution.tables(self._tree, decimals, working)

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
        from hclust_teach.exports.slides.figure import figure

        return figure([self._tree], step, **options)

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
        from hclust_teach.analysis.plots.dendrogram import dendrogram

        options = {"k": k, "height": height, "truncate": truncate, "halved": halved}
        return dendrogram(self._tree, ax, orientation, **options)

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
        from hclust_teach.analysis.plots.heat_map import heatmap

        return heatmap(
            self._tree, k, height, Tree(columns) if isinstance(columns, Hierarchy) else columns
        )

    @checks_options
    def shepard(self, ax: "Axes | None" = None) -> "Axes":
        """Each pair's cophenetic distance against its real one. `ax` is as for `dendrogram`.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.cluster([0, 1, 5]).shepard().get_title()
        'Cophenetic correlation 0.971'
        """
        from hclust_teach.analysis.measures.cophenetic.figure import shepard

        return shepard(self._tree, ax)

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
        k : int, or height : float
            In place of `steps`: the step that leaves the clusters of this cut.
        pace : float
            2 plays twice as fast.
        size : (width, height)
            In pixels.
        decimals : int
        theme : "light" or "dark"
        halved : bool
            For .nwk, as in `to_newick`.
        """
        from hclust_teach.exports.save import save

        return save([self._tree], path, options)

    def __repr__(self) -> str:
        return solution.summary(self._tree)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from hclust_teach.exports.notebook import notebook_output

        return notebook_output(self._tree)

    def _repr_html_(self) -> str | None:
        return self._repr_mimebundle_().get("text/html")  # marimo notebooks ask for this method.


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
