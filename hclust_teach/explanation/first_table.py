"""The distance between two points, worked out with each metric's own formula."""

import math
from collections.abc import Callable

import numpy as np

from hclust_teach.explanation.digits import filled_in
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import counted
from hclust_teach.explanation.sums import (
    GAPS,
    LARGEST_GAP,
    PRODUCTS,
    RELATIVE_GAPS,
    ROOT_OF_PRODUCTS,
    SQUARES,
    differences,
    root_of_squares,
    vector,
)
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.metrics import gower
from hclust_teach.inputs.metrics.angles import ranks
from hclust_teach.inputs.metrics.edits import stages
from hclust_teach.inputs.metrics.mahalanobis import whitening
from hclust_teach.inputs.words import listed, one_line, shortened

LISTED_GAPS = 8  # Gower's distance gets a line for each feature, up to this many.

# The lines that work out the distance between two rows. The last ends in the result.
DistanceLines = Callable[[Explainer, int, int, str], list[str]]


def point_distance(explainer: Explainer, i: int, j: int, extra: int = 0) -> list[str]:
    """The lines that end in `d(pi, pj) = ... = the distance`."""
    run = explainer.run
    lines = _unexplained if run.metric.function else LINES.get(run.metric.name, _unexplained)
    *before, last = lines(explainer, i, j, explainer.show(run.distances[i, j], extra))
    return [*before, f"{explainer.between(run.point(i), run.point(j))} = {last}"]


def _euclidean(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    a, b = explainer.data.values[[i, j]]
    return [*differences(explainer, a, b), root_of_squares(explainer, a, b, result)]


def _mahalanobis(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    stretch, delta = whitening(explainer.data), explainer.data.values[i] - explainer.data.values[j]
    scaled = stretch @ (delta @ stretch)
    return [
        f"difference δ = {vector(explainer, delta)}; with the covariance S, "
        f"inverse(S) δ = {vector(explainer, scaled)}",
        ROOT_OF_PRODUCTS.worked(explainer, delta, scaled, result),
    ]


def _one_minus_cosine(explainer: Explainer, a: Floats, b: Floats, result: str) -> list[str]:
    (dot, length_a, length_b), result = explainer.digits.operands(
        [float(a @ b), math.hypot(*a), math.hypot(*b)],
        lambda x: 1 - x[0] / x[1] / x[2],
        result,
        trim=True,
    )
    return [
        f"dot product = {PRODUCTS.worked(explainer, a, b, dot)}; the lengths are {length_a} and "
        f"{length_b}",
        filled_in("1 − {} / ({} × {}) = {}", (dot, length_a, length_b, result)),
    ]


def _cosine(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    return _one_minus_cosine(explainer, explainer.data.values[i], explainer.data.values[j], result)


def _correlation(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    return _one_minus_correlation(explainer, explainer.data.values[[i, j]], result)


def _one_minus_correlation(explainer: Explainer, rows: Floats, result: str) -> list[str]:
    a, b = (row - row.mean() for row in rows)
    centred = f"each row less its mean: {vector(explainer, a)} and {vector(explainer, b)}"
    return [centred, *_one_minus_cosine(explainer, a, b, result)]


def _spearman(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    a, b = map(ranks, explainer.data.values[[i, j]])
    ranked = f"each row as ranks: {vector(explainer, a)} and {vector(explainer, b)}"
    return [ranked, *_one_minus_correlation(explainer, np.array([a, b]), result)]


def _braycurtis(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    a, b = explainer.data.values[[i, j]]
    (gaps, total_a, total_b), result = explainer.digits.operands(
        [np.abs(a - b).sum(), a.sum(), b.sum()], lambda x: x[0] / (x[1] + x[2]), result, trim=True
    )
    return [
        *differences(explainer, a, b),
        f"differences = {GAPS.worked(explainer, a, b, gaps)}; the rows' totals are {total_a} and "
        f"{total_b}",
        f"{gaps} / ({total_a} + {total_b}) = {result}",
    ]


def _canberra(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    rows = explainer.data.values[[i, j]]
    a, b = rows[:, rows.any(axis=0)]
    if not len(a):
        return ["both rows are all zeros", result]
    return [
        f"a term for each feature that is not 0 in both: {len(a):,} (vegan divides by that count)",
        RELATIVE_GAPS.worked(explainer, a, b, result),
    ]


def _rescaled(how: str) -> DistanceLines:
    def lines(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
        a, b = explainer.coordinates[[i, j]]
        return [
            f"{how}: {vector(explainer, a)} and {vector(explainer, b)}",
            *differences(explainer, a, b),
            root_of_squares(explainer, a, b, result),
        ]

    return lines


def _matching(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    a, b = explainer.data.values[i], explainer.data.values[j]
    same = [x for x, y in zip(a, b, strict=True) if x == y]
    said = f"they agree in {len(same):,} of {counted(len(a), 'place')}"
    if explainer.data.kind == "points" and {*a, *b} <= {0, 1}:
        said += f": both 1 in {same.count(1):,}, and both 0 in {same.count(0):,}"
    return [said, f"1 − {len(same)} / {len(a)} = {result}" if len(a) else result]


def _gower(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    data = explainer.data
    (a, b), spans = data.values[[i, j]], gower.ranges(data)
    gaps = gower.gaps(a, b, spans)
    known, missing = (~np.isnan(gaps)).nonzero()[0].tolist(), np.isnan(gaps).nonzero()[0]
    shown = known if len(known) <= LISTED_GAPS else sorted(known, key=lambda k: -gaps[k])[:2]
    others = [k for k in known if k not in shown]
    values = [*gaps[shown].tolist(), *([gaps[others].sum()] if others else [])]
    terms, result = explainer.digits.operands(
        values, lambda x: sum(x) / len(known), result, trim=True
    )
    lines = [f"{explainer.point(i)} and {explainer.point(j)}, feature by feature"]
    for k, term in zip(shown, terms, strict=False):
        if names := data.categories.get(k):
            x, y = (shortened(names[int(code)], 20) for code in (a[k], b[k]))
            gap = f"both {x}, so 0" if a[k] == b[k] else f"{x} and {y} differ, so 1"
        else:
            gap = "gap over range = " + explainer.digits.worked(
                "|{} − {}| / {}",
                [a[k], b[k], spans[k]],
                lambda x: abs(x[0] - x[1]) / x[2],
                term,
                explainer.coordinate_extra,
                trim=True,
            )
        lines.append(f"{shortened(data.features[k], 20)}: {gap}")
    if others:
        lines.append(f"the other {len(others):,} features add up to {terms[-1]}")
    if len(missing):
        lines.append(f"missing, and so left out: {listed([data.features[k] for k in missing], 4)}")
    return [*lines, f"({' + '.join(terms)}) / {len(known)} = {result}"]


def _hamming(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    data = explainer.data
    a, b = data.values[i], data.values[j]
    places = [k for k in range(len(a)) if a[k] != b[k]]
    names = [one_line(data.features[k] if data.features else f"{a[k]}/{b[k]}") for k in places]
    which = f": {listed(names, 6)}" if places else ""
    return [
        f"they differ in {len(places)} of {counted(len(a), 'place')}{which} "
        f"(SciPy gives the fraction, {len(places)}/{len(a)})",
        f"the count of differences = {result}",
    ]


def _jaccard(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    a, b = explainer.data.values[[i, j]] == 1
    both, either = (a & b).sum(), (a | b).sum()
    return [
        f"features that both have: {both}; that either has: {either}",
        f"1 − {both} / {either} = {result}" if either else result,
    ]


def _levenshtein(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    a, b = explainer.data.values[i], explainer.data.values[j]
    count = f"the count of edits = {result}"
    if max(len(a), len(b)) > 20 or explainer.run.distances[i, j] > 8:
        return [count]
    return [" → ".join(one_line(stage) or '""' for stage in stages(a, b)), count]


def _unexplained(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    metric = explainer.run.metric
    return [f"{one_line(metric.title)} = {result}" if metric.function else result]


LINES: dict[str, DistanceLines] = {
    "euclidean": _euclidean,
    "sqeuclidean": SQUARES.lines,
    "manhattan": GAPS.lines,
    "chebyshev": LARGEST_GAP.lines,
    "mahalanobis": _mahalanobis,
    "cosine": _cosine,
    "correlation": _correlation,
    "spearman": _spearman,
    "braycurtis": _braycurtis,
    "canberra": _canberra,
    "chord": _rescaled("each row over its length"),
    "hellinger": _rescaled("the root of each amount's share of its row"),
    "gower": _gower,
    "matching": _matching,
    "hamming": _hamming,
    "jaccard": _jaccard,
    "levenshtein": _levenshtein,
}
