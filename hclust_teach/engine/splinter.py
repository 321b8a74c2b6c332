"""How DIANA divides one cluster."""

from typing import NamedTuple

import numpy as np

from hclust_teach.engine.groups import Group
from hclust_teach.engine.method import TieBreak
from hclust_teach.engine.proximity import TOLERANCE
from hclust_teach.inputs.arrays import Floats, Ints


def splinter(sides: "Sides") -> "Sides":
    """Move out the point farthest from the rest, then each one closer to those that left."""
    sides.move(sides.point_with_largest(sides.mean_to_rest()))
    while len(sides.rest) > 1:
        difference = sides.mean_to_rest() - sides.mean_to_splinter()
        if not sides.any_above_zero(difference):
            break
        sides.move(sides.point_with_largest(difference))
    return sides


class Sides:
    """A cluster's points: the splinter group, and the `rest`, where all start.

    Running totals make a move cost O(n). `chosen` overrides the first moves, to take a tie.
    """

    def __init__(self, group: Group, chosen: TieBreak = ()) -> None:
        self.group, self.rest, self._chosen = group, group.rows, chosen
        self.moved: list[int] = []
        self._sizes = group.sizes.take(group.rows)
        self._to_all, self._to_splinter = group.totals, np.zeros(len(group.rows))
        self._size_of_rest, self._size_of_splinter = float(self._sizes.sum()), 0.0

    def mean_to_rest(self) -> Floats:
        """For each point of the rest, its mean distance to the others there."""
        self._means = (self._to_all - self._to_splinter) / (self._size_of_rest - self._sizes)
        return self._means

    def mean_to_splinter(self) -> Floats:
        return self._to_splinter / max(self._size_of_splinter, 1)

    def any_above_zero(self, values: Floats) -> bool:
        largest, noise = self._largest(values)
        return largest > noise

    def point_with_largest(self, values: Floats) -> int:
        """The point of the rest that has the largest value. In a tie, the lowest row wins."""
        turn = len(self.moved)
        return self._chosen[turn] if turn < len(self._chosen) else self._best(values).item(0)

    def move(self, point: int) -> None:
        self.moved.append(point)
        stay, size = self.rest != point, self.group.sizes.item(point)
        self.rest = self.rest[stay]
        if len(self.rest) > 1:  # The last point always stays, and needs no totals.
            self._sizes, self._to_all = self._sizes[stay], self._to_all[stay]
            gained = size * self.group.square[point].take(self.rest)
            self._to_splinter = self._to_splinter[stay] + gained
            self._size_of_rest -= size
            self._size_of_splinter += size

    def _largest(self, values: Floats) -> tuple[float, float]:
        """The largest value, and how much of it may be rounding error."""
        top = values.argmax()
        return values.item(top), TOLERANCE * abs(self._means.item(top))

    def _best(self, values: Floats) -> Ints:
        largest, noise = self._largest(values)
        return self.rest[values >= largest - noise]


class Round(NamedTuple):
    """One table of a split: an entry for each point that has not yet left."""

    points: Ints
    to_rest: Floats  # Each point's average distance to the others that remain.
    to_splinter: Floats  # Each point's average distance to the splinter group; 0 in round one.
    difference: Floats
    best: Ints  # The points that tie for the best reason to leave; none, if all stay.
    moves: int | None


class RecordedSides(Sides):
    """`Sides` that also records the table behind each decision, as a `Round`."""

    def __init__(self, group: Group, chosen: TieBreak = ()) -> None:
        super().__init__(group, chosen)
        self.rounds: list[Round] = []

    def any_above_zero(self, values: Floats) -> bool:
        if not (found := super().any_above_zero(values)):
            self._record(values, self.rest[:0], None)
        return found

    def point_with_largest(self, values: Floats) -> int:
        point = super().point_with_largest(values)
        self._record(values, self._best(values), point)
        return point

    def _record(self, difference: Floats, best: Ints, moves: int | None) -> None:
        means = self._means, self.mean_to_splinter()
        self.rounds.append(Round(self.rest, *means, difference, best, moves))
