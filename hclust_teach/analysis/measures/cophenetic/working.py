"""The cophenetic correlation worked out."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np

from hclust_teach.analysis.measures.cophenetic.number import (
    cophenetic_correlation,
    cophenetic_distances,
)
from hclust_teach.analysis.measures.ultrametric import ultrametric_sentence
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.digits import Digits, filled_in
from hclust_teach.explanation.document import Document
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, counted
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.tables import ON_SCREEN, Cell, Head, TextTable
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import check_pairs

TABULATED_PAIRS = 28  # The most pairs to list in a table: eight points have 28.


def worked_correlation(tree: Tree, decimals: int | None) -> str:
    check_pairs(len(tree.data), "Working out every pair")
    explainer = explainer_for(tree.run, decimals)
    blocks = [
        Passage(f"{explainer.title}. {explainer.data.caveats}".strip()),
        _entries(explainer, tree),
        *_correlation(explainer, tree),
        Passage(ultrametric_sentence(explainer)),
    ]
    return repr(Document(blocks))


def _entries(explainer: Explainer, tree: Tree) -> Passage:
    steps = tree.upward[1 - ON_SCREEN :]
    lines = (
        f"{step.left} and {step.right}: {counted(step.left.count * step.right.count, 'pair')} at "
        f"{explainer.show(step.height)}"
        for step in steps
    )
    which = f" The top {len(steps)} steps:" if len(steps) < len(tree.upward) else ""
    if not all(step.left.is_listed and step.right.is_listed for step in steps):
        which = f" A large cluster is named for the step that made it, with its count.{which}"
    return Passage(
        f"Two points' cophenetic {explainer.words.distance} is the height at which the tree first "
        f"joins them. So each step gives one value to all the pairs between its two parts.{which}",
        tuple(lines),
    )


def _correlation(explainer: Explainer, tree: Tree) -> Iterator[Block]:
    r, name = cophenetic_correlation(tree), explainer.words.distance
    if math.isnan(r):
        yield Passage("The correlation is not defined, because one of the two never varies.")
        return
    pairs = np.triu_indices(len(tree.data), 1)
    x, y = tree.run.distances[pairs], cophenetic_distances(tree)[pairs]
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
