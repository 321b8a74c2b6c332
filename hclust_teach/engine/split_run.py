"""The record of a top-down clustering."""

from collections.abc import Iterator, Mapping

import numpy as np

from hclust_teach.data.arrays import Floats, Ints, frozen
from hclust_teach.data.dataset import Dataset
from hclust_teach.data.metrics import Metric
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.divide import Round, splinter
from hclust_teach.engine.groups import Group
from hclust_teach.engine.run import TOLERANCE, Choice, Run, Tie
from hclust_teach.engine.steps import Split


class SplitRun(Run):
    """The clusters of a DIANA run. Its tables hold their average distances."""

    def __init__(self, data: Dataset, metric: Metric, choices: Mapping[int, Choice]) -> None:
        super().__init__(data, "diana", metric, choices)
        n = len(data)
        self.splits: list[Split] = []
        self.moves: list[list[int]] = []  # The points that left at each step, in order.
        self.diameters = np.full(2 * n - 1, self.sign * self.distances[0, 0])  # By id, signed.
        self.groups: dict[int, Group] = {}  # By id. They are kept, to replay their rounds.
        self._waiting: dict[int, Cluster] = {}  # By lowest row,
        self._widths = np.full(n, -np.inf)  # as are their diameters.
        self._sums: dict[int, Floats] = {}
        self._parts: dict[int, tuple[Cluster, Cluster]] = {}
        square = self.distances if self.sign > 0 else -self.distances
        self._wait(Group.survey(square, data.sizes, np.arange(n)))

    def _wait(self, group: Group) -> Cluster:
        cluster = self._add(Cluster(self.data, len(self.clusters), group.rows))
        self._waiting[cluster.first], self.groups[cluster.id] = cluster, group
        self._widths[cluster.first] = self.diameters[cluster.id] = group.diameter
        return cluster

    def widest(self) -> Group | None:
        """The cluster with the largest diameter; in a tie, the one with the lowest row."""
        if not self._waiting:
            return None
        first = (self.choice() or (int(_as_wide(self._widths).argmax()),))[0]
        return self.groups[self._waiting[first].id]

    def split(self, group: Group, moved: list[int]) -> Split:
        """Replace the group's cluster with the points that `moved` and the rest."""
        whole = self._waiting.pop(int(group.rows[0]))
        self._widths[whole.first] = -np.inf
        self.heights.append(self.sign * group.diameter)
        self.ended[whole.id] = len(self.heights)
        self.moves.append(moved)
        left, right = (self._part(group, keep) for keep in _sides(group.rows, moved))
        self._parts[whole.id] = left, right
        self.splits.append(Split(len(self.heights), left, right, self.heights[-1], whole, self))
        return self.splits[-1]

    def _part(self, group: Group, keep: np.ndarray) -> Cluster:
        if len(rows := group.rows[keep]) == 1:
            return self._add(self.clusters[rows.item(0)])
        return self._wait(group.part(keep, rows))

    def rounds(self, number: int) -> tuple[Round, ...]:
        """A step's tables, worked out again: keeping them all would need n^2 log n memory."""
        group = self.groups[self.splits[number - 1].whole.id]
        return tuple(
            round._replace(
                to_rest=frozen(self.sign * round.to_rest),
                to_splinter=frozen(self.sign * round.to_splinter),
                difference=frozen(self.sign * round.difference),
            )
            for round in splinter(group, tuple(self.moves[number - 1]))
        )

    def as_wide(self, number: int) -> list[Cluster]:
        """The clusters that tied for the largest diameter at this step."""
        ids = self.live(number - 1)
        ids = ids[ids >= len(self.data)]
        clusters = (self.clusters[id] for id in ids[_as_wide(self.diameters[ids])])
        return sorted(clusters, key=lambda cluster: cluster.first)

    def ties(self, number: int) -> Iterator[Tie]:
        """The other splits that one different choice at a tie leads to."""
        step = self.splits[number - 1]
        seen = {(step.left.members, step.right.members)}
        for cluster, chosen in self._other_choices(step):
            group = self.groups[cluster.id]
            moved = [round.moves for round in splinter(group, chosen) if round.moves is not None]
            parts = (group.rows[keep] for keep in _sides(group.rows, moved))
            left, right = (Cluster(self.data, -1, rows) for rows in parts)
            if (left.members, right.members) not in seen:
                seen.add((left.members, right.members))
                yield Tie(left, right, (cluster.first, *chosen))

    def _other_choices(self, step: Split) -> Iterator[tuple[Cluster, Choice]]:
        yield from ((other, ()) for other in self.as_wide(step.number) if other is not step.whole)
        for turn, round in enumerate(self.rounds(step.number)):
            before = self.moves[step.number - 1][:turn]
            others = (int(point) for point in round.best if point != round.moves)
            yield from ((step.whole, (*before, point)) for point in others)

    def _sum(self, id: int) -> Floats:
        """From a cluster to each point, the total distance."""
        n, weights = len(self.data), self.data.sizes
        if id < n:
            return weights[id] * self.distances[id]
        if id not in self._sums:
            for newest in range(len(self.clusters) - 1, n - 1, -1):  # Parts come before wholes.
                if newest in self._sums:
                    break
                if parts := self._parts.get(newest):
                    self._sums[newest] = self._sum(parts[0].id) + self._sum(parts[1].id)
                else:
                    rows = list(self.clusters[newest].members)
                    self._sums[newest] = weights[rows] @ self.distances[rows]
        return self._sums[id]

    def between(self, rows: Ints, columns: Ints) -> Floats:
        clusters = [self.clusters[id] for id in columns.tolist()]
        points = np.fromiter((row for cluster in clusters for row in cluster.members), np.intp)
        weights = self.data.sizes[points]
        owners = np.repeat(np.arange(len(clusters)), [cluster.count for cluster in clusters])
        sizes = np.bincount(owners, weights)
        table = np.empty((len(rows), len(columns)))
        for i, id in enumerate(rows.tolist()):
            totals = np.bincount(owners, self._sum(id).take(points) * weights)
            table[i] = totals / (sizes * self.clusters[id].size)
            if rows is columns:  # Adding in another order could change the last bit.
                table[:i, i] = table[i, :i]
        table[rows[:, None] == columns] = self.distances[0, 0]
        return table


def _as_wide(diameters: Floats) -> np.ndarray:
    widest = diameters.item(diameters.argmax())
    return diameters >= widest - TOLERANCE * abs(widest)


def _sides(rows: Ints, moved: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """Which points go left and which go right. The last point's side has the later row."""
    leaves = rows == moved[0]
    if len(moved) > 1:
        leaves[rows.searchsorted(moved)] = True
    return (~leaves, leaves) if leaves[-1] else (leaves, ~leaves)
