"""Every linkage: how far a merged cluster is from the others, given its two parts a and b.

`to_a` and `to_b` are the parts' rows of the table, `between` is their own entry, and `size`
holds the size of each other cluster. To add a linkage, write its update and list it below.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from hclust_teach.data.arrays import Floats as Row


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
    """The squared distance between the means."""
    share_a, share_b = size_a / (size_a + size_b), size_b / (size_a + size_b)
    return share_a * to_a + share_b * to_b - share_a * share_b * between


def median(to_a: Row, to_b: Row, between: float, **_: object) -> Row:
    """The squared distance between centres, each halfway between its two parts' centres."""
    return (to_a + to_b) / 2 - between / 4


def ward(to_a: Row, to_b: Row, between: float, size_a: float, size_b: float, size: Row) -> Row:
    """Twice the increase in the sum of squares."""
    total = (size_a + size) * to_a + (size_b + size) * to_b - size * between
    return total / (size_a + size_b + size)


Basis = Literal["nearest", "farthest", "pairs", "centroids", "midpoints", "squares", "table"]


@dataclass(frozen=True)
class Linkage:
    """A linkage, with the facts that later layers need in order to explain and draw it."""

    name: str
    update: Callable[..., Row]
    formula: str  # The update as it is written on a blackboard, on the numbers in the table.
    basis: Basis = "table"  # What an entry measures, in terms of the points.
    squared: bool = False  # The update works on squared Euclidean distances...
    shown: Callable[[Row], Row] = np.positive  # ...and this makes table entries of its results.

    def new_entry(self, to_a: float, to_b: float, between: float, **sizes: float) -> float:
        """The update for one entry, from the entries as the table shows them."""
        power = 2 if self.shown is np.sqrt else 1
        result = self.update(to_a=to_a**power, to_b=to_b**power, between=between**power, **sizes)
        return max(float(result), 0) ** 0.5 if power == 2 else float(result)


WARD = (
    "(({size_a} + {size}) × {to_a}² + ({size_b} + {size}) × {to_b}² − {size} × {between}²)"
    " / ({size_a} + {size_b} + {size})"
)
CENTROID = (
    "√(({size_a} × {to_a}² + {size_b} × {to_b}²) / ({size_a} + {size_b})"
    " − {size_a} × {size_b} × {between}² / ({size_a} + {size_b})²)"
)
MEDIAN = "√(({to_a}² + {to_b}²) / 2 − {between}² / 4)"
AVERAGE = "({size_a} × {to_a} + {size_b} × {to_b}) / ({size_a} + {size_b})"


def half(row: Row) -> Row:
    return row / 2


LINKAGES = {
    linkage.name: linkage
    for linkage in (
        Linkage("single", single, "min({to_a}, {to_b})", "nearest"),
        Linkage("complete", complete, "max({to_a}, {to_b})", "farthest"),
        Linkage("average", average, AVERAGE, "pairs"),
        Linkage("weighted", weighted, "({to_a} + {to_b}) / 2"),
        Linkage("centroid", centroid, CENTROID, "centroids", squared=True, shown=np.sqrt),
        Linkage("median", median, MEDIAN, "midpoints", squared=True, shown=np.sqrt),
        Linkage("ward", ward, f"√({WARD})", "squares", squared=True, shown=np.sqrt),
        Linkage("ward_sse", ward, WARD.replace("²", ""), "squares", squared=True, shown=half),
    )
}
