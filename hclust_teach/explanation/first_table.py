"""The distance between two points, worked out with each metric's own formula."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from hclust_teach.data.arrays import Floats
from hclust_teach.data.dataset import listed, one_line
from hclust_teach.explanation.lines import counted
from hclust_teach.explanation.narrator import Narrator

MOST_TERMS = 4  # With more features than this, a sum shows its first terms and its total.
COORDINATE = 2  # Coordinates get this many more decimals than distances, if they have them.

Formula = Callable[[Narrator, int, int, str], list[str]]


def point_distance(narrator: Narrator, i: int, j: int, extra: int = 0) -> list[str]:
    """The lines that end in `d(pi, pj) = ... = the distance`."""
    run = narrator.run
    result = narrator.show(run.distances[i, j], extra)
    formula = _unexplained if run.metric.function else FORMULAS.get(run.metric.name, _unexplained)
    *before, last = formula(narrator, i, j, result)
    name = narrator.between(run.clusters[i], run.clusters[j])
    return [*before, " = ".join(filter(None, (name, last, result)))]


def vector(narrator: Narrator, values: Floats) -> str:
    texts = [narrator.show(value, COORDINATE, trim=True) for value in values[:MOST_TERMS].tolist()]
    return f"({', '.join(texts + ['…'] * (len(values) > MOST_TERMS))})"


def _terms(
    narrator: Narrator,
    a: Floats,
    b: Floats,
    result: str,
    compute: Callable[[Iterable[tuple[float, float]]], float],
) -> list[tuple[str, str]]:
    """The coordinates in pairs, with enough digits to give the result."""
    width = len(a)
    if width > MOST_TERMS:
        texts = [narrator.show(value, COORDINATE, trim=True) for value in (*a[:2], *b[:2])]
    else:
        texts = narrator.digits.operands(
            a.tolist() + b.tolist(),
            lambda values: compute(zip(values[:width], values[width:], strict=True)),
            result,
            COORDINATE,
            trim=True,
        )
    half = len(texts) // 2
    seconds = [f"({text})" if text.startswith("-") else text for text in texts[half:]]
    return list(zip(texts[:half], seconds, strict=True))


def _joined(term: str, terms: list[tuple[str, str]], width: int, joint: str = " + ") -> str:
    return joint.join([term.format(*pair) for pair in terms] + ["…"] * (width > len(terms)))


def _squares(pairs: Iterable[tuple[float, float]]) -> float:
    return sum((a - b) ** 2 for a, b in pairs)


def _products(pairs: Iterable[tuple[float, float]]) -> float:
    return sum(a * b for a, b in pairs)


def root_of_squares(narrator: Narrator, a: Floats, b: Floats, result: str) -> str:
    """The Euclidean distance between any two positions, written out."""
    terms = _terms(narrator, a, b, result, lambda pairs: math.sqrt(_squares(pairs)))
    if len(a) == 1:
        return _joined("|{} − {}|", terms, 1)
    written = f"√({_joined('({} − {})²', terms, len(a))})"
    if len(a) <= MOST_TERMS:
        return written
    total = narrator.digits.operands(
        [float((a - b) @ (a - b))], lambda x: math.sqrt(x[0]), result, 0, True
    )
    return f"{written} = √({total[0]})"


def _euclidean(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    return [root_of_squares(narrator, narrator.data.values[i], narrator.data.values[j], result)]


def _by_feature(
    term: str, compute: Callable[..., float], joint: str = " + ", whole: str = "{}"
) -> Formula:
    def formula(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
        a, b = narrator.data.values[i], narrator.data.values[j]
        return [whole.format(_joined(term, _terms(narrator, a, b, result, compute), len(a), joint))]

    return formula


def _mahalanobis(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    points = narrator.data.values
    delta, spread = points[i] - points[j], points.std(axis=0, ddof=1)
    scaled = np.linalg.solve(np.atleast_2d(np.corrcoef(points.T)), delta / spread) / spread
    terms = _terms(narrator, delta, scaled, result, lambda pairs: math.sqrt(_products(pairs)))
    return [
        f"difference δ = {vector(narrator, delta)}; with the covariance S, "
        f"inverse(S) δ = {vector(narrator, scaled)}",
        f"√({_joined('{} × {}', terms, len(delta))})",
    ]


def _one_minus_cosine(narrator: Narrator, a: Floats, b: Floats, result: str) -> list[str]:
    dot, length_a, length_b = narrator.digits.operands(
        [float(a @ b), math.hypot(*a), math.hypot(*b)],
        lambda x: 1 - x[0] / x[1] / x[2],
        result,
        0,
        True,
    )
    products = _joined("{} × {}", _terms(narrator, a, b, dot, _products), len(a))
    return [
        f"dot product = {products} = {dot}; the lengths are {length_a} and {length_b}",
        f"1 − {f'({dot})' if dot.startswith('-') else dot} / ({length_a} × {length_b})",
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
        "the count of differences",
    ]


def _jaccard(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    a, b = narrator.data.values[[i, j]] == 1
    both, either = (a & b).sum(), (a | b).sum()
    return [
        f"features that both have: {both}; that either has: {either}",
        f"1 − {both} / {either}" if either else "",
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
    return [way, "the count of edits"]


def _unexplained(narrator: Narrator, i: int, j: int, result: str) -> list[str]:
    metric = narrator.run.metric
    return [one_line(metric.title) if metric.function else ""]


FORMULAS: dict[str, Formula] = {
    "euclidean": _euclidean,
    "sqeuclidean": _by_feature("({} − {})²", _squares),
    "manhattan": _by_feature("|{} − {}|", lambda pairs: sum(abs(a - b) for a, b in pairs)),
    "chebyshev": _by_feature(
        "|{} − {}|", lambda pairs: max(abs(a - b) for a, b in pairs), ", ", "max({})"
    ),
    "mahalanobis": _mahalanobis,
    "cosine": _cosine,
    "correlation": _correlation,
    "hamming": _hamming,
    "jaccard": _jaccard,
    "levenshtein": _levenshtein,
}
