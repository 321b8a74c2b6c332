"""What `tree.validity()` returns: all the measures that judge one cut."""

import math
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hclust_teach.analysis.measures.agreement.number import Agreement
from hclust_teach.analysis.measures.agreement.working import worked_agreement
from hclust_teach.analysis.measures.not_defined import NOT_DEFINED
from hclust_teach.analysis.measures.silhouette.number import Silhouettes
from hclust_teach.analysis.measures.silhouette.working import SilhouetteWorking
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.digits import INDICES, Digits
from hclust_teach.explanation.document import Document
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, counted
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.classes import Classes, known_classes
from hclust_teach.inputs.options import checks_options, known_name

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

    def __init__(self, tree: Tree, k: int, classes: Any) -> None:
        self._tree, self._k, self._numbers = tree, k, tree.cut(k)
        has_classes = classes is not None or tree.data.classes is not None
        self._classes = known_classes(tree.data, classes) if has_classes else None

    @cached_property
    def _by_point(self) -> Silhouettes:
        if self._k == 1:
            raise ValueError("A silhouette needs another cluster to compare with. Use k=2 or more.")
        return Silhouettes.of(self._tree.run, self._numbers)

    @cached_property
    def _agreement(self) -> Agreement:
        return Agreement(Classes.of(known_classes(self._tree.data, self._classes)), self._numbers)

    @property
    def silhouette(self) -> float:
        return self._by_point.mean if self._k > 1 else NOT_DEFINED

    @property
    def silhouettes(self) -> Floats:
        return self._by_point.scores

    @property
    def a(self) -> Floats:
        return self._by_point.a

    @property
    def b(self) -> Floats:
        return self._by_point.b

    @property
    def pairs(self) -> dict[str, int]:
        return {name: getattr(self._agreement, name) for name in ("f11", "f10", "f01", "f00")}

    @property
    def rand(self) -> float:
        return self._agreement.rand

    @property
    def adjusted_rand(self) -> float:
        return self._agreement.adjusted_rand

    @property
    def jaccard(self) -> float:
        return self._agreement.jaccard

    @property
    def purity(self) -> float:
        return self._agreement.purity

    @property
    def entropy(self) -> float:
        return self._agreement.entropy

    @checks_options
    def explain(self, point: Any = None, *, decimals: int | None = None) -> str:
        """Each measure worked out; or only the silhouette of the point with this label."""
        explainer, names = explainer_for(self._tree.run, decimals), self._tree.data.names
        blocks: list[Block] = [Passage(self._title(explainer))]
        if len(names) <= ON_SCREEN:
            clusters = enumerate(self._tree.clusters(self._k))
            blocks.append(Passage("\n".join(f"Cluster {i}: {one}" for i, one in clusters)))
        digits = Digits(2 if decimals is None else decimals)
        if point is not None:
            name = str(point) if str(point) in names else known_name("point", str(point), names)
            working = SilhouetteWorking(self._by_point, explainer, digits)
            return repr(Document([*blocks, working.rule(), working.of_point(names.index(name))]))
        if self._k > 1:
            blocks += SilhouetteWorking(self._by_point, explainer, digits).of_all()
        else:
            blocks.append(Passage("One cluster has no silhouette."))
        if self._classes:
            blocks += worked_agreement(self._agreement, INDICES if decimals is None else digits)
        return repr(Document(blocks))

    @checks_options
    def figure(self, ax: "Axes | None" = None) -> "Figure":
        """The silhouette plot: a bar for each point, cluster by cluster."""
        from hclust_teach.analysis.measures.silhouette.figure import silhouette_plot

        return silhouette_plot(self._tree, self._by_point, ax)

    def _title(self, explainer: Explainer) -> str:
        clusters = f"{len(explainer.data):,} points in {counted(self._k, 'cluster')}"
        return "\n".join(filter(None, [f"{explainer.title}: {clusters}", explainer.data.caveats]))

    def __repr__(self) -> str:
        values = {"silhouette": self.silhouette}
        if self._classes:
            values |= {"Rand": self.rand, "adjusted Rand": self.adjusted_rand}
            values |= {"Jaccard": self.jaccard, "purity": self.purity, "entropy": self.entropy}
        lines = (f"{name:<14}{_shown(value):>6}" for name, value in values.items())
        return "\n".join([self._title(explainer_for(self._tree.run)), *lines])


def _shown(value: float) -> str:
    return repr(value) if math.isnan(value) else f"{float(INDICES.show(value)):.3f}"
