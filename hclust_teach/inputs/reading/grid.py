"""The second stage of `hc.read`: divides text into rows of cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hclust_teach.inputs.reading.spaced import coordinates, spaced, words
from hclust_teach.inputs.reading.text import Chunk
from hclust_teach.inputs.tables.numerals import is_number
from hclust_teach.inputs.words import quoted

SPACES = " "  # As a delimiter: any run of spaces and tabs.
STRAY = " \t\xa0\u200b\ufeff"
# A line that holds no data: a Markdown table's rule or code fence.
RULE = re.compile(r"(?=.*[-=]{3})[-=+|:\s]*|```\w*")
DIVIDING_COMMA = re.compile(r'(?<!\d),\W*+\d|\d\W?,(?!\d)|^[^\d,]*+,\D*+$|",|,"')


class GridRow(NamedTuple):
    line: int
    cells: list[str]

    def __str__(self) -> str:
        return quoted(" ".join(self.cells))

    @property
    def extent(self) -> int:
        """The row's length, up to the last cell that is not empty."""
        return next(j for j in range(len(self.cells), 0, -1) if self.cells[j - 1])


@dataclass
class Grid:
    """A table's rows of cells, with no blank rows.

    A large file's `middle` stays text, and is divided into cells a block at a time.
    """

    top: list[GridRow]
    delimiter: str = ""  # Empty if the cells did not come from delimited text.
    middle: Sequence[Chunk] = ()
    bottom: list[GridRow] = field(default_factory=list)
    has_quotes: bool = False  # Whether the first line starts with a quotation mark, as R's do.
    skipped: list[GridRow] = field(default_factory=list)  # Titles, totals and notes.

    def __iter__(self) -> Iterator[GridRow]:
        yield from self.top
        for block in self.middle:
            yield from rows_in(block, self.delimiter)
        yield from self.bottom


def grid_rows(numbered: Iterable[tuple[int, Sequence[str]]]) -> list[GridRow]:
    rows = (GridRow(line, [cell.strip(STRAY) for cell in cells]) for line, cells in numbered)
    return [row for row in rows if any(row.cells) and not RULE.fullmatch("".join(row.cells))]


def text_grid(blocks: list[Chunk], delimiter: str | None, decimal: str | None) -> Grid:
    first, *middle = blocks
    # Excel lets a first line such as sep=; name the delimiter.
    if hint := re.match(rb'(?:\xef\xbb\xbf)?"?sep=([ -~\t])"?\n', first.utf8):
        delimiter = delimiter or hint[1].decode()
        first = first._replace(utf8=first.utf8[hint.end() - 1 :])
    lines = first.text().split("\n")
    if not (delimiter or decimal or middle) and (rows := coordinates(lines, first.first)):
        return Grid(grid_rows(rows))
    delimiter = delimiter or _delimiter([line for line in lines if line.strip()][:200], decimal)
    bottom = rows_in(middle.pop(), delimiter) if middle else []
    return Grid(rows_in(first, delimiter), delimiter, middle, bottom, lines[0].startswith('"'))


def rows_in(block: Chunk, delimiter: str) -> list[GridRow]:
    # pandas writes a lone missing value as "", which is not a blank line.
    lines = ["NaN" if line == '""' else line for line in block.text().split("\n")]
    if delimiter in (SPACES, "\n"):
        cells = spaced(lines) if delimiter == SPACES else [[line] for line in lines]
        return grid_rows(enumerate(cells, block.first))
    return grid_rows(_delimited(lines, block.first, delimiter))


def _delimited(lines: list[str], first: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yields each row's line number and cells.

    A quoted cell may run over several lines, but not over lines that are rows themselves.
    """
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            own = [line for line in lines[start : reader.line_num] if line.strip()]
            if len(own) > 1 and all(line.count(delimiter) >= len(cells) - 1 for line in own[:2]):
                raise csv.Error
            yield first + start, cells
            start = reader.line_num
    except csv.Error:
        raise ValueError(
            f'A quotation mark (") on line {first + start} is never closed on that line, so it '
            "would swallow the rows below. Remove it, or close it."
        ) from None


def _delimiter(lines: list[str], decimal: str | None) -> str:
    """The delimiter that puts the most digits into cells that are numbers."""

    def digits(rows: Iterable[Sequence[str]]) -> int:
        cells = (cell.strip(STRAY) for row in rows for cell in row[:40])
        return sum(sum(map(str.isdigit, cell)) for cell in cells if is_number(cell))

    lines = [line[:2000] for line in lines]
    scores = {}
    for mark in "\t;|,":
        rows = [next(csv.reader([line], delimiter=mark, skipinitialspace=True)) for line in lines]
        if 2 * sum(len(row) > 1 for row in rows) >= len(rows):
            scores[mark] = digits(rows)
    best, by_spaces = max(scores, key=scores.__getitem__, default=None), digits(map(words, lines))
    if best is None:
        has_quotes = any(line.startswith('"') and len(words(line)) == 1 for line in lines)
        return SPACES if by_spaces else "," if has_quotes else "\n"
    # No comma plainly divides two cells, so the commas may be decimal marks.
    if best == "," and not any(map(DIVIDING_COMMA.search, lines)):
        # Labels such as "Site 1" and "Site 2" begin alike, where "Ayr 1,5" and "Bath 3,25" do not.
        starts = {line.split()[0] for line in lines if "," in line}
        is_series = len(starts) == 1 and not is_number(*starts)
        return SPACES if decimal == "," or (by_spaces > scores[best] and not is_series) else best
    return best if scores[best] or not by_spaces else SPACES
