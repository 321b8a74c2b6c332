"""Gower's distance: the mean gap over the features that both rows have, each from 0 to 1."""

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.checks import row_name
from hclust_teach.inputs.dataset import Dataset


def ranges(data: Dataset) -> Floats:
    """What each feature's gap is divided by. Two categories' codes differ by 1 or more."""
    if data.origin.population:
        return ranges(data.origin.population)
    spans = np.nanmax(data.values, axis=0) - np.nanmin(data.values, axis=0)
    spans[[*data.categories]] = 1
    return np.where(spans > 0, spans, 1)


def gaps(a: Floats, b: Floats, spans: Floats) -> Floats:
    """Each feature's |a - b| / range, at most 1. It is NaN where either value is missing."""
    return np.minimum(np.abs(a - b) / spans, 1)


def gower(data: Dataset) -> Floats:
    spans, table = ranges(data), np.zeros((len(data), len(data)))
    for i, row in enumerate(data.values):
        table[i, :i] = table[:i, i] = np.nanmean(gaps(data.values[:i], row, spans), axis=1)
    return table


def something_in_common(data: Dataset) -> None:
    patterns, rows = np.unique(~np.isnan(data.values), axis=0, return_index=True)
    for pattern, i in zip(patterns, rows, strict=True):
        if not pattern.any():
            raise ValueError(
                f"{row_name(i, data.origin.given_labels)} has no values. Leave it out."
            )
    for pattern, i in zip(patterns, rows, strict=True):
        for j in rows[~(patterns & pattern).any(axis=1)][:1]:
            (first, second), labels = sorted((i, j)), data.origin.given_labels
            one, other = row_name(first, labels), row_name(second, labels, "row")
            raise ValueError(
                f"{one} and {other} have no feature in common, so their Gower distance is "
                "not defined. Fill in a value, or leave one of them out."
            )
