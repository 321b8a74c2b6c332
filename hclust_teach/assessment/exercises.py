"""Made-up data for pencil and paper: a few whole numbers, with no ties."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import singledispatch
from itertools import combinations, count
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from hclust_teach.engine.method import Method
from hclust_teach.engine.split_run import Split
from hclust_teach.engine.start import start
from hclust_teach.engine.steps import Step
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric, metric_for

MARGIN = 0.05  # The winner leads by this much, so that rounding on the way can't change it.
MOST_TRIES = 20_000
PATIENCE = 1500  # Tries for a tree that differs from both rivals, before one will do.


class Exercise(NamedTuple):
    tree: Tree
    decimals: int | None = None  # The decimals to work with, or None for the usual number.


# `shuffle()` is avoided: only `random()` is sure to give the same numbers in every Python.
def shuffled[Item](source: random.Random, items: Sequence[Item]) -> list[Item]:
    return sorted(items, key=lambda _: source.random())


def exercise(points: int, method: str, seed: int, from_matrix: bool, metric: Metric) -> Tree:
    is_usual = metric.name == "euclidean"
    source = random.Random(
        f"{points} {method} {seed} {from_matrix}{'' if is_usual else metric.name}"
    )
    rivals = [rival for rival in ("single", "complete") if rival != method]
    for tries in range(MOST_TRIES):
        rows = _points(source, points)
        data = Dataset.from_points(rows, ascii_uppercase[:points])
        if from_matrix and is_usual:
            data = Dataset.from_distances(_whole_distances(rows), data.labels)
        measure = metric if data.points is not None else metric_for(data, None)
        try:
            measure.check(data)
        except ValueError:
            continue
        tree = Tree(start(data, method, measure, {}))
        differences = (
            shape(Tree(start(data, rival, measure, {}))) != shape(tree) for rival in rivals
        )
        enough = all if tries < PATIENCE and points > 4 else any
        if (points < 4 or enough(differences)) and least_lead(tree) >= MARGIN:
            return tree
    raise ValueError(
        f"Points on a small grid give no exercise of {points} without ties under {metric.title}. "
        "Choose another metric, or give your own data."
    )


def clear_matrices(source: random.Random, points: int, method: Method) -> Iterator[Tree]:
    """Yields trees without end, of whole-number distances, in which no step is nearly a tie."""
    while True:
        distances = _whole_distances(_points(source, points))
        tree = tree_of(Dataset.from_distances(distances, ascii_uppercase[:points]), method)
        if least_lead(tree) >= MARGIN:
            yield tree


def _points(source: random.Random, n: int) -> list[tuple[int, int]]:
    """`n` points with whole coordinates, such that no two distances are equal."""
    side = 10 if n <= 6 else 2 * n
    points: list[tuple[int, int]] = []
    squares = {0}
    for tries in count():
        x, y = int(source.random() * side), int(source.random() * side)
        new = {(x - a) ** 2 + (y - b) ** 2 for a, b in points}
        if len(new) == len(points) and not new & squares:
            points.append((x, y))
            squares |= new
        elif tries % 2000 == 1999:  # No further point may fit, so start again.
            points, squares = [], {0}
        if len(points) == n:
            break
    return points


def _whole_distances(points: list[tuple[int, int]]) -> list[int]:
    """Twice the distances, as whole numbers that are all different and keep their order."""
    exact = [2 * math.dist(a, b) for a, b in combinations(points, 2)]
    whole, last = [0] * len(exact), 0
    for place in sorted(range(len(exact)), key=exact.__getitem__):
        whole[place] = last = max(round(exact[place]), last + 1)
    return whole


def shape(tree: Tree) -> set[frozenset[int]]:
    return {frozenset(step.whole.members) for step in tree}


def least_lead(tree: Tree) -> float:
    return min((lead for step in tree for lead in _leads(step)), default=math.inf)


@singledispatch
def _leads(step: Step) -> Iterator[float]:
    """By how much each of a step's decisions is won."""
    table = step.run.proximity.remoteness(step.before.values)
    yield from np.diff(np.sort(table[np.triu_indices(len(table), 1)])[:2])


@_leads.register
def _leads_of_a_split(step: Split) -> Iterator[float]:
    for next_widest in step.run.widest_first(step.number + 1)[:1]:
        yield abs(step.height - step.run.diameter(next_widest))
    for turn, round in enumerate(step.rounds if step.whole.count > 2 else ()):
        ranked = np.sort(step.run.proximity.remoteness(round.difference))[::-1]
        if round.moves is not None:
            yield ranked[0] - ranked[1]
        if turn > 0:
            yield abs(ranked[0])
