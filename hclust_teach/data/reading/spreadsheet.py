"""The cells of an XLSX workbook."""

import datetime
import io
import warnings
from typing import Any

from hclust_teach.data.options import known_name
from hclust_teach.data.reading.grid import Grid
from hclust_teach.data.reading.numbers import readings


def sheet_grid(raw: bytes, sheet: str | int | None, skip: int) -> tuple[Grid, tuple[str, ...]]:
    """The chosen sheet, or the first that holds numbers, and a note that names it."""
    import openpyxl

    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            book = openpyxl.load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            names = [page.title for page in book.worksheets]
            visible = [page.title for page in book.worksheets if page.sheet_state == "visible"]
            wanted = visible if sheet is None else [_named(sheet, names)]
            grids = {}
            for name in wanted:
                book[name].reset_dimensions()  # Some programs record the wrong size.
                rows = ((n, [_text(c) for c in row]) for n, row in enumerate(book[name].rows, 1))
                grids[name] = Grid.of((n, row) for n, row in rows if n > skip)
                if sum(any(map(readings, row)) for row in grids[name].rows[:50]) >= 2:
                    break
            else:
                name = max(grids, key=lambda name: len(grids[name].rows))
            if not all(map(all, grids[name].rows)):
                _refuse_bare_formulas(raw, book[name])
    except _Refusal as error:
        raise ValueError(str(error)) from None
    except Exception as error:  # A damaged archive fails in zipfile, in XML, or in openpyxl.
        raise ValueError(
            "This is not a whole XLSX workbook. Save it again as XLSX or CSV."
        ) from error
    return grids[name], (f'Sheet "{name}", of {len(names)}.',) * (len(names) > 1)


class _Refusal(Exception):
    pass


def _refuse_bare_formulas(raw: bytes, values: Any) -> None:
    """A program that writes a formula need not store its result, and then it reads as empty."""
    import openpyxl

    formulas = openpyxl.load_workbook(io.BytesIO(raw), read_only=True)[values.title]
    formulas.reset_dimensions()
    for written, stored in zip(formulas.rows, values.rows, strict=False):
        for cell, result in zip(written, stored, strict=False):
            if cell.data_type == "f" and result.value is None and result.data_type != "str":
                raise _Refusal(
                    f"Cell {cell.coordinate} has a formula with no saved result. Open the "
                    "workbook in a spreadsheet program, and save it."
                )


def _named(sheet: str | int, names: list[str]) -> str:
    if str(sheet) in names:
        return str(sheet)
    if str(sheet).isdecimal() and 1 <= int(sheet) <= len(names):
        return names[int(sheet) - 1]
    try:
        return known_name("sheet", str(sheet), names)
    except ValueError as error:
        raise _Refusal(error) from None


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if type(value) is int and set(cell.number_format) == {"0"}:
        return str(value).zfill(len(cell.number_format))  # An id that shows as 0001.
    if isinstance(value, float) and len(str(value).partition(".")[2]) == 3:
        return f"{value}0"  # So that 1.234 can't be taken for a thousand and more.
    return str(value)
