"""The distance between two points, worked out with each metric's own formula."""

import math
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from hclust_teach.data.arrays import Floats
from hclust_teach.data.metrics import whitening
from hclust_teach.data.words import listed, one_line
from hclust_teach.explanation.digits import filled_in
from hclust_teach.explanation.lines import counted
from hclust_teach.explanation.narrator import Narrator

MOST_TERMS = 4  # With more features than this, a sum shows its first terms and its total.

# The lines that work out the distance between two rows. The last ends in the result.
Lines = Callable[[Narrator, int, int, str], list[str]]
Pairs = Iterable[tuple[float, float]]


def point_distance(narrator: Narrator, i: int, j: int, extra: int = 0) -> list[str]:
    """The lines that end in `d(pi, pj) = ... = the distance`."""
    run = narrator.run
    lines = _unexplained if run.metric.function else LINES.get(run.metric.name, _unexplained)
    *before, last = lines(narrator, i, j, narrator.show(run.distances[i, j], extra))
    return [*before, f"{narrator.between(run.clusters[i], run.clusters[j])} = {last}"]


def vector(narrator: Narrator, values: Floats) -> str:
    more = ", …" if len(values) > MOST_TERMS else ""
    return f"({', '.join(_coordinates(narrator, values[:MOST_TERMS].tolist()))}{more})"


def _coordinates(narrator: Narrator, values: Iterable[float]) -> list[str]:
    return [narrator.show(value, narrator.coordinate_extra, trim=True) for value in values]


class Sum(NamedTuple):
    """A formula with one term for each feature, which holds the two points' coordinates."""

    term: str
    compute: Callable[[Pairs], float]
    whole: str = "{}"
    joint: str = " + "

    def begun(self, narrator: Narrator, a: Floats, b: Floats) -> str:
        """Its first two terms."""
        form = self.whole.format(self.joint.join([self.term, self.term, "…"]))
        return filled_in(form, _coordinates(narrator, (a[0], b[0], a[1], b[1])))

    def worked(self, narrator: Narrator, a: Floats, b: Floats, result: str) -> str:
        if len(a) > MOST_TERMS:
            return f"{self.begun(narrator, a, b)} = {result}"
        return narrator.digits.worked(
            self.whole.format(self.joint.join([self.term] * len(a))),
            [value for pair in zip(a.tolist(), b.tolist(), strict=True) for value in pair],
            lambda values: self.compute(zip(values[::2], values[1::2], strict=True)),
            result,
            narrator.coordinate_extra,
            trim=True,
        )

    def lines(self, narrator: Narrator, i: int, j: int, result: str) -> list[str]:
        return [self.worked(narrator, narrator.data.values[i], narrator.data.values[j], result)]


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


def root_of_squares(narrator: Narrator, a: Floats, b: Floats, result: str) -> str:
    """The Euclidean distance between any two positions, written out up to `= result`."""
    if len(a) <= MOST_TERMS:
        return (GAPS if len(a) == 1 else ROOT_OF_SQUARES).worked(narrator, a, b, result)
    total = float((a - b) @ (a - b))
    root = narrator.digits.worked("√({})", [total], lambda x: math.sqrt(x[0]), result, trim=True)
    return f"{ROOT_OF_SQUARES.begun(narrator, a, b)} = {root}"


def _euclidean(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    return [root_of_squares(narrator, narrator.data.values[i], narrator.data.values[j], result)]


def _mahalanobis(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    stretch, delta = whitening(narrator.data), narrator.data.values[i] - narrator.data.values[j]
    scaled = stretch @ (delta @ stretch)
    return [
        f"difference δ = {vector(narrator, delta)}; with the covariance S, "
        f"inverse(S) δ = {vector(narrator, scaled)}",
        ROOT_OF_PRODUCTS.worked(narrator, delta, scaled, result),
    ]


def _one_minus_cosine(narrator: Narrator, a: Floats, b: Floats, result: str) -> list[str]:
    (dot, length_a, length_b), result = narrator.digits.operands(
        [float(a @ b), math.hypot(*a), math.hypot(*b)],
        lambda x: 1 - x[0] / x[1] / x[2],
        result,
        trim=True,
    )
    return [
        f"dot product = {PRODUCTS.worked(narrator, a, b, dot)}; the lengths are {length_a} and "
        f"{length_b}",
        filled_in("1 − {} / ({} × {}) = {}", (dot, length_a, length_b, result)),
    ]


def _cosine(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    return _one_minus_cosine(narrator, narrator.data.values[i], narrator.data.values[j], result)


def _correlation(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    a, b = (row - row.mean() for row in narrator.data.values[[i, j]])
    centred = f"each row less its mean: {vector(narrator, a)} and {vector(narrator, b)}"
    return [centred, *_one_minus_cosine(narrator, a, b, result)]


def _hamming(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    data = narrator.data
    a, b = data.values[i], data.values[j]
    places = [k for k in range(len(a)) if a[k] != b[k]]
    names = [one_line(data.features[k] if data.features else f"{a[k]}/{b[k]}") for k in places]
    which = f": {listed(names, 6)}" if places else ""
    return [
        f"they differ in {len(places)} of {counted(len(a), 'place')}{which} "
        f"(SciPy gives the fraction, {len(places)}/{len(a)})",
        f"the count of differences = {result}",
    ]


def _jaccard(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    a, b = narrator.data.values[[i, j]] == 1
    both, either = (a & b).sum(), (a | b).sum()
    return [
        f"features that both have: {both}; that either has: {either}",
        f"1 − {both} / {either} = {result}" if either else result,
    ]


def _levenshtein(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    from rapidfuzz.distance import Levenshtein

    a, b = narrator.data.values[i], narrator.data.values[j]
    edits: Any = Levenshtein.editops(a, b)
    if len(edits) <= 8 and max(len(a), len(b)) <= 20:
        stages = (edits[:done].apply(a, b) for done in range(len(edits) + 1))
        way = " → ".join(one_line(stage) or '""' for stage in stages)
    else:
        tags = [edit.tag for edit in edits]
        way = ", ".join(f"{tag} {tags.count(tag)}" for tag in ("replace", "insert", "delete"))
    return [way, f"the count of edits = {result}"]


def _unexplained(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    metric = narrator.run.metric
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
