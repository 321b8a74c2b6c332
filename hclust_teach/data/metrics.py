"""The distances between points, under every metric."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from hclust_teach.data.arrays import Floats
from hclust_teach.data.checks import column_name, row_name
from hclust_teach.data.dataset import Dataset, is_constant
from hclust_teach.data.limits import LARGEST_VALUE
from hclust_teach.data.options import known_name
from hclust_teach.progress import progress

TILE = 256  # Rows measured at a time. A tile this size stays in the processor's cache.
MOST_LANDMARKS = 12

_WHITENINGS: WeakKeyDictionary[Dataset, Floats] = WeakKeyDictionary()


def as_given(data: Dataset) -> Floats:
    return data.values


@dataclass(frozen=True)
class Metric:
    """A way to measure. `measure` returns a new square table, of data that passed `check`."""

    name: str
    title: str
    kinds: tuple[str, ...]
    measure: Callable[[Dataset], Floats]
    check: Callable[[Dataset], object] = id
    needs: str = ""  # What `check` asks for, in a few words.
    # Coordinates in which rows are close if this metric finds them close, for k-means.
    view: Callable[[Dataset], Floats] = as_given
    function: Callable[[Any, Any], float] | None = None  # The user's own, if it is one.


def pairwise(points: Floats, formula: str) -> Floats:
    """SciPy's distances between all rows, measured in tiles on every core."""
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
    return len(points) * points.size > 1_000_000


def squared_distances(points: Floats) -> Floats:
    """The sum of squared differences between all rows."""
    if _is_large(points):
        return pairwise(points, "sqeuclidean")
    return sum((column[:, None] - column) ** 2 for column in points.T)  # type: ignore[return-value]


def euclidean(data: Dataset) -> Floats:
    if _is_large(data.values):
        return pairwise(data.values, "euclidean")
    return np.sqrt(squared_distances(data.values))


def sqeuclidean(data: Dataset) -> Floats:
    return squared_distances(data.values)


def manhattan(data: Dataset) -> Floats:
    return pairwise(data.values, "cityblock")


def chebyshev(data: Dataset) -> Floats:
    return pairwise(data.values, "chebyshev")


def mahalanobis(data: Dataset) -> Floats:
    return pairwise(whitened(data), "euclidean")


def whitened(data: Dataset) -> Floats:
    return (data.values - data.values.mean(axis=0)) @ whitening(data)


def whitening(data: Dataset) -> Floats:
    """The matrix that turns and stretches the rows until their covariance is the identity.

    For prototypes, that is the covariance of the rows that they stand for.
    """
    if data.cloud:
        return whitening(data.cloud.source)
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


def hamming(data: Dataset) -> Floats:
    """The count of differences, as taught. SciPy gives the fraction."""
    if data.kind == "strings":
        return _edits(data, "Hamming")
    table = pairwise(data.values, "hamming")
    table *= len(data.features)
    return np.round(table, out=table)


def jaccard(data: Dataset) -> Floats:
    return pairwise(data.values.astype(bool), "jaccard")


def levenshtein(data: Dataset) -> Floats:
    return _edits(data, "Levenshtein")


def given(data: Dataset) -> Floats:
    return data.values.copy()


def no_zero_row(data: Dataset) -> None:
    _refuse_rows(data, ~data.values.any(axis=1), "is all zeros", "cosine")


def no_constant_row(data: Dataset) -> None:
    _refuse_rows(data, is_constant(data.values, axis=1), "is constant", "correlation")


def equal_lengths(data: Dataset) -> None:
    if data.kind == "strings":
        length = len(data.values[0])
        other = np.array([len(word) != length for word in data.values])
        _refuse_rows(data, other, f"differs in length from row 1, which has {length}", "Hamming")


def yes_or_no(data: Dataset) -> None:
    for i, j in np.argwhere((data.values != 0) & (data.values != 1))[:1]:
        raise ValueError(
            f"{row_name(i, data.given_labels)} has {data.values[i, j]:g} for "
            f"{column_name(j, data.features)}, but Jaccard distance needs yes-or-no features, "
            "as 1 and 0. Convert them, or choose another metric."
        )


def _edits(data: Dataset, name: str) -> Floats:
    from rapidfuzz import distance, process

    scorer = getattr(distance, name).distance
    return process.cdist(data.values, data.values, scorer=scorer, dtype=np.float64, workers=-1)


def _refuse_rows(data: Dataset, wrong: Any, problem: str, metric: str) -> None:
    if wrong.any():
        raise ValueError(
            f"{row_name(wrong.argmax(), data.given_labels)} {problem}, so its {metric} distance "
            "is not defined. Leave the row out, or choose another metric."
        )


def _own(function: Callable[[Any, Any], float]) -> Metric:
    def distance(data: Dataset, i: int, j: int) -> float:
        try:
            value = float(function(data.values[i], data.values[j]))
            if not -1e-12 <= value <= LARGEST_VALUE:
                raise ValueError(f"it gave {value}")
        except Exception as error:
            raise ValueError(
                f'The metric failed on rows {i + 1} ("{data.labels[i]}") and {j + 1} '
                f'("{data.labels[j]}"): {error}. It must take two rows and return a finite '
                "number, 0 or more."
            ) from error
        return max(value, 0)

    def measure(data: Dataset) -> Floats:
        table = np.zeros((len(data), len(data)))
        for i, j in combinations(range(len(data)), 2):
            table[i, j] = table[j, i] = distance(data, i, j)
        return table

    def from_landmarks(data: Dataset) -> Floats:
        """Each row's distances to a few rows, each of which is far from those before it."""
        columns, landmark = [], 0
        for _ in progress(range(min(len(data.features) + 2, MOST_LANDMARKS)), "Measuring rows"):
            columns.append(np.array([distance(data, landmark, row) for row in range(len(data))]))
            landmark = int(np.min(columns, axis=0).argmax())
        return np.column_stack(columns)

    name = getattr(function, "__name__", "").strip("<>").replace("lambda", "") or "custom"
    kinds = ("points", "strings")
    return Metric(name, f"{name} distance", kinds, measure, view=from_landmarks, function=function)


POINTS, STRINGS = ("points",), ("strings",)
METRICS = {
    metric.name: metric
    for metric in (
        Metric("euclidean", "Euclidean distance", POINTS, euclidean),
        Metric("sqeuclidean", "squared Euclidean distance", POINTS, sqeuclidean),
        Metric("manhattan", "Manhattan distance", POINTS, manhattan),
        Metric("chebyshev", "Chebyshev distance", POINTS, chebyshev),
        Metric(
            "mahalanobis",
            "Mahalanobis distance",
            POINTS,
            mahalanobis,
            whitening,
            "independent features",
            whitened,
        ),
        Metric(
            "cosine", "cosine distance", POINTS, cosine, no_zero_row, "no row of zeros", directions
        ),
        Metric(
            "correlation",
            "correlation distance",
            POINTS,
            correlation,
            no_constant_row,
            "no constant row",
            profiles,
        ),
        Metric("levenshtein", "Levenshtein distance", STRINGS, levenshtein),
        Metric(
            "hamming", "Hamming distance", POINTS + STRINGS, hamming, equal_lengths, "equal lengths"
        ),
        Metric("jaccard", "Jaccard distance", POINTS, jaccard, yes_or_no, "features of 0 and 1"),
    )
}
SPELLINGS = {
    "l2": "euclidean",
    "squared euclidean": "sqeuclidean",
    "l1": "manhattan",
    "cityblock": "manhattan",
    "taxicab": "manhattan",
    "maximum": "chebyshev",
    "max": "chebyshev",
    "linf": "chebyshev",
    "supremum": "chebyshev",
    "pearson": "correlation",
    "binary": "jaccard",
    "edit": "levenshtein",
}


def metric_for(data: Dataset, metric: Any) -> Metric:
    """The metric that was asked for, or the usual one for this kind of data."""
    if data.kind in ("distances", "similarities"):
        if metric not in (None, "precomputed"):
            raise ValueError(f"The data already holds {data.kind}. Leave the metric out.")
        return Metric("precomputed", f"given {data.kind}", (data.kind,), given)
    if callable(metric):
        return _own(metric)
    if isinstance(metric, str) and metric == "precomputed":
        raise ValueError("For precomputed distances, pass hc.Dataset.from_distances(matrix).")
    suited = [name for name in METRICS if data.kind in METRICS[name].kinds]
    name = suited[0] if metric is None else known_name("metric", metric, METRICS, SPELLINGS)
    if name not in suited:
        raise ValueError(
            f'The metric "{name}" does not measure {data.kind}. Choose from: {", ".join(suited)}.'
        )
    return METRICS[name]


def metric_as_given(metric: Metric) -> Any:
    """What `metric=` would take to make it."""
    return metric.function or (metric.name if metric.name in METRICS else None)
