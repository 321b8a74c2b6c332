"""Every linkage: how far a merged cluster is from the others, given its two parts a and b.

`to_a` and `to_b` are the parts' rows of the table, `between` is their own entry, and `size`
holds the size of each cluster. To add a linkage, write its update and list it below.
"""

from collections.abc import Callable
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from hclust_teach.engine.agglomerate import BottomUp, agglomerate
from hclust_teach.engine.table import Table
from hclust_teach.inputs.arrays import Floats as Row
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric
from hclust_teach.inputs.metrics.pairwise import squared_distances
from hclust_teach.inputs.options import checks_options


def single(to_a: Row, to_b: Row, **_: object) -> Row:
    """The nearest pair of points."""
    return np.minimum(to_a, to_b)


def complete(to_a: Row, to_b: Row, **_: object) -> Row:
    """The farthest pair of points."""
    return np.maximum(to_a, to_b)


def average(to_a: Row, to_b: Row, size_a: float, size_b: float, **_: object) -> Row:
    """The mean over all pairs of points: each part counts by its size."""
    return (size_a * to_a + size_b * to_b) / (size_a + size_b)


def weighted(to_a: Row, to_b: Row, **_: object) -> Row:
    """The mean of the two parts, whatever their sizes."""
    return (to_a + to_b) / 2


def centroid(
    to_a: Row, to_b: Row, between: float, size_a: float, size_b: float, **_: object
) -> Row:
    """The distance between the means."""
    share_a, share_b = size_a / (size_a + size_b), size_b / (size_a + size_b)
    return np.sqrt(share_a * to_a**2 + share_b * to_b**2 - share_a * share_b * between**2)


def median(to_a: Row, to_b: Row, between: float, **_: object) -> Row:
    """The distance between centres, each halfway between its two parts' centres."""
    return np.sqrt((to_a**2 + to_b**2) / 2 - between**2 / 4)


def ward(to_a: Row, to_b: Row, between: float, size_a: float, size_b: float, size: Row) -> Row:
    """The root of twice the increase in the sum of squares."""
    total = (size_a + size) * to_a**2 + (size_b + size) * to_b**2 - size * between**2
    return np.sqrt(total / (size_a + size_b + size))


def ward_sse(to_a: Row, to_b: Row, between: float, size_a: float, size_b: float, size: Row) -> Row:
    """The increase in the sum of squares. The first table holds half of each squared distance."""
    total = (size_a + size) * to_a + (size_b + size) * to_b - size * between
    return total / (size_a + size_b + size)


def lance_williams(to_a: Row, to_b: Row, between: float, beta: float, **_: object) -> Row:
    """The mean of the two parts, pushed away from their own entry if beta is below 0."""
    return (1 - beta) / 2 * (to_a + to_b) + beta * between


class Linkage(BottomUp):
    """A linkage that is given by its update function. `formula` is the update as it is shown."""

    def __init__(
        self, name: str, update: Callable[..., Row], formula: str | None = None, title: str = ""
    ) -> None:
        self.name, self.update = name, update
        self.formula = formula or f"{name}({{to_a}}, {{to_b}})"
        self.title = title or f"{name.capitalize()} linkage"

    def new_row(self, table: Table, a: int, b: int) -> Row:
        """The merged cluster's row comes from the rows of its two parts."""
        return self.update(
            to_a=table.row(a),
            to_b=table.row(b),
            between=table.entry(a, b),
            size_a=table.size(a),
            size_b=table.size(b),
            size=table.sizes,
        )

    def new_entry(self, to_a: float, to_b: float, between: float, **sizes: float) -> float:
        """The update for one entry. NaN if these three can't stand in one table."""
        with np.errstate(all="ignore"):
            return float(self.update(to_a=to_a, to_b=to_b, between=between, **sizes))

    def objection(self, data: Dataset, metric: Metric) -> str:
        """Refuses similarities if the update depends on their zero or their unit.

        The test changes each entry x to 2x - 10, and expects the result to change in the same way.
        """
        if data.kind != "similarities":
            return ""
        entry = partial(self.new_entry, size_a=1, size_b=2, size=3)
        return "" if np.isclose(entry(-6, -4, -8), 2 * entry(2, 3, 1) - 10) else "needs distances"

    def code(self) -> list[Callable[..., Any]]:
        return [agglomerate, Linkage.new_row, getattr(self.update, "func", self.update)]


class ByCentres(Linkage):
    def objection(self, data: Dataset, metric: Metric) -> str:
        is_euclidean = metric.is_straight or data.kind == "distances"
        return "" if is_euclidean else "needs Euclidean distance"


class Ward(ByCentres):
    """Ward linkage, in whose first table a prototype already counts as a cluster of its rows."""

    def first_entries(self, distances: Row, sizes_down: Row, sizes_across: Row) -> Row:
        return _scaled(distances, sizes_down, sizes_across, power=0.5)


class SumOfSquares(ByCentres):
    def first_entries(self, distances: Row, sizes_down: Row, sizes_across: Row) -> Row:
        return _scaled(distances**2 / 2, sizes_down, sizes_across, power=1)

    def first_table(self, data: Dataset, metric: Metric, measure: Callable[[], Row]) -> Row:
        # Take the squares from the points if there are any, because squaring a root loses its last
        # digit.
        squares = measure() ** 2 if data.points is None else squared_distances(metric.view(data))
        squares /= 2
        return _scaled(squares, data.sizes[:, None], data.sizes, power=1)


def _scaled(entries: Row, a: Row, b: Row, power: float) -> Row:
    return (
        entries if (a == 1).all() and (b == 1).all() else entries * (2 * a * b / (a + b)) ** power
    )


@checks_options
def flexible(beta: float = -0.25) -> Linkage:
    """Lance and Williams's flexible linkage, for `method=`.

    Parameters
    ----------
    beta : float
        From -1 to just under 1. Near 1 it chains, 0 is weighted linkage, and below 0 the
        clusters come out tighter and more even.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.cluster([0, 2, 10], hc.flexible(-0.5))[1].height
    12.5
    """
    if isinstance(beta, bool) or not isinstance(beta, Real) or not -1 <= float(beta) < 1:
        raise ValueError(f"beta must be a number from -1 to just under 1, not {beta!r:.40}.")
    beta, sign = float(beta), "−" if beta < 0 else "+"
    formula = f"{(1 - beta) / 2:.12g} × ({{to_a}} + {{to_b}}) {sign} {abs(beta):.12g} × {{between}}"
    title = f"Flexible linkage (beta = {beta:zg})"
    return Linkage("flexible", partial(lance_williams, beta=beta), formula, title)


AVERAGE = Linkage(
    "average", average, "({size_a} × {to_a} + {size_b} × {to_b}) / ({size_a} + {size_b})"
)
SINGLE = Linkage("single", single, "min({to_a}, {to_b})")
COMPLETE = Linkage("complete", complete, "max({to_a}, {to_b})")
WEIGHTED = Linkage("weighted", weighted, "({to_a} + {to_b}) / 2")
CENTROID = ByCentres(
    "centroid",
    centroid,
    "√(({size_a} × {to_a}² + {size_b} × {to_b}²) / ({size_a} + {size_b})"
    " − {size_a} × {size_b} × {between}² / ({size_a} + {size_b})²)",
)
MEDIAN = ByCentres("median", median, "√(({to_a}² + {to_b}²) / 2 − {between}² / 4)")
WARD = Ward(
    "ward",
    ward,
    "√((({size_a} + {size}) × {to_a}² + ({size_b} + {size}) × {to_b}² − {size} × {between}²)"
    " / ({size_a} + {size_b} + {size}))",
)
WARD_SSE = SumOfSquares(
    "ward_sse",
    ward_sse,
    "(({size_a} + {size}) × {to_a} + ({size_b} + {size}) × {to_b} − {size} × {between})"
    " / ({size_a} + {size_b} + {size})",
    "Ward linkage (sum of squares)",
)

LINKAGES: dict[str, BottomUp] = {
    linkage.name: linkage
    for linkage in (SINGLE, COMPLETE, AVERAGE, WEIGHTED, CENTROID, MEDIAN, WARD, WARD_SSE)
}
