"""Rand, Jaccard, adjusted Rand, purity and entropy, worked out from the table of counts."""

import math
from collections.abc import Iterator

import numpy as np

from hclust_teach.analysis.measures.agreement.number import Agreement, pairs_among
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.digits import Digits
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import IN_PRINT, Cell, Head, TextTable
from hclust_teach.inputs.arrays import Ints
from hclust_teach.inputs.words import shortened

LISTED_TERMS = 12


def worked_rand(found: Agreement, digits: Digits) -> Iterator[Block]:
    if max(found.counts.shape) <= IN_PRINT:
        yield Passage("The classes (rows) against the clusters (columns):")
        yield _counts(found)
    yield _pairs(found)
    yield _indices(found, digits)


def worked_agreement(found: Agreement, digits: Digits) -> Iterator[Block]:
    yield from worked_rand(found, digits)
    yield _adjusted(found, digits)
    largest = _added(found.counts.max(axis=0))
    yield Passage(
        "Purity is the share of the points that are in their cluster's largest class.",
        (f"purity = ({largest}) / {found.n} = {digits.show(found.purity)}",),
    )
    yield _entropy(found, digits)


def _counts(found: Agreement) -> TextTable:
    counts = np.column_stack([found.counts, found.class_sizes])
    counts = np.vstack([counts, counts.sum(axis=0)])
    return TextTable(
        [*(Head(str(number)) for number in range(len(found.cluster_sizes))), Head("All")],
        [*(Head(shortened(name)) for name in found.names), Head("All")],
        [[Cell(str(count)) for count in row] for row in counts.tolist()],
    )


def _added(terms: Ints) -> str:
    """The terms that are not 0, or their total if they are many."""
    terms = terms[terms > 0]
    return " + ".join(map(str, terms)) if 0 < len(terms) <= LISTED_TERMS else str(terms.sum())


def _pairs(found: Agreement) -> Passage:
    def within(counts: Ints) -> str:
        terms = pairs_among(counts.ravel())
        return " = ".join(dict.fromkeys([_added(terms), str(terms.sum())]))

    n, pairs, f11, f10, f01 = found.n, found.pairs, found.f11, found.f10, found.f01
    return Passage(
        "A group of m points holds m × (m − 1) / 2 pairs.",
        (
            f"all pairs = {n} × {n - 1} / 2 = {pairs}",
            f"pairs in the same class = {within(found.class_sizes)}",
            f"pairs in the same cluster = {within(found.cluster_sizes)}",
            f"f11, in the same class and cluster = {within(found.counts)}",
            f"f10, in the same class only = {found.same_class} − {f11} = {f10}",
            f"f01, in the same cluster only = {found.same_cluster} − {f11} = {f01}",
            f"f00, in neither = {pairs} − {f11} − {f10} − {f01} = {found.f00}",
        ),
    )


def _indices(found: Agreement, digits: Digits) -> Passage:
    f11, jaccard = found.f11, "is not defined, as no pair is together"
    if not math.isnan(found.jaccard):
        jaccard = (
            f"= f11 / (f11 + f10 + f01) = {f11} / ({f11} + {found.f10} + {found.f01}) = "
            f"{digits.show(found.jaccard)}"
        )
    return Passage(
        "Rand is the share of the pairs on which classes and clusters agree. Jaccard leaves out "
        "the pairs that both keep apart.",
        (
            f"Rand = (f11 + f00) / all = ({f11} + {found.f00}) / {found.pairs} = "
            f"{digits.show(found.rand)}",
            f"Jaccard {jaccard}",
        ),
    )


def _adjusted(found: Agreement, digits: Digits) -> Passage:
    said = "Adjusted Rand puts f11 on a scale where chance is 0 and the best is 1."
    f11, best = found.f11, (found.same_class + found.same_cluster) / 2
    if best == found.expected:
        return Passage(f"{said} Here chance can do no worse than the best, and it is taken as 1.")
    (chance,), result = digits.operands(
        [found.expected],
        lambda x: (f11 - x[0]) / (best - x[0]),
        digits.show(found.adjusted_rand),
        trim=True,
    )
    return Passage(
        said,
        (
            f"chance = {found.same_class} × {found.same_cluster} / {found.pairs} = {chance}",
            f"best = ({found.same_class} + {found.same_cluster}) / 2 = {best:.15g}",
            f"adjusted Rand = ({f11} − {chance}) / ({best:.15g} − {chance}) = {result}",
        ),
    )


def _entropy(found: Agreement, digits: Digits) -> Passage:
    said = (
        "Entropy says how mixed a cluster's classes are, in bits: 0 is pure. The clustering's is "
        "the mean of its clusters', each counted by its size."
    )
    sizes, result = found.cluster_sizes, digits.show(found.entropy)
    if len(sizes) > LISTED_TERMS:
        total = [float(sizes @ found.entropies)]
        line = digits.worked(
            f"sum / points = {{}} / {found.n}", total, lambda x: x[0] / found.n, result
        )
        return Passage(said, (f"entropy = {line}",))
    each, result = digits.operands(found.entropies.tolist(), lambda x: sizes @ x / found.n, result)
    lines = []
    for number, (counts, size) in enumerate(zip(found.counts.T, sizes, strict=True)):
        terms = [f"{count}/{size} × log2({count}/{size})" for count in counts if count]
        written = " + ".join(terms if len(terms) <= 6 else [*terms[:2], "…"])
        lines.append(f"cluster {number} = −({written}) = {each[number]}")
    weighted = " + ".join(f"{size} × {one}" for size, one in zip(sizes, each, strict=True))
    return Passage(said, (*lines, f"entropy = ({weighted}) / {found.n} = {result}"))
