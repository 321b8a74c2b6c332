"""A class list: a name on each line, or a table such as a gradebook's export.

A table may hold marks and ids. So a column is taken only if its heading says that it holds names,
or the teacher does.
"""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from hclust_teach.explanation.lines import counted, series
from hclust_teach.inputs.options import known_name, whole_number
from hclust_teach.inputs.reading import grid, reader
from hclust_teach.inputs.reading.grid import GridRow
from hclust_teach.inputs.reading.text import Chunk
from hclust_teach.inputs.words import listed, quoted

# What a whole heading can be, in small letters and with nothing between its words.
PERSON = "(student|pupil|participant|learner|candidate)s?"
HEADINGS = {
    "name": f"({PERSON})?(full|display)?names?|nom(complet)?|nombre(completo)?|nome|naam|姓名|氏名",
    "given name": f"({PERSON})?(first|given|fore)names?|vorname|pr[eé]nom|voornaam|imię",
    "family name": (
        f"({PERSON})?(last|family|sur)names?|nachname|nomdefamille|apellidos?|cognome|sobrenome"
        "|achternaam|nazwisko"
    ),
    "first": "first",
    "last": "last",
    "person": PERSON,
    "id": f"({PERSON})?(id|idnumber|number|username|email|emailaddress)",
}
# The sets of columns that make up a name, with the surest first.
NAMINGS = (
    ("given name", "family name"),
    ("first", "last"),
    ("name", "given name"),  # In French and German, the plain word is the family name.
    ("name", "family name"),  # In Spanish and Italian, the plain word is the given name.
    ("name",),
    ("person",),
    ("given name",),
    ("family name",),
)
# Rows that Canvas, Blackboard or a spreadsheet's author add to those of the students.
NO_STUDENT = re.compile(
    r"(?i)points possible|student,? test|test student|.*_previewuser.*"
    r"|(class |overall )?(average|mean|median|total|maximum|minimum)s?:?"
    r"|st(an)?d(ard)?\.? ?dev(iation)?\.?:?"
)
MARK_OR_ID = re.compile(r"(?<!\S)([-(#]?\d[\d.,/%)]*|[A-F][-+]|\S+@\S+)(?!\S)")
# In a plain list: a gap that lines up a second column, or a grade in words after a comma.
SECOND_COLUMN = re.compile(r"(?i)\S {2,}\S+$|, (pass|fail|merit|distinction|credit|absent)(ed)?$")
# A comma in a name, as in "Lovelace, Ada", has a space and a word after it. A grade is no word.
COLUMN_BREAK = re.compile(r"[\t;|]|,(?! +[^\W\d_](?:[^\W\d_]|[.'’]|-\w))")
TOP = 20  # The header is among this many first rows.


def names_in(path: Path, columns: Sequence[str] | None = None) -> list[str]:
    """The students' names in a class list. `columns` holds them, by heading or by number."""
    contents, notes = reader.opened(path)
    rows = list(contents) if isinstance(contents, grid.Grid) else _rows(contents, columns)
    header = _header(rows, columns or ())
    body = [
        row for row in rows if not header or (row.line > header.line and row.cells != header.cells)
    ]
    if not body:
        raise ValueError(f'"{path}" has no names. Put a student\'s name on each line.')
    if header:
        _refuse_shifted_cells(path, header, body)
    if columns:
        places = [_place(column, header, body) for column in columns]
    elif all(row.extent == 1 for row in (header, *body) if row):
        _refuse_more_than_names(path, body)
        places = [0]
    elif not (places := _name_columns(header, body) if header else []):
        raise ValueError(
            f'It isn\'t clear which columns of "{path}" hold the names. Its first row is: '
            f"{listed((header or body[0]).cells, 8)}. Say which with --name-columns: their "
            'headings, as in "First name,Surname", or their numbers if there is no header.'
        )
    names, left_out = [], []
    for row in body:
        name = " ".join(filter(None, (_cell(row, place) for place in places)))
        if name and not NO_STUDENT.fullmatch(name):
            names.append(name)
        else:
            left_out.append(f"line {row.line} ({quoted(name) if name else 'no name'})")
    source = f", from {series([quoted(_cell(header, p)) for p in places])}" if header else ""
    notes += [f"No sheet for {listed(left_out)}."] if left_out else []
    print(f"{path}: {counted(len(names), 'name')}{source}.", *notes, file=sys.stderr)
    return names


def _rows(blocks: list[Chunk], columns: Sequence[str] | None) -> list[GridRow]:
    """A table's cells, or a plain list with one cell in each row."""
    lines = list(grid.text_grid(blocks, "\n", None))
    texts = [re.sub(r'".*?"|\(.*?\)', "", line.cells[0]) for line in lines]
    has_headings = any("," in text and any(map(_kind, text.split(","))) for text in texts[:TOP])
    if not (columns or has_headings or any(map(COLUMN_BREAK.search, texts))):
        return [GridRow(line, [re.sub('^"(.*)"$', r"\1", cells[0])]) for line, cells in lines]
    # Commas count for half, because names and decimals have them too.
    shares = {mark: sum(mark in text for text in texts) for mark in "\t;|,"}
    delimiter = max(shares, key=lambda mark: shares[mark] / (2 if mark == "," else 1))
    return list(grid.text_grid(blocks, delimiter, None))


def _kind(heading: str) -> str | None:
    """The key in HEADINGS that a heading matches, or None.

    A remark in brackets doesn't count, as in Name (Last, First).
    """
    letters = re.sub(r"\(.*?\)|[\W_]", "", heading.casefold())
    return next((kind for kind, words in HEADINGS.items() if re.fullmatch(words, letters)), None)


def _header(rows: list[GridRow], columns: Sequence[str]) -> GridRow | None:
    """The header row, if any: the first with a heading that the teacher gave, or a known one."""
    if headings := {column.strip().casefold() for column in columns if not column.isdecimal()}:
        found = (row for row in rows[:TOP] if headings & {cell.casefold() for cell in row.cells})
        return next(found, rows[0] if rows else None)
    for row in rows[:TOP]:
        kinds = set(map(_kind, row.cells)) - {None}
        # "Student" is also a role, and "First" a grade, in the row of someone who has an id.
        has_data = any(map(MARK_OR_ID.fullmatch, row.cells))
        if kinds - {"person", "first", "last"} or (
            kinds and not has_data and _is_unique(row, rows)
        ):
            return row
    # A plain list may have a title. If both first lines speak of students, as in Student 1, Student
    # 2, neither is a title.
    is_title = [_speaks_of_students(row) for row in rows[:2]]
    return rows[0] if is_title == [True, False] else None


def _speaks_of_students(row: GridRow) -> bool:
    kinds = set(map(_kind, row.cells[0].split()))
    return row.extent == 1 and bool(kinds & {"name", "person"})


def _is_unique(row: GridRow, rows: list[GridRow]) -> bool:
    """Whether no other row repeats this row's headings, as rows with the role "Student" would."""
    places = [place for place, cell in enumerate(row.cells) if _kind(cell)]
    others = (other for other in rows if other.cells != row.cells)
    return not any(_cell(other, place) == row.cells[place] for other in others for place in places)


def _name_columns(header: GridRow, body: list[GridRow]) -> list[int]:
    """The indexes of the columns that make up a name.

    The list is empty if there are none, or if two columns could be the same part of the name.
    """
    kinds = {
        place: _kind(heading)
        for place, heading in enumerate(header.cells)
        if _holds_names([_cell(row, place) for row in body])
    }
    for naming in NAMINGS:
        if set(naming) <= set(kinds.values()):
            places = [place for place, kind in kinds.items() if kind in naming]
            return places if len(places) == len(naming) else []
    return []


def _holds_names(cells: list[str]) -> bool:
    """Whether most filled cells look like names, and not like ids, marks or email addresses."""
    filled = [cell for cell in cells if cell]
    return 2 * sum(bool(re.fullmatch(r"\S*[\d@]\S*", cell)) for cell in filled) < len(filled)


def _place(column: str, header: GridRow | None, body: list[GridRow]) -> int:
    if column.isdecimal():
        width = max(len(row.cells) for row in body)
        return whole_number("--name-columns", int(column), 1, width) - 1
    assert header
    return header.cells.index(known_name("column", column, header.cells))


def _cell(row: GridRow, place: int) -> str:
    return row.cells[place] if place < len(row.cells) else ""


def _refuse_more_than_names(path: Path, body: list[GridRow]) -> None:
    """Raises an error if a line of a plain list seems to hold a mark or an id too.

    It allows numbered lines, a list of ids alone, and a series such as Student 1, Student 2.
    """
    texts = {row.line: re.sub(r"^\d+[.)] ", "", row.cells[0]) for row in body}
    is_series = len({MARK_OR_ID.sub("", text) for text in texts.values()}) == 1
    for line, text in texts.items():
        if SECOND_COLUMN.search(text) or (MARK_OR_ID.search(text) and not is_series):
            raise ValueError(
                f'Line {line} of "{path}" seems to hold more than a name: {quoted(text)}. Put '
                "commas between the columns, and say which hold the names, as in "
                "--name-columns 1. That also takes a list with no commas as it is."
            )


def _refuse_shifted_cells(path: Path, header: GridRow, body: list[GridRow]) -> None:
    for row in body:
        if row.extent > len(header.cells):
            raise ValueError(
                f'Line {row.line} of "{path}" has {row.extent} cells, and the header has '
                f"{len(header.cells)}. Put quotation marks round a cell that has a comma in it."
            )
