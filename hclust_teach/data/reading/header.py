"""Which row of a table is its header, and where its data begins."""

import re
from collections import Counter
from itertools import pairwise

from hclust_teach.data.columns import ID, NAME, THING, YES_OR_NO
from hclust_teach.data.reading.grid import SPACES, Grid, extent
from hclust_teach.data.reading.numbers import is_missing, is_number

YEAR = re.compile(r"(18|19|20)\d\d")


class Top:
    """The top of a table, judged by what the rows farther down are like."""

    def __init__(self, grid: Grid) -> None:
        self.grid, self.rows = grid, grid.rows
        sample = grid.rows[min(len(grid.rows) // 2, 30) :][:200]
        self.width = Counter(map(extent, sample)).most_common(1)[0][0]
        # Yes and no are values only where there are no numbers: NO can head a column.
        has_numbers = any(is_number(cell) for row in sample for cell in row[1:])
        self._is_value = is_number if has_numbers else _is_number_or_answer
        values = [sum(self._is_value(_at(row, j)) for row in sample) for j in range(self.width)]
        mostly = [j for j, count in enumerate(values) if 2 * count >= len(sample)]
        self.numeric = mostly or list(range(self.width))

    def header_and_data(self, has_header: bool | None) -> tuple[int | None, int]:
        """The header's row, if there is one, and the first row of data."""
        data_rows = (i for i, row in enumerate(self.rows) if self._is_data(row))
        first = next(data_rows, min(1, len(self.rows) - 1))
        header = self._best_header(first)
        if header is None:
            if has_header or (has_header is None and self._numbers_name_columns(first)):
                return first, first + 1
            return None, first
        if has_header is False:
            return None, header
        # Anything but units between the header and the numbers is data, with a fault to report.
        only_units = all(map(self._is_units, self.rows[header + 1 : first]))
        return header, first if only_units else header + 1

    def cells(self, row: int) -> list[str]:
        """A header's cells, without the # that NumPy puts before them."""
        cells = self.rows[row]
        return cells[1:] if cells[0] == "#" and len(cells) > self.width else cells

    def _is_data(self, row: list[str]) -> bool:
        if row[0].startswith("# ") or not (row[0] or any(map(is_number, row))):
            return False
        cells = [_at(row, j) for j in self.numeric]
        values = sum(self._is_value(cell) or (is_missing(cell) and cell != "") for cell in cells)
        blank = cells.count("") if len(row) >= self.width and values else 0
        return 2 * values >= len(cells) - blank

    def _is_units(self, row: list[str]) -> bool:
        unlabelled = 0 not in self.numeric and not row[0]
        return unlabelled or all(cell[0] in "([" for cell in row if cell)

    def _best_header(self, first: int) -> int | None:
        """Of the rows above the data, the one that best names the columns."""
        width, lines = self.width, self.grid.lines
        double_spaced = lines[-1] - lines[0] >= 2 * (len(lines) - 1)
        best, best_misfit = None, float(width)
        for i in range(first):
            row = self.cells(i)
            filled = sum(map(bool, row))
            if self.grid.delimiter == SPACES:  # A title's words look like cells.
                is_title = filled != width and (i < first - 1 or filled > width + 1)
            else:
                is_title = filled == 1 < width and row[0] != ""
            if is_title or 2 * filled < width:
                continue
            misfit = width - min(filled + (not row[0]), width) + 0.5 * (filled > width)
            after_a_gap = i > 0 and lines[i] > lines[i - 1] + 1 + double_spaced
            after_a_sentence = width == 1 and " " in self.rows[best or 0][0]
            if misfit < best_misfit or after_a_gap or after_a_sentence:
                best, best_misfit = i, misfit
        return best

    def _numbers_name_columns(self, first: int) -> bool:
        """Whether the first row of numbers is a header, as years or 0, 1, 2 are."""
        top, *others = self.rows[first : first + 50]
        numbers = [cell for j in self.numeric if is_number(cell := _at(top, j))]
        columns = [[_at(row, j) for row in others] for j in self.numeric]
        below, labels = [cell for column in columns for cell in column], [row[0] for row in others]
        if not others or not numbers:
            return False
        if all(map(YEAR.fullmatch, numbers)) and not any(map(YEAR.fullmatch, below)):
            return len(numbers) > 1
        if top[1:] == labels or (len(top) < len(others[0]) and top == labels):  # A matrix.
            return len(labels) > 2 and (not is_number(top[0]) or top == labels)
        counts = _counts_up(numbers)
        if ID.fullmatch(top[0]) or NAME.fullmatch(top[0]) or THING.fullmatch(top[0]):
            return True
        if not top[0] and all(labels) and (counts or 0 not in self.numeric):
            return True
        if not any(map(str.isdecimal, below)):  # Such as times or wavelengths, above measurements.
            whole = "".join(numbers).isdecimal() and len(numbers) > 2
            rising = whole and all(int(a) < int(b) for a, b in pairwise(numbers))
            return rising or (counts and numbers[0] == "0")
        # As pandas saves unnamed columns: whole numbers below are written 2.0, but these are not.
        written_out = (c for c in columns if not any(map(str.isdecimal, c)))
        is_pandas = any(cell.endswith(".0") for column in written_out for cell in column)
        if not (counts and top[0] == "0"):
            return False
        zero_diagonal = all(_at(row, i) == "0" for i, row in enumerate(others))
        if is_pandas or (zero_diagonal and len(others) == len(top) > 2):
            return True
        if len(top) > 2 and len(self.rows) - first != len(top):
            raise ValueError(
                f"Line {self.grid.lines[first]} counts 0, 1, 2, so it could be a header or a "
                "point. Say which, with the option header=True or header=False."
            )
        return False


def _at(row: list[str], j: int) -> str:
    return row[j] if j < len(row) else ""


def _is_number_or_answer(cell: str) -> bool:
    return is_number(cell) or (len(cell) > 1 and cell.casefold() in YES_OR_NO)


def _counts_up(cells: list[str]) -> bool:
    if len(cells) < 2 or cells[0] not in ("0", "1") or not "".join(cells).isdecimal():
        return False
    return all(int(b) - int(a) == 1 for a, b in pairwise(cells))
