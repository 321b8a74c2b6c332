"""Top-down clustering: DIANA, by Kaufman and Rousseeuw."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hclust_teach.data.arrays import Floats, Ints
from hclust_teach.engine.groups import Group
from hclust_teach.engine.run import TOLERANCE, Choice
from hclust_teach.engine.steps import Split

if TYPE_CHECKING:
    from hclust_teach.engine.split_run import SplitRun


class Round(NamedTuple):
    """One table of a split: an entry for each point that has not yet left."""

    points: Ints
    to_rest: Floats  # Each point's average distance to the others that remain,
    to_splinter: Floats  # and to the splinter group: zeros in the first round.
    difference: Floats
    best: Ints  # The points that tie for the best reason to leave; none, if all stay.
    moves: int | None


def divide(run: "SplitRun") -> Iterator[Split]:
    """Split the widest cluster, until every point is alone."""
    while widest := run.widest():
        rounds = splinter(widest, chosen=run.choice()[1:])
        yield run.split(widest, [round.moves for round in rounds if round.moves is not None])


def splinter(group: Group, chosen: Choice = ()) -> Iterator[Round]:
    """Move out the point farthest from the rest, then each one closer to those that left."""
    points, weights = group.rows, group.sizes.take(group.rows)
    total, total_to_splinter = group.totals, np.zeros(len(points))
    size_of_rest, size_of_splinter = float(weights.sum()), 0.0
    for turn in range(len(points) - 1):
        to_rest = (total - total_to_splinter) / (size_of_rest - weights)
        to_splinter = total_to_splinter / max(size_of_splinter, 1)
        difference = to_rest - to_splinter
        top = difference.argmax()
        largest, noise = difference.item(top), TOLERANCE * abs(to_rest.item(top))
        if turn > 0 and largest <= noise:
            yield Round(points, to_rest, to_splinter, difference, points[:0], None)
            return
        best = points[difference >= largest - noise]
        moves = chosen[turn] if turn < len(chosen) else best.item(0)
        yield Round(points, to_rest, to_splinter, difference, best, moves)
        if len(points) > 2:  # The last point always stays.
            stay, size = points != moves, group.sizes.item(moves)
            points, weights, total = points[stay], weights[stay], total[stay]
            total_to_splinter = total_to_splinter[stay] + size * group.square[moves].take(points)
            size_of_rest, size_of_splinter = size_of_rest - size, size_of_splinter + size
