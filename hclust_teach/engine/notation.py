"""How a cluster's name is written. Tables, captions, exams and files all take it from here."""

import re
from collections.abc import Iterable

SEPARATOR, BRACKETS = ",", ("{", "}")


def as_label(names: Iterable[str]) -> str:
    """For a table's head or a file's cell: p2,p5"""
    return SEPARATOR.join(names)


def spelled_out(names: Iterable[str]) -> str:
    """For an exam's prose, where there is room: p2, p5"""
    return f"{SEPARATOR} ".join(names)


def bracketed(members: str) -> str:
    """In a sentence, brackets show where a list of members ends: {p2,p5}"""
    return f"{BRACKETS[0]}{members}{BRACKETS[1]}"


def by_step(made_by: int | str, count: int) -> str:
    """For a cluster with too many members to list: C36 (16)"""
    return f"C{made_by} ({count:,})"


def first_and_count(first: str, count: int) -> tuple[str, str]:
    """Two short lines for a narrow head. A name that was cut short needs no second ellipsis."""
    is_cut_short = "…" in first or first.endswith(".")
    return first if is_cut_short else as_label([first, "…"]), f"({count})"


def unbroken_pieces(label: str) -> list[str]:
    """A label, divided after each separator, which is where a line may break."""
    return re.split(f"(?<={re.escape(SEPARATOR)})", label)


def typed_names(text: str) -> list[str]:
    """The names in a label that a student typed, with any brackets and in any order."""
    inside = text.strip("{}() " + "".join(BRACKETS))
    return sorted(name.strip() for name in inside.replace(SEPARATOR, ",").split(","))
