"""A table's cells as columns, and the columns as a data set."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from hclust_teach.data.arrays import Floats
from hclust_teach.data.columns import (
    ID,
    NAME,
    THING,
    Column,
    filled,
    find,
    is_code,
    not_a_number,
    parts,
)
from hclust_teach.data.dataset import Dataset, listed
from hclust_teach.data.reading.layout import Layout
from hclust_teach.data.reading.numbers import Numbers, is_missing, is_number
from hclust_teach.data.reading.triangles import DIAGONAL

WITH_UNIT = re.compile(r"[-+]?\d[\d.,]* ?[^\W\d]{1,4}")
STRINGS_HEADER = re.compile(r"(word|string|name|sequence|text|label)s?", re.IGNORECASE)


def columns_of(layout: Layout, numbers: Numbers, as_text: Sequence[Any]) -> list[Column]:
    """`as_text` names the columns that are wanted as labels or classes, whatever they hold."""
    body = layout.body
    header = layout.header or [""] * len(body.rows[0])
    columns = [
        Column(
            " ".join(name.split()) or f"column {j + 1}", list(cells), None, bool(ID.fullmatch(name))
        )
        for j, (name, cells) in enumerate(zip(header, zip(*body.rows, strict=True), strict=True))
    ]
    texts = [find(columns, name) for name in as_text]
    for j, column in enumerate(columns):
        sample = [cell for cell in column.sample() if not is_missing(cell)]
        count = sum(is_number(cell) or bool(j and WITH_UNIT.fullmatch(cell)) for cell in sample)
        if count and 2 * count >= len(sample) and column not in texts:
            all_numbers = count == len(sample)
            named = NAME.fullmatch(column.name) and not (all_numbers and column.variety < 0.8)
            if any(map(is_code, sample)) or ((named or column.is_id) and not all_numbers):
                column.is_id = True
                continue
            column.numbers = numbers.of(column.cells, body.lines)
            unnamed = j == 0 and layout.header is not None and not header[0] and len(header) > 1
            column.is_id = unnamed or (bool(named or column.is_id) and column.is_whole())
    return columns


def points(columns: list[Column], labels: Any, features: Any, classes: Any) -> Dataset:
    for column in columns:
        counts = column.numbers is not None and (
            len(column.numbers) > 10 or THING.fullmatch(column.name)
        )
        column.is_id |= bool(counts and _counts(column.numbers))  # type: ignore[arg-type]
    found = parts(columns, labels, features, classes)
    data = Dataset.from_points(
        found.values, found.labels, features=found.features, classes=found.classes
    )
    return replace(data, notes=found.notes)


def _counts(numbers: Floats) -> bool:
    return (
        numbers[0] % 1 == 0
        and np.diff(numbers[:2]).tolist() == [1]
        and bool((np.diff(numbers) == 1).all())
    )


def strings(columns: list[Column], labels: Any, features: Any, classes: Any) -> Dataset:
    """One column of strings: the one named, or the last."""
    label, kind = (None if x in (None, False) else find(columns, x) for x in (labels, classes))
    free = [column for column in columns if column not in (label, kind)] or columns
    words = free[-1] if features is None else find(columns, np.ravel(features)[0])
    if labels is None and free[0] is not words:
        label = free[0]
    data = Dataset.from_strings(filled(words, None), classes=kind and filled(kind, None))
    if label is None:
        return data
    notes = (f'Strings from "{words.name}". Labels from "{label.name}".',)
    return replace(data, given_labels=tuple(filled(label, None)), notes=notes)


def square(
    columns: list[Column], has_header: bool, insist: bool
) -> tuple[Floats, list[str] | None] | None:
    """The entries and labels, if the table is a square matrix or `insist` says that it is."""
    n = len(columns[0].cells)
    if has_header and n <= 2 * len(columns) and len(columns) != n + 1:
        columns = _named_like_rows(columns)
    if len(columns) not in (n, n + 1):
        return None
    last = len(columns) > n and columns[0].numbers is not None and columns[-1].numbers is None
    label = columns[-1 if last else 0] if len(columns) > n else None
    entries = [column for column in columns if column is not label]
    heads = [column.name for column in entries]
    labels = label.texts() if label else heads if has_header else None
    same_names = label is not None and sorted(heads) == sorted(labels or ())
    if same_names and len(set(heads)) == n:
        entries = [entries[heads.index(name)] for name in labels or ()]
    if not (insist or same_names) and any(column.numbers is None for column in entries):
        return None
    for column in (column for column in entries if column.numbers is None):
        texts = enumerate(column.texts())
        if rows := [i for i, text in texts if text not in DIAGONAL and not is_number(text)]:
            raise not_a_number(column, rows[0], labels)
    table = np.array([np.full(n, np.nan) if c.numbers is None else c.numbers for c in entries]).T
    if not (insist or same_names or _looks_square(table)):
        return None
    for i, j in np.argwhere(np.isnan(table)):
        if entries[j].text(i) not in DIAGONAL:
            raise not_a_number(entries[j], i, labels)
    return table, labels


def _named_like_rows(columns: list[Column]) -> list[Column]:
    """Where the columns bear the rows' labels, the table is a matrix whatever else it holds."""
    label, *others = columns
    rows = label.texts()
    named = [column for column in others if column.name in rows]
    if label.numbers is not None or len(named) < max(3, len(rows) / 2):
        return columns
    if len(named) != len(rows):
        missing = set(rows) - {column.name for column in named}
        raise ValueError(f"This matrix has no column for: {listed(sorted(missing))}. Add it.")
    if extra := [c.name for c in others if c not in named and c.numbers is not None]:
        raise ValueError(
            f"This matrix has no row for: {listed(extra)}. Add the row, or remove the column."
        )
    return [label, *named]


def _looks_square(table: Floats) -> bool:
    """Whether this was meant as a matrix, even if a typing slip spoils it."""
    n, diagonal = len(table), np.nan_to_num(table.diagonal())
    lower = np.tri(n, k=-1, dtype=bool)
    a, b = table[lower], table.T[lower]
    if n < 3 or not (np.allclose(diagonal, 0) or ((diagonal == 1).all() and not (table > 1).any())):
        return False
    one_half = (not a.any() and b.all()) or (not b.any() and a.all())
    return bool(one_half or np.isclose(a, b).mean() > 0.6)
