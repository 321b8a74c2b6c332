"""A `Dataset`, from whatever may be passed as `data`: a list, an array or a DataFrame."""

from contextlib import suppress
from typing import Any

import numpy as np

from hclust_teach.inputs.checks import (
    is_pandas,
    rows_of,
)
from hclust_teach.inputs.dataset import Dataset, mixed_reading
from hclust_teach.inputs.matrices import looks_like_distances


def as_dataset(data: Any) -> Dataset:
    """Reads a list of words as strings, and a table as points unless it looks like a matrix."""
    if isinstance(data, Dataset):
        return data
    if not is_pandas(data, "DataFrame") and not is_pandas(data, "Series"):
        data = rows_of(data)
        if len(data) and all(_is_word(entry) for entry in data):
            return Dataset.from_strings(data)
    return _surely_points(Dataset.from_points(data), is_pandas(data, "DataFrame"))


def _surely_points(dataset: Dataset, is_frame: bool) -> Dataset:
    named_alike = is_frame and dataset.labels == dataset.features
    if named_alike and np.allclose(dataset.values.diagonal(), 1):
        raise ValueError(
            "This table names its rows and its columns alike and has ones on its diagonal, so it "
            "looks like similarities. If it is, pass hc.Dataset.from_similarities(table). If its "
            "rows really are points, pass hc.Dataset.from_points(table)."
        )
    if looks_like_distances(dataset.values):
        raise ValueError(
            "This table has a zero diagonal, and is symmetric or a triangle, so it looks like "
            "distances. If it is, pass hc.Dataset.from_distances(table). If its rows really are "
            "points, pass hc.Dataset.from_points(table)."
        )
    return dataset


def as_mixed(data: Any) -> Dataset:
    """Reads data for Gower distance: text columns are categories, and values may be missing."""
    if isinstance(data, Dataset):
        return mixed_reading(data)
    if is_pandas(data, "DataFrame"):
        with suppress(ValueError):  # A table with gaps, or with no numbers, can't be points.
            if (points := as_dataset(data)).origin.with_categories:
                return as_mixed(points)
    if not is_pandas(data, "DataFrame") and not is_pandas(data, "Series"):
        data = rows_of(data)
        if all(_is_word(entry) for entry in data):
            return as_dataset(data)
    dataset = Dataset.from_mixed(data)
    if dataset.kind == "mixed":
        return dataset
    return (
        _surely_points(dataset, is_frame=True) if is_pandas(data, "DataFrame") else as_dataset(data)
    )


def _is_word(entry: Any) -> bool:
    return isinstance(entry, str) and any(letter.isalpha() for letter in entry)
