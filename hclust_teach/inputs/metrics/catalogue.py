"""The metrics by name, and which one suits the data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from hclust_teach.inputs.any_data import as_dataset, as_mixed
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset, first_reading, kind_in_words
from hclust_teach.inputs.limits import LARGEST_VALUE
from hclust_teach.inputs.metrics import (
    angles,
    coordinates,
    counts,
    ecology,
    edits,
    gower,
    mahalanobis,
)
from hclust_teach.inputs.options import known_name
from hclust_teach.progress import progress

MOST_LANDMARKS = 12


def _values(data: Dataset) -> Floats:
    return data.values


def _copy_of_values(data: Dataset) -> Floats:
    return data.values.copy()


@dataclass(frozen=True)
class Metric:
    """A way to measure distances. `measure` returns a new square, for data that passed `check`."""

    name: str
    title: str
    kinds: tuple[str, ...]
    measure: Callable[[Dataset], Floats]
    check: Callable[[Dataset], object] = id
    needs: str = ""  # What `check` asks for, in a few words.
    # Coordinates in which rows are close if this metric finds them close, for k-means.
    view: Callable[[Dataset], Floats] = _values
    # The user's function, if the metric is their own.
    function: Callable[[Any, Any], float] | None = None
    is_straight: bool = False  # Whether the metric is Euclidean distance between `view`'s rows.
    rescaling: str = ""  # A sentence on how `view` differs from the data, if `is_straight`.
    scaled_by: str = ""  # What the metric takes from the whole data set: "covariance", "ranges".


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


POINTS, STRINGS, MIXED = ("points",), ("strings",), ("mixed",)
METRICS = {
    metric.name: metric
    for metric in (
        Metric("euclidean", "Euclidean distance", POINTS, coordinates.euclidean, is_straight=True),
        Metric("sqeuclidean", "squared Euclidean distance", POINTS, coordinates.sqeuclidean),
        Metric("manhattan", "Manhattan distance", POINTS, coordinates.manhattan),
        Metric("chebyshev", "Chebyshev distance", POINTS, coordinates.chebyshev),
        Metric(
            "mahalanobis",
            "Mahalanobis distance",
            POINTS,
            mahalanobis.mahalanobis,
            mahalanobis.whitening,
            "independent features",
            mahalanobis.whitened,
            scaled_by="covariance",
        ),
        Metric(
            "cosine",
            "cosine distance",
            POINTS,
            angles.cosine,
            angles.no_zero_row,
            "no row of zeros",
            angles.directions,
        ),
        Metric(
            "correlation",
            "correlation distance",
            POINTS,
            angles.correlation,
            angles.no_constant_row,
            "no constant row",
            angles.profiles,
        ),
        Metric(
            "spearman",
            "Spearman distance",
            POINTS,
            angles.spearman,
            partial(angles.no_constant_row, metric="Spearman"),
            "no constant row",
            angles.rank_profiles,
        ),
        Metric(
            "braycurtis",
            "Bray–Curtis distance",
            POINTS,
            ecology.braycurtis,
            partial(ecology.amounts, metric="Bray–Curtis"),
            "amounts in every row",
        ),
        Metric("canberra", "Canberra distance", POINTS, ecology.canberra),
        Metric(
            "chord",
            "chord distance",
            POINTS,
            ecology.chord,
            partial(ecology.no_empty_site, metric="chord"),
            "no row of zeros",
            angles.directions,
            is_straight=True,
            rescaling="Each row is first divided by its length.",
        ),
        Metric(
            "hellinger",
            "Hellinger distance",
            POINTS,
            ecology.hellinger,
            partial(ecology.amounts, metric="Hellinger"),
            "amounts in every row",
            ecology.root_shares,
            is_straight=True,
            rescaling="Each amount is first turned into the root of its share of its row.",
        ),
        Metric(
            "gower",
            "Gower distance",
            POINTS + MIXED,
            gower.gower,
            gower.something_in_common,
            "shared features",
            scaled_by="ranges",
        ),
        Metric("levenshtein", "Levenshtein distance", STRINGS, edits.levenshtein),
        Metric(
            "hamming",
            "Hamming distance",
            POINTS + STRINGS,
            counts.hamming,
            counts.equal_lengths,
            "equal lengths",
        ),
        Metric(
            "matching",
            "matching distance",
            POINTS + STRINGS + MIXED,
            counts.matching,
            counts.all_comparable,
            "equal lengths and no gaps",
        ),
        Metric(
            "jaccard",
            "Jaccard distance",
            POINTS,
            counts.jaccard,
            counts.yes_or_no,
            "features of 0 and 1",
        ),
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
    "bray": "braycurtis",
    "simple matching": "matching",
    "smc": "matching",
    "p-distance": "matching",
}
# Other programs' measures. Each is spelt much like one of ours, and is no typing slip for it.
OTHER_MEASURES = """
    altgower aitchison chao chisq chisquare clark concordance dice geodesic haversine horn jaro
    kendall kulczynski minkowski morisita neuclidean nan_euclidean seuclidean
    standardized_euclidean sorensen abscorrelation sqcorrelation sqchord damerau_levenshtein
    wjaccard
""".split()  # noqa: SIM905


def _name(metric: Any) -> str:
    return known_name("metric", metric, METRICS, SPELLINGS, OTHER_MEASURES)


def data_for(data: Any, metric: Any) -> Dataset:
    """The reading of the data that this metric measures. Every choice of a metric comes here.

    It has the table's categories and gaps if the metric can measure those, and otherwise only its
    numbers. With no metric, a `Dataset` stays as it is.
    """
    if metric is None:
        return as_dataset(data)
    is_named = isinstance(metric, str) and metric != "precomputed"
    takes_mixed = is_named and "mixed" in METRICS[_name(metric)].kinds
    return as_mixed(data) if takes_mixed else first_reading(as_dataset(data))


def metric_for(data: Dataset, metric: Any) -> Metric:
    """The metric that was asked for, or the usual one for this kind of data."""
    if data.kind in ("distances", "similarities"):
        if metric not in (None, "precomputed"):
            raise ValueError(f"The data already holds {data.kind}. Leave the metric out.")
        return Metric("precomputed", f"given {data.kind}", (data.kind,), _copy_of_values)
    if callable(metric):
        return _own(metric)
    if isinstance(metric, str) and metric == "precomputed":
        raise ValueError("For precomputed distances, pass hc.Dataset.from_distances(matrix).")
    suited = [name for name in METRICS if data.kind in METRICS[name].kinds]
    name = suited[0] if metric is None else _name(metric)
    if name not in suited:
        raise ValueError(
            f'The metric "{name}" does not measure {kind_in_words(data)}. '
            f"Choose from: {', '.join(suited)}."
        )
    return METRICS[name]


def metric_as_given(metric: Metric) -> Any:
    """The value of `metric=` that gives this metric: a function, a name, or None for a matrix."""
    return metric.function or (metric.name if metric.name in METRICS else None)
