"""Columns that hold distances or similarities: a square, or a list of pairs."""

from typing import Any, NamedTuple

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import check_size
from hclust_teach.inputs.tables.columns import Column
from hclust_teach.inputs.tables.numerals import is_number
from hclust_teach.inputs.words import Caveat, listed, quoted

# What may stand on a matrix's diagonal, or in the half that it leaves empty.
DIAGONAL = {"", "-", "–", "—", "--", "x", "X", "*", ".", "NA", "NaN", "nan"}


class Matrix(NamedTuple):
    entries: Any  # The numbers, in a form that `Dataset.from_distances` takes.
    labels: list[str] | None
    diagonal: Any = 0  # NaN if it has none to show whether it holds distances or similarities.
    notes: tuple[str, ...] = ()


def square(columns: list[Column], insist: bool) -> Matrix | None:
    """The matrix, if the table is a square one or `insist` says that it is."""
    n, has_header, given = len(columns[0]), columns[0].heading is not None, columns
    if has_header and n <= 2 * len(columns) and len(columns) != n + 1:
        columns = _named_like_rows(columns)
    if len(columns) not in (n, n + 1):
        return None
    is_last = columns[0].is_numeric and not columns[-1].is_numeric and not columns[-1].is_empty
    label = columns[-1 if is_last else 0] if len(columns) > n else None
    entries = [column for column in columns if column is not label]
    heads = [column.name for column in entries]
    labels = label.texts if label else heads if has_header else None
    same_names = label is not None and sorted(heads) == sorted(label.texts)
    if label and same_names and len(set(heads)) == n:
        entries = list(map(dict(zip(heads, entries, strict=True)).__getitem__, label.texts))
    if not (
        insist or same_names or (all(c.is_numeric for c in entries) and _looks_square(entries))
    ):
        return None
    check_size(n)
    kept = set(columns)
    for column in entries:
        for row in np.isnan(column.numbers).nonzero()[0].tolist():
            if column.texts[row] not in DIAGONAL and not is_number(column.texts[row]):
                raise column.fault(row, labels)
    table = np.array([column.numbers for column in entries]).T
    left_out = [quoted(column.name) for column in given if column not in kept]
    notes = (Caveat(f"Left out: {listed(left_out, 6)}."),) if left_out else ()
    return Matrix(table, labels, table.diagonal(), notes)


def _named_like_rows(columns: list[Column]) -> list[Column]:
    """If the columns are named like the rows, keeps only the labels and those columns."""
    label, *others = columns
    rows = set() if label.is_numeric else set(label.texts)
    named = [column for column in others if column.name in rows]
    if len(named) < max(3, len(label) / 2):
        return columns
    if missing := rows - {column.name for column in named}:
        raise ValueError(f"This matrix has no column for: {listed(sorted(missing))}. Add it.")
    if extra := [c.name for c in others if c.name not in rows and c.is_numeric]:
        raise ValueError(
            f"This matrix has no row for: {listed(extra)}. Add the row, or remove the column."
        )
    return [label, *named]


def _looks_square(entries: list[Column]) -> bool:
    """Whether this was meant as a matrix, even if a typing slip spoils it."""
    table: Floats = np.array([column.numbers[:300] for column in entries[:300]])
    n, diagonal = len(table), np.nan_to_num(table.diagonal())
    lower = np.tri(n, k=-1, dtype=bool)
    a, b = table[lower], table.T[lower]
    if n < 3 or not (np.allclose(diagonal, 0) or ((diagonal == 1).all() and not (table > 1).any())):
        return False
    one_half = (not a.any() and b.all()) or (not b.any() and a.all())
    return bool(one_half or np.isclose(a, b).mean() > 0.6)
