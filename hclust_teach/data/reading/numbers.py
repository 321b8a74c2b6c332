"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np

from hclust_teach.data.arrays import Floats

# Signs of money and per cent round a number, and the spaces and apostrophes that group its digits.
DECORATION = re.compile(
    r"^([-+(]?)\s*[$€£¥]\s*|\s*[$€£¥%](?=\)?$)|(?<=\d)[ \xa0\u202f\u2009'’](?=\d{3}(?!\d))"
)
EXPONENT = r"(?:[eE][-+]?\d+)?"
FORMS = {
    ".": re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:,\d{{2,3}})*,\d{{3}})(?:\.\d*)?|\.\d+){EXPONENT}",
        re.ASCII,
    ),
    ",": re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:\.\d{{3}})+)(?:,\d+)?|,\d+){EXPONENT}", re.ASCII
    ),
}
PLAIN = re.compile(rf"[-+]?(?:\d+\.?\d*|\.\d+){EXPONENT}", re.ASCII)
MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "none", "?", "-", "–", "—", ".", "..", "#n/a"}
NO_VALUE = re.compile(r"#[A-Z/0]+[!?]|[<>] ?[\d.,]+")  # A spreadsheet's error, or a lab's limit.
INFINITE = {"inf", "-inf", "+inf", "infinity", "-infinity"}


def _bare(cell: str) -> str:
    text = DECORATION.sub(r"\1", cell.replace("−", "-").replace("–", "-"))
    return f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number."""
    text = _bare(cell)
    return {
        mark: float(text.replace("," if mark == "." else ".", "").replace(",", "."))
        for mark, form in FORMS.items()
        if form.fullmatch(text)
    }


def is_number(cell: str) -> bool:
    return bool(PLAIN.fullmatch(cell) or readings(cell))


def is_missing(cell: str) -> bool:
    """Whether the cell stands where a number should, as NA does."""
    lower = cell.casefold()
    return lower in MISSING or lower in INFINITE or bool(NO_VALUE.fullmatch(cell))


class Numbers:
    """Reads a table's numbers. Only a cell such as 1,234 depends on the others for its meaning."""

    def __init__(self, cells: Iterable[str], decimal: str | None, points_are_decimal: bool) -> None:
        self.points_are_decimal = points_are_decimal
        self.decimal, self.chosen = decimal, decimal is not None
        if decimal is None:
            marks = _marks_shown(cells)
            self.decimal = marks.pop() if len(marks) == 1 else None

    def of(self, cells: Sequence[str], lines: Sequence[int]) -> Floats:
        """The values, with NaN where a cell is no number."""
        plain = self.decimal == "." or (self.decimal is None and self.points_are_decimal)
        if plain and all(map(PLAIN.fullmatch, cells)):
            return np.array(cells, np.float64)
        marks = set() if self.chosen else _marks_shown(cells)
        decimal = marks.pop() if len(marks) == 1 else self.decimal
        return np.array([self._value(c, decimal, n) for c, n in zip(cells, lines, strict=True)])

    def _value(self, cell: str, decimal: str | None, line: int) -> float:
        values = readings(cell)
        if decimal in values:
            return values[decimal]  # type: ignore[index]
        if len(set(values.values())) < 2:
            odd = float(cell) if cell.casefold() in INFINITE else np.nan
            return odd if self.chosen else next(iter(values.values()), odd)
        if "." in cell and self.points_are_decimal:
            return values["."]
        raise ValueError(
            f'Line {line} has "{cell}", which could be {values["."]:.12g} or {values[","]:.12g}. '
            'Say which mark is the decimal one, with the option decimal="." or decimal=",".'
        )


def _marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks that some cell can't be read without."""
    marks: set[str] = set()
    for cell in cells:
        # A cell can add a mark only if it holds a comma, or its point is the first one seen.
        if "," in cell or ("." in cell and ("." not in marks or cell.count(".") > 1)):
            values = readings(cell)
            if len(values) == 1:
                marks |= set(values)
    return marks
