"""Numbers as people and spreadsheets write them."""

import re
from collections.abc import Iterable

# Currency and per cent signs around a number, and spaces or apostrophes that group its digits.
DECORATION = re.compile(
    r"^([-+(]?)\s*[$€£¥]\s*|\s*[$€£¥%](?=\)?$)|(?<=\d)[ \xa0\u202f\u2009'’](?=\d{3}(?!\d))"
)
EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
WITH_POINT = r"(?:\d+|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d*)?|\.\d+"
WITH_COMMA = r"(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?|,\d+"
FORMS = {
    mark: re.compile(f"[-+]?(?:{digits}){EXPONENT}", re.ASCII)
    for mark, digits in ((".", WITH_POINT), (",", WITH_COMMA))
}
# A quick test, which every number passes and few words do.
NUMERIC = re.compile(rf"[-+−–($€£¥\s]*[\d.,][\d.,\s'’]*+{EXPONENT}[\s$€£¥%)]*")
MISSING = {"", "na", "n/a", "n.a.", "nan", "null", "none", "?", "-", "–", "—", ".", "..", "#n/a"}
NO_VALUE = re.compile(r"#[A-Z/0]+[!?]|[<>] ?[\d.,]+|[-+]?inf(inity)?", re.IGNORECASE)


def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number."""
    text = DECORATION.sub(r"\1", cell.replace("−", "-").replace("–", "-"))
    text = f"-{text[1:-1]}" if text[:1] + text[-1:] == "()" else text
    return {
        mark: float(text.replace("," if mark == "." else ".", "").replace(",", "."))
        for mark, form in FORMS.items()
        if form.fullmatch(text)
    }


def is_number(cell: str) -> bool:
    return bool(FORMS["."].fullmatch(cell) or (NUMERIC.fullmatch(cell) and readings(cell)))


def is_missing(cell: str) -> bool:
    """Whether the cell stands where a number should: NA, a spreadsheet's error, a lab's limit."""
    return cell.casefold() in MISSING or bool(NO_VALUE.fullmatch(cell))


def mark_shown(cells: Iterable[str]) -> str | None:
    """The decimal mark, if some cell can't be read without it and none needs the other."""
    marks: set[str] = set()
    for cell in cells:
        # A cell can add a mark only if it holds a comma, or its point is the first one seen.
        if "," in cell or ("." in cell and ("." not in marks or cell.count(".") > 1)):
            marks |= set(values) if len(values := readings(cell)) == 1 else set()
    return marks.pop() if len(marks) == 1 else None
