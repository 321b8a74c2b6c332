"""A list of pairs, such as `A, B, 2`, as a square matrix."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.checks import is_sequence
from hclust_teach.inputs.limits import check_size
from hclust_teach.inputs.tables.columns import CellError, Column
from hclust_teach.inputs.words import quoted

ENDS = re.compile(r"(?i)from to|source target|origin destination|i j|(item|id|point)1 \1(2)")
SIMILARITY = re.compile(r"(?i)sim|corr")


def are_pairs(columns: Sequence[Column]) -> bool:
    """Whether two columns draw on one set of names, and the third holds a number for each pair."""
    if len(columns) != 3 or not columns[2].is_numeric or len(columns[0]) < 3:
        return False
    a, b, _ = columns
    if a.is_numeric or b.is_numeric:
        return bool(ENDS.fullmatch(f"{a.name} {b.name}")) or (
            a.heading is None and _is_every_pair(a, b)
        )
    shared = set(a.texts) & set(b.texts)
    is_new = len(set(zip(a.texts, b.texts, strict=True))) == len(a)
    return not a.is_answers and is_new and 2 * len(shared) >= max(a.distinct, b.distinct)


def _is_every_pair(a: Column, b: Column) -> bool:
    """Whether two columns of numbers list each pair of at least four points just once."""
    if not (a.is_whole and b.is_whole and (a.numbers < b.numbers).all()):
        return False
    n = len(np.union1d(a.numbers, b.numbers))
    return 6 <= n * (n - 1) // 2 == len(a) == len(set(zip(a.numbers, b.numbers, strict=True)))


def listed_pairs(rows: Any) -> list[Column]:
    """The three columns, if these rows are pairs of names, each with a number."""
    if not len(rows) or not all(is_sequence(row) and len(row) == 3 for row in rows):
        return []
    columns = [Column.of_texts(None, j, [str(row[j]) for row in rows]) for j in range(3)]
    return [] if columns[0].is_numeric or columns[1].is_numeric else columns


def from_pairs(columns: Sequence[Column]) -> tuple[Floats, list[str]]:
    """The matrix, with NaN on the diagonal unless that is listed, and its labels."""
    ends = list(zip(columns[0].filled(), columns[1].filled(), strict=True))
    rows = {name: row for row, name in enumerate(dict.fromkeys(n for pair in ends for n in pair))}
    check_size(len(rows))
    table, values = np.full((len(rows), len(rows)), np.nan), columns[2].values(None)
    i, j = np.array([(rows[a], rows[b]) for a, b in ends]).T
    table[np.minimum(i, j), np.maximum(i, j)] = values
    for row in (~np.isclose(table[np.minimum(i, j), np.maximum(i, j)], values, 1e-9, 0)).nonzero()[
        0
    ]:
        pair = " and ".join(map(quoted, ends[row]))
        raise CellError(f"{pair} are listed twice, with different values. Keep one.", row)
    table, labels = np.fmax(table, table.T), list(rows)
    for a, b in np.argwhere(np.triu(np.isnan(table), 1))[:1]:
        raise ValueError(
            f"This list of pairs has no value for {quoted(labels[a])} and {quoted(labels[b])}. Add "
            'every pair; or, if the rows are points, use kind="points".'
        )
    return table, labels
