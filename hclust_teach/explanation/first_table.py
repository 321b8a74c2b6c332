"""The distance between two points, worked out with each metric's own formula."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from hclust_teach.data.arrays import Floats
from hclust_teach.data.metrics import whitening
from hclust_teach.data.words import listed, one_line
from hclust_teach.explanation.digits import filled_in
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import counted

MOST_TERMS = 4  # With more features than this, a sum shows its first terms and its total.

# The lines that work out the distance between two rows. The last ends in the result.
Lines = Callable[[Explainer, int, int, str], list[str]]
Pairs = Iterable[tuple[float, float]]


def point_distance(explainer: Explainer, i: int, j: int, extra: int = 0) -> list[str]:
    """The lines that end in `d(pi, pj) = ... = the distance`."""
    run = explainer.run
    lines = _unexplained if run.metric.function else LINES.get(run.metric.name, _unexplained)
    *before, last = lines(explainer, i, j, explainer.show(run.distances[i, j], extra))
    return [*before, f"{explainer.between(run.point(i), run.point(j))} = {last}"]


def vector(explainer: Explainer, values: Floats) -> str:
    more = ", …" if len(values) > MOST_TERMS else ""
    return f"({', '.join(_coordinates(explainer, values[:MOST_TERMS].tolist()))}{more})"


def _coordinates(explainer: Explainer, values: Iterable[float]) -> list[str]:
    return [explainer.show(value, explainer.coordinate_extra, trim=True) for value in values]


class Sum(NamedTuple):
    """A formula with one term for each feature, which holds the two points' coordinates."""

    term: str
    compute: Callable[[Pairs], float]
    whole: str = "{}"
    joint: str = " + "

    def begun(self, explainer: Explainer, a: Floats, b: Floats) -> str:
        """Its first two terms."""
        form = self.whole.format(self.joint.join([self.term, self.term, "…"]))
        return filled_in(form, _coordinates(explainer, (a[0], b[0], a[1], b[1])))

    def worked(self, explainer: Explainer, a: Floats, b: Floats, result: str) -> str:
        if len(a) > MOST_TERMS:
            return f"{self.begun(explainer, a, b)} = {result}"
        return explainer.digits.worked(
            self.whole.format(self.joint.join([self.term] * len(a))),
            [value for pair in zip(a.tolist(), b.tolist(), strict=True) for value in pair],
            lambda values: self.compute(zip(values[::2], values[1::2], strict=True)),
            result,
            explainer.coordinate_extra,
            trim=True,
        )

    def lines(self, explainer: Explainer, i: int, j: int, result: str) -> list[str]:
        return [self.worked(explainer, explainer.data.values[i], explainer.data.values[j], result)]


def _squares(pairs: Pairs) -> float:
    return sum((a - b) ** 2 for a, b in pairs)


def _products(pairs: Pairs) -> float:
    return sum(a * b for a, b in pairs)


SQUARES = Sum("({} − {})²", _squares)
ROOT_OF_SQUARES = Sum("({} − {})²", lambda pairs: math.sqrt(_squares(pairs)), "√({})")
GAPS = Sum("|{} − {}|", lambda pairs: sum(abs(a - b) for a, b in pairs))
LARGEST_GAP = Sum("|{} − {}|", lambda pairs: max(abs(a - b) for a, b in pairs), "max({})", ", ")
PRODUCTS = Sum("{} × {}", _products)
ROOT_OF_PRODUCTS = Sum("{} × {}", lambda pairs: math.sqrt(_products(pairs)), "√({})")


def root_of_squares(explainer: Explainer, a: Floats, b: Floats, result: str) -> str:
    """The Euclidean distance between any two positions, written out up to `= result`."""
    if len(a) <= MOST_TERMS:
        return (GAPS if len(a) == 1 else ROOT_OF_SQUARES).worked(explainer, a, b, result)
    total = float((a - b) @ (a - b))
    root = explainer.digits.worked("√({})", [total], lambda x: math.sqrt(x[0]), result, trim=True)
    return f"{ROOT_OF_SQUARES.begun(explainer, a, b)} = {root}"


def _euclidean(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    return [root_of_squares(explainer, explainer.data.values[i], explainer.data.values[j], result)]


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
    a, b = (row - row.mean() for row in explainer.data.values[[i, j]])
    centred = f"each row less its mean: {vector(explainer, a)} and {vector(explainer, b)}"
    return [centred, *_one_minus_cosine(explainer, a, b, result)]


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
    from rapidfuzz.distance import Levenshtein

    a, b = explainer.data.values[i], explainer.data.values[j]
    edits: Any = Levenshtein.editops(a, b)
    if len(edits) <= 8 and max(len(a), len(b)) <= 20:
        stages = (edits[:done].apply(a, b) for done in range(len(edits) + 1))
        way = " → ".join(one_line(stage) or '""' for stage in stages)
    else:
        tags = [edit.tag for edit in edits]
        way = ", ".join(f"{tag} {tags.count(tag)}" for tag in ("replace", "insert", "delete"))
    return [way, f"the count of edits = {result}"]


def _unexplained(explainer: Explainer, i: int, j: int, result: str) -> list[str]:
    metric = explainer.run.metric
    return [f"{one_line(metric.title)} = {result}" if metric.function else result]


LINES: dict[str, Lines] = {
    "euclidean": _euclidean,
    "sqeuclidean": SQUARES.lines,
    "manhattan": GAPS.lines,
    "chebyshev": LARGEST_GAP.lines,
    "mahalanobis": _mahalanobis,
    "cosine": _cosine,
    "correlation": _correlation,
    "hamming": _hamming,
    "jaccard": _jaccard,
    "levenshtein": _levenshtein,
}
