"""The formulas of the general metrics, and what each asks of the data."""

import os
from collections.abc import Callable
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.checks import column_name, row_name
from hclust_teach.inputs.dataset import Dataset, is_constant
from hclust_teach.inputs.limits import LIVE_POINTS, LIVE_VALUES
from hclust_teach.inputs.metrics.edits import edit_distances, letter_codes
from hclust_teach.inputs.words import quoted

TILE = 256  # Rows measured at a time. A tile this size stays in the processor's cache.

_WHITENINGS: WeakKeyDictionary[Dataset, Floats] = WeakKeyDictionary()


def _share(part: Any, whole: Any) -> Floats:
    """Nothing out of nothing is 0."""
    return part / np.where(whole == 0, 1, whole)


# From one row to each of the rows, by SciPy's names.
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
    """Whether SciPy is worth loading: NumPy measures classroom data in less time than that."""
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


def euclidean(data: Dataset) -> Floats:
    return straight_distances(data.values)


def sqeuclidean(data: Dataset) -> Floats:
    return squared_distances(data.values)


def manhattan(data: Dataset) -> Floats:
    return pairwise(data.values, "cityblock")


def chebyshev(data: Dataset) -> Floats:
    return pairwise(data.values, "chebyshev")


def mahalanobis(data: Dataset) -> Floats:
    return straight_distances(whitened(data))


def whitened(data: Dataset) -> Floats:
    return (data.values - data.values.mean(axis=0)) @ whitening(data)


def whitening(data: Dataset) -> Floats:
    """The matrix that turns and stretches the rows until their covariance is the identity.

    For prototypes or a sample, that is the covariance of all the rows that they came from.
    """
    if data.population:
        return whitening(data.population)
    if data not in _WHITENINGS:
        _WHITENINGS[data] = _new_whitening(data)
    return _WHITENINGS[data]


def _new_whitening(data: Dataset) -> Floats:
    points = data.values
    n, width = points.shape
    if (constant := is_constant(points, axis=0)).any():
        cause = f"{column_name(constant.argmax(), data.features)} is constant. Leave it out."
    elif n <= width:
        cause = f"{width} features need more than {width} points. Use fewer features."
    else:
        _, spreads, axes = np.linalg.svd(np.linalg.qr(data.standardized().values, mode="r"))
        if spreads[-1] > 1e-8 * spreads[0]:
            return axes.T / spreads * np.sqrt(n - 1) / points.std(axis=0)[:, None]
        cause = "one feature is a combination of the others. Leave it out."
    raise ValueError(f"Mahalanobis distance is not defined, as the covariance is singular: {cause}")


def directions(data: Dataset) -> Floats:
    return _unit_rows(data.values)


def profiles(data: Dataset) -> Floats:
    return _unit_rows(data.values - data.values.mean(axis=1, keepdims=True))


def ranks(row: Floats) -> Floats:
    """Counted from 1. Equal values share the mean of their ranks."""
    rising = np.sort(row)
    return (rising.searchsorted(row, "left") + 1 + rising.searchsorted(row, "right")) / 2


def rank_profiles(data: Dataset) -> Floats:
    return _unit_rows(np.array([ranks(row) for row in data.values]) - (len(data.features) + 1) / 2)


def _unit_rows(rows: Floats) -> Floats:
    rows = rows / np.abs(rows).max(axis=1, keepdims=True)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


def one_minus_cosine(unit_rows: Floats) -> Floats:
    # For unit vectors 1 - cos = |u - v|^2 / 2, which stays accurate for small angles.
    table = squared_distances(unit_rows)
    table /= 2
    table[table < 1e-26] = 0  # Parallel rows, apart from rounding error.
    return table


def cosine(data: Dataset) -> Floats:
    return one_minus_cosine(directions(data))


def correlation(data: Dataset) -> Floats:
    return one_minus_cosine(profiles(data))


def spearman(data: Dataset) -> Floats:
    return one_minus_cosine(rank_profiles(data))


def hamming(data: Dataset) -> Floats:
    """The count of differences, as taught. SciPy gives the fraction."""
    rows = letter_codes(data.values) if data.kind == "strings" else data.values
    table = pairwise(rows, "hamming")
    table *= rows.shape[1]
    return np.round(table, out=table)


def matching(data: Dataset) -> Floats:
    """One less the simple matching coefficient. For sequences, it is the biologists' p-distance."""
    return hamming(data) / max(1, len(data.values[0]))


def jaccard(data: Dataset) -> Floats:
    return pairwise(data.values.astype(bool), "jaccard")


def levenshtein(data: Dataset) -> Floats:
    return edit_distances(data.values)


def given(data: Dataset) -> Floats:
    return data.values.copy()


def no_zero_row(data: Dataset, metric: str = "cosine") -> None:
    refuse_rows(data, ~data.values.any(axis=1), "is all zeros", metric)


def no_constant_row(data: Dataset, metric: str = "correlation") -> None:
    refuse_rows(data, is_constant(data.values, axis=1), "is constant", metric)


def equal_lengths(data: Dataset, metric: str = "Hamming") -> None:
    if data.kind == "strings":
        length = len(data.values[0])
        for row, word in enumerate(data.values):
            if len(word) != length:
                raise ValueError(
                    f"{row_name(row, data.given_labels)} differs in length from row 1, which has "
                    f"{length:,} letters, so its {metric} distance is not defined. Align the "
                    'sequences first, or use the metric "levenshtein".'
                )


def all_comparable(data: Dataset) -> None:
    equal_lengths(data, "matching")
    if data.kind == "mixed":
        refuse_rows(data, np.isnan(data.values).any(axis=1), "has a missing value", "matching")


def yes_or_no(data: Dataset) -> None:
    for i, j in np.argwhere((data.values != 0) & (data.values != 1))[:1]:
        raise ValueError(
            f"{row_name(i, data.given_labels)} has {data.values[i, j]:g} for "
            f"{column_name(j, data.features)}, but Jaccard distance needs yes-or-no features, "
            "as 1 and 0. Convert them, or choose another metric."
        )


def refuse_rows(data: Dataset, wrong: Any, problem: str, metric: str) -> None:
    if wrong.any():
        row = wrong.argmax()
        raise ValueError(
            f"{row_name(row, data.given_labels)} {problem}, so its {metric} distance is not "
            f"defined. Leave the row out, with data.without({quoted(data.names[row])}) or the "
            "command's --without, or choose another metric."
        )
