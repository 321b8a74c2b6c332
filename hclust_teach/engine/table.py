"""The shrinking table of distances between clusters, arranged so that a merge costs O(n)."""

from collections.abc import Callable

import numpy as np

from hclust_teach.engine.merge_run import MergeRun
from hclust_teach.engine.proximity import TOLERANCE, Proximity
from hclust_teach.engine.steps import Merge
from hclust_teach.inputs.arrays import Floats


class Table:
    """The distances between the current clusters, in the order of their lowest points.

    A cluster is named by its lowest point. Similarities are negated, so that the least entry is
    always the closest pair.

    Nothing is copied or searched whole. A cluster keeps its lowest point's line and column of
    one big square, and the columns of clusters that are gone are simply passed over. Each line
    remembers a floor, which none of its entries to the right of the diagonal is below, so only
    the line with the lowest floor has to be read.
    """

    def __init__(self, run: MergeRun) -> None:
        self._run, self._square = run, run.square
        # Each current cluster's lowest point. `sizes` and `_floor` are in the same order.
        self._names = np.arange(len(run.square))
        self.sizes = run.data.sizes.copy()
        self._size_by_name: list[float] = self.sizes.tolist()
        self._floor = np.array([_least(line[a + 1 :]) for a, line in enumerate(run.square)])
        self._gone = np.zeros(len(run.square))  # Infinite in the columns to pass over.

    def __len__(self) -> int:
        return len(self._names)

    def row(self, a: int) -> Floats:
        """The distance from a cluster to each cluster."""
        return self._square[a].take(self._names)

    def entry(self, a: int, b: int) -> float:
        return self._square.item(a, b)

    def size(self, a: int) -> float:
        return self._size_by_name[a]

    def row_by_blocks(self, a: int, b: int, entry: Callable[[Floats, Proximity], float]) -> Floats:
        """The row of a and b merged: `entry` is called on each block of distances to a cluster."""
        run, row = self._run, np.zeros(len(self))
        left, right = sorted(map(run.on_line, (a, b)), key=lambda cluster: cluster.last)
        lines = run.distances[[*left.members, *right.members]]
        for place, name in enumerate(self._names.tolist()):
            if name not in (a, b):
                block = lines.take(run.on_line(name).members, axis=1)
                row[place] = entry(block, run.proximity)
        return run.proximity.remoteness(row)

    def closest_pair(self) -> tuple[int, int]:
        """The two closest clusters. In a tie, the lowest pair wins."""
        floor, place = self._floor, -1
        # A floor is only a lower bound. Read the line with the lowest, which makes its floor exact,
        # until the same line is still the lowest.
        while place != (lowest := int(floor.argmin())):
            a, later = self._read(place := lowest)
        least = floor.item(place)
        limit = least + TOLERANCE * abs(least)
        rivals = floor <= limit
        while place != (first := int(rivals.argmax())):  # An earlier line may hold a tied entry.
            a, later = self._read(place := first)
            rivals[place] = floor[place] <= limit
        self._run.rivals.append((rivals, limit))
        if chosen := self._run.choice():
            return chosen[0], chosen[1]
        return a, a + 1 + int((later <= limit).argmax())

    def merge(self, a: int, b: int, row: Floats) -> Merge:
        """Replace clusters `a` and `b` with one, which has this row."""
        square, between = self._square, self.entry(a, b)
        place, other = int(self._names.searchsorted(a)), int(self._names.searchsorted(b))
        row[place] = square.item(a, a)
        square[a][self._names] = square[:, a][self._names] = row
        self.sizes[place] = self._size_by_name[a] = self.size(a) + self.size(b)
        self._gone[b] = row[other] = np.inf
        earlier = self._floor[:place]
        np.minimum(earlier, row[:place], out=earlier)
        self._floor[place] = _least(row[place + 1 :])
        self._names, self.sizes = _without(self._names, other), _without(self.sizes, other)
        self._floor = _without(self._floor, other)
        return self._run.record(a, b, between)

    def _read(self, place: int) -> tuple[int, Floats]:
        """Returns the cluster at `place` and its distances to later ones; makes its floor exact."""
        a = self._names.item(place)
        later = self._square[a, a + 1 :] + self._gone[a + 1 :]
        self._floor[place] = _least(later)
        return a, later


def _least(row: Floats) -> float:
    return row.item(row.argmin()) if len(row) else np.inf  # Quicker than row.min().


def _without[AnyArray: np.ndarray](array: AnyArray, place: int) -> AnyArray:
    array[place:-1] = array[place + 1 :]
    return array[:-1]  # type: ignore[return-value]
