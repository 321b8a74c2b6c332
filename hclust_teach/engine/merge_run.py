"""The record of a bottom-up clustering."""

from collections.abc import Callable, Iterator, Mapping
from typing import Protocol

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.method import Method, TieBreak
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.run import Run, Tie
from hclust_teach.engine.steps import Merge
from hclust_teach.inputs.arrays import Floats, Ints
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.limits import PLAYER_POINTS
from hclust_teach.inputs.metrics.catalogue import Metric


class FirstTable(Protocol):
    """How a linkage gets from the distances between the points to its first table."""

    def first_entries(
        self, distances: Floats, sizes_down: Floats, sizes_across: Floats
    ) -> Floats: ...

    def first_table(
        self, data: Dataset, metric: Metric, measure: Callable[[], Floats]
    ) -> Floats: ...


class MergeRun(Run):
    """Remembers every table of a bottom-up run, in the memory that one table takes.

    An entry between two clusters is computed once, when the newer is made. So it is enough to
    keep each new row, and there is room: every merge frees one line of the working square.
    """

    def __init__(
        self,
        data: Dataset,
        method: Method,
        first: FirstTable,
        metric: Metric,
        choices: Mapping[int, TieBreak],
    ) -> None:
        super().__init__(data, method, metric, choices)
        n, self._first = len(data), first
        # A large table is measured again if it is ever asked for, and not kept twice.
        keep = n <= PLAYER_POINTS or metric.function
        table = first.first_table(
            data, metric, lambda: self.distances.copy() if keep else metric.measure(data)
        )
        # Similarities are negated, so that the least entry is always the closest pair.
        self.square = self.proximity.remoteness(table)
        self._born[:n] = 0
        self._on_line = list(self._clusters.values())
        self._column = np.arange(2 * n - 1)  # Each cluster's column of the square.
        # For each merged cluster, the line of the square that keeps the row it was made with.
        self._kept = np.zeros(2 * n - 1, np.intp)
        # For each step: which rows may hold a tie, and the largest entry that is one.
        self.rivals: list[tuple[np.ndarray, float]] = []
        self._latest: tuple[int, Floats, Ints] | None = None

    def on_line(self, line: int) -> Cluster:
        return self._on_line[line]

    def record(self, a: int, b: int, between: float) -> Merge:
        """Keep the merge of the clusters on lines `a` and `b`. Line `a` holds its new row."""
        heights, height = self._heights, self.proximity.remoteness(between)
        is_lower = bool(heights) and between < self.proximity.remoteness(heights[-1])
        if is_lower and tied(height, heights[-1]):  # Rounding error must not make an inversion.
            height, is_lower = heights[-1], False
        inverts = heights[-1] if is_lower else None
        heights.append(height)
        left, right = self._on_line[a], self._on_line[b]
        if left.last > right.last:
            left, right = right, left
        whole = self._add(Cluster(self.data, len(self._clusters), (), (left, right), len(heights)))
        self._on_line[a] = whole
        self._ended[left.id] = self._ended[right.id] = len(heights)
        self._column[whole.id], self._kept[whole.id] = a, b
        self.square[b] = self.square[a]
        return Merge(len(heights), left, right, height, whole, self, inverts)

    def _between(self, rows: Ints, columns: Ints) -> Floats:
        n, sizes, down, across = (
            len(self.data),
            self.data.sizes,
            self._column[rows, None],
            self._column[columns],
        )
        table = self._first.first_entries(self.distances[down, across], sizes[down], sizes[across])
        for block, newer, older in ((table, rows, columns), (table.T, columns, rows)):
            merged = (newer >= n).nonzero()[0]
            if len(merged):
                ids = newer[merged, None]
                kept = self.proximity.remoteness(self.square[self._kept[ids], self._column[older]])
                block[merged] = np.where(ids > older, kept, block[merged])
        table[rows[:, None] == columns] = self.proximity.to_itself
        return table

    def table_after(self, done: int) -> Floats:
        """The table after `done` steps. When steps are read in order, it is built from the last."""
        latest = self._latest
        if latest and latest[0] == done:
            return latest[1]
        if latest and latest[0] == done - 1:
            table, columns = self._next_table(done, *latest[1:])
        else:
            ids = self._live(done)
            table, columns = self._between(ids, ids), self._column[ids]
        self._latest = done, table, columns
        return table

    def _next_table(self, done: int, old: Floats, columns: Ints) -> tuple[Floats, Ints]:
        whole = self._clusters[len(self.data) + done - 1]
        left, right = whole.parts
        i, j = int((columns == left.first).argmax()), int((columns == right.first).argmax())
        columns = np.concatenate((columns[:i], columns[i + 1 :]))
        columns[j - 1] = whole.first
        table = np.empty((len(columns), len(columns)))
        table[:i, :i], table[:i, i:] = old[:i, :i], old[:i, i + 1 :]
        table[i:, :i], table[i:, i:] = old[i + 1 :, :i], old[i + 1 :, i + 1 :]
        row = self.proximity.remoteness(self.square[self._kept[whole.id]].take(columns))
        row[j - 1] = self.proximity.to_itself
        table[j - 1] = table[:, j - 1] = row
        return table, columns

    def closest_entry(self, number: int) -> float:
        """The closest entry before step `number`, to within a tie, whichever pair the step took."""
        return self.proximity.remoteness(self.rivals[number - 1][1])

    def ties(self, number: int) -> Iterator[Tie]:
        rivals, limit = self.rivals[number - 1]
        whole = self._clusters[len(self.data) + number - 1]
        taken = sorted(part.first for part in whole.parts)
        ids = self._live(number - 1, self._column)
        for place in rivals.nonzero()[0]:
            one, later = self._clusters[ids[place]], ids[place + 1 :]
            row = self.proximity.remoteness(self._between(ids[place : place + 1], later)[0])
            for other in self._of(later[row <= limit]):
                if [one.first, other.first] != taken:
                    left, right = (one, other) if one.last < other.last else (other, one)
                    yield Tie(left, right, (one.first, other.first))
