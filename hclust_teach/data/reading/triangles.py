"""Matrices whose rows differ in length: triangles as books print them, and PHYLIP files."""

from itertools import accumulate, pairwise
from typing import NamedTuple

from hclust_teach.data.reading.grid import Grid
from hclust_teach.data.reading.layout import skipped
from hclust_teach.data.reading.numbers import is_number

DIAGONAL = {"", "-", "–", "—", "--", "x", "X", "*", ".", "NA", "NaN", "nan"}  # Or the other half.


class Ragged(NamedTuple):
    entries: Grid  # The numbers alone.
    labels: list[str] | None
    spare_labels: list[str] | None  # The labels if there is one point more than there are rows.
    notes: list[str]


def phylip(grid: Grid) -> Ragged | None:
    """A count, and then a name and its distances for each point; a long row may wrap."""
    count, *others = ([word for cell in row for word in cell.split()] for row in grid.rows)
    if len(count) != 1 or not count[0].isdecimal() or max(map(len, others), default=0) < 2:
        return None
    n, records = int(count[0]), others
    if not 2 <= n <= len(others):
        if n - len(others) < 100 and len(others[-1]) >= len(others) > 2:
            raise ValueError(f"The first line promises {n} rows, but {len(others)} follow.")
        return None
    words = [word for row in others for word in row]
    shapes = ([n] * n, range(1, n + 1), range(n), range(n, 0, -1), range(n - 1, -1, -1))
    exact = [shape for shape in shapes if sum(shape) + n == len(words)]
    for shape in [*exact, *(shapes if len(others) == n else ())]:
        if len(others) > n:
            ends = pairwise([0, *accumulate(length + 1 for length in shape)])
            records = [words[start:end] for start, end in ends]
        cuts = [len(record) - length for record, length in zip(records, shape, strict=True)]
        entries = [record[cut:] for record, cut in zip(records, cuts, strict=True)]
        named = min(cuts) == 1 or (min(cuts) > 0 and not any(is_number(r[0]) for r in records))
        if named and all(is_number(word) for row in entries for word in row):
            labels = [" ".join(record[:cut]) for record, cut in zip(records, cuts, strict=True)]
            filled = [row for row in entries if row]
            numbers = Grid(filled, grid.lines[1 : len(filled) + 1])
            return Ragged(numbers, labels, labels, ["A PHYLIP matrix."])
    return None


def triangle(grid: Grid) -> Ragged | None:
    """Rows that hold 1, 2, 3, ... numbers, or ..., 3, 2, 1, with or without labels."""
    for labelled in (False, True):
        numbers = []
        for row in reversed(grid.rows):  # From the bottom, so that a full table is soon left.
            cells = [cell for cell in row[labelled:] if cell not in DIAGONAL]
            if 2 * sum(map(is_number, cells)) < len(cells):
                break
            numbers.append(cells)
            if len(numbers) == 3 and len({len(cells) for cells in numbers}) < 3:
                break
        counts = [len(cells) for cells in numbers]
        below = int(counts[:1] == [0])  # An upper triangle may end in a label alone.
        counts, first = counts[below:], counts[below] if len(counts) > below else 0
        if first == 1:
            m = next((k for k, count in enumerate(counts) if count != k + 1), len(counts))
            top = grid.rows[len(grid.rows) - below - m]
            m -= not labelled and m > 2 and not top[0] and len(top) == m + 1
        else:
            m = first if counts[:first] == list(range(first, 0, -1)) and not below else 0
        end = len(grid.rows) - below
        if m >= 3 or (m == 2 and len(counts) <= 3):
            entries = Grid(numbers[below : below + m][::-1], grid.lines[end - m : end])
            return _labelled(grid, entries, end, labelled)
    return None


def _labelled(grid: Grid, entries: Grid, end: int, labelled: bool) -> Ragged:
    start, upper = end - len(entries.rows), len(entries.rows[0]) > 1
    rows = [row[0] for row in grid.rows[start:end]] if labelled else None
    alone = grid.rows[end][0] if end < len(grid.rows) else None
    above = grid.rows[start - 1] if start else [""]
    if labelled and not upper and above[0] and all(cell in DIAGONAL for cell in above[1:]):
        alone = above[0]
    lone_above = alone is not None and not upper and start > 1
    heads = list(filter(None, grid.rows[start - 1 - lone_above])) if start else []
    has_header = len(heads) >= len(entries.rows)
    if rows is None:
        labels = heads if has_header else None
        return Ragged(entries, labels, labels, skipped(grid.part(0, start - has_header)))
    if alone is None and has_header:
        others = [head for head in heads[-len(rows) - 1 :] if head not in rows]
        alone = others[-1] if others else None
    spare = None if alone is None else [*rows, alone] if upper else [alone, *rows]
    taken = has_header + (alone == above[0] and not upper and (lone_above or not has_header))
    return Ragged(entries, rows, spare, skipped(grid.part(0, max(0, start - taken))))
