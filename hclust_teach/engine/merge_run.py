"""The record of a bottom-up clustering."""

from collections.abc import Iterator, Mapping

import numpy as np

from hclust_teach.data.arrays import Floats, Ints
from hclust_teach.data.dataset import Dataset
from hclust_teach.data.limits import PLAYER_POINTS
from hclust_teach.data.metrics import Metric, squared_distances
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import Linkage
from hclust_teach.engine.run import TOLERANCE, Choice, Run, Tie, tied
from hclust_teach.engine.steps import Merge


class MergeRun(Run):
    """Every table of a run, in the memory of one.

    An entry between two clusters is computed once, when the newer is made. So it is enough to
    keep each new row, and there is room: every merge frees one line of the working square.
    """

    def __init__(
        self, data: Dataset, linkage: Linkage, metric: Metric, choices: Mapping[int, Choice]
    ) -> None:
        super().__init__(data, linkage.name, metric, choices)
        n = len(data)
        self.linkage = linkage
        self.square = self._first_table()
        self.born[:n] = 0
        self._on_line = list(self.clusters.values())
        self._column = np.arange(2 * n - 1)  # Each cluster's column of the square,
        self._kept = np.zeros(2 * n - 1, np.intp)  # and the line that keeps its first row.
        # For each step: which rows may hold a tie, and the largest entry that is one.
        self.rivals: list[tuple[np.ndarray, float]] = []
        self._latest: tuple[int, Floats, Ints] | None = None

    def _first_table(self) -> Floats:
        if self.linkage.squared and self.data.points is not None:
            square = squared_distances(self.data.points)
        else:
            # A large table is measured again if it is ever asked for, and not kept twice.
            keep = len(self.data) <= PLAYER_POINTS or self.metric.function
            square = self.distances.copy() if keep else self.metric.measure(self.data)
            if self.linkage.squared:
                square **= 2
        if self.sign < 0:
            square *= -1
        return self._for_sizes(square, slice(None), slice(None))

    def _for_sizes(self, squares: Floats, rows: Ints | slice, columns: Ints | slice) -> Floats:
        """Ward's first table counts a prototype as a cluster of the rows that it stands for."""
        if self.linkage.basis == "squares" and self.data.weights is not None:
            a, b = self.data.weights[rows, None], self.data.weights[columns]
            squares *= 2 * a * b / (a + b)
        return squares

    def _shown(self, working: Floats) -> Floats:
        return self.linkage.shown(working) if self.sign > 0 else -working

    def tie_limit(self, least: float) -> float:
        """The largest working entry that is tied with `least`."""
        return least + abs(least) * TOLERANCE * (2 if self.linkage.squared else 1)

    def record(self, a: int, b: int, merged: Floats) -> Merge:
        """Keep the merge of the clusters on lines `a` and `b`, and its new row."""
        heights, height = self.heights, float(self._shown(self.square[a, b]))
        if heights and self.sign * (height - heights[-1]) < 0 and tied(height, heights[-1]):
            height = heights[-1]  # Rounding error must not make an inversion.
        heights.append(height)
        left, right = self._on_line[a], self._on_line[b]
        if left.last > right.last:
            left, right = right, left
        self._on_line[a] = whole = self._add(
            Cluster(self.data, len(self.clusters), (), (left, right))
        )
        self.ended[left.id] = self.ended[right.id] = len(heights)
        self._column[whole.id], self._kept[whole.id] = a, b
        self.square[b] = merged
        return Merge(len(heights), left, right, height, whole, self)

    def between(self, rows: Ints, columns: Ints) -> Floats:
        n = len(self.data)
        table = self.distances[self._column[rows][:, None], self._column[columns]]
        if self.linkage.basis == "squares":
            table = self._for_sizes(table**2, self._column[rows], self._column[columns])
            table = self._shown(table)
        for block, newer, older in ((table, rows, columns), (table.T, columns, rows)):
            merged = (newer >= n).nonzero()[0]
            if len(merged):
                ids = newer[merged, None]
                kept, is_newer = self.square[self._kept[ids], self._column[older]], ids > older
                block[merged] = np.where(is_newer, self._shown(kept * is_newer), block[merged])
        table[rows[:, None] == columns] = self.distances[0, 0]
        return table

    def values(self, done: int) -> Floats:
        """The whole table. Read in order, each is a copy of the last with one row changed."""
        latest = self._latest
        if latest and latest[0] == done:
            return latest[1]
        if latest and latest[0] == done - 1:
            table, columns = self._next_table(done, *latest[1:])
        else:
            ids = self.live(done)
            table, columns = self.between(ids, ids), self._column[ids]
        self._latest = done, table, columns
        return table

    def _next_table(self, done: int, old: Floats, columns: Ints) -> tuple[Floats, Ints]:
        whole = self.clusters[len(self.data) + done - 1]
        left, right = whole.parts
        i, j = int((columns == left.first).argmax()), int((columns == right.first).argmax())
        columns = np.concatenate((columns[:i], columns[i + 1 :]))
        columns[j - 1] = whole.first
        table = np.empty((len(columns), len(columns)))
        table[:i, :i], table[:i, i:] = old[:i, :i], old[:i, i + 1 :]
        table[i:, :i], table[i:, i:] = old[i + 1 :, :i], old[i + 1 :, i + 1 :]
        row = self.square[self._kept[whole.id]].take(columns)
        row[j - 1] = self.sign * old[0, 0]
        table[j - 1] = table[:, j - 1] = self._shown(row)
        return table, columns

    def ties(self, number: int) -> Iterator[Tie]:
        rivals, limit = self.rivals[number - 1]
        whole = self.clusters[len(self.data) + number - 1]
        taken = sorted(part.first for part in whole.parts)
        ids = self.live(number - 1)
        ids = ids[self._column[ids].argsort()]
        worst = self.sign * self._shown(np.array(limit))
        for place in rivals.nonzero()[0]:
            one, later = self.clusters[ids[place]], ids[place + 1 :]
            row = self.sign * self.between(ids[place : place + 1], later)[0]
            for other in map(self.clusters.__getitem__, later[row <= worst]):
                if [one.first, other.first] != taken:
                    left, right = (one, other) if one.last < other.last else (other, one)
                    yield Tie(left, right, (one.first, other.first))
