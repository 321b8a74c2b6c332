"""Takes a student's steps with the engine, as long as each is right but for rounding error."""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from hclust_teach.assessment.programs.linkage_matrix import StudentRow
from hclust_teach.assessment.programs.tolerance import Tolerance, as_32_bits
from hclust_teach.engine.agglomerate import BottomUp
from hclust_teach.engine.divide import divide
from hclust_teach.engine.merge_run import MergeRun
from hclust_teach.engine.method import Method
from hclust_teach.engine.proximity import TOLERANCE
from hclust_teach.engine.splinter import Sides
from hclust_teach.engine.split_run import SplitRun
from hclust_teach.engine.start import start
from hclust_teach.engine.steps import Step
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric

MOST_DEAD_ENDS = 200  # The search for the order of one split's tied moves gives up after so many.


class Setting(NamedTuple):
    data: Dataset
    method: Method
    metric: Metric


class Miss(NamedTuple):
    """The first step that a student's rows get wrong. `place` is their row for that step."""

    step: Step
    place: int
    is_pair: bool  # Whether the two clusters are wrong. If not, the height is.


def first_miss(rows: Sequence[StudentRow], setting: Setting) -> Miss | None:
    """The first wrong step, or None if the rows suit the data as it is or rounded to 32 bits."""
    follow = _follow_merges if isinstance(setting.method, BottomUp) else _follow_splits
    miss = follow(rows, setting)
    if miss and (rounded := as_32_bits(setting.data)):
        with suppress(ValueError):  # The metric may not be defined on the rounded points.
            other = follow(rows, setting._replace(data=rounded))
            return other if other is None or other.step.number > miss.step.number else miss
    return miss


def _has_height(row: StudentRow, step: Step, tolerance: Tolerance) -> bool:
    height = step.run.proximity.as_distance(step.height)
    return abs(row.height - height) <= tolerance.at(height)


def _follow_merges(rows: Sequence[StudentRow], setting: Setting) -> Miss | None:
    """The first wrong merge. The engine takes the student's pairs, to follow them at ties."""
    choices = {number: row.firsts for number, row in enumerate(rows, 1)}
    for place, (row, step) in enumerate(zip(rows, start(*setting, choices), strict=False)):
        assert isinstance(step.run, MergeRun)
        if place == 0:
            tolerance = Tolerance(step.run, [row.height for row in rows])
        as_distance = step.run.proximity.as_distance
        best = as_distance(step.run.closest_entry(step.number))
        if as_distance(step.height) > best + tolerance.at(best):
            # The message tells of the right step, after the same earlier ones.
            earlier = {number: choices[number] for number in range(1, step.number)}
            right = next(s for s in start(*setting, earlier) if s.number == step.number)
            return Miss(right, place, is_pair=True)
        if not _has_height(row, step, tolerance):
            return Miss(step, place, is_pair=False)
    return None


def _follow_splits(rows: Sequence[StudentRow], setting: Setting) -> Miss | None:
    """The first wrong split. A linkage matrix lists splits from the last to the first."""
    setting.metric.check(setting.data)
    run = SplitRun(*setting, {})
    tolerance = Tolerance(run, [row.height for row in rows])
    as_distance = run.proximity.as_distance
    members = [frozenset([point]) for point in range(len(setting.data))]
    for row in rows:
        members.append(members[row.numbers[0]] | members[row.numbers[1]])
    waiting = {members[-1]: run.widest()}
    for place in reversed(range(len(rows))):
        left, right = (members[number] for number in rows[place].numbers)
        whole, widest = waiting.pop(left | right, None), run.widest()
        sides = None
        if whole and widest:
            diameter, largest = (as_distance(run.diameter(one)) for one in (whole, widest))
            slack = tolerance.at(largest) + TOLERANCE * abs(run.diameter(widest))
            if diameter >= largest - slack:
                unsplit = run.sides_of(whole)
                sides = _splintered(unsplit, left, slack) or _splintered(unsplit, right, slack)
        if not (whole and sides):
            return Miss(next(divide(run)), place, is_pair=True)
        step = run.split(whole, sides)
        if not _has_height(rows[place], step, tolerance):
            return Miss(step, place, is_pair=False)
        waiting |= {frozenset(part.members): part for part in step.made}
    return None


def _splintered(unsplit: Sides, group: frozenset[int], slack: float) -> Sides | None:
    """The sides once this group has left, if some order of tied moves leads to that."""
    to_try = [(unsplit, point) for point in _may_move(unsplit, slack) if point in group]
    dead_ends = 0
    while to_try and dead_ends <= MOST_DEAD_ENDS:
        before, point = to_try.pop()
        sides = copy(before)
        sides.moved = list(before.moved)
        sides.move(point)
        if len(sides.moved) == len(group) and _may_stop(sides, slack):
            return sides
        next_moves = [(sides, point) for point in _may_move(sides, slack) if point in group]
        to_try += next_moves
        dead_ends += not next_moves
    return None


def _may_move(sides: Sides, slack: float) -> list[int]:
    """The points that the rule could move next, if differences up to `slack` count as ties."""
    gains = sides.mean_to_rest() - sides.mean_to_splinter() if len(sides.rest) > 1 else None
    if gains is None or (sides.moved and gains.max() < -slack):
        return []
    return sides.rest[gains >= gains.max() - slack].tolist()


def _may_stop(sides: Sides, slack: float) -> bool:
    if len(sides.rest) == 1:
        return True
    return bool((sides.mean_to_rest() - sides.mean_to_splinter()).max() <= slack)
