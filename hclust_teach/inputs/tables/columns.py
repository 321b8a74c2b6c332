"""One column of a table, from a file of any size or from a DataFrame."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import filterfalse
from typing import Literal

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.checks import bad_value, row_name
from hclust_teach.inputs.options import known_name
from hclust_teach.inputs.tables.numerals import is_missing, is_number, mark_shown, readings
from hclust_teach.inputs.words import quoted

ANSWERS = {"yes": 1, "y": 1, "true": 1, "1": 1, "no": 0, "n": 0, "false": 0, "0": 0}
GAPS = {"", "na", "n/a", "n.a.", "nan", "null", "?", "#n/a"}  # "None" can be a category.
CODE = re.compile(r"0[0-9]{2,}")  # Digits that are a name, as 007 is.
STARTS_AS_A_NUMBER = re.compile(r"\n([-+−–($€£¥ ]*[\d.,].*)")
WITH_UNIT = re.compile(r"[-+]?\d[\d.,]* ?[^\W\d]{1,4}")


class CellError(ValueError):
    """A fault in one row, so that a file's reader can add the line."""

    def __init__(self, message: str, row: int, is_gap: bool = False) -> None:
        super().__init__(message)
        self.row, self.is_gap = row, is_gap


@dataclass(eq=False)
class Column:
    """One column's cells. Plain numbers are kept without their text, so large files fit."""

    heading: str | None  # None if the table has no header.
    place: int  # Counted from 0.
    plain: Floats  # The plain numbers, with NaN for each cell whose text is in `others`.
    others: list[str]
    reread: Callable[[], list[str]]  # Gives every cell as it was typed.
    mark: str | None = "."  # The table's decimal mark, or None if it is not known.
    mark_is_given: bool = False  # Whether the user gave the decimal mark.
    # The role that the file's format, or a DataFrame's dtype, gives the column.
    declared: Literal["", "feature", "text", "class", "aside"] = ""

    @classmethod
    def of_texts(cls, heading: str | None, place: int, texts: list[str]) -> "Column":
        return cls(heading, place, np.full(len(texts), np.nan), texts, lambda: texts)

    def __len__(self) -> int:
        return len(self.plain)

    @property
    def name(self) -> str:
        return " ".join((self.heading or "").split()) or f"column {self.place + 1}"

    @cached_property
    def texts(self) -> list[str]:
        return self.others if len(self.others) == len(self) else self.reread()

    @cached_property
    def is_empty(self) -> bool:
        return len(self.others) == len(self) and not any(self.others)

    @cached_property
    def is_numeric(self) -> bool:
        """Whether it is meant to hold numbers. A stray word among them is a fault to report."""
        candidates = STARTS_AS_A_NUMBER.findall("\n" + "\n".join(self.others))
        if self.declared in ("text", "class") or any(map(CODE.fullmatch, candidates)):
            return False
        plain = len(self) - len(self.others)
        count = plain + sum(
            is_number(c) or bool(self.place and WITH_UNIT.fullmatch(c)) for c in candidates
        )
        return count > 0 and 2 * count >= plain + len([*filterfalse(is_missing, self.others)])

    @cached_property
    def is_answers(self) -> bool:
        """Whether it is mostly yes and no."""
        if self.is_numeric or self.distinct > 20:
            return False
        return 2 * sum(self.texts.count(t) for t in {*self.texts} if t.casefold() in ANSWERS) > len(
            self
        )

    @cached_property
    def numbers(self) -> Floats:
        """Each cell's value, or NaN if it is no number.

        A cell such as 1,234 is read with the decimal mark that the other cells show.
        """
        if self.is_answers:
            return np.array([ANSWERS.get(text.casefold(), np.nan) for text in self.texts], float)
        if not self.others:
            return self.plain
        mark = self.mark if self.mark_is_given else mark_shown(self.others) or self.mark
        cells, numbers = self.others, self.plain.copy()
        if mark != self.mark:  # The plain numbers were read with the wrong decimal mark.
            cells, numbers[:] = self.texts, np.nan
        for row, cell in zip(np.isnan(numbers).nonzero()[0].tolist(), cells, strict=True):
            numbers[row] = self._value(cell, row, mark)
        return numbers

    def _value(self, cell: str, row: int, mark: str | None) -> float:
        values = readings(cell)
        if mark in values or self.mark_is_given:
            return values.get(mark or "", np.nan)
        if len(set(values.values())) < 2:
            return next(iter(values.values()), np.nan)
        raise CellError(
            f"{quoted(cell)} could be {values['.']:.12g} or {values[',']:.12g}. Say which mark is "
            'the decimal one, with the option decimal="." or decimal=",".',
            row,
        )

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds numbers with no fractions. A fraction makes it a measurement."""
        if not self.is_numeric:
            return False
        parts = (np.nan_to_num(some) % 1 for some in (self.numbers[:50], self.numbers))
        return not any(part.any() for part in parts)

    @cached_property
    def counts_up(self) -> bool:
        steps = (np.diff(some) for some in (self.numbers[:50], self.numbers))
        return self.is_whole and all((step == 1).all() for step in steps)

    @cached_property
    def distinct(self) -> int:
        return len(np.unique(self.numbers) if self.is_numeric else set(self.texts))

    def filled(self, labels: Sequence[str] | None = None) -> list[str]:
        """The column's cells as text. An empty cell raises an error."""
        if "" in self.texts:
            raise self.fault(self.texts.index(""), labels)
        return self.texts

    def values(self, labels: Sequence[str] | None) -> Floats:
        """The column's cells as numbers. A cell that is not a finite number raises an error."""
        if not (finite := np.isfinite(self.numbers)).all():
            raise self.fault(int(finite.argmin()), labels)
        return self.numbers

    def fault(self, row: int, labels: Sequence[str] | None) -> CellError:
        """The error for a cell that is empty, infinite, or holds a word."""
        place, name, value = row_name(row, labels), quoted(self.name), self.plain[row]
        text = self.others[np.isnan(self.plain[:row]).sum()] if np.isnan(value) else ""
        if not text or text.lstrip("+-").casefold() in ("inf", "infinity"):
            return CellError(
                bad_value(np.inf if text else value, place, name), row, not text and np.isnan(value)
            )
        return CellError(
            f"{place} has {quoted(text)} for {name}, which is not a number. Correct it, or leave "
            "the row or the column out.",
            row,
            text.casefold() in GAPS,
        )


def find(columns: Sequence[Column], wanted: object) -> Column:
    """A column by its name, or by its position counted from 1."""
    names = [column.name for column in columns]
    if str(wanted) in names:
        return columns[names.index(str(wanted))]
    if str(wanted).isdecimal() and 1 <= int(str(wanted)) <= len(columns):
        return columns[int(str(wanted)) - 1]
    return columns[names.index(known_name("column", str(wanted), names))]
