"""Applies a formula to every pair of rows, with NumPy for small data and SciPy for large."""

import os
from collections.abc import Callable
from typing import Any

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import LIVE_POINTS, LIVE_VALUES

TILE = 256  # Rows measured at a time. A tile this size stays in the processor's cache.


def _share(part: Any, whole: Any) -> Floats:
    """part / whole, where 0 / 0 counts as 0."""
    return part / np.where(whole == 0, 1, whole)


# Each formula gives the distances from one row `a` to all the rows `b`. The names are SciPy's.
FORMULAS: dict[str, Callable[[Any, Any], Floats]] = {
    "cityblock": lambda a, b: abs(a - b).sum(axis=1),
    "chebyshev": lambda a, b: abs(a - b).max(axis=1),
    "hamming": lambda a, b: (a != b).mean(axis=1),
    "jaccard": lambda a, b: _share((a != b).sum(axis=1), (a | b).sum(axis=1)),
    "braycurtis": lambda a, b: abs(a - b).sum(axis=1) / abs(a + b).sum(axis=1),
    "canberra": lambda a, b: _share(abs(a - b), abs(a) + abs(b)).sum(axis=1),
}


def pairwise(points: Floats, formula: str) -> Floats:
    if _is_large(points):
        return _by_scipy(points, formula)
    return np.array([FORMULAS[formula](row, points) for row in points])


def _by_scipy(points: Floats, formula: str) -> Floats:
    """The distances between all rows, measured in tiles on every core."""
    from concurrent.futures import ThreadPoolExecutor

    from scipy.spatial.distance import cdist

    n = len(points)
    table = np.empty((n, n))

    def fill(i: int) -> None:
        for j in range(i, n, TILE):
            tile = cdist(points[i : i + TILE], points[j : j + TILE], formula)
            table[i : i + TILE, j : j + TILE] = tile
            table[j : j + TILE, i : i + TILE] = tile.T

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(fill, range(0, n, TILE)))
    return table


def _is_large(points: Floats) -> bool:
    """Whether SciPy is worth loading. NumPy measures small data in less time than the import."""
    return len(points) * points.size > LIVE_POINTS * LIVE_VALUES


def squared_distances(points: Floats) -> Floats:
    """The sum of squared differences between all rows."""
    if _is_large(points):
        return _by_scipy(points, "sqeuclidean")
    return sum((column[:, None] - column) ** 2 for column in points.T)  # type: ignore[return-value]


def straight_distances(points: Floats) -> Floats:
    return (
        _by_scipy(points, "euclidean") if _is_large(points) else np.sqrt(squared_distances(points))
    )
