"""What the engine yields: merges and splits, and their proximity matrices."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from hclust_teach import later_layers
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.method import TieBreak
from hclust_teach.engine.run import Run, Tie
from hclust_teach.inputs.arrays import Floats, frozen
from hclust_teach.inputs.options import checks_options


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

    def __init__(
        self, run: Run, clusters: Callable[[], list[Cluster]], values: Callable[[], Floats]
    ) -> None:
        self.run, self._clusters, self._values = run, clusters, values

    @cached_property
    def clusters(self) -> tuple[Cluster, ...]:
        return tuple(self._clusters())

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(cluster.label for cluster in self.clusters)

    @cached_property
    def values(self) -> Floats:
        return frozen(self._values())

    def entries(self, clusters: Sequence[Cluster]) -> Floats:
        """The entries of this matrix between the given clusters, as a square."""
        return self.run.entries(clusters, clusters)

    def __len__(self) -> int:
        return len(self.clusters)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self.values, dtype, copy=copy)

    def __repr__(self) -> str:
        return str(later_layers.document_of(self))

    def _repr_html_(self) -> str:
        return later_layers.document_of(self)._repr_html_()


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
    inverts: float | None = None  # The height of the step before, if this is an inversion.

    def _matrix(self, done: int) -> ProximityMatrix:
        run = self.run
        return ProximityMatrix(run, lambda: run.clusters_after(done), lambda: run.table_after(done))

    @property
    def before(self) -> ProximityMatrix:
        return self._matrix(self.number - 1)

    @property
    def after(self) -> ProximityMatrix:
        return self._matrix(self.number)

    @property
    def ties(self) -> tuple[tuple[Cluster, Cluster], ...]:
        return tuple((tie.left, tie.right) for tie in self.alternatives())

    def alternatives(self) -> Iterator[Tie]:
        """Yields this step's ties one at a time, each with the `TieBreak` that takes it."""
        return self.run.ties(self.number)

    @property
    def choice(self) -> TieBreak:
        """How the user broke this step's tie; empty if the rule did."""
        return self.run.choices.get(self.number, ())

    @property
    def made(self) -> tuple[Cluster, ...]:
        """The clusters that are new in the table after it."""
        return (self.whole,)

    @checks_options
    def explain(self, decimals: int | None = None) -> str:
        """Why this step was taken, and the arithmetic of each new table entry."""
        return later_layers.explanation_of(self, decimals)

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
