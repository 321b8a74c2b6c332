"""The cophenetic correlation worked out, and a word on whether distances are ultrametric."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from hclust_teach.analysis.measures.cophenetic.matrix import CopheneticMatrix, Ultrametric
from hclust_teach.analysis.measures.cophenetic.number import cophenetic_correlation
from hclust_teach.explanation.digits import Digits, filled_in
from hclust_teach.explanation.document import Block, Document
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, counted, series
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.tables import ON_SCREEN, Cell, Head, TextTable
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import check_pairs

TABULATED_PAIRS = 28  # Those of eight points.


def explain(matrix: CopheneticMatrix, decimals: int | None) -> str:
    check_pairs(len(matrix), "Working out every pair")
    explainer = explainer_for(matrix.run, decimals)
    blocks = [
        Passage(f"{explainer.title}. {explainer.data.caveats}".strip()),
        _entries(explainer, matrix),
        *_correlation(explainer, matrix),
        Passage(ultrametric(Ultrametric.of(matrix.run), decimals)),
    ]
    return repr(Document(blocks))


def _entries(explainer: Explainer, matrix: CopheneticMatrix) -> Passage:
    steps = matrix.upward[1 - ON_SCREEN :]
    lines = (
        f"{step.left} and {step.right}: {counted(step.left.count * step.right.count, 'pair')} at "
        f"{explainer.show(step.height)}"
        for step in steps
    )
    which = f" The top {len(steps)} steps:" if len(steps) < len(matrix.upward) else ""
    if not all(step.left.is_listed and step.right.is_listed for step in steps):
        which = f" A large cluster is named for the step that made it, with its count.{which}"
    return Passage(
        f"Two points' cophenetic {explainer.words.distance} is the height at which the tree first "
        f"joins them. So each step gives one value to all the pairs between its two parts.{which}",
        tuple(lines),
    )


def _correlation(explainer: Explainer, matrix: CopheneticMatrix) -> Iterator[Block]:
    r, name = cophenetic_correlation(matrix.upward, matrix.order), explainer.words.distance
    if math.isnan(r):
        yield Passage("The correlation is not defined, because one of the two never varies.")
        return
    pairs = np.triu_indices(len(matrix), 1)
    x, y = matrix.run.distances[pairs], matrix.values[pairs]
    yield Passage(f"For each of the {len(x):,} pairs, x is its {name} and y its cophenetic {name}.")
    if len(x) <= TABULATED_PAIRS:
        names = [f"{a}, {b}" for a, b in combinations(explainer.data.names, 2)]
        cells = [
            [Cell(explainer.show(value, 2)) for value in pair] for pair in zip(x, y, strict=True)
        ]
        yield TextTable([Head("x"), Head("y")], [*map(Head, names)], cells)
    dx, dy = x - x.mean(), y - y.mean()
    shown = Digits(max(3, explainer.digits.decimals)).show(r)
    (sxy, sxx, syy), shown = explainer.digits.operands(
        [dx @ dy, dx @ dx, dy @ dy], lambda s: s[0] / math.sqrt(s[1]) / math.sqrt(s[2]), shown, 2
    )
    yield Passage(
        "The cophenetic correlation is that of x and y. Near 1, the tree keeps the table well.",
        (
            f"mean x = {_mean(explainer, x)}",
            f"mean y = {_mean(explainer, y)}",
            f"Sxy = the sum of (x − mean x) × (y − mean y) = {sxy}",
            f"Sxx = the sum of (x − mean x)² = {sxx}",
            f"Syy = the sum of (y − mean y)² = {syy}",
            filled_in("r = Sxy / √(Sxx × Syy) = {} / √({} × {}) = {}", (sxy, sxx, syy, shown)),
        ),
    )


def _mean(explainer: Explainer, values: Floats) -> str:
    count, result = len(values), explainer.show(values.mean(), 2)
    return explainer.digits.worked(
        f"{{}} / {count}", [values.sum()], lambda s: s[0] / count, result, 2
    )


def ultrametric(verdict: Ultrametric, decimals: int | None = None) -> str:
    explainer = explainer_for(verdict.run, decimals)
    run, words = verdict.run, explainer.words
    what = "similarities" if run.proximity.is_similarity else "distances"
    if verdict:
        return (
            f"The {what} are ultrametric: among any three points, the two {words.largest} are "
            "equal. So a tree can keep them exactly, and UPGMA's does."
        )
    sides = (run.distances.item(pair) for pair in combinations(verdict.triangle, 2))
    three = series([run.data.names[row] for row in verdict.triangle])
    _, middle, longest = sorted(sides, key=run.proximity.remoteness)
    extra = explainer.digits.extra_to_tell_apart(middle, longest)
    return (
        f"The {what} are not ultrametric: among {three}, "
        f"the two {words.largest} are {explainer.show(middle, extra)} and "
        f"{explainer.show(longest, extra)}, which differ. So no tree with level leaves keeps them "
        "exactly."
    )
