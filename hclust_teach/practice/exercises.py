"""Data that is fit for pencil and paper: small, whole, free of ties, and telling."""

import math
import random
from collections.abc import Iterator
from functools import singledispatch
from itertools import combinations, count

import numpy as np

from hclust_teach.data.dataset import Dataset
from hclust_teach.engine.split_run import Split
from hclust_teach.engine.steps import Step
from hclust_teach.hierarchy.tree import Hierarchy, cluster

MARGIN = 0.05  # The winner leads by this much, so that rounding on the way can't change it.
PATIENCE = 1500  # Tries for a tree that differs from both rivals, before one will do.


def exercise(points: int, method: str, seed: int, from_matrix: bool) -> Hierarchy:
    # Only random() is used, as Python promises its numbers in every version.
    source = random.Random(f"{points} {method} {seed} {from_matrix}")
    rivals = [rival for rival in ("single", "complete") if rival != method]
    labels = [chr(ord("A") + row) for row in range(points)]
    for tries in count():
        rows = _points(source, points)
        data = Dataset.from_points(rows, labels)
        if from_matrix:
            data = Dataset.from_distances(_whole_distances(rows), labels)
        tree = cluster(data, method)
        differences = (_shape(cluster(data, rival)) != _shape(tree) for rival in rivals)
        enough = all if tries < PATIENCE and points > 4 else any
        if (points < 4 or enough(differences)) and all(
            lead >= MARGIN for s in tree for lead in _leads(s)
        ):
            break
    return tree


def _points(source: random.Random, n: int) -> list[tuple[int, int]]:
    """Whole coordinates, such that no two distances are equal."""
    side = 10 if n <= 6 else 2 * n
    points: list[tuple[int, int]] = []
    squares = {0}
    for tries in count():
        x, y = int(source.random() * side), int(source.random() * side)
        new = {(x - a) ** 2 + (y - b) ** 2 for a, b in points}
        if len(new) == len(points) and not new & squares:
            points.append((x, y))
            squares |= new
        elif tries % 2000 == 1999:  # A dead end.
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


def _shape(tree: Hierarchy) -> set[frozenset[int]]:
    return {frozenset(step.whole.members) for step in tree}


@singledispatch
def _leads(step: Step) -> Iterator[float]:
    """By how much each of a step's decisions is won."""
    yield from np.diff(np.sort(step.before.values[np.triu_indices(len(step.before), 1)])[:2])


@_leads.register
def _leads_of_a_split(step: Split) -> Iterator[float]:
    for next_widest in step.run.widest_first(step.number + 1)[:1]:
        yield step.height - step.run.diameter(next_widest)
    for turn, round in enumerate(step.rounds if step.whole.count > 2 else ()):
        ranked = np.sort(round.difference)[::-1]
        if round.moves is not None:
            yield ranked[0] - ranked[1]
        if turn > 0:
            yield abs(ranked[0])
