"""The measures that judge one cut."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from hclust_teach import later_layers
from hclust_teach.analysis.measures.agreement.number import Agreement
from hclust_teach.analysis.measures.cophenetic.number import NOT_DEFINED
from hclust_teach.analysis.measures.silhouette.number import Silhouettes
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.classes import Classes
from hclust_teach.inputs.options import checks_options

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


class Validity:
    """How good k clusters are: by the distances alone, and against known classes.

    Attributes
    ----------
    silhouette : float
        The mean over the points. For one cluster, it is not defined.
    silhouettes, a, b : ndarray
        Each point's silhouette, and the two mean distances that give it.
    rand, adjusted_rand, jaccard, purity, entropy : float
        These need classes. Entropy is in bits, and lower is better.
    pairs : dict
        The counts f11, f10, f01 and f00. The first digit says whether a pair shares a class, and
        the second whether it shares a cluster.
    """

    def __init__(self, tree: Any, k: int, classes: Any) -> None:
        self.tree, self.k, self.numbers = tree, k, tree.cut(k)
        self.has_classes = classes is not None or tree.data.classes is not None
        self._classes = tree.data.known_classes(classes) if self.has_classes else None

    @cached_property
    def by_point(self) -> Silhouettes:
        if self.k == 1:
            raise ValueError("A silhouette needs another cluster to compare with. Use k=2 or more.")
        return Silhouettes.of(self.tree.run, self.numbers)

    @cached_property
    def agreement(self) -> Agreement:
        return Agreement(Classes.of(self.tree.data.known_classes(self._classes)), self.numbers)

    @property
    def silhouette(self) -> float:
        return self.by_point.mean if self.k > 1 else NOT_DEFINED

    @property
    def silhouettes(self) -> Floats:
        return self.by_point.scores

    @property
    def a(self) -> Floats:
        return self.by_point.a

    @property
    def b(self) -> Floats:
        return self.by_point.b

    @property
    def pairs(self) -> dict[str, int]:
        return {name: getattr(self.agreement, name) for name in ("f11", "f10", "f01", "f00")}

    @property
    def rand(self) -> float:
        return self.agreement.rand

    @property
    def adjusted_rand(self) -> float:
        return self.agreement.adjusted_rand

    @property
    def jaccard(self) -> float:
        return self.agreement.jaccard

    @property
    def purity(self) -> float:
        return self.agreement.purity

    @property
    def entropy(self) -> float:
        return self.agreement.entropy

    @checks_options
    def explain(self, point: Any = None, *, decimals: int | None = None) -> str:
        """Each measure worked out; or only the silhouette of the point with this label."""
        return later_layers.explain_validity(self, point, decimals)

    @checks_options
    def figure(self, ax: "Axes | None" = None) -> "Figure":
        """The silhouette plot: a bar for each point, cluster by cluster."""
        return later_layers.silhouette_plot(self, ax)

    def __repr__(self) -> str:
        return later_layers.validity_summary(self)
