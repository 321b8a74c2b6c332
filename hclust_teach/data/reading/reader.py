"""From bytes to a data set: grid, then layout, then columns."""

import re
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from charset_normalizer import CharsetMatch, from_bytes

from hclust_teach.data.columns import YES_OR_NO, CellError, Column
from hclust_teach.data.dataset import Dataset, Kind, listed
from hclust_teach.data.limits import ENGINE_POINTS, FILE_BYTES, check_size
from hclust_teach.data.options import checks_options, known_name, whole_number
from hclust_teach.data.reading import table
from hclust_teach.data.reading.grid import SPACES, Grid, text_grid
from hclust_teach.data.reading.large import first_lines, whole_columns
from hclust_teach.data.reading.layout import Layout, layout, without_footer
from hclust_teach.data.reading.numbers import Numbers, is_number
from hclust_teach.data.reading.spreadsheet import sheet_grid
from hclust_teach.data.reading.triangles import phylip, triangle

LARGE = 1_000_000  # Bytes. Beyond this, the first lines decide how the rest is read.


@checks_options
def read(
    path: str | PathLike[str],
    *,
    kind: str | None = None,
    labels: Any = None,
    classes: Any = None,
    features: Any = None,
    header: bool | None = None,
    skip: int = 0,
    sheet: str | int | None = None,
    delimiter: str | None = None,
    decimal: str | None = None,
) -> Dataset:
    """Read CSV, TSV, space-separated text, XLSX or a PHYLIP matrix.

    Every option is found out if it is left out. Print the result to see how it was read.

    Parameters
    ----------
    path : str or path
        A file, or the table itself as text of several lines.
    kind : "points", "distances", "similarities" or "strings"
    labels, classes : str, int or False
        A column's name, or its position counted from 1. False for none.
    features : list of str or int
        The columns to cluster on.
    header : bool
        Whether the first row names the columns.
    skip : int
        How many lines to pass over first.
    sheet : str or int
        Of a workbook; counted from 1.
    delimiter, decimal : str

    Examples
    --------
    >>> read('''town;rain;sun
    ... Ayr;1,5;3
    ... Bath;2;4,5''')
    2 points with 2 features (rain, sun)
    Labels from "town".
    """
    if header is not None and not isinstance(header, bool):
        raise ValueError(
            f"header must be True or False, not {header!r}. To pass over lines, use skip."
        )
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    delimiter = {"tab": "\t", "\\t": "\t", "space": SPACES}.get(str(delimiter), delimiter)
    if delimiter is not None and (not isinstance(delimiter, str) or len(delimiter) != 1):
        raise ValueError(f'delimiter must be one character, "tab" or "space", not {delimiter!r}.')
    kind = None if kind is None else known_name("kind", kind, get_args(Kind))
    skip = whole_number("skip", skip, 0, 1_000_000)
    reader = Reader(kind, labels, classes, features, header, skip, sheet, delimiter, decimal)
    if isinstance(path, str) and "\n" in path:
        return reader.from_text(path)
    if not isinstance(path, str | PathLike):
        raise ValueError(f"hc.read takes a file's name or a table as text, not {path!r:.60}.")
    try:
        file = Path(path).expanduser()
        return replace(reader.from_file(file), file=file.resolve())
    except OSError as error:
        problem = f"{error.strerror}. Check its name and folder."
        raise ValueError(f'"{path!s:.200}" can\'t be read: {problem}') from None


def lines_of(path: Path) -> list[str]:
    """A file's lines that aren't blank; a workbook's rows have tabs between their cells."""
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise ValueError(f'"{path}" can\'t be read: {error.strerror}.') from None
    if raw.startswith(b"PK\x03\x04"):
        grid = sheet_grid(raw, None, 0)[0].without_blank_columns()
    else:
        grid = text_grid(str(_decoded(raw)).removeprefix("\ufeff"), "\n", None, 0)
    return ["\t".join(row) for row in grid.rows]


def _decoded(raw: bytes) -> CharsetMatch:
    text = from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None or "\0" in str(text):
        raise ValueError("This is not a table in text or XLSX. Save it as CSV or XLSX.")
    return text


@dataclass
class Reader:
    kind: str | None
    labels: Any
    classes: Any
    features: Any
    header: bool | None
    skip: int
    sheet: str | int | None
    delimiter: str | None
    decimal: str | None

    def from_file(self, path: Path) -> Dataset:
        if (size := path.stat().st_size) > FILE_BYTES:
            raise ValueError(
                f'"{path}" has {size / 1e9:.2f} GB, and the limit is 1 GB. Take a sample of its '
                "rows, and cluster that with hc.two_phase."
            )
        if size > LARGE and self.sheet is None and (data := self._from_large(path)):
            return data
        if (raw := path.read_bytes()).startswith(b"PK\x03\x04"):
            grid, notes = sheet_grid(raw, self.sheet, self.skip)
            return _noted(self._from_grid(grid), notes)
        return self.from_text(str(_decoded(raw)))

    def from_text(self, text: str) -> Dataset:
        if self.sheet is not None:
            raise ValueError("Only an XLSX workbook has sheets. Leave the option sheet out.")
        return self._from_grid(self._grid(text))

    def _grid(self, text: str) -> Grid:
        return text_grid(text.removeprefix("\ufeff"), self.delimiter, self.decimal, self.skip)

    def _numbers(self, grid: Grid) -> Numbers:
        cells = (cell for row in grid.rows for cell in row)
        return Numbers(cells, self.decimal, points_are_decimal=grid.delimiter != ";")

    def _columns(self, found: Layout, numbers: Numbers) -> list[Column]:
        as_text = [name for name in (self.labels, self.classes) if name not in (None, False)]
        return table.columns_of(found, numbers, as_text)

    def _from_large(self, path: Path) -> Dataset | None:
        try:
            start = _decoded(first_lines(path))
            head = self._grid(str(start))
            if len(head.rows) < 3 or len({len(row) for row in head.rows[-3:]}) > 1:
                return None
            found = layout(replace(head, rows=[row[:] for row in head.rows]), self.header)
            numbers = self._numbers(found.body)
            columns = self._columns(found, numbers)
        except ValueError:
            return None
        if len(columns) > ENGINE_POINTS + 1 and self.kind != "points":
            entries = [column.numbers for column in columns if column.numbers is not None]
            if not any(entries[i][i] for i in range(min(len(entries), len(found.body.rows)))):
                check_size(len(entries))  # A zero diagonal: a matrix, and too large a one.
        whole = whole_columns(path, start.encoding, head, found.body, columns, numbers.decimal)
        return _noted(self._from_columns(whole, found), found.notes) if whole else None

    def _from_grid(self, grid: Grid) -> Dataset:
        if not grid.rows:
            raise ValueError("There is no table here: every line is empty.")
        cells = (cell for row in grid.rows[:500] for cell in row)
        has_values = any(is_number(cell) or cell.casefold() in YES_OR_NO for cell in cells)
        one_column = max(map(len, (grid := grid.without_blank_columns()).rows)) == 1
        if self.kind == "strings" or (
            self.kind is None and one_column and self._mostly_words(grid)
        ):
            return self._strings(grid)
        if not has_values:
            raise ValueError(
                f"The table holds no numbers. Its first line is {grid.rows[0]}. Check the option "
                'delimiter; or, to cluster words, use kind="strings".'
            )
        grid, footer = without_footer(grid)
        chosen = self.kind == "points" or self.features is not None
        if not chosen and (ragged := phylip(grid) or triangle(grid)):
            matrix = ragged.read(self._numbers(grid), self.kind == "similarities")
            return _noted(self._matrix(*matrix), [*ragged.notes, *footer])
        found = layout(grid, self.header)
        self._refuse_split_decimals(grid, found)
        columns = self._columns(found, self._numbers(found.body))
        try:
            return _noted(self._from_columns(columns, found), [*found.notes, *footer])
        except CellError as error:
            raise ValueError(f"{error} It is on line {found.body.lines[error.row]}.") from None

    @staticmethod
    def _mostly_words(grid: Grid) -> bool:
        """Whether a single column holds strings, and not numbers or rows that weren't divided."""
        cells = [row[0] for row in grid.rows[:500]]
        numeric = (is_number(cell) or len(re.findall(r"\b\d+\b", cell)) > 1 for cell in cells)
        return 2 * sum(numeric) < len(cells)

    def _refuse_split_decimals(self, grid: Grid, found: Layout) -> None:
        """One name above rows such as 1,5: a column with decimal commas, or a title above two?"""
        rows, told = found.body.rows, self.delimiter or self.decimal
        cells = (",".join(row) for row in rows)
        one_name = grid.delimiter == "," and len(grid.rows[0]) == 1
        if one_name and not told and all(re.fullmatch(r"-?\d+,\d+", cell) for cell in cells):
            raise ValueError(
                f'Line {found.body.lines[0]} has "{",".join(rows[0])}", which could be one '
                'number or two. Say which, with the option decimal="," or delimiter=",".'
            )

    def _strings(self, grid: Grid) -> Dataset:
        names = grid.rows[0]
        has_header = (
            any(map(table.STRINGS_HEADER.fullmatch, names)) if self.header is None else self.header
        )
        body = grid.part(has_header)
        columns = [
            Column(
                name if has_header else f"column {j + 1}",
                [row[j] if j < len(row) else "" for row in body.rows],
                None,
            )
            for j, name in enumerate(names)
        ]
        data = table.strings(columns, self.labels, self.features, self.classes)
        return _noted(data, [f'The first line, "{" ".join(names)}", is the header.'] * has_header)

    def _from_columns(self, columns: list[Column], found: Layout) -> Dataset:
        insist = self.kind in ("distances", "similarities")
        if insist or (self.kind is None and self.features is None):
            if square := table.square(columns, found.header is not None, insist):
                entries, labels = square
                data = self._matrix(entries, labels, bool((entries.diagonal() == 1).all()))
                others = [c.name for c in columns[1:] if c.name not in (labels or ())]
                left_out = len(columns) > len(entries) + 1
                return _noted(data, [f"Left out: {listed(others)} (text)."] * left_out)
            if insist:
                raise ValueError(
                    f"A matrix must be square or a triangle, but this has {len(columns[0].cells)} "
                    f"rows and {len(columns)} columns. Check for a missing row, or leave kind out."
                )
        return table.points(columns, self.labels, self.features, self.classes)

    def _matrix(self, entries: Any, labels: list[str] | None, ones_on_diagonal: bool) -> Dataset:
        kind = self.kind or ("similarities" if ones_on_diagonal else "distances")
        make = Dataset.from_distances if kind == "distances" else Dataset.from_similarities
        try:
            return make(entries, None if self.labels is False else labels)
        except ValueError as error:
            if self.kind or "similarities, not" in str(error):
                raise
            advice = f'The table was read as {kind}; if its rows are points, use kind="points".'
            raise ValueError(f"{error} {advice}") from None


def _noted(data: Dataset, notes: Any) -> Dataset:
    return replace(data, notes=(*data.notes, *notes))
