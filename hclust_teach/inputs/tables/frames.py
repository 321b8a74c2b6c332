"""Takes the values, labels, features and classes out of a pandas DataFrame."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import is_timedelta64_dtype

from hclust_teach.inputs.checks import is_sequence, rows_of
from hclust_teach.inputs.tables.columns import Column
from hclust_teach.inputs.tables.features import mixed_parts, parts
from hclust_teach.inputs.tables.numerals import mark_shown
from hclust_teach.inputs.tables.pairs import are_pairs, from_pairs
from hclust_teach.inputs.tables.roles import Parts

TOTAL = re.compile(r"(?i)(grand )?total|sum|all|mean|average")


def frame_parts(
    table: Any, labels: Any, features: Any, classes: Any, read: Callable[..., Parts] = parts
) -> Parts:
    """A DataFrame's or a Series's values, labels, features and classes.

    `labels` and `classes` each name a column or give the values; `features` names columns.
    """
    frame = table.to_frame(table.name or "x") if isinstance(table, pd.Series) else table
    if len(frame) < 2:
        raise ValueError(f"At least two points are needed, but the data has {len(frame)}.")
    columns = _columns(frame)
    if read is parts and labels is None and features is None and are_pairs(columns):
        raise ValueError(
            "This table looks like a list of pairs. If it is, pass hc.Dataset.from_distances"
            "(table). If its rows are points, name its features in hc.Dataset.from_points."
        )
    own_labels, own_classes = (aligned(given, frame.index) for given in (labels, classes))
    index = _index(frame)
    # An index of row numbers gives way to a text column; any other index is the labels.
    numbered = pd.api.types.is_integer_dtype(frame.index) and frame.index.name is None
    found = read(
        columns,
        False if own_labels is not None or (labels is None and not numbered) else labels,
        features,
        classes if own_classes is None else False,
        index if own_labels is None else own_labels,
    )
    if TOTAL.fullmatch(last := str(found.labels[-1])) and len(frame) > 2:
        others = found.values[:-1]
        if any(np.allclose(found.values[-1], row) for row in (others.sum(0), others.mean(0))):
            raise ValueError(f'The last row, "{last}", sums up the others. Pass table.iloc[:-1].')

    def completed(found: Parts) -> Parts:
        known = own_classes
        # Take the classes from the frame, so that numbers are not turned into text.
        if known is None and found.classes:
            place = next(c.place for c in columns if vars(c).get("texts") is found.classes)
            known = frame.iloc[:, place].tolist()
        from_index = ("Labels from the index.",) if found.labels is index else ()
        other = found.with_categories and completed(found.with_categories)
        return found._replace(classes=known, notes=from_index + found.notes, with_categories=other)

    return completed(found)


def point_parts(table: Any, labels: Any, features: Any, classes: Any) -> Parts:
    """The table as points. Ordered categories and durations are kept in `with_categories`."""
    found = frame_parts(table, labels, features, classes)
    dtypes = pd.DataFrame(table).dtypes
    if features is None and any(_is_ordered(t) or is_timedelta64_dtype(t) for t in dtypes):
        with suppress(ValueError):
            return found._replace(with_categories=mixed_frame_parts(table, labels, None, classes))
    return found


def _is_ordered(dtype: Any) -> bool:
    return isinstance(dtype, pd.CategoricalDtype) and bool(dtype.ordered)


def mixed_frame_parts(table: Any, labels: Any, features: Any, classes: Any) -> Parts:
    """The table as mixed features, for Gower distance.

    An ordered category counts by its rank, as in R's daisy. In a plain list of rows, every column
    is a feature.
    """
    if not isinstance(table, pd.DataFrame | pd.Series):
        frame = pd.DataFrame(list(rows_of(table)), dtype=object).infer_objects()
        if features is not None:
            frame.columns = list(features)
        labels = [f"p{row + 1}" for row in range(len(frame))] if labels is None else list(labels)
        every = range(1, frame.shape[1] + 1) if features is None else features
        return frame_parts(frame, labels, every, classes, mixed_parts)
    frame = pd.DataFrame(table).copy()
    for place, (name, series) in enumerate(frame.items()):
        has_role = any(str(name) == str(role) for role in (labels, classes))
        if _is_ordered(series.dtype) and not has_role:
            frame.isetitem(place, series.cat.codes.where(series.notna()) + 1)
        elif is_timedelta64_dtype(series):
            frame.isetitem(place, series / pd.Timedelta(days=1))
    return frame_parts(frame, labels, features, classes, mixed_parts)


def matrix_parts(frame: pd.DataFrame) -> tuple[Any, list[str] | None]:
    """A matrix's entries and labels. The columns are put in the rows' order."""
    if frame.shape[1] == 3 and are_pairs(three := _columns(frame)):
        return from_pairs(three)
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


def _columns(frame: pd.DataFrame) -> list[Column]:
    has_header = list(frame.columns) != list(range(frame.shape[1]))
    return [
        _column(str(name) if has_header else None, place, series)
        for place, (name, series) in enumerate(frame.items())
    ]


def _column(heading: str | None, place: int, series: pd.Series) -> Column:
    def texts() -> list[str]:
        return series.astype(object).where(series.notna(), "").astype(str).tolist()

    if pd.api.types.is_numeric_dtype(series) and not pd.api.types.is_complex_dtype(series):
        numbers = series.to_numpy(np.float64, na_value=np.nan)
        return Column(heading, place, numbers, [""] * int(np.isnan(numbers).sum()), texts)
    column = Column.of_texts(heading, place, [text.strip() for text in texts()])
    column.mark = mark_shown(column.others) or (None if "," in "".join(column.others) else ".")
    if isinstance(series.dtype, pd.CategoricalDtype):
        column.declared = "text"
    return column
