"""Matrices as books print them: rows of 1, 2, 3, ... numbers, or of ..., 3, 2, 1."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import check_size
from hclust_teach.inputs.reading.body import as_plain, decimal_mark
from hclust_teach.inputs.reading.grid import SPACES, Grid, GridRow
from hclust_teach.inputs.reading.matrix import DIAGONAL, Matrix
from hclust_teach.inputs.tables.columns import CellError, Column
from hclust_teach.inputs.tables.numerals import is_number
from hclust_teach.inputs.words import quoted


def triangle(grid: Grid, decimal: str | None, similarities: bool) -> Matrix | None:
    """The triangular matrix in the grid, or None if it holds none.

    A perfect triangle is looked for first, and then one with a faulty row, which is reported.
    """
    for slips in (False, True):
        for start in range(min(12, len(grid.top) - 1)):
            for labelled in (False, True):
                if (stairs := Stairs(grid, start, labelled)).fits(slips):
                    return stairs.read(decimal, similarities)
    return None


class Stairs:
    """The rows from `start` on, taken as a triangle."""

    def __init__(self, grid: Grid, start: int, labelled: bool) -> None:
        self.grid, self.start, self.labelled = grid, start, labelled
        self.rows = grid.top[start:][:60]
        self.is_all = start + len(self.rows) == len(grid.top) and not grid.bottom
        if not self._entries(self.rows[-1]):  # A last label may stand alone.
            self.rows.pop()
        counts = [len(self._entries(row)) for row in self.rows[:1] + self.rows[-1:]]
        self.is_upper = counts[0] > counts[-1]
        self.first = 1 if not self.is_upper else len(self.rows) if self.is_all else counts[0]
        self.labels = [row.cells[0] for row in self.rows] if labelled else []
        # Without a diagonal, the first point has no entries: it is alone, or only in the header.
        above = grid.top[start - 1].cells if start and labelled and not self.is_upper else [""]
        words = [above[0], *(cell for cell in above[1:] if cell not in DIAGONAL)]
        is_one_name = len(words) == 1 or (grid.delimiter == SPACES and len(words) < len(self.rows))
        is_new = not set(words) & {"", *self.labels}
        self.alone = [" ".join(words)] if is_one_name and is_new else []
        top = start - len(self.alone)
        heads = list(filter(None, grid.top[top - 1].cells)) if top else []
        self.heads = heads if len(heads) >= len(self.rows) else []
        self.above = grid.top[: top - bool(self.heads)]

    def _entries(self, row: GridRow) -> list[str]:
        return [cell for cell in row.cells[self.labelled :] if cell not in DIAGONAL]

    def _expected(self, i: int) -> int:
        return self.first - i if self.is_upper else self.first + i

    def _is_numbers(self, row: GridRow) -> bool:
        cells = self._entries(row)[:50]
        return 2 * sum(map(is_number, cells)) > len(cells)

    def fits(self, slips: bool) -> bool:
        """Whether the rows form a triangle, and not a table of points with some empty cells.

        With `slips`, a few rows may have the wrong length.
        """
        rows, m = self.rows, len(self.rows)
        allowed = 0 if not slips or m < 4 else max(1, m // 5)
        wrong = (i for i, row in enumerate(rows) if len(self._entries(row)) != self._expected(i))
        if m < 2 or len([*islice(wrong, allowed + 1)]) > allowed or not self._is_numbers(rows[0]):
            return False
        cells = [cell for row in rows for cell in self._entries(row)[:50]]
        if sum(map(is_number, cells)) <= 0.8 * len(cells) or any(map(self._is_numbers, self.above)):
            return False
        if self.heads and len(set(self.heads) & set(self.labels)) >= m - 1:
            return True
        if m == 2 and self.heads and self._is_numbers(GridRow(0, self.heads)):
            return False
        edge = Counter(cell for row in rows for cell in self._entries(row)[self.is_upper - 1 :][:1])
        is_padded = len({len(row.cells) for row in rows}) < m - allowed
        may_be_points = (is_padded and (self.heads or m == 2)) or (self.heads and self.labelled)
        return max(edge.values()) >= m - allowed or not may_be_points

    def read(self, decimal: str | None, similarities: bool) -> Matrix:
        check_size(max(2, self.first))
        self.labels, mark = [], decimal_mark(self.grid, decimal)
        rows = list(self._values(mark, decimal is not None))
        self.grid.skipped += self.above
        edge = np.array([row[self.is_upper - 1] for row in rows])
        least, most = min(map(np.min, rows)), max(map(np.max, rows))
        ones = bool((edge == 1).all() and most == 1 > least)
        has_diagonal = (edge == most).all() if similarities or ones else (edge == 0).mean() > 0.5
        n, labels = len(rows) + (not has_diagonal), self.labels if self.labelled else self.heads
        if self.labelled and len(labels) < n:
            spare = self.alone or [head for head in self.heads[-n:] if head not in labels][-1:]
            labels = [*labels, *spare] if self.is_upper else [*spare, *labels]
        elif self.alone:
            self.grid.skipped.append(self.grid.top[self.start - 1])
        if 0 < len(labels) < n:
            raise ValueError(
                f"This triangle has no diagonal, so it is of {n} points, but it has labels for "
                f"{len(labels)}. Add the other point's label on a line of its own."
            )
        return Matrix(rows, labels[-n:] or None, edge if has_diagonal else np.nan)

    def _values(self, mark: str | None, mark_is_given: bool) -> Iterator[Floats]:
        for i, row in enumerate(islice(self.grid, self.start, None)):
            check_size(i + 2)
            self.labels.append(row.cells[0])
            if len(cells := self._entries(row)) != self._expected(i):
                raise ValueError(
                    f"Line {row.line} has {len(cells)} numbers, but this row of the triangle "
                    f"needs {self._expected(i)}: {row}. Correct it."
                )
            if isinstance(values := as_plain(cells, mark), list):
                column = Column.of_texts(f"the line {row.line}", 0, cells)
                column.mark, column.mark_is_given = mark, mark_is_given
                try:
                    values = column.values(None)
                except CellError as error:
                    what = error if is_number(cells[error.row]) else "It is not a number."
                    raise ValueError(
                        f"Line {row.line} has {quoted(cells[error.row])}. {what}"
                    ) from None
            yield from [values] if len(values) else []
