"""What the right rule can come to, in the hands of a student who rounds along the way."""

import math
from collections.abc import Iterator
from itertools import product
from statistics import fmean

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation import entries
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.tables import IN_PRINT

Range = tuple[float, float]  # The least and the most.

MOST_PAIRS = 100  # Nobody adds up more by hand.


def roundings(explainer: Explainer, values: list[float]) -> Iterator[list[float]]:
    """The values exactly, then as the table shows them, and with one and two decimals more."""
    yield values
    for extra in range(3):
        yield [float(explainer.show(value, extra)) for value in values]


def pairs_between(explainer: Explainer, x: Cluster, y: Cluster) -> list[float]:
    return explainer.run.distances[explainer.rows(x)[:, None], explainer.rows(y)].ravel().tolist()


class FairAnswers:
    """The answers that are right: exact, or worked from the student's own right answers."""

    def __init__(self, explainer: Explainer) -> None:
        self.explainer = explainer
        self._written: dict[tuple[int, int], Range] = {}

    def accepts(self, x: Cluster, y: Cluster, answer: float) -> bool:
        shown = self.explainer.show(self.explainer.entry(x, y))
        slack = self.explainer.digits.unit(shown) / 2 * (1 + 1e-6)
        return any(low - slack <= answer <= high + slack for low, high in self._results(x, y))

    def _results(self, x: Cluster, y: Cluster) -> Iterator[Range]:
        """What each way to an entry gives, before that is rounded."""
        explainer = self.explainer
        newer, older = (x, y) if x.id > y.id else (y, x)
        values = [explainer.entry(x, y)]
        if newer.parts:
            yield self._by_update(newer, older)
            values += [value for value, is_fair in by_centres(explainer, x, y) if is_fair]
        is_plain_mean = entries.basis_of(explainer) == "pairs" and explainer.data.weights is None
        if is_plain_mean and 1 < x.count * y.count <= MOST_PAIRS:
            values += map(fmean, roundings(explainer, pairs_between(explainer, x, y)))
        yield from ((value, value) for value in values)

    def _by_update(self, new: Cluster, other: Cluster) -> Range:
        """An update rises or falls with each old entry, so its extremes come from theirs."""
        (a, b), linkage, sign = new.parts, self.explainer.linkage, self.explainer.run.sign
        assert linkage
        sizes = {"size_a": a.size, "size_b": b.size, "size": other.size}
        corners = product(self._in_table(a, other), self._in_table(b, other), self._in_table(a, b))
        values = [sign * linkage.new_entry(*(sign * v for v in old), **sizes) for old in corners]
        return min(values), max(values)

    def _in_table(self, x: Cluster, y: Cluster) -> Range:
        """What the student's own table may hold for an entry."""
        key = min(x.id, y.id), max(x.id, y.id)
        if key not in self._written:
            explainer = self.explainer
            ends = [explainer.entry(x, y)]
            if len(explainer.data) <= IN_PRINT:  # Larger tables are read, and not carried by hand.
                ends = [end for result in self._results(x, y) for end in result]
            hair = (
                explainer.digits.unit(explainer.show(ends[0])) * 1e-6
            )  # A half may go either way.
            rounded = np.array([*roundings(explainer, [min(ends) - hair, max(ends) + hair])])
            self._written[key] = rounded.min(), rounded.max()
        return self._written[key]


def by_centres(explainer: Explainer, x: Cluster, y: Cluster) -> Iterator[tuple[float, bool]]:
    """An entry from the gap between two centres, with any of the numbers on the way rounded.

    Each comes with whether the rounding was fair: whether it kept two significant digits.
    """
    basis, entry = entries.basis_of(explainer), explainer.entry(x, y)
    if basis not in ("centroids", "midpoints", "squares"):
        return
    factor = x.size * y.size / (x.size + y.size)
    is_increase = entries.shows_increase(explainer)
    exact = entry
    if basis == "squares":
        exact = math.sqrt((entry if is_increase else entry**2 / 2) / factor)
    decimals = explainer.digits.decimals
    for places in {2, decimals, decimals + 1, decimals + 2}:
        least = 10.0 ** (1 - places)
        gaps = [exact]
        if explainer.data.points is not None:
            a, b = (explainer.centres[cluster].tolist() for cluster in (x, y))
            gaps.append(math.dist([_to(places, v) for v in a], [_to(places, v) for v in b]))
        for gap in (*gaps, *(_to(places, gap) for gap in gaps)):
            increase = factor * gap**2
            if basis != "squares" or is_increase:
                yield increase if is_increase else gap, exact >= least
            else:
                yield math.sqrt(2 * increase), exact >= least
                yield math.sqrt(2 * _to(places, increase)), min(exact, increase) >= least


def _to(places: int, value: float) -> float:
    return round(value * (1 + 1e-12), places)
