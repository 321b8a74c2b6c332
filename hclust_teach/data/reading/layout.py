"""Where a table's header and body are, among titles, notes and totals."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from hclust_teach.data.columns import ID, NAME, YES_OR_NO
from hclust_teach.data.reading.grid import SPACES, Grid
from hclust_teach.data.reading.numbers import is_missing, is_number

NOTE = re.compile(r"[#*†(\[]|(sources?|notes?)\b|.*: ", re.IGNORECASE)
TOTAL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.IGNORECASE)
YEAR = re.compile(r"(18|19|20)\d\d")


@dataclass
class Layout:
    header: list[str] | None
    body: Grid  # Every row is as long as the header.
    notes: list[str]


def quoted(row: list[str]) -> str:
    text = " ".join(filter(None, row))
    return f'"{text if len(text) <= 50 else text[:49] + "…"}"'


def skipped(grid: Grid) -> list[str]:
    notes = [
        f"Skipped line {n}: {quoted(row)}." for n, row in zip(grid.lines, grid.rows, strict=True)
    ]
    return notes if len(notes) <= 6 else [*notes[:5], f"Skipped {len(notes) - 5} more such lines."]


def without_footer(grid: Grid) -> tuple[Grid, list[str]]:
    """Notes below the table, and comment lines inside it, are set aside."""
    end = len(grid.rows)
    for i in range(len(grid.rows) - 1, 1, -1):
        cells = list(filter(None, grid.rows[i]))
        is_note = bool(NOTE.match(" ".join(cells)))
        prose = not any(map(is_number, cells)) and (len(cells) == 1 or grid.delimiter == SPACES)
        if not prose and not (is_note and 2 * sum(map(is_number, cells)) < len(cells)):
            break
        set_apart = (
            grid.lines[i] > grid.lines[i - 1] + 1 and grid.lines[i - 1] == grid.lines[i - 2] + 1
        )
        if is_note or (set_apart and any(map(is_number, grid.rows[i - 1]))):
            end = i
    return grid.part(0, end), skipped(grid.part(end))


def layout(grid: Grid, header: bool | None) -> Layout:
    rows = grid.rows
    sample = rows[min(len(rows) // 2, 30) :][:200]
    width = Counter(map(_extent, sample)).most_common(1)[0][0]
    numeric = [
        j for j in range(width) if 2 * sum(_is_value(_at(row, j)) for row in sample) >= len(sample)
    ]
    numeric = numeric or list(range(width))

    def is_data(row: list[str]) -> bool:
        cells = [_at(row, j) for j in numeric]
        values = sum(_is_value(cell) or (is_missing(cell) and cell != "") for cell in cells)
        blank = cells.count("") if len(row) >= width and values else 0
        is_about_a_point = (row[0] or any(map(is_number, row))) and not row[0].startswith("# ")
        return 2 * values >= len(cells) - blank and bool(is_about_a_point)

    first = next((i for i, row in enumerate(rows) if is_data(row)), min(1, len(rows) - 1))
    head: int | None = _header_row(grid, first, width)
    if head is None and (
        header or (header is None and _numeric_header(rows[first:][:50], numeric))
    ):
        head, first = first, first + 1
    elif head is not None and header is False:
        head, first = None, head
    elif head is not None and not _is_units(rows[head + 1 : first], numeric):
        first = head + 1  # Rows of words among the numbers are a fault, to be reported.
    notes = skipped(grid.part(0, first if head is None else head))
    body = grid.part(first)
    if head is not None:
        notes += skipped(grid.part(head + 1, first))
    if len(body.rows) > 2 and TOTAL.fullmatch(next(filter(None, body.rows[-1]))):
        body, notes = body.part(0, -1), notes + skipped(body.part(-1))
    names = None if head is None else rows[head][rows[head][0] == "#" and len(rows[head]) > width :]
    return _squared(names, body, notes)


def _at(row: list[str], j: int) -> str:
    return row[j] if j < len(row) else ""


def _extent(row: list[str]) -> int:
    return next(j for j in range(len(row), 0, -1) if row[j - 1])


def _is_value(cell: str) -> bool:
    return is_number(cell) or (len(cell) > 1 and cell.casefold() in YES_OR_NO)


def _header_row(grid: Grid, first: int, width: int) -> int | None:
    """Of the rows above the data, the one that best names the columns."""
    double_spaced = grid.lines[-1] - grid.lines[0] >= 2 * (len(grid.lines) - 1)
    best, best_misfit = None, float(width)
    for i, row in enumerate(grid.rows[:first]):
        filled = sum(map(bool, row)) - (row[0] == "#" and len(row) > width)
        if grid.delimiter == SPACES:  # A title's words look like cells.
            is_title = filled != width and (i < first - 1 or filled > width + 1)
        else:
            is_title = filled == 1 < width and row[0] != ""
        misfit = abs(min(filled + (not row[0]), width) - width) + 0.5 * (filled > width)
        # A blank line parts a title from the table, and a single column's title has several words.
        below_a_title = (i > 0 and grid.lines[i] > grid.lines[i - 1] + 1 + double_spaced) or (
            width == 1 and " " in grid.rows[best or 0][0]
        )
        if not is_title and 2 * filled >= width and (misfit < best_misfit or below_a_title):
            best, best_misfit = i, misfit
    return best


def _is_units(rows: list[list[str]], numeric: list[int]) -> bool:
    """Whether these rows, between the header and the data, only give units."""
    return all(
        (0 not in numeric and not row[0]) or all(cell[0] in "([" for cell in row if cell)
        for row in rows
    )


def _numeric_header(rows: list[list[str]], numeric: list[int]) -> bool:
    """Whether a first row of numbers names the columns, as years or 0, 1, 2 do."""
    top, *others = rows
    numbers = [cell for j in numeric if is_number(cell := _at(top, j))]
    below = [_at(row, j) for row in others for j in numeric]
    if not others or not numbers:
        return False
    if all(map(YEAR.fullmatch, numbers)) and not any(map(YEAR.fullmatch, below)):
        return len(numbers) > 1
    labels = [row[0] for row in others]
    corner = bool(ID.fullmatch(top[0]) or NAME.fullmatch(top[0]))
    if top[1:] == labels or (len(top) < len(others[0]) and top == labels):
        return len(labels) > 2 and (not is_number(top[0]) or top == labels)
    steps = (
        {float(b) - float(a) for a, b in pairwise(numbers)} if "".join(numbers).isdecimal() else {0}
    )
    counts = steps == {1} and numbers[0] in ("0", "1")
    if corner or (not top[0] and all(labels) and (counts or 0 not in numeric)):
        return True
    # As pandas numbers its columns: the decimals below are written out, and the header has none.
    columns = ([_at(row, j) for row in others] for j in numeric)
    all_decimals = any(not any(map(str.isdecimal, column)) for column in columns)
    trailing_zero = any(cell.endswith(".0") for cell in below)
    if not any(map(str.isdecimal, below)):
        return counts and (len(numbers) > 2 or numbers[0] == "0")
    return counts and numbers[0] == "0" and all_decimals and trailing_zero


def _squared(header: list[str] | None, body: Grid, notes: list[str]) -> Layout:
    """Rows of one length, without the columns that are blank."""
    if not body.rows:
        raise ValueError("The table has a header, but no rows below it.")
    width = Counter(map(_extent, body.rows[:200])).most_common(1)[0][0]
    if header is not None:
        raw_width = Counter(map(len, body.rows[:200])).most_common(1)[0][0]
        one_short = len(header) == width - 1 or (len(header) == raw_width - 1 and not header[-1])
        if one_short and not NAME.fullmatch(header[0]):
            header = ["", *header]  # R and pandas print no name above the labels.
        width = len(header)
    else:
        width = max(width, min(map(len, body.rows[:200])))
    for line, row in zip(body.lines, body.rows, strict=True):
        if len(row) != width:
            if any(row[width:]) or (len(row) < width and body.delimiter == SPACES):
                raise ValueError(
                    f"Line {line} has {_extent(row)} cells where {width} are expected: "
                    f"{quoted(row)}. Give every row a cell for each column (or, in a triangle, "
                    "one number more than its neighbour), and put quotation marks round any "
                    "cell that holds the delimiter."
                )
            row[width:] = []
            row += [""] * (width - len(row))
    if header is None:
        return Layout(None, body.without_blank_columns(), notes)
    whole = Grid([header, *body.rows], [0, *body.lines], body.delimiter).without_blank_columns()
    return Layout(whole.rows[0], whole.part(1), notes)
