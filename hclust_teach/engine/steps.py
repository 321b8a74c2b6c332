"""What the engine yields: merges and splits, and their proximity matrices."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hclust_teach import later_layers
from hclust_teach.data.arrays import Floats, frozen
from hclust_teach.data.options import checks_options
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.run import Run

if TYPE_CHECKING:
    from hclust_teach.engine.divide import Round
    from hclust_teach.engine.split_run import SplitRun


class ProximityMatrix:
    """The distances, or the similarities, between the clusters at one step.

    Attributes
    ----------
    clusters : tuple of Cluster
    labels : tuple of str
    values : ndarray
        Square and read-only.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.cluster([1, 4, 9])[0].after
           p1,p2  p3
    p1,p2      0   5
    p3         5   0
    """

    def __init__(self, run: Run, ids: Callable[[], Any], values: Callable[[], Floats]) -> None:
        self.run, self._ids, self._values = run, ids, values

    @cached_property
    def clusters(self) -> tuple[Cluster, ...]:
        return tuple(map(self.run.clusters.__getitem__, self._ids()))

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(cluster.label for cluster in self.clusters)

    @cached_property
    def values(self) -> Floats:
        return frozen(self._values())

    def __len__(self) -> int:
        return len(self.clusters)

    def __repr__(self) -> str:
        return str(later_layers.matrix_document(self))

    def _repr_html_(self) -> str:
        return later_layers.matrix_document(self)._repr_html_()


@dataclass(frozen=True, eq=False, repr=False)
class Step:
    """What merges and splits have in common.

    Attributes
    ----------
    number : int
        Counted from 1.
    left, right : Cluster
        The two parts. `left` has the earlier row in the table.
    height : float
    whole : Cluster
        The two parts together.
    before, after : ProximityMatrix
    ties : tuple of (Cluster, Cluster)
        The other pairs that were as good.
    """

    number: int
    left: Cluster
    right: Cluster
    height: float
    whole: Cluster
    run: Run

    def _matrix(self, done: int) -> ProximityMatrix:
        run = self.run
        return ProximityMatrix(run, lambda: run.live(done).tolist(), lambda: run.values(done))

    @property
    def before(self) -> ProximityMatrix:
        return self._matrix(self.number - 1)

    @property
    def after(self) -> ProximityMatrix:
        return self._matrix(self.number)

    @property
    def ties(self) -> tuple[tuple[Cluster, Cluster], ...]:
        return tuple((tie.left, tie.right) for tie in self.run.ties(self.number))

    @checks_options
    def explain(self, decimals: int | None = None) -> str:
        """Why this step was taken, and the arithmetic of each new table entry."""
        return later_layers.explain(self, decimals)

    def __repr__(self) -> str:
        kind = type(self).__name__
        return f"{kind} {self.number}: {self.left} and {self.right} at height {self.height:.6g}"


class Merge(Step):
    """Two clusters become one. See `Step` for its attributes.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.cluster([1, 4, 9])[1]
    Merge 2: {p1,p2} and p3 at height 5
    """


class Split(Step):
    """One cluster becomes two. Its height is that cluster's diameter.

    It has the attributes of a `Step`, whose tables hold average distances, and these:

    Attributes
    ----------
    inside : ProximityMatrix
        The distances between the points of the cluster that is split.
    rounds : tuple of Round
        Each table on the way. The first chooses the point that starts the splinter group.
    splinter, rest : Cluster
        `left` and `right`, by their roles.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> split = hc.cluster([1, 4, 9], "diana")[0]
    >>> split.height, split.splinter
    (8.0, p3)
    """

    run: "SplitRun"

    @property
    def inside(self) -> ProximityMatrix:
        rows = list(self.whole.members)
        return ProximityMatrix(self.run, lambda: rows, lambda: self.run.distances[rows][:, rows])

    @property
    def rounds(self) -> tuple["Round", ...]:
        return self.run.rounds(self.number)

    @property
    def splinter(self) -> Cluster:
        seed = self.run.moves[self.number - 1][0]
        return self.left if seed in self.left.members else self.right

    @property
    def rest(self) -> Cluster:
        return self.right if self.splinter is self.left else self.left
