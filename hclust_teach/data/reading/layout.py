"""Where a table's header and body are, among titles, notes and totals."""

import re
from collections import Counter
from dataclasses import dataclass

from hclust_teach.data.columns import NAME
from hclust_teach.data.reading.grid import SPACES, Grid, extent
from hclust_teach.data.reading.header import Top
from hclust_teach.data.reading.numbers import is_number

NOTE = re.compile(r"[#*†(\[]|(sources?|notes?)\b|.*: ", re.IGNORECASE)
STATISTIC = re.compile(r"(sd|std\.?( ?dev\.?)?|variance|median|min|max|count|n):?", re.IGNORECASE)
TOTAL = re.compile(r"((grand )?totals?|sum|mean|average):?", re.IGNORECASE)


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


def layout(grid: Grid, has_header: bool | None) -> Layout:
    top = Top(grid)
    header, first = top.header_and_data(has_header)
    above = grid.part(0, first if header is None else header)
    units = grid.part(first if header is None else header + 1, first)
    body, notes = grid.part(first), skipped(above) + skipped(units)
    end = _totals(body)
    body, notes = body.part(0, end), notes + skipped(body.part(end))
    if header is None:
        notes.append(f"No header: line {body.lines[0]} is the first point.")
    if body.lines and (blank := body.lines[-1] - body.lines[0] + 1 - len(body.lines)) > 0:
        notes.append(f"Skipped blank lines between the rows: {blank}.")
    return _squared(None if header is None else top.cells(header), body, notes)


def _totals(body: Grid) -> int:
    """Where the rows of totals and means at a table's foot begin."""
    end = len(body.rows)
    for i in range(len(body.rows) - 1, 1, -1):
        label = next(filter(None, body.rows[i]))
        if TOTAL.fullmatch(label):
            end = i
        elif not STATISTIC.fullmatch(label):
            break
    return end


def _squared(header: list[str] | None, body: Grid, notes: list[str]) -> Layout:
    """Rows of one length, without the columns that are blank."""
    if not body.rows:
        raise ValueError("The table has a header, but no rows below it.")
    width = Counter(map(extent, body.rows[:200])).most_common(1)[0][0]
    if header is not None:
        raw_width = Counter(map(len, body.rows[:200])).most_common(1)[0][0]
        one_short = len(header) == width - 1 or (len(header) == raw_width - 1 and not header[-1])
        if one_short and (body.delimiter == SPACES or not NAME.fullmatch(header[0])):
            header = ["", *header]  # R and pandas print no name above the labels.
        if not body.delimiter:  # A spreadsheet's cells can't slip, so a stray one is a remark.
            header = header + [""] * (max(map(extent, body.rows)) - len(header))
        width = len(header)
    else:
        width = max(width, min(map(len, body.rows[:200])))
    for line, row in zip(body.lines, body.rows, strict=True):
        if len(row) != width:
            if any(row[width:]) or (len(row) < width and body.delimiter == SPACES):
                raise ValueError(
                    f"Line {line} has {extent(row)} cells where {width} are expected: "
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
