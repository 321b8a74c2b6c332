"""The ecologists' metrics. A row is a site, and its features are amounts of each species."""

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.checks import column_name, row_name
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.angles import directions
from hclust_teach.inputs.metrics.pairwise import pairwise, straight_distances
from hclust_teach.inputs.metrics.refusals import refuse_rows


def braycurtis(data: Dataset) -> Floats:
    """sum |a - b| / sum (a + b)"""
    return pairwise(data.values, "braycurtis")


def canberra(data: Dataset) -> Floats:
    """sum |a - b| / (|a| + |b|), over the features that either row has."""
    return pairwise(data.values, "canberra")


def chord(data: Dataset) -> Floats:
    return _less_rounding_error(straight_distances(directions(data)))


def hellinger(data: Dataset) -> Floats:
    return _less_rounding_error(straight_distances(root_shares(data)))


def root_shares(data: Dataset) -> Floats:
    return np.sqrt(data.values / data.values.sum(axis=1, keepdims=True))


def _less_rounding_error(table: Floats) -> Floats:
    """Set tiny entries to 0, so that two sites with the same proportions are exactly 0 apart."""
    table[table < 1e-13] = 0
    return table


def no_empty_site(data: Dataset, metric: str) -> None:
    refuse_rows(data, ~data.values.any(axis=1), "is an empty site: all zeros", metric)


def amounts(data: Dataset, metric: str) -> None:
    for i, j in np.argwhere(data.values < 0)[:1].tolist():
        why = "Don't standardize them" if data.origin.is_standardized else "Correct it"
        raise ValueError(
            f"{row_name(i, data.origin.given_labels)} has {data.values[i, j]:g} for "
            f"{column_name(j, data.features)}, but {metric} distance needs amounts, 0 or more. "
            f"{why}, or choose another metric."
        )
    no_empty_site(data, metric)
