"""The metrics that compare the directions of rows: cosine, correlation and Spearman distance."""

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset, is_constant
from hclust_teach.inputs.metrics.pairwise import squared_distances
from hclust_teach.inputs.metrics.refusals import refuse_rows


def directions(data: Dataset) -> Floats:
    return _unit_rows(data.values)


def profiles(data: Dataset) -> Floats:
    return _unit_rows(data.values - data.values.mean(axis=1, keepdims=True))


def ranks(row: Floats) -> Floats:
    """The rank of each value in the row, from 1. Equal values share the mean of their ranks."""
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


def no_zero_row(data: Dataset, metric: str = "cosine") -> None:
    refuse_rows(data, ~data.values.any(axis=1), "is all zeros", metric)


def no_constant_row(data: Dataset, metric: str = "correlation") -> None:
    refuse_rows(data, is_constant(data.values, axis=1), "is constant", metric)
