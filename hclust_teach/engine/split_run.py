"""The record of a top-down clustering."""

from collections.abc import Iterator, Mapping

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.groups import Group
from hclust_teach.engine.method import Method, TieBreak
from hclust_teach.engine.notation import part_of_split
from hclust_teach.engine.proximity import TOLERANCE
from hclust_teach.engine.run import Run, Tie
from hclust_teach.engine.splinter import RecordedSides, Round, Sides, splinter
from hclust_teach.engine.steps import ProximityMatrix, Step
from hclust_teach.inputs.arrays import Floats, Ints, frozen
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric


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
    def made(self) -> tuple[Cluster, ...]:
        return self.left, self.right

    @property
    def inside(self) -> ProximityMatrix:
        rows, run = list(self.whole.members), self.run
        return ProximityMatrix(
            run, lambda: [*map(run.point, rows)], lambda: run.distances[rows][:, rows]
        )

    @property
    def rounds(self) -> tuple[Round, ...]:
        return self.run.rounds(self.number)

    @property
    def moves(self) -> tuple[int, ...]:
        """The rows that left, in order."""
        return self.run.moves(self.number)

    @property
    def splinter(self) -> Cluster:
        return self.left if self.moves[0] in self.left.members else self.right

    @property
    def rest(self) -> Cluster:
        return self.right if self.splinter is self.left else self.left


class SplitRun(Run):
    """The clusters of a DIANA run. Its tables hold their average distances."""

    def __init__(
        self, data: Dataset, method: Method, metric: Metric, choices: Mapping[int, TieBreak]
    ) -> None:
        super().__init__(data, method, metric, choices)
        n = len(data)
        self._splits: list[Split] = []
        self._moves: list[tuple[int, ...]] = []
        # Each cluster's diameter, by id. Similarities are negated.
        self._diameters = np.zeros(2 * n - 1)
        # Each cluster's `Group`, by id. It is kept after the split, to replay the rounds.
        self._groups: dict[int, Group] = {}
        self._waiting: dict[int, Cluster] = {}  # The clusters still to split, by lowest row.
        self._widths = np.full(n, -np.inf)  # The waiting clusters' diameters, by lowest row.
        self._sums: dict[int, Floats] = {}
        self._parts: dict[int, tuple[Cluster, Cluster]] = {}
        self._wait(
            Group.survey(self.proximity.remoteness(self.distances), data.sizes, np.arange(n)), "0"
        )

    def _wait(self, group: Group, made_by: str) -> Cluster:
        cluster = self._add(Cluster(self.data, len(self._clusters), group.rows, (), made_by))
        self._waiting[cluster.first], self._groups[cluster.id] = cluster, group
        self._widths[cluster.first] = self._diameters[cluster.id] = group.diameter
        return cluster

    def widest(self) -> Cluster | None:
        """The cluster with the largest diameter; in a tie, the one with the lowest row."""
        if not self._waiting:
            return None
        return self._waiting[(self.choice() or (int(_as_wide(self._widths).argmax()),))[0]]

    def sides_of(self, cluster: Cluster) -> Sides:
        """The cluster's points as `Sides`, before any has moved to the splinter group."""
        return Sides(self._groups[cluster.id], self.choice()[1:])

    def split(self, whole: Cluster, sides: Sides) -> Split:
        """Replace the cluster with its two sides."""
        del self._waiting[whole.first]
        self._widths[whole.first] = -np.inf
        self._heights.append(self.diameter(whole))
        self._ended[whole.id] = number = len(self._heights)
        self._moves.append(tuple(sides.moved))
        keep_left, keep_right = _left_and_right(sides)
        left = self._part(sides.group, keep_left, part_of_split(number, 0))
        right = self._part(sides.group, keep_right, part_of_split(number, 1))
        self._parts[whole.id] = left, right
        self._splits.append(Split(number, left, right, self._heights[-1], whole, self))
        return self._splits[-1]

    def diameter(self, cluster: Cluster) -> float:
        return self.proximity.remoteness(self._diameters.item(cluster.id))

    def widest_pair(self, cluster: Cluster) -> tuple[int, int]:
        """Two rows that are a diameter apart."""
        return self._groups[cluster.id].widest_pair()

    def widest_first(self, number: int) -> list[Cluster]:
        """The clusters that step `number` could split, from the widest to the narrowest."""
        ids = self._divisible(number)
        return self._of(ids[np.argsort(-self._diameters[ids], kind="stable")])

    def moves(self, number: int) -> tuple[int, ...]:
        return self._moves[number - 1]

    def _divisible(self, number: int) -> Ints:
        ids = self._live(number - 1)
        return ids[ids >= len(self.data)]

    def _part(self, group: Group, keep: np.ndarray, made_by: str) -> Cluster:
        if len(rows := group.rows[keep]) == 1:
            return self._add(self._clusters[rows.item(0)])
        return self._wait(group.part(keep, rows), made_by)

    def rounds(self, number: int) -> tuple[Round, ...]:
        """A step's tables, worked out again: keeping them all would need n^2 log n memory."""
        sides = RecordedSides(self._groups[self._splits[number - 1].whole.id], self.moves(number))
        splinter(sides)
        shown = self.proximity.remoteness
        return tuple(
            round._replace(
                to_rest=frozen(shown(round.to_rest)),
                to_splinter=frozen(shown(round.to_splinter)),
                difference=frozen(shown(round.difference)),
            )
            for round in sides.rounds
        )

    def as_wide(self, number: int) -> list[Cluster]:
        """The clusters that tied for the largest diameter at this step."""
        ids = self._divisible(number)
        return sorted(self._of(ids[_as_wide(self._diameters[ids])]), key=lambda c: c.first)

    def ties(self, number: int) -> Iterator[Tie]:
        """The other splits that one different choice at a tie leads to."""
        step = self._splits[number - 1]
        seen = {(step.left.members, step.right.members)}
        for cluster, chosen in self._other_choices(step):
            sides = splinter(Sides(self._groups[cluster.id], chosen))
            parts = (sides.group.rows[keep] for keep in _left_and_right(sides))
            left, right = (
                Cluster(self.data, -1, rows, (), part_of_split(number, side))
                for side, rows in enumerate(parts)
            )
            if (left.members, right.members) not in seen:
                seen.add((left.members, right.members))
                yield Tie(left, right, (cluster.first, *chosen))

    def _other_choices(self, step: Split) -> Iterator[tuple[Cluster, TieBreak]]:
        yield from ((other, ()) for other in self.as_wide(step.number) if other is not step.whole)
        for turn, round in enumerate(self.rounds(step.number)):
            before = step.moves[:turn]
            others = (int(point) for point in round.best if point != round.moves)
            yield from ((step.whole, (*before, point)) for point in others)

    def _sum(self, id: int) -> Floats:
        """For each point, the sum of its distances to the members of the cluster with this id."""
        n, weights = len(self.data), self.data.sizes
        if id < n:
            return weights[id] * self.distances[id]
        if id not in self._sums:
            # A part has a higher id than its whole, so counting down sums the parts first.
            for newest in range(len(self._clusters) - 1, n - 1, -1):
                if newest in self._sums:
                    break
                if parts := self._parts.get(newest):
                    self._sums[newest] = self._sum(parts[0].id) + self._sum(parts[1].id)
                else:
                    rows = list(self._clusters[newest].members)
                    self._sums[newest] = weights[rows] @ self.distances[rows]
        return self._sums[id]

    def _between(self, rows: Ints, columns: Ints) -> Floats:
        is_point = columns < len(self.data)  # A single point's id is its row.
        groups = [self._groups[id].rows for id in columns[~is_point].tolist()]
        points = np.concatenate([columns[is_point], *groups])
        weights = self.data.sizes[points]
        owners = np.repeat((~is_point).nonzero()[0], [len(rows) for rows in groups])
        owners = np.concatenate([is_point.nonzero()[0], owners])
        sizes = np.bincount(owners, weights)
        table = np.empty((len(rows), len(columns)))
        for i, id in enumerate(rows.tolist()):
            totals = np.bincount(owners, self._sum(id).take(points) * weights)
            table[i] = totals / (sizes * self._clusters[id].size)
            # Mirror the row, because adding in another order could change the last bit.
            if rows is columns:
                table[:i, i] = table[i, :i]
        table[rows[:, None] == columns] = self.proximity.to_itself
        return table


def _as_wide(diameters: Floats) -> np.ndarray:
    widest = diameters.item(diameters.argmax())
    return diameters >= widest - TOLERANCE * abs(widest)


def _left_and_right(sides: Sides) -> tuple[np.ndarray, np.ndarray]:
    """Masks of the points that go left and right. The side with the last point goes right."""
    rows, moved = sides.group.rows, sides.moved
    leaves = rows == moved[0]
    if len(moved) > 1:
        leaves[rows.searchsorted(moved)] = True
    return (~leaves, leaves) if leaves[-1] else (leaves, ~leaves)
