"""What one clustering remembers, so that any step's table can be rebuilt on demand."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from hclust_teach.data.arrays import Floats, Ints, frozen
from hclust_teach.data.dataset import Dataset
from hclust_teach.data.metrics import Metric
from hclust_teach.engine.clusters import Cluster

TOLERANCE = 1e-9  # Distances this close, relatively, are tied.

# A way to break one step's tie, as rows. For a merge: each cluster's lowest row. For a split:
# the cluster's lowest row, then the points in the order in which they leave it.
Choice = tuple[int, ...]


class Tie(NamedTuple):
    """Another pair that was as good, and the choice that takes it."""

    left: Cluster
    right: Cluster
    choice: Choice


def tied(a: float, b: float) -> bool:
    return abs(a - b) <= TOLERANCE * min(abs(a), abs(b))


class Run(ABC):
    """The clusters that have been made so far, and when each was in the table."""

    def __init__(
        self, data: Dataset, method: str, metric: Metric, choices: Mapping[int, Choice]
    ) -> None:
        n = len(data)
        self.data, self.method, self.metric, self.choices = data, method, metric, choices
        # The engine always seeks the smallest entry, so it works on negated similarities.
        self.sign = -1 if data.kind == "similarities" else 1
        self.heights: list[float] = []
        self.clusters = {row: Cluster(data, row, (row,)) for row in range(n)}
        self.born = np.full(2 * n - 1, n)  # The step that made each cluster; n if none has yet.
        self.ended = np.full(2 * n - 1, n)  # The step that merged or split it.
        self._last = np.arange(2 * n - 1)

    @cached_property
    def distances(self) -> Floats:
        """The distances, or the similarities, between the points."""
        given = self.data.kind in ("distances", "similarities")
        return self.data.values if given else frozen(self.metric.measure(self.data))

    def choice(self) -> Choice:
        """The user's way of breaking the coming step's tie; empty to follow the rule."""
        return self.choices.get(len(self.heights) + 1, ())

    def live(self, done: int) -> Ints:
        """The ids of the clusters after `done` steps, in the table's order."""
        ids = ((self.born <= done) & (self.ended > done)).nonzero()[0]
        return ids[self._last[ids].argsort()]

    def _add(self, cluster: Cluster) -> Cluster:
        self.clusters[cluster.id] = cluster
        self.born[cluster.id] = len(self.heights)
        self._last[cluster.id] = cluster.last
        return cluster

    def values(self, done: int) -> Floats:
        """The whole table after `done` steps."""
        ids = self.live(done)
        return self.between(ids, ids)

    @abstractmethod
    def between(self, rows: Ints, columns: Ints) -> Floats:
        """The table's entries for these clusters, which were all in it at one time."""

    @abstractmethod
    def ties(self, number: int) -> Iterator[Tie]:
        """The other pairs that were as good at this step."""
