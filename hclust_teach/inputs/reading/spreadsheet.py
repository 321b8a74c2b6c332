"""The cells of an XLSX workbook."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from hclust_teach.inputs.limits import WORKBOOK_CELLS
from hclust_teach.inputs.options import known_name
from hclust_teach.inputs.reading.grid import Grid, grid_rows
from hclust_teach.inputs.tables.numerals import is_number
from hclust_teach.inputs.words import listed, quoted

CORNER = re.compile(rb'(?:[<:]c r|(?:mergeCell|hyperlink) [^>]*?ref)="(?:\w+:)?([A-Z]{1,3})(\d+)"')


def sheet_grid(raw: bytes, wanted: str | int | None, skip: int) -> tuple[Grid, list[str]]:
    """The chosen sheet, or the first that is largely numbers; and notes about it."""
    with _unless_damaged(), zipfile.ZipFile(io.BytesIO(raw)) as archive:
        cells, has_formulas = _survey(archive)
        is_stale = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    if cells > WORKBOOK_CELLS:
        raise ValueError(
            f"A workbook may have {WORKBOOK_CELLS:,} cells, counting the empty ones between the "
            "others, and this one has more. Save the table as CSV, or delete its stray cells."
        )
    sheets = {sheet.title: sheet for sheet in _workbook(raw, data_only=True).worksheets}
    names = [name for name, sheet in sheets.items() if sheet.sheet_state == "visible"] or [*sheets]
    if (
        str(wanted).isdecimal()
        and str(wanted) not in sheets
        and 1 <= int(str(wanted)) <= len(sheets)
    ):
        names = [[*sheets][int(str(wanted)) - 1]]
    elif wanted is not None:
        names = [str(wanted) if str(wanted) in sheets else known_name("sheet", str(wanted), sheets)]
    grids = {name: Grid(grid_rows(_rows(sheets[name], skip))) for name in names}
    largest = max(names, key=lambda name: len(grids[name].top))
    name = next((name for name in names if _is_largely_numbers(grids[name])), largest)
    if has_formulas:
        _refuse_bare_formulas(sheets[name], _workbook(raw, data_only=False)[name], is_stale)
    notes = [f"Sheet {quoted(name)}, of: {listed([*sheets], 8)}."] if len(sheets) > 1 else []
    for what, lines in (
        ("rows", sheets[name].row_dimensions),
        ("columns", sheets[name].column_dimensions),
    ):
        if hidden := [place for place, line in lines.items() if line.hidden]:
            notes.append(f"The hidden {what} are read too: {listed(hidden, 6)}.")
    return grids[name], notes


@contextmanager
def _unless_damaged() -> Iterator[None]:
    try:
        # openpyxl warns about styles and extensions, which don't affect the values.
        with warnings.catch_warnings(action="ignore"):
            yield
    except Exception as error:  # A damaged archive fails in zipfile, in XML, or in openpyxl.
        raise ValueError("This is not a whole XLSX workbook. Save it as XLSX or CSV.") from error


def _workbook(raw: bytes, data_only: bool) -> Any:
    with _unless_damaged():
        return openpyxl.load_workbook(io.BytesIO(raw), data_only=data_only, keep_links=False)


def _survey(archive: zipfile.ZipFile) -> tuple[int, bool]:
    """How many cells the workbook's sheets span, and whether it has formulas, from its XML."""
    size = sum(member.file_size for member in archive.infolist() if member.filename.endswith("xml"))
    cells, has_formulas = 0, False
    for name in archive.namelist() if size < 80 * WORKBOOK_CELLS else ():
        xml = archive.read(name) if "/worksheets/" in name else b""
        columns, rows = {b"A"}, {b"0"}
        for found in CORNER.finditer(xml):
            columns.add(found[1])
            rows.add(found[2])
        cells += max(column_index_from_string(c.decode()) for c in columns) * max(map(int, rows))
        has_formulas |= bool(re.search(rb"[<:]f[ >]", xml))
    return max(cells, size // 80 + 1), has_formulas


def _rows(sheet: Any, skip: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and texts. A cell merged down over several rows counts for each."""
    rows = [[_text(cell) for cell in row] for row in sheet.iter_rows(min_row=1, min_col=1)]
    for merged in sheet.merged_cells.ranges:
        for row in rows[merged.min_row : merged.max_row] if merged.size["columns"] == 1 else ():
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    return enumerate(rows[skip:], skip + 1)


def _is_largely_numbers(grid: Grid) -> bool:
    cells = [cell for row in grid.top[-50:] for cell in row.cells[:50] if cell]
    return len(grid.top) > 2 and 5 * sum(map(is_number, cells)) >= len(cells)


def _refuse_bare_formulas(values: Any, formulas: Any, is_stale: bool) -> None:
    """Raise an error for a formula with no saved result.

    A program that writes a formula stores no result, or stores 0 and asks for it to be worked out.
    """
    cells = [
        values[c.coordinate] for row in formulas.iter_rows() for c in row if c.data_type == "f"
    ]
    all_zero = is_stale and not any(cell.value for cell in cells)
    for cell in cells:
        if all_zero or (cell.value is None and cell.data_type != "str"):
            raise ValueError(
                f"Cell {cell.coordinate} has a formula with no saved result. Open the workbook in "
                "a spreadsheet program, and save it."
            )


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if type(value) not in (int, float):
        return "" if value is None else str(value)
    if type(value) is int and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))  # An id that shows as 0001.
    is_per_cent = re.search(r'(?<!["\\])%', cell.number_format)
    text = f"{100 * value:.15g}" if is_per_cent else str(value)
    # Write 1.234 as 1.2340, so that its point can't be taken for a thousands separator.
    return f"{text}0" if re.search(r"\.\d{3}$", text) else text
