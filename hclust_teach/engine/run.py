"""What one clustering remembers, so that any step's table can be rebuilt on demand."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.method import Method, TieBreak
from hclust_teach.engine.proximity import Proximity
from hclust_teach.inputs.arrays import Floats, Ints, frozen
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric


class Tie(NamedTuple):
    """Another pair that was as good as the step's own, and the `TieBreak` that takes it."""

    left: Cluster
    right: Cluster
    choice: TieBreak


class Run(ABC):
    """The clusters made so far. Later layers ask it about them, and never read its arrays."""

    def __init__(
        self, data: Dataset, method: Method, metric: Metric, choices: Mapping[int, TieBreak]
    ) -> None:
        n = len(data)
        self.data, self.method, self.metric, self.choices = data, method, metric, choices
        self.proximity = Proximity.of(data)
        self._heights: list[float] = []
        self._clusters = {row: Cluster(data, row, (row,)) for row in range(n)}
        self._born = np.full(2 * n - 1, n)  # The step that made each cluster; n if none has yet.
        self._ended = np.full(2 * n - 1, n)  # The step that merged or split it.
        self._last = np.arange(2 * n - 1)

    @cached_property
    def distances(self) -> Floats:
        """The distances, or the similarities, between the points."""
        given = self.data.kind in ("distances", "similarities")
        return self.data.values if given else frozen(self.metric.measure(self.data))

    def point(self, row: int) -> Cluster:
        return self._clusters[row]

    def clusters_after(self, done: int) -> list[Cluster]:
        """The clusters that exist after `done` steps, in the table's order."""
        return self._of(self._live(done))

    def nearest(self, done: int, focus: Sequence[Cluster], count: int) -> list[Cluster]:
        """Of the clusters after `done` steps, those that are closest to any in `focus`."""
        ids = self._live(done)
        remoteness = self.proximity.remoteness(self._between(ids_of(focus), ids)).min(axis=0)
        return self._of(ids[remoteness.argpartition(range(count))[:count]])

    def lifetime(self, cluster: Cluster) -> tuple[int, int]:
        """The fewest and the most steps done at which the cluster is a row of the table."""
        return self._born.item(cluster.id), self._ended.item(cluster.id) - 1

    def entries(self, rows: Sequence[Cluster], columns: Sequence[Cluster]) -> Floats:
        """The table's entries for these clusters, which were all in it at one time."""
        ids = ids_of(rows)
        return self._between(ids, ids if columns is rows else ids_of(columns))

    def table_after(self, done: int) -> Floats:
        ids = self._live(done)
        return self._between(ids, ids)

    def choice(self) -> TieBreak:
        """The user's way of breaking the coming step's tie; empty to follow the rule."""
        return self.choices.get(len(self._heights) + 1, ())

    @abstractmethod
    def ties(self, number: int) -> Iterator[Tie]:
        """The other pairs that were as good at this step."""

    @abstractmethod
    def _between(self, rows: Ints, columns: Ints) -> Floats: ...

    def _live(self, done: int, order: Ints | None = None) -> Ints:
        """The ids of the clusters after `done` steps; by default, in the table's order."""
        ids = ((self._born <= done) & (self._ended > done)).nonzero()[0]
        rows = (self._last if order is None else order)[ids]
        return ids[rows.astype(np.int16).argsort(kind="stable")]  # NumPy sorts 16 bits by radix.

    def _of(self, ids: Ints) -> list[Cluster]:
        return list(map(self._clusters.__getitem__, ids.tolist()))

    def _add(self, cluster: Cluster) -> Cluster:
        self._clusters[cluster.id] = cluster
        self._born[cluster.id] = len(self._heights)
        self._last[cluster.id] = cluster.last
        return cluster


def ids_of(clusters: Sequence[Cluster]) -> Ints:
    return np.array([cluster.id for cluster in clusters], np.intp)
