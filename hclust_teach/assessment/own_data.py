"""A teacher's own data, made fit for pencil and paper."""

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, islice

import numpy as np

from hclust_teach.assessment.exercises import Exercise, least_lead, shape
from hclust_teach.engine import linkages
from hclust_teach.engine.method import Method
from hclust_teach.engine.start import start
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.digits import MOST_DECIMALS, given_decimals
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.sums import MOST_TERMS
from hclust_teach.inputs.dataset import Dataset, noted, some_rows, with_origin
from hclust_teach.inputs.metrics.catalogue import Metric, metric_for
from hclust_teach.inputs.words import Caveat

MOST_SAMPLES = 500
MORE_DECIMALS = 3  # At most this many decimals are added to a table's usual number.


def samples(source: random.Random, data: Dataset, size: int) -> Iterator[Dataset]:
    """Yields samples of `size` points without end, in the data's order and on its whole scale."""
    for _ in count():
        rows: set[int] = set()
        while len(rows) < size:
            rows.add(int(source.random() * len(data)))
        sample = with_origin(some_rows(data, sorted(rows)), population=data)
        yield noted(sample, Caveat(f"These are {size} of {len(data):,} points."))


def _on_its_own(sample: Dataset, metric: Metric) -> Dataset:
    """The sample, measured without the rest of the data, which a student does not have."""
    said = f"The measure takes the {metric.scaled_by} of these {len(sample)} alone."
    alone = with_origin(sample, population=None)
    return noted(alone, Caveat(said)) if metric.scaled_by else alone


def can_be_printed(data: Dataset) -> bool:
    """Whether a sheet can give the points themselves: few columns, with few digits."""
    if data.points is None or len(data.features) > MOST_TERMS:
        return False
    return given_decimals(data.points) > 0 or bool((data.points == data.points.round()).all())


def _usual_decimals(tree: Tree, from_matrix: bool) -> int:
    """The decimals to start from. A given table may have too many to work with by hand."""
    shown = explainer_for(tree.run).digits.decimals
    largest = np.abs(tree.run.distances).max() or 1
    return min(shown, max(2, 1 - math.floor(math.log10(largest)))) if from_matrix else shown


def by_hand(data: Dataset, method: Method, metric: Metric, from_matrix: bool) -> Exercise | None:
    """An exercise with the fewest decimals at which rounding can't change a step.

    It is None if there is a tie, or if no number of decimals that is tried will do.
    """
    with suppress(ValueError):  # The metric may not be defined on a sample.
        exact = Tree(start(data, method, metric, {}))
        if any(next(step.alternatives(), None) for step in exact):
            return None
        usual = _usual_decimals(exact, from_matrix)
        for decimals in range(usual, min(usual + MORE_DECIMALS, MOST_DECIMALS) + 1):
            tree = as_matrix(exact, decimals) if from_matrix else exact
            # Single and complete linkage only copy entries, so no rounding error builds up.
            units = 0.99 if from_matrix and method in (linkages.SINGLE, linkages.COMPLETE) else 5
            if shape(tree) == shape(exact) and least_lead(tree) >= units * 10.0**-decimals:
                is_usual = explainer_for(tree.run).digits.decimals == decimals
                return Exercise(tree, None if is_usual else decimals)
    return None


def own_exercise(
    data: Dataset, points: int, method: Method, metric: Metric, seed: int, from_matrix: bool
) -> Exercise:
    """A worksheet's exercise from a teacher's data. Only data taken whole may have ties."""
    if points == len(data):
        tree = Tree(start(data, method, metric, {}))
        decimals = _usual_decimals(tree, from_matrix) + 1
        as_it_is = Exercise(as_matrix(tree, decimals) if from_matrix else tree)
        return by_hand(data, method, metric, from_matrix) or as_it_is
    source = random.Random(f"own {points} {method.name} {seed}")
    for sample in islice(samples(source, data, points), MOST_SAMPLES):
        if found := by_hand(_on_its_own(sample, metric), method, metric, from_matrix):
            return found
    raise ValueError(
        f"In {MOST_SAMPLES} samples of {points} of these points, every tree had a tie. Ask for "
        "fewer points, or choose another metric."
    )


def as_matrix(tree: Tree, decimals: int) -> Tree:
    """The tree of the table as it is printed, which is all that the student has."""
    data, run = tree.data, tree.run
    if (
        data.kind in ("distances", "similarities")
        and (data.values.round(decimals) == data.values).all()
    ):
        return tree
    make = Dataset.from_similarities if run.proximity.is_similarity else Dataset.from_distances
    table = make(np.round(run.distances, decimals), data.names, classes=data.classes)
    notes = [note for note in data.notes if isinstance(note, Caveat)]
    if run.metric.name != "precomputed":
        notes.append(Caveat(f"The measure is {run.metric.title}."))
    if not np.allclose(table.values, run.distances, rtol=1e-12, atol=0):
        notes.append(Caveat("The numbers are rounded."))
    table = noted(with_origin(table, file=data.origin.file), *notes)
    return Tree(start(table, run.method, metric_for(table, None), {}))
