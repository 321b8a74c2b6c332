"""Which column of a table gives the labels, which the classes, and which are features."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.data.arrays import Floats
from hclust_teach.data.checks import bad_value, is_sequence, row_name
from hclust_teach.data.dataset import listed
from hclust_teach.data.options import known_name

ID = re.compile(
    r"(?i:(.*[\s_.-])?id|id[\s_].*|index|idx|(?-i:[Nn][or]\.?)|n°"
    r"|#|row(\s?names?)?|unnamed: 0)|.*[a-z]I[Dd]"
)
NAME = re.compile(r"(.*[\s_.-])?name|label|nom|code", re.IGNORECASE)
# A column with such a heading names the points if it counts them, however few they are.
THING = re.compile(
    r"(point|object|item|sample|student|subject|case|obs(ervation)?|record|instance|gene|site)s?",
    re.IGNORECASE,
)
CLASS = re.compile(r"class|target|species|cluster|group|category|label", re.IGNORECASE)
YES_OR_NO = {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}


@dataclass(eq=False)
class Column:
    name: str
    cells: Any  # As typed; or the numbers, where no text was kept.
    numbers: Floats | None  # With NaN where a cell is no number. None for a column of text.
    is_id: bool = False

    def __post_init__(self) -> None:
        self.is_id = self.is_id and self.is_whole()

    def is_whole(self) -> bool:
        """Whether it has no fractions, which would make it a measurement whatever its heading."""
        return (
            self.numbers is None or not (np.nan_to_num(self.numbers, posinf=0, neginf=0) % 1).any()
        )

    def text(self, row: int) -> str:
        cell = self.cells[row]
        if isinstance(cell, float):
            return "" if np.isnan(cell) else f"{cell:.15g}"
        return str(cell)

    def texts(self) -> list[str]:
        if isinstance(self.cells, list) and set(map(type, self.cells)) == {str}:
            return self.cells
        return [self.text(row) for row in range(len(self.cells))]

    def sample(self) -> list[str]:
        count = len(self.cells)
        return [self.text(row) for row in range(0, count, 1 + count // 2000)]

    @property
    def variety(self) -> float:
        """The share of its cells that differ; 0 for a column that is mostly empty."""
        sample = self.sample()
        return len(set(sample)) / len(sample) if 2 * sample.count("") < len(sample) else 0


class Parts(NamedTuple):
    """What a table holds. The first three are as `Dataset.from_points` takes them."""

    values: Any
    labels: Any
    features: Any
    classes: Any
    notes: tuple[str, ...]


class CellError(ValueError):
    """A fault in one row, so that a file's reader can add the line."""

    def __init__(self, message: str, row: int) -> None:
        super().__init__(message)
        self.row = row


def is_code(text: str) -> bool:
    """Whether digits are a name, as 007 is."""
    return len(text) > 2 and text[0] == "0" and text.isdecimal()


def find(columns: Sequence[Column], wanted: Any) -> Column:
    """A column by its name, or by its position counted from 1."""
    names = [column.name for column in columns]
    if str(wanted) in names:
        return columns[names.index(str(wanted))]
    if str(wanted).isdecimal() and 1 <= int(wanted) <= len(columns):
        return columns[int(wanted) - 1]
    return columns[names.index(known_name("column", str(wanted), names))]


def parts(
    columns: Sequence[Column], labels: Any, features: Any, classes: Any, known: Any = None
) -> Parts:
    """Each option names columns, is False for none, or is None to be found out.

    `known` holds labels that are not a column's, for messages.
    """
    chosen = None
    if features is not None:
        chosen = [
            find(columns, name) for name in (features if is_sequence(features) else [features])
        ]
    label, kind = (None if x is None or x is False else find(columns, x) for x in (labels, classes))
    free = [c for c in columns if c not in (label, kind) and c not in (chosen or ())]
    if labels is None and (label := _labels(free)):
        free.remove(label)
    if chosen is None:
        measured = [c for c in free if c.numbers is not None and not c.is_id and not _is_class(c)]
        chosen = measured or [column for column in free if _answers(column) is not None]
        free = [column for column in free if column not in chosen]
    if classes is None and (kind := _classes(free)):
        free.remove(kind)
    if not chosen:
        raise ValueError(
            f"No column holds features. The columns are: {listed([c.name for c in columns])}. Ids "
            "and text are left out; name the columns of numbers with the option features. "
            'To compare text or codes letter by letter, use kind="strings".'
        )
    names = filled(label, None) if label else known
    values = np.stack([_numbers(column, names) for column in chosen]).T
    notes = [f'Labels from "{label.name}".'] if label else []
    notes += [f'Classes from "{kind.name}".'] if kind else []
    notes += ["Yes and no read as 1 and 0."] * any(column.numbers is None for column in chosen)
    notes += [f"Left out: {listed([_why(column) for column in free])}."] if free else []
    known_classes = filled(kind, names) if kind else None
    if kind and isinstance(kind.cells, np.ndarray) and kind.cells.dtype.kind in "iu":
        known_classes = kind.cells.tolist()
    return Parts(values, names, [c.name for c in chosen], known_classes, tuple(notes))


def _labels(columns: Sequence[Column]) -> Column | None:
    texts = [c for c in columns if c.numbers is None and not c.is_id and _answers(c) is None]
    candidates = (
        *(c for c in texts if NAME.fullmatch(c.name) and c.variety > 0.5),
        *(c for c in texts if c.variety >= 0.8),
        *(c for c in columns if c.is_id),
        *(c for c in texts if NAME.fullmatch(c.name) and not CLASS.fullmatch(c.name)),
        *(c for c in texts if c is columns[0] and c.variety > 0.5 and not CLASS.fullmatch(c.name)),
    )
    return next(iter(candidates), None)


def _is_class(column: Column) -> bool:
    """Whether a column of numbers only numbers the classes."""
    named = column.numbers is not None and CLASS.fullmatch(column.name)
    return bool(named and column.is_whole() and column.variety < 1)


def _classes(columns: Sequence[Column]) -> Column | None:
    candidates = [
        column
        for column in reversed(columns)
        if (column.numbers is None or _is_class(column)) and not column.is_id
        if 0 < column.variety < 0.8 and 2 <= len(set(column.sample())) <= 100
    ]
    return min(candidates, key=lambda column: not CLASS.fullmatch(column.name), default=None)


def _answers(column: Column) -> Floats | None:
    """A column of yes and no as 1 and 0, with NaN for the odd cell that is neither."""
    sample = column.sample()
    if 2 * sum(text.casefold() in YES_OR_NO for text in sample) <= len(sample):
        return None
    return np.array([YES_OR_NO.get(text.casefold(), np.nan) for text in column.texts()], float)


def _why(column: Column) -> str:
    why = "an id" if column.is_id else "not chosen" if column.numbers is not None else "text"
    return f'"{column.name}" ({why if any(column.sample()) else "empty"})'


def filled(column: Column, labels: Sequence[str] | None) -> list[str]:
    """A column's text, none of which may be missing."""
    texts = column.texts()
    if "" in texts:
        raise not_a_number(column, texts.index(""), labels)
    return texts


def _numbers(column: Column, labels: Sequence[str] | None) -> Floats:
    numbers = _answers(column) if column.numbers is None else column.numbers
    if numbers is not None and np.isfinite(numbers).all():
        return numbers
    row = 0 if numbers is None else int(np.isfinite(numbers).argmin())
    if numbers is not None and np.isinf(numbers[row]):
        raise CellError(bad_value(np.inf, row_name(row, labels), f'"{column.name}"'), row)
    raise not_a_number(column, row, labels)


def not_a_number(column: Column, row: int, labels: Sequence[str] | None) -> CellError:
    """The error for a cell that is empty, or holds a word."""
    place, name, text = row_name(row, labels), f'"{column.name}"', column.text(row)
    if not text:
        return CellError(bad_value(np.nan, place, name), row)
    return CellError(
        f'{place} has "{text:.40}" for {name}, which is not a number. Correct it, or leave the '
        "row or the column out.",
        row,
    )
