"""Turn what a user passed into clean arrays, or say which cell to mend."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import LARGEST_VALUE, SMALLEST_SPREAD
from hclust_teach.inputs.words import quoted


def is_pandas(value: Any, kind: str) -> bool:
    """Whether this is a pandas "DataFrame" or "Series", without importing pandas to find out."""
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], kind))


def is_sequence(value: Any) -> bool:
    """Whether this holds several values, in order."""
    if isinstance(value, np.ndarray):
        return value.ndim > 0
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping | set)


def row_name(row: int, labels: Sequence[str] | None, word: str = "Row") -> str:
    """How a message points at a row: counted from 1, with its label."""
    return f"{word} {row + 1}" + (
        f" ({quoted(labels[row])})" if labels and row < len(labels) else ""
    )


def column_name(column: int, features: Sequence[str] | None) -> str:
    """How a message points at a column."""
    named = features and column < len(features)
    return quoted(features[column]) if named and features else f"column {column + 1}"


def rows_of(values: Any) -> Any:
    """An array or a list, whatever kind of sequence was given."""
    if hasattr(values, "toarray"):
        raise ValueError("The data is a sparse matrix. Pass data.toarray() instead.")
    if not is_sequence(values):
        raise ValueError(
            f"The data must be an array, a list of rows or a DataFrame, not {values!r:.60}. "
            "To read a file or a pasted table, use hc.read."
        )
    if isinstance(values, np.ma.MaskedArray):
        return np.where(np.ma.getmaskarray(values), np.nan, values.data)
    return np.asarray(values) if hasattr(values, "__array__") else list(values)


def floats(rows: Any, place: Callable[[int, int], tuple[str, str]]) -> Floats:
    """A new table of floats, with NaN for None. `place` names a cell's row and column."""
    try:
        table = np.asarray(rows)
    except ValueError:
        lengths = [len(row) if is_sequence(row) else 1 for row in rows]
        odd = next((i for i, length in enumerate(lengths) if length != lengths[0]), 0)
        raise ValueError(
            f"{place(odd, 0)[0]} has {lengths[odd]} values, but the first has {lengths[0]}. Give "
            "every row one number for each feature. For a triangle of distances, use "
            "hc.Dataset.from_distances."
        ) from None
    if table.ndim > 2:
        raise ValueError(
            f"The data has {table.ndim} dimensions. Give one row for each point, "
            "for example with data.reshape(len(data), -1)."
        )
    if table.ndim == 1:
        table = table[:, None]
    if table.dtype.kind in "biuf":
        return table.astype(np.float64, order="C")
    cells = np.array(rows, dtype=object if table.dtype.kind in "OUS" else str).reshape(table.shape)
    numbers = np.empty(table.shape)
    for (i, j), cell in np.ndenumerate(cells):
        try:
            numbers[i, j] = np.nan if cell is None else float(cell)
        except (TypeError, ValueError, OverflowError):
            row, column = place(i, j)
            raise ValueError(
                f'{row} has "{cell!s:.40}" for {column}, which is not a number. Correct it, or '
                "pass names as labels."
            ) from None
    return numbers


def checked_points(
    values: Any, labels: Sequence[str] | None, features: Sequence[str] | None
) -> Floats:
    """One row of finite floats for each point. A flat list is points on a line."""

    def place(i: int, j: int) -> tuple[str, str]:
        return row_name(i, labels), column_name(j, features)

    points = floats(rows_of(values), place)
    if len(points) < 2:
        raise ValueError(f"At least two points are needed, but the data has {len(points)}.")
    if points.shape[1] == 0:
        raise ValueError("The rows are empty. Give each point at least one number.")
    low, high = points.min(), points.max()
    if not -LARGEST_VALUE <= low <= high <= LARGEST_VALUE:
        i, j = np.argwhere(~(np.abs(points) <= LARGEST_VALUE))[0].tolist()
        raise ValueError(bad_value(points[i, j], *place(i, j)))
    if 0 < high - low < SMALLEST_SPREAD:
        raise ValueError("The values are so small that their squares vanish. Use smaller units.")
    return points


def bad_value(value: float, row: str, column: str) -> str:
    """The message for a cell that is missing, infinite or too large."""
    if np.isnan(value):
        return f"{row} has no value for {column}. Fill it in, or leave the row or the column out."
    if np.isinf(value):
        return f"{row} has an infinite value for {column}. Correct it, or leave the row out."
    return f"{row} has {value:g} for {column}, too large to square. Use larger units."


def one_each(what: str, values: Any, count: int | None = None) -> tuple[Any, ...] | None:
    """Labels, classes or feature names as a tuple, which must have `count` entries."""
    if values is None:
        return None
    if not is_sequence(values) and not (isinstance(values, str) and what == "labels"):
        raise ValueError(f"{what} must be a list, not {values!r:.40}.")
    entries = tuple(values.tolist() if hasattr(values, "tolist") else values)
    if count is not None and len(entries) != count:
        raise ValueError(f"{count} {what} are needed, but {len(entries)} were given.")
    return entries


def texts(what: str, values: Any, count: int | None = None) -> tuple[str, ...] | None:
    """Labels or feature names as a tuple of strings, which must have `count` entries."""
    entries = one_each(what, values, count)
    return None if entries is None else tuple(map(str, entries))
