"""A file's cells, as rows of text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from hclust_teach.data.reading.numbers import is_number
from hclust_teach.data.reading.spaced import coordinates, spaced, words

SPACES = " "  # As a delimiter: any run of spaces and tabs.
STRAY = " \t\xa0\u200b\ufeff\x1a"
RULE = re.compile(r"[-=+|:\s]*[-=]{3}[-=+|:\s]*|```\w*")  # As in and round a Markdown table.


@dataclass
class Grid:
    """No row is blank, and each has its line's number. Rows may differ in length."""

    rows: list[list[str]]
    lines: list[int]
    delimiter: str = ""  # Empty for a spreadsheet.

    @classmethod
    def of(cls, numbered: Iterable[tuple[int, Sequence[str]]], delimiter: str = "") -> "Grid":
        grid = cls([], [], delimiter)
        for line, cells in numbered:
            row = [cell.strip(STRAY) for cell in cells]
            if any(row) and not RULE.fullmatch("".join(row)):
                grid.rows.append(row)
                grid.lines.append(line)
        return grid

    def part(self, start: int, end: int | None = None) -> "Grid":
        return Grid(self.rows[start:end], self.lines[start:end], self.delimiter)

    def without_blank_columns(self) -> "Grid":
        width = max(map(len, self.rows), default=0)
        used = [j for j in range(width) if any(j < len(row) and row[j] for row in self.rows)]
        if len(used) == width:
            return self
        rows = [[row[j] for j in used if j < len(row)] for row in self.rows]
        return Grid(rows, self.lines, self.delimiter)


def extent(row: list[str]) -> int:
    """A row's length, up to its last cell that is not empty."""
    return next(j for j in range(len(row), 0, -1) if row[j - 1])


def text_grid(text: str, delimiter: str | None, decimal: str | None, skip: int) -> Grid:
    lines = io.StringIO(text, newline=None).readlines()
    lines[:skip] = ["\n"] * min(skip, len(lines))
    if lines and (hint := re.fullmatch(r'"?sep=(.)"?\n?', lines[0])):  # Excel's own hint.
        delimiter, lines[0] = delimiter or hint[1], "\n"
    if not (delimiter or decimal) and (rows := coordinates(lines)):
        return Grid.of(rows)
    # pandas writes a lone missing value as "", which is not a blank line.
    lines = ["NaN\n" if line == '""\n' else line for line in lines]
    delimiter = delimiter or _delimiter(list(islice(filter(str.strip, lines), 200)), decimal)
    if delimiter == SPACES:
        return Grid.of(enumerate(spaced(lines), 1), SPACES)
    if delimiter == "\n":
        return Grid.of(((n, [line.rstrip("\n")]) for n, line in enumerate(lines, 1)), delimiter)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        grid = Grid.of(((reader.line_num, row) for row in reader), delimiter)
    except csv.Error as error:
        raise ValueError(
            f"Line {reader.line_num} can't be read ({error}). Check its quotes."
        ) from None
    if grid.rows and "\n" in grid.rows[-1][-1] and text.count('"') % 2:
        line = grid.lines[-2] + 1 if len(grid.lines) > 1 else 1
        raise ValueError(f'A quotation mark (") on or after line {line} is never closed.')
    return _without_padding(grid) if delimiter == "\t" else grid


def _delimiter(lines: list[str], decimal: str | None) -> str:
    """The delimiter that puts the most digits into cells that are numbers."""

    def digits(rows: Iterable[Sequence[str]]) -> int:
        cells = (cell.strip(STRAY) for row in rows for cell in row[:40])
        return sum(sum(map(str.isdigit, cell)) for cell in cells if is_number(cell))

    lines = [line[:2000].rstrip("\n") for line in lines]
    scores = {}
    for mark in "\t;|,":
        rows = list(csv.reader(lines, delimiter=mark, skipinitialspace=True))
        if 2 * sum(len(row) > 1 for row in rows) >= len(rows):
            scores[mark] = digits(rows)
    best = max(scores, key=scores.__getitem__, default=None)
    by_spaces = digits(map(words, lines))
    if best is None:
        quoted = any(line.startswith('"') and len(words(line)) == 1 for line in lines)
        return SPACES if by_spaces else "," if quoted else "\n"
    if best == ",":  # The commas may be decimal ones, unless the header has them too.
        in_header = any("," in line and not re.search(r"\d,\d", line) for line in lines)
        quoted = any('"' in line for line in lines)
        cut_numbers = any(re.search(r",\d+\s+-?\d+,\d", line) for line in lines)
        # Labels such as "Site 1" and "Site 2" begin alike; "Ayr 1,5" and "Bath 3,25" do not.
        all_differ = len({line.split()[0] for line in lines if line.strip()}) == len(lines)
        likelier = decimal == "," or cut_numbers or by_spaces > scores[best] * (2 - all_differ)
        if likelier and not in_header and not quoted:
            return SPACES
    return best if scores[best] or not by_spaces or best != "\t" else SPACES


def _without_padding(grid: Grid) -> Grid:
    """Where extra tabs only line the columns up, the empty cells that they make are dropped."""
    filled = [[cell for cell in row if cell] for row in grid.rows[:300]]
    lengths = {len(row) for row in grid.rows[1:300]}
    if len(lengths) > 1 and len({len(row) for row in filled[1:]}) == 1:
        return Grid([[cell for cell in row if cell] for row in grid.rows], grid.lines, "\t")
    return grid
