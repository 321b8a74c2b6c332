"""The shrinking table of distances between clusters, arranged so that a merge costs O(n)."""

import numpy as np

from hclust_teach.data.arrays import AnyArray, Floats
from hclust_teach.engine.merge_run import MergeRun
from hclust_teach.engine.steps import Merge


class Table:
    """The current clusters, in order of their lowest point, and the distances between them.

    Nothing is copied or searched whole. A cluster keeps the line of the big square that its
    lowest point had, and each row remembers a `floor` that none of its entries to the right
    of the diagonal is below. Only the row with the lowest floor has to be read.
    """

    def __init__(self, run: MergeRun) -> None:
        self.run = run
        self.square = run.square
        self.lines = np.arange(len(self.square))
        self.sizes = run.data.sizes.copy()
        self.floor = np.array([_least(row[i + 1 :]) for i, row in enumerate(self.square)])

    def __len__(self) -> int:
        return len(self.lines)

    def row(self, a: int, start: int = 0) -> Floats:
        """The distances from cluster `a` to each cluster, from `start` on."""
        return self.square[self.lines[a]].take(self.lines[start:])

    def closest_pair(self) -> tuple[int, int, float]:
        """The two closest clusters and their distance. In a tie, the lowest pair wins."""
        floor = self.floor
        while True:  # Raise the lowest floor to its row's true minimum, until it stays lowest.
            a = int(floor.argmin())
            row = self.row(a, a + 1)
            if (least := _least(row)) <= floor[a]:
                break
            floor[a] = least
        limit = self.run.tie_limit(least)
        rivals = (floor <= limit).nonzero()[0]
        self.run.note_rivals(self.lines[rivals], limit)
        if chosen := self.run.choice():
            a, b = self.lines.searchsorted(chosen)
            return a, b, self.row(a)[b]
        for lower in map(int, rivals):  # A lower row may hold a tied entry.
            if lower == a:
                break
            lower_row = self.row(lower, lower + 1)
            floor[lower] = _least(lower_row)
            if floor[lower] <= limit:
                a, row = lower, lower_row
                break
        column = int((row <= limit).argmax())
        return a, a + 1 + column, row[column]

    def merge(self, a: int, b: int, merged: Floats) -> Merge:
        """Replace clusters `a` and `b` with one, whose row is `merged`."""
        line_a, line_b = int(self.lines[a]), int(self.lines[b])
        between = self.square[line_a, line_b]
        self.sizes[a] += self.sizes[b]
        self.lines, self.sizes = _without(self.lines, b), _without(self.sizes, b)
        self.floor, merged = _without(self.floor, b), _without(merged, b)
        merged[a] = 0
        self.square[line_a][self.lines] = self.square[:, line_a][self.lines] = merged
        np.minimum(self.floor[:a], merged[:a], out=self.floor[:a])
        self.floor[a] = _least(merged[a + 1 :])
        return self.run.record(line_a, line_b, between)


def _least(row: Floats) -> float:
    return row[row.argmin()] if len(row) else np.inf  # Quicker than row.min().


def _without(array: AnyArray, index: int) -> AnyArray:
    array[index:-1] = array[index + 1 :]
    return array[:-1]  # type: ignore[return-value]
