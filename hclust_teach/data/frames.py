"""The parts of a pandas DataFrame."""

from typing import Any

import numpy as np
import pandas as pd

from hclust_teach.data.checks import is_sequence
from hclust_teach.data.columns import ID, NAME, Column, Parts, is_code, parts


def frame_parts(table: Any, labels: Any, features: Any, classes: Any) -> Parts:
    """`labels` and `classes` each name a column or give the values; `features` names columns."""
    frame = table.to_frame(table.name or "x") if isinstance(table, pd.Series) else table
    if len(frame) < 2:
        raise ValueError(f"At least two points are needed, but the data has {len(frame)}.")
    columns = [_column(str(name), series) for name, series in frame.items()]
    own_labels, own_classes = (aligned(given, frame.index) for given in (labels, classes))
    index = _index(frame)
    # An index of row numbers gives way to a text column; any other index is the labels.
    numbered = pd.api.types.is_integer_dtype(frame.index) and frame.index.name is None
    found = parts(
        columns,
        False if own_labels is not None or (labels is None and not numbered) else labels,
        features,
        classes if own_classes is None else False,
        index if own_labels is None else own_labels,
    )
    from_index = ("Labels from the index.",) * (found.labels is index)
    return found._replace(
        classes=found.classes if own_classes is None else own_classes,
        notes=from_index + found.notes,
    )


def matrix_parts(frame: pd.DataFrame) -> tuple[Any, list[str] | None]:
    """A matrix's entries and labels. The columns are put in the rows' order."""
    if frame.shape[1] == len(frame) + 1:
        frame = frame.set_index(frame.columns[0])
    rows, columns = _index(frame), [str(name) for name in frame.columns]
    if len(set(rows)) == len(rows) == len(columns) and set(rows) == set(columns):
        frame = frame.iloc[:, [columns.index(name) for name in rows]]
    elif rows[:-1] == columns[1:]:  # A triangle without its diagonal.
        rows = [columns[0], *rows]
    elif rows[1:] == columns[:-1]:
        rows = [*rows, columns[-1]]
    elif isinstance(frame.index, pd.RangeIndex):
        rows = columns
    if frame.isna().any(axis=None):  # pandas has missing values that NumPy doesn't know.
        frame = frame.astype(object).where(frame.notna(), None)
    return frame.to_numpy(), rows


def _index(frame: pd.DataFrame) -> list[str]:
    return [" ".join(map(str, key)) if isinstance(key, tuple) else str(key) for key in frame.index]


def aligned(given: Any, index: Any) -> list[Any] | None:
    """One value for each row. A Series follows the rows, however they were sorted or filtered."""
    if isinstance(given, pd.Series) and given.index.is_unique and index.isin(given.index).all():
        given = given.loc[index]
    return list(given) if is_sequence(given) else None


def _column(name: str, series: pd.Series) -> Column:
    is_id, types = bool(ID.fullmatch(name)), pd.api.types
    if types.is_numeric_dtype(series) and not types.is_complex_dtype(series):
        numbers = series.to_numpy(np.float64, na_value=np.nan)
        exact = types.is_integer_dtype(series) and not series.hasnans
        return Column(name, series.to_numpy() if exact else numbers, numbers, is_id)
    texts = series.astype(object).where(series.notna(), "").astype(str).tolist()
    numbers = pd.to_numeric(pd.Series(texts), errors="coerce").to_numpy(np.float64)
    # Numbers with a stray word among them are a fault, which parts() reports.
    found = np.isfinite(numbers).sum()
    codes = isinstance(series.dtype, pd.CategoricalDtype) or any(map(is_code, texts[:1000]))
    is_numbers = found and 2 * found >= len(texts) - texts.count("") and not codes
    return Column(name, texts, numbers if is_numbers and not NAME.fullmatch(name) else None, is_id)
