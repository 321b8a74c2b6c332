"""Turns a table's body into columns. Plain numbers become floats a block at a time."""

import io
import os
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import accumulate, chain, pairwise
from typing import Any

import numpy as np

from hclust_teach.inputs.arrays import Floats, Ints
from hclust_teach.inputs.reading.grid import SPACES, STRAY, Grid, GridRow, rows_in
from hclust_teach.inputs.reading.text import Chunk
from hclust_teach.inputs.tables.columns import Column
from hclust_teach.inputs.tables.numerals import is_number, mark_shown
from hclust_teach.inputs.tables.roles import NAME

BodyPart = list[GridRow] | Chunk
Piece = Floats | list[str]  # One part's cells of one column.

NOT_PLAIN = {mark: re.compile(rf"[^-+0-9eE\n{mark or ''}]|\n0\d\d+\n") for mark in (".", ",", None)}


class Body:
    def __init__(
        self, grid: Grid, header: list[str] | None, decimal: str | None, labels: Any
    ) -> None:
        self.grid, self.decimal = grid, decimal
        self.header, self.width = _squared(grid, header, labels is not None)
        self.mark = decimal_mark(grid, decimal)
        self.parts: list[BodyPart] = [grid.top, *grid.middle, grid.bottom]
        top = [*map(self._fitted, grid.top)]
        self.texts = {j for j, cell in enumerate(top[-1]) if not is_number(cell)}

    def columns(self) -> tuple[list[Column], Ints]:
        """The columns that aren't blank, and each row's line."""
        sizes = [part.lines if isinstance(part, Chunk) else len(part) for part in self.parts]
        starts = list(accumulate(sizes, initial=0))
        table, lines = np.empty((self.width, starts[-1])), np.zeros(starts[-1], np.intp)

        def fill(part: BodyPart, start: int) -> list[list[str]]:
            """Put the part's plain numbers in the table, and return its other cells."""
            own_lines, pieces = self._pieces(part, set())
            rows = slice(start, start + len(own_lines))
            lines[rows] = own_lines
            for j, piece in enumerate(pieces):
                table[j, rows] = np.nan if isinstance(piece, list) else piece
            return [piece if isinstance(piece, list) else [] for piece in pieces]

        with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
            others = list((pool.map if self.grid.middle else map)(fill, self.parts, starts))
        used = slice(None) if lines.all() else lines > 0  # A block may hold blank lines.
        columns: list[Column] = []
        for j, heading in enumerate(self.header or [None] * self.width):
            words = list(chain.from_iterable(part[j] for part in others))
            column = Column(heading, len(columns), table[j, used], words, partial(self._reread, j))
            column.mark, column.mark_is_given = self.mark, self.decimal is not None
            if heading or not column.is_empty:
                columns.append(column)
        return columns, lines[used]

    def _reread(self, j: int) -> list[str]:
        return [str(cell) for part in self.parts for cell in self._pieces(part, {j})[1][j]]

    def _pieces(self, part: BodyPart, texts: set[int]) -> tuple[Any, list[Piece]]:
        """Each row's line, and each column's cells. The columns `texts` stay as they were typed."""
        if isinstance(part, Chunk) and (pieces := self._quickly(part, self.texts | texts)):
            return np.arange(part.first, part.first + part.lines), pieces
        rows = rows_in(part, self.grid.delimiter) if isinstance(part, Chunk) else part
        columns = [*map(list, zip(*map(self._fitted, rows), strict=True))] or [[]] * self.width
        pieces = [c if j in texts else as_plain(c, self.mark) for j, c in enumerate(columns)]
        return [row.line for row in rows], pieces

    def _quickly(self, block: Chunk, texts: set[int]) -> list[Piece] | None:
        """A block's columns, read quickly by pandas; None unless each line is plainly one row."""
        import pandas as pd

        delimiter, raw = self.grid.delimiter, bytes(block.utf8)
        try:
            frame = pd.read_csv(
                io.BytesIO(raw),
                sep=r"\s+" if delimiter == SPACES else delimiter,
                decimal=self.mark or "\x01",
                dtype=dict.fromkeys(texts, object),
                header=None,
                na_filter=False,
                low_memory=False,
                skipinitialspace=b'"' in raw,
            )
        except ValueError:
            return None
        kinds = [dtype.kind for dtype in frame.dtypes]
        # Trust pandas only if some column is numbers, which shows that no line is blank or a rule,
        # and none is True and False, whose text is needed.
        if (
            frame.shape != (block.lines, self.width)
            or not {*kinds} - {"O"} <= {"i", "f"}
            or {*kinds} == {"O"}
        ):
            return None
        whole = {j for j, kind in enumerate(kinds) if kind == "i"}
        if whole and _has_leading_zeros(raw, delimiter):
            return self._quickly(block, texts | whole)
        pieces: list[Piece] = [
            [str(cell).strip(STRAY) for cell in series.tolist()]
            if kind == "O"
            else series.to_numpy(float)
            for kind, (_, series) in zip(kinds, frame.items(), strict=True)
        ]
        return None if delimiter == SPACES and kinds[-1] == "O" and "" in pieces[-1] else pieces

    def _fitted(self, row: GridRow) -> list[str]:
        cells, width, delimiter = row.cells, self.width, self.grid.delimiter
        if len(cells) == width:
            return cells
        if delimiter == "\t" and len(cells) > width == len(cells) - cells.count(""):
            return list(filter(None, cells))  # Extra tabs only line the columns up.
        if row.extent > width or (len(cells) < width and delimiter == SPACES):
            raise _misfit(row, width)
        return cells[:width] + [""] * (width - len(cells))


def decimal_mark(grid: Grid, given: str | None) -> str | None:
    """The table's decimal mark: the one given, or the one that its first rows show.

    Otherwise it is ".", or None where a semicolon delimiter or a number with a comma leaves it in
    doubt.
    """
    cells = [cell for row in grid.top[:5000] for cell in row.cells[:100]]
    is_open = grid.delimiter == ";" or any("," in cell and is_number(cell) for cell in cells)
    return given or mark_shown(cells) or (None if is_open else ".")


def as_plain(cells: list[str], mark: str | None) -> Piece:
    """Floats, if every cell is a plain number; otherwise the cells."""
    if not NOT_PLAIN[mark].search("\n".join(["", *cells, ""])):
        with suppress(ValueError):
            return np.array(
                [cell.replace(",", ".") for cell in cells] if mark == "," else cells, float
            )
    return cells


def _has_leading_zeros(raw: bytes, delimiter: str) -> bool:
    letters = np.frombuffer(b"\n" + raw, np.uint8)
    zeros = ((letters[1:-1] == ord("0")) & (letters[2:] - ord("0") < 10)).nonzero()[0]
    return bool(np.isin(letters[zeros], list(f'\n\t "{delimiter}'.encode())).any())


def _squared(
    grid: Grid, header: list[str] | None, has_labels: bool
) -> tuple[list[str] | None, int]:
    """Returns the header, with one cell for each column, and the number of columns."""
    rows = grid.top[:200]
    width = Counter(row.extent for row in rows).most_common(1)[0][0]
    length = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    if header is None:
        return None, max(width, min(len(row.cells) for row in rows))
    filled = {len(cells) - cells.count("") for cells in (header, *(row.cells for row in rows))}
    is_ragged = any(len(row.cells) != len(header) for row in rows)
    # Extra tabs only line the columns up.
    if grid.delimiter == "\t" and is_ragged and len(filled) == 1:
        return list(filter(None, header)), filled.pop()
    if len(header) == width - 1 or (len(header) == length - 1 and not header[-1]):
        # The header is one cell short. Either it has no name above the labels, as R and pandas
        # print it, or a number such as 1,234 was split at its comma.
        may_be_cut = grid.delimiter == "," and not grid.has_quotes and header[0] != rows[0].cells[0]
        may_be_cut &= all(any((a + b).isdecimal() for a, b in pairwise(r.cells)) for r in rows)
        names_labels = grid.delimiter != SPACES and NAME.fullmatch(header[0])
        if (may_be_cut or names_labels) and not has_labels:
            advice = (
                " A comma in 1,234 is such a one. If the labels just lack a heading, say labels=1."
            )
            raise _misfit(rows[0], len(header), advice)
        header = ["", *header]
    # A spreadsheet has no delimiter to go wrong, so a cell beyond the header is a remark and not a
    # fault.
    if not grid.delimiter:
        header = header + [""] * (max(row.extent for row in grid.top) - len(header))
    return header, len(header)


def _misfit(row: GridRow, width: int, advice: str = "") -> ValueError:
    return ValueError(
        f"Line {row.line} has {row.extent} cells where {width} are expected: "
        f"{row}. Give every row a cell for each column, and put quotation "
        f"marks round any cell that holds the delimiter.{advice}"
    )
