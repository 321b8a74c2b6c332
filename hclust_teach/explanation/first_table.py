"""The distance between two points, worked out with each metric's own formula."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.data.arrays import Floats
from hclust_teach.data.metrics import whitening
from hclust_teach.data.words import listed, one_line
from hclust_teach.explanation.digits import filled_in
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import counted, series

MOST_TERMS = 4  # A sum with more terms than this, zeros aside, shows its total
LARGEST_TERMS = 2  # and this many of the largest.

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
    size: Callable[[Floats, Floats], Floats] = np.subtract  # Ranks the terms, but for its sign.

    def counting(self, a: Floats, b: Floats) -> tuple[list[int], bool]:
        """The features whose terms are written, and whether all the others' are zero."""
        if len(a) <= MOST_TERMS:
            return list(range(len(a))), True
        sizes = np.abs(self.size(a, b))
        is_whole = np.count_nonzero(sizes) <= MOST_TERMS
        count = max(1, np.count_nonzero(sizes)) if is_whole else LARGEST_TERMS
        return np.argsort(-sizes, kind="stable")[:count].tolist(), bool(is_whole)

    def begun(self, explainer: Explainer, a: Floats, b: Floats) -> str:
        """Its largest terms."""
        features, _ = self.counting(a, b)
        form = self.whole.format(self.joint.join([*[self.term] * len(features), "…"]))
        return filled_in(form, _coordinates(explainer, _in_turn(a, b, features)))

    def worked(self, explainer: Explainer, a: Floats, b: Floats, result: str) -> str:
        features, is_whole = self.counting(a, b)
        if not is_whole:
            return f"{self.begun(explainer, a, b)} = {result}"
        return explainer.digits.worked(
            self.whole.format(self.joint.join([self.term] * len(features))),
            _in_turn(a, b, features),
            lambda values: self.compute(zip(values[::2], values[1::2], strict=True)),
            result,
            explainer.coordinate_extra,
            trim=True,
        )

    def lines(self, explainer: Explainer, i: int, j: int, result: str) -> list[str]:
        a, b = explainer.data.values[[i, j]]
        return [*differences(explainer, a, b), self.worked(explainer, a, b, result)]


def _in_turn(a: Floats, b: Floats, features: list[int]) -> list[float]:
    return [row.item(feature) for feature in features for row in (a, b)]


def differences(explainer: Explainer, a: Floats, b: Floats) -> list[str]:
    """Where a sum can't show every feature, a line that names those that it does show."""
    if len(a) <= MOST_TERMS:
        return []
    if (a == b).all():
        return [f"they agree in all {len(a):,} features"]
    features, is_whole = GAPS.counting(a, b)
    names = series([one_line(explainer.data.features[feature]) for feature in features])
    return [f"of {len(a):,} features, they differ {'only' if is_whole else 'most'} in {names}"]


def _squares(pairs: Pairs) -> float:
    return sum((a - b) ** 2 for a, b in pairs)


def _products(pairs: Pairs) -> float:
    return sum(a * b for a, b in pairs)


SQUARES = Sum("({} − {})²", _squares)
ROOT_OF_SQUARES = Sum("({} − {})²", lambda pairs: math.sqrt(_squares(pairs)), "√({})")
GAPS = Sum("|{} − {}|", lambda pairs: sum(abs(a - b) for a, b in pairs))
LARGEST_GAP = Sum("|{} − {}|", lambda pairs: max(abs(a - b) for a, b in pairs), "max({})", ", ")
PRODUCTS = Sum("{} × {}", _products, size=np.multiply)
ROOT_OF_PRODUCTS = Sum(
    "{} × {}", lambda pairs: math.sqrt(_products(pairs)), "√({})", size=np.multiply
)


def root_of_squares(explainer: Explainer, a: Floats, b: Floats, result: str) -> str:
    """The Euclidean distance between any two positions, written out up to `= result`."""
    if GAPS.counting(a, b)[1]:
        return (GAPS if len(a) == 1 else ROOT_OF_SQUARES).worked(explainer, a, b, result)
    total = float((a - b) @ (a - b))
    root = explainer.digits.worked("√({})", [total], lambda x: math.sqrt(x[0]), result, trim=True)
    return f"{ROOT_OF_SQUARES.begun(explainer, a, b)} = {root}"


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
