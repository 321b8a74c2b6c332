"""A formula with a term for each feature, written out with the terms that count."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from hclust_teach.explanation.digits import filled_in
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import series
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.words import one_line

MOST_TERMS = 4  # A sum with more terms than this, zeros aside, is not written in full.
LARGEST_TERMS = 2  # How many of its largest terms a longer sum shows before its total.

Pairs = Iterable[tuple[float, float]]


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
    # A value for each feature, whose absolute size ranks the terms.
    size: Callable[[Floats, Floats], Floats] = np.subtract

    def counting(self, a: Floats, b: Floats) -> tuple[list[int], bool]:
        """The features whose terms are written, and whether all the others' are zero."""
        if len(a) <= MOST_TERMS:
            return list(range(len(a))), True
        sizes = np.abs(self.size(a, b))
        is_whole = np.count_nonzero(sizes) <= MOST_TERMS
        count = max(1, np.count_nonzero(sizes)) if is_whole else LARGEST_TERMS
        return np.argsort(-sizes, kind="stable")[:count].tolist(), bool(is_whole)

    def _form(self, count: int, *more: str) -> str:
        """The formula for `count` features, with numbered braces for the coordinates."""
        terms = (self.term.format(a=f"{{{2 * i}}}", b=f"{{{2 * i + 1}}}") for i in range(count))
        return self.whole.format(self.joint.join([*terms, *more]))

    def begun(self, explainer: Explainer, a: Floats, b: Floats) -> str:
        """The start of the sum: its largest terms, and then an ellipsis."""
        features, _ = self.counting(a, b)
        form = self._form(len(features), "…")
        return filled_in(form, _coordinates(explainer, _in_turn(a, b, features)))

    def worked(self, explainer: Explainer, a: Floats, b: Floats, result: str) -> str:
        features, is_whole = self.counting(a, b)
        if not is_whole:
            return f"{self.begun(explainer, a, b)} = {result}"
        return explainer.digits.worked(
            self._form(len(features)),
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


SQUARES = Sum("({a} − {b})²", _squares)
ROOT_OF_SQUARES = Sum("({a} − {b})²", lambda pairs: math.sqrt(_squares(pairs)), "√({})")
GAPS = Sum("|{a} − {b}|", lambda pairs: sum(abs(a - b) for a, b in pairs))
LARGEST_GAP = Sum("|{a} − {b}|", lambda pairs: max(abs(a - b) for a, b in pairs), "max({})", ", ")
RELATIVE_GAPS = Sum(
    "|{a} − {b}| / (|{a}| + |{b}|)",
    lambda pairs: sum(abs(a - b) / (abs(a) + abs(b)) for a, b in pairs),
    size=lambda a, b: (a - b) / (np.abs(a) + np.abs(b)),
)
PRODUCTS = Sum("{a} × {b}", _products, size=np.multiply)
ROOT_OF_PRODUCTS = Sum(
    "{a} × {b}", lambda pairs: math.sqrt(_products(pairs)), "√({})", size=np.multiply
)


def root_of_squares(explainer: Explainer, a: Floats, b: Floats, result: str) -> str:
    """The Euclidean distance between any two positions, written out up to `= result`."""
    if GAPS.counting(a, b)[1]:
        return (GAPS if len(a) == 1 else ROOT_OF_SQUARES).worked(explainer, a, b, result)
    total = float((a - b) @ (a - b))
    root = explainer.digits.worked("√({})", [total], lambda x: math.sqrt(x[0]), result, trim=True)
    return f"{ROOT_OF_SQUARES.begun(explainer, a, b)} = {root}"
