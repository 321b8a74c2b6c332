"""Matrices whose rows differ in length: triangles as books print them, and PHYLIP files."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from hclust_teach.data.arrays import Floats
from hclust_teach.data.limits import check_size
from hclust_teach.data.reading.grid import SPACES, Grid
from hclust_teach.data.reading.layout import skipped
from hclust_teach.data.reading.numbers import Numbers, is_number

DIAGONAL = {"", "-", "–", "—", "--", "x", "X", "*", ".", "NA", "NaN", "nan"}  # Or the other half.


class Ragged(NamedTuple):
    entries: Grid  # The numbers alone.
    labels: list[str] | None
    spare_labels: list[str] | None  # The labels if there is one point more than there are rows.
    notes: list[str]

    def read(
        self, numbers: Numbers, similarities: bool
    ) -> tuple[list[Floats], list[str] | None, bool]:
        """The rows, a label for each point, and whether the diagonal holds ones."""
        check_size(max(2, len(self.entries.rows)))
        rows = []
        for cells, line in zip(self.entries.rows, self.entries.lines, strict=True):
            rows.append(numbers.of(cells, [line] * len(cells)))
            for place in np.isnan(rows[-1]).nonzero()[0][:1]:
                raise ValueError(
                    f'Line {line} has "{cells[place]}", which is not a number. Correct it.'
                )
        growing, square = len(rows[0]) == 1, len(rows[0]) == len(rows[-1])
        edge = np.array([row[i if square else -growing] for i, row in enumerate(rows)])
        least, most = min(map(np.min, rows)), max(map(np.max, rows))
        ones = bool((edge == 1).all() and most == 1 > least)
        on_diagonal = (edge == most).all() if similarities or ones else (edge == 0).mean() > 0.5
        return rows, self._labels_for(len(rows) + (not (square or on_diagonal))), ones

    def _labels_for(self, n: int) -> list[str] | None:
        if self.labels is None or len(self.labels) >= n:
            return self.labels and self.labels[-n:]  # A header may begin with its corner.
        if self.spare_labels and len(self.spare_labels) == n:
            return self.spare_labels
        raise ValueError(
            f"This triangle has no diagonal, so it is of {n} points, but it has labels for "
            f"{len(self.labels)}. Add the other point's label on a line of its own."
        )


def phylip(grid: Grid) -> Ragged | None:
    """A count, and then a name and its distances for each point; a long row may wrap."""
    count, *others = ([word for cell in row for word in cell.split()] for row in grid.rows)
    if len(count) != 1 or not count[0].isdecimal() or max(map(len, others), default=0) < 2:
        return None
    n = int(count[0])
    if not 2 <= n <= len(others):
        if 0 < n - len(others) < 100 and len(others[-1]) >= len(others) > 2:
            raise ValueError(f"The first line promises {n} rows, but {len(others)} follow.")
        return None
    # In the strict format a name has ten letters, and its first distance may follow at once.
    strict = [
        [row[0][:10], row[0][10:], *row[1:]]
        if is_number(row[0][10:]) and not is_number(row[0])
        else row
        for row in others
    ]
    shapes = ([n] * n, range(1, n + 1), range(n), range(n, 0, -1), range(n - 1, -1, -1))
    tries = [
        (rows, shape)
        for rows in (others, strict)
        for shape in shapes
        if sum(shape) + n == sum(map(len, rows))
    ]
    tries += [(others, shape) for shape in shapes if len(others) == n]  # Names of several words.
    for rows, shape in tries:
        if found := _records(rows, shape):
            labels, entries = found
            numbers = Grid(entries, grid.lines[1 : len(entries) + 1])
            return Ragged(numbers, labels, labels, ["A PHYLIP matrix."])
    return None


def _records(
    rows: list[list[str]], shape: Sequence[int]
) -> tuple[list[str], list[list[str]]] | None:
    """The names and the numbers, if each name has as many numbers as `shape` says."""
    if len(rows) > len(shape):
        words = [word for row in rows for word in row]
        ends = pairwise([0, *accumulate(length + 1 for length in shape)])
        rows = [words[start:end] for start, end in ends]
    names, entries = [], []
    for row, length in zip(rows, shape, strict=True):
        name, numbers = row[: len(row) - length], row[len(row) - length :]
        holds_a_distance = len(name) > 1 and (is_number(name[0]) or "." in name[-1][:-1])
        if len(row) <= length or holds_a_distance or not all(map(is_number, numbers)):
            return None
        names.append(" ".join(name))
        entries += [numbers] * bool(numbers)
    return names, entries


def triangle(grid: Grid) -> Ragged | None:
    """Rows that hold 1, 2, 3, ... numbers, or ..., 3, 2, 1, with or without labels."""
    for labelled in (False, True):
        start, end = _staircase(grid, labelled)
        rows = [_entries(row, labelled) for row in grid.rows[start:end]]
        cells = [cell for row in rows[:50] for cell in row[:50]]
        if len(rows) >= 2 and sum(map(is_number, cells)) > 0.8 * len(cells):
            ragged = _with_labels(grid, Grid(rows, grid.lines[start:end]), start, labelled)
            if ragged:
                return ragged
    return None


def _entries(row: list[str], labelled: bool) -> list[str]:
    return [cell for cell in row[labelled:] if cell not in DIAGONAL]


def _staircase(grid: Grid, labelled: bool) -> tuple[int, int]:
    """The last rows, if each has one entry more, or each one fewer, than the one before."""

    def count(i: int) -> int:
        return len(_entries(grid.rows[i], labelled)) if i >= 0 else -1

    end = len(grid.rows) - (count(len(grid.rows) - 1) == 0)  # A last label may stand alone.
    last, start = count(end - 1), end - 1
    if last == 1:
        while count(start - 1) == end - start + 1 and _is_numbers(grid.rows[start - 1], labelled):
            start -= 1
        return start, end
    while count(start) > 1 and count(start - 1) == count(start) - 1:
        start -= 1
    return (start, end) if count(start) == 1 and end == len(grid.rows) else (0, 0)


def _is_numbers(row: list[str], labelled: bool) -> bool:
    """Whether a row holds entries, and is no header or title."""
    cells = _entries(row, labelled)
    numbering = len(cells) > 2 and cells in (
        [str(k + i) for i in range(len(cells))] for k in (0, 1)
    )
    return 2 * sum(map(is_number, cells)) > len(cells) and not (numbering and not row[0])


def _with_labels(grid: Grid, entries: Grid, start: int, labelled: bool) -> Ragged | None:
    """None if this is more likely a table of points that has some empty cells."""
    m, upper = len(entries.rows), len(entries.rows[0]) > 1
    labels = [row[0] for row in grid.rows[start : start + m]] if labelled else []
    # Without a diagonal, one point has no entries of its own: it is alone, or only in the header.
    alone = [row[0] for row in grid.rows[start + m :]]
    if labelled and not upper and start:
        above = [above[0], *_entries(above, True)] if (above := grid.rows[start - 1])[0] else []
        is_one_name = len(above) == 1 or (grid.delimiter == SPACES and 1 < len(above) < m)
        alone = [" ".join(above)] if is_one_name and not set(above) & set(labels) else []
    top = start - (bool(alone) and not upper)
    heads = list(filter(None, grid.rows[top - 1])) if top else []
    heads = heads if len(heads) >= m else []
    named_alike = bool(heads) and len(set(heads) & set(labels)) >= m - 1
    has_diagonal = len({row[0 if upper else -1] for row in entries.rows}) == 1
    is_ragged = len({len(row) for row in grid.rows[start : start + m]}) == m
    is_padded_table = not is_ragged and (heads or m == 2)
    if any(_is_numbers(row, labelled) for row in grid.rows[: top - bool(heads)]):
        return None
    if not named_alike and not has_diagonal and (is_padded_table or (heads and labelled)):
        return None
    if m == 2 and not named_alike and heads and _is_numbers(heads, labelled):
        return None
    notes = skipped(grid.part(0, top - bool(heads)))
    if not labelled:
        return Ragged(entries, heads or None, heads or None, notes)
    alone = alone or [head for head in heads[-m - 1 :] if head not in labels][-1:]
    return Ragged(entries, labels, [*labels, *alone] if upper else [*alone, *labels], notes)
