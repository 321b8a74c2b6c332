"""Which row of a table is its header, among titles, comments and units."""

import re
from collections import Counter
from itertools import pairwise

from hclust_teach.inputs.reading.grid import SPACES, Grid, GridRow
from hclust_teach.inputs.tables.columns import ANSWERS
from hclust_teach.inputs.tables.numerals import is_missing, is_number
from hclust_teach.inputs.tables.roles import ID, NAME, THING

HEADINGS = ID, NAME, THING, re.compile(r"(?i)country|state|region|city|town")
WRITTEN_BY_PANDAS = re.compile(r"-?\d+\.(0|\d{7,})")
YEAR = re.compile(r"(18|19|20)\d\d")


def take_header(grid: Grid, has_header: bool | None) -> list[str] | None:
    """The header, if there is one. What is left in the grid is the table's body."""
    top = Top(grid)
    first = next((i for i, row in enumerate(top.rows) if top.is_data(row.cells)), 1)
    first = min(first, len(top.rows) - 1)
    header: int | None = top.best_header(first)
    if header is None and (has_header or (has_header is None and top.names_columns(first))):
        header, first = first, first + 1
    elif header is not None and has_header is False:
        first = header
        header = None
    elif header is not None and not all(map(top.is_units, top.rows[header + 1 : first])):
        first = header + 1  # The rows below the header are data, with a fault to report.
    grid.skipped += [row for i, row in enumerate(top.rows[:first]) if i != header]
    grid.top = top.rows[first:]
    if not grid.top:
        raise ValueError("The table has a header, but no rows below it.")
    return None if header is None else top.heads(header)


class Top:
    """The top of a table, judged by what the rows farther down are like."""

    def __init__(self, grid: Grid) -> None:
        self.rows, self.is_spaced = grid.top, grid.delimiter == SPACES
        sample = self.rows[min(len(self.rows) // 2, 30) :][:100]
        self.width = Counter(row.extent for row in sample).most_common(1)[0][0]
        # Yes and no are values only where there are no numbers: NO can head a column.
        has_numbers = any(is_number(cell) for row in sample for cell in row.cells[1:])
        self._is_value = is_number if has_numbers else _is_number_or_answer
        columns = {j: [_at(row.cells, j) for row in sample] for j in range(min(self.width, 100))}
        mostly = [j for j in columns if 2 * sum(map(self._is_value, columns[j])) >= len(sample)]
        self.numeric = mostly or list(columns)

    def heads(self, i: int) -> list[str]:
        """A header's cells, without the # that NumPy puts before them."""
        cells = self.rows[i].cells
        return cells[1:] if cells[0] == "#" and len(cells) > self.width else cells

    def is_data(self, row: list[str]) -> bool:
        if row[0].startswith("# ") or not (row[0] or any(map(is_number, row))):
            return False
        cells = [_at(row, j) for j in self.numeric]
        values = sum(self._is_value(cell) or (is_missing(cell) and cell != "") for cell in cells)
        blank = cells.count("") if len(row) >= self.width and values else 0
        return 2 * values >= len(cells) - blank

    def is_units(self, row: GridRow) -> bool:
        unlabelled = 0 not in self.numeric and not row.cells[0]
        return unlabelled or all(cell[0] in "([<" for cell in row.cells if cell)

    def best_header(self, first: int) -> int | None:
        """Of the rows above the data, the one that best names the columns."""
        width, lines = self.width, [row.line for row in self.rows]
        double_spaced = lines[-1] - lines[0] >= 2 * (len(lines) - 1)
        best, best_misfit = None, float(width)
        for i, row in enumerate(map(self.heads, range(first))):
            filled = sum(map(bool, row))
            is_title = filled == 1 < width and row[0] != ""
            if self.is_spaced:  # A title's words look like cells.
                is_title = filled != width and (i < first - 1 or filled > width + 1)
            is_comment = self.rows[i].cells[0] == "#" or row[0].startswith("# ")
            if is_comment:  # NumPy writes its header as a comment.
                is_title = filled != width or i < first - 1 or bool(re.search(r"[:(]", row[0]))
            if is_title or 2 * (filled + (not row[0])) < width:
                continue
            misfit = width - min(filled + (not row[0]), width) + (0.5 if filled > width else 0)
            after_a_gap = i > 0 and lines[i] > lines[i - 1] + 1 + double_spaced
            after_a_sentence = width == 1 and " " in self.rows[best or 0].cells[0]
            if misfit < best_misfit or after_a_gap or after_a_sentence:
                best, best_misfit = i, misfit
        return best

    def names_columns(self, first: int) -> bool:
        """Whether the first row of numbers is a header, as years, or 0, 1, 2, can be."""
        top, *others = (row.cells for row in self.rows[first:][: max(50, self.width + 1)])
        corner, labels = top[0], [row[0] for row in others]
        numbers = [cell for j in self.numeric if is_number(cell := _at(top, j))]
        below = [_at(row, j) for row in others[:50] for j in self.numeric]
        if not others or not numbers:
            return False
        is_labelled, gaps = 0 not in self.numeric, _gaps(numbers)
        counts = gaps == {1} and numbers[0] in ("0", "1")
        from_zero = counts and corner == "0"  # As pandas heads columns that have no names.

        # The top left cell shows a header if it is a usual heading, a blank above labels, or part
        # of a matrix's numbering.
        if corner not in labels and any(word.fullmatch(corner) for word in HEADINGS):
            return True
        if not corner and all(labels) and (counts or is_labelled):
            return True
        is_matrix = top == labels or (top[1:] == labels and not is_number(corner))
        if is_matrix and len(set(labels)) == len(labels) > 2:
            return True
        if from_zero and len(others) == len(top) > 2:
            return all(_at(row, i) in ("0", "0.0") for i, row in enumerate(others))
        if from_zero and any(WRITTEN_BY_PANDAS.fullmatch(cell) for cell in below):
            return True

        # Without such a sign the row is a point, unless its numbers are unlike those below.
        are_years = bool(gaps) and all(map(YEAR.fullmatch, numbers))
        lone_years = are_years and not any(map(YEAR.fullmatch, below))
        even_years = are_years and len(gaps) == 1 and (gaps == {1} or len(numbers) > 2)
        rising = len(numbers) > 2 and min(gaps, default=0) > 0
        whole_above_fractions = rising and not any(map(str.isdecimal, below))
        counts_columns = rising and from_zero and len(others) + 1 != len(top)
        if not (lone_years or even_years or whole_above_fractions or counts_columns):
            return False

        # If the labels share a pattern, the row is a header when its first cell breaks it.
        shape, *more = set(map(_shape, labels))
        if is_labelled and not more and {shape, _shape(corner)} != {"Aa"}:
            return _shape(corner) != shape and corner.isalpha()
        if lone_years and even_years:
            return True
        raise ValueError(
            f"Line {self.rows[first].line} could be a header or a point. Say which, with the "
            "option header=True or header=False."
        )


def _at(row: list[str], j: int) -> str:
    return row[j] if j < len(row) else ""


def _is_number_or_answer(cell: str) -> bool:
    return is_number(cell) or (len(cell) > 1 and cell.casefold() in ANSWERS)


def _gaps(cells: list[str]) -> set[int]:
    """The differences between neighbours, if all are whole numbers."""
    are_whole = all(cell.isdecimal() and len(cell) < 16 for cell in cells)
    return {int(b) - int(a) for a, b in pairwise(cells)} if are_whole else set()


def _shape(label: str) -> str:
    """A label's pattern: "A" for B, "p0" for p12, "Aa" for Ohio and "aa" for dog."""
    if label[-1:].isdecimal():
        return label.rstrip("0123456789") + "0"
    return "A" if len(label) == 1 else "Aa" if label[:1].isupper() else "aa"
