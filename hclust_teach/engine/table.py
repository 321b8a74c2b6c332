"""The shrinking table of distances between clusters, arranged so that a merge costs O(n)."""

import numpy as np

from hclust_teach.data.arrays import AnyArray, Floats
from hclust_teach.engine.merge_run import MergeRun
from hclust_teach.engine.steps import Merge


class Table:
    """The distances between the current clusters, each of which is named by its lowest point.

    Nothing is copied or searched whole. A cluster keeps its lowest point's row and column of
    one big square, and the columns of clusters that are gone are simply passed over. Each row
    remembers a `floor`, which none of its entries to the right of the diagonal is below, so
    only the row with the lowest floor has to be read.
    """

    def __init__(self, run: MergeRun) -> None:
        self.run = run
        self.rows = run.square
        self.sizes = run.data.sizes.copy()
        self.names = np.arange(len(self.rows))  # Of the current clusters; `floor` goes with it.
        self.floor = np.array([_least(row[a + 1 :]) for a, row in enumerate(self.rows)])
        self.gone = np.zeros(len(self.rows))  # Infinite in the columns to pass over.

    def __len__(self) -> int:
        return len(self.names)

    def _read(self, place: int) -> tuple[int, Floats]:
        """A cluster, and its distances to those after it. Its floor becomes exact."""
        a = self.names.item(place)
        later = self.rows[a, a + 1 :] + self.gone[a + 1 :]
        self.floor[place] = _least(later)
        return a, later

    def closest_pair(self) -> tuple[int, int]:
        """The two closest clusters. In a tie, the lowest pair wins."""
        floor, place = self.floor, -1
        while place != (lowest := int(floor.argmin())):  # Until an exact floor is the lowest.
            a, later = self._read(place := lowest)
        limit = self.run.tie_limit(floor.item(place))
        rivals = floor <= limit
        while place != (first := int(rivals.argmax())):  # An earlier row may hold a tied entry.
            a, later = self._read(place := first)
            rivals[place] = floor[place] <= limit
        self.run.rivals.append((rivals, limit))
        if chosen := self.run.choice():
            return chosen[0], chosen[1]
        return a, a + 1 + int((later <= limit).argmax())

    def merge(self, a: int, b: int, merged: Floats) -> Merge:
        """Replace clusters `a` and `b` with one, whose row is `merged`."""
        step = self.run.record(a, b, merged)
        place, other = int(self.names.searchsorted(a)), int(self.names.searchsorted(b))
        self.names, self.floor = _without(self.names, other), _without(self.floor, other)
        self.sizes[a] += self.sizes[b]
        self.gone[b] = np.inf
        merged[a] = 0
        self.rows[a] = merged
        self.rows[:, a][self.names] = column = merged.take(self.names)
        earlier = self.floor[:place]
        np.minimum(earlier, column[:place], out=earlier)
        self.floor[place] = _least(column[place + 1 :])
        return step


def _least(row: Floats) -> float:
    return row.item(row.argmin()) if len(row) else np.inf  # Quicker than row.min().


def _without(array: AnyArray, place: int) -> AnyArray:
    array[place:-1] = array[place + 1 :]
    return array[:-1]  # type: ignore[return-value]
