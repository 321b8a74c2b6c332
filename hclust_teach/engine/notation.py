"""How a cluster's name is written. Tables, captions, exams and files all take it from here."""

import re
from collections.abc import Iterable

SEPARATOR, BRACKETS = ",", ("{", "}")


def as_label(names: Iterable[str]) -> str:
    """Joins members' names for a table's heading or a file's cell, as in p2,p5."""
    return SEPARATOR.join(names)


def spelled_out(names: Iterable[str]) -> str:
    """Joins members' names with spaces too, for an exam's sentences, as in p2, p5."""
    return f"{SEPARATOR} ".join(names)


def bracketed(members: str) -> str:
    """Puts brackets around a list of members, to show where it ends in a sentence: {p2,p5}."""
    return f"{BRACKETS[0]}{members}{BRACKETS[1]}"


def by_step(made_by: int | str, count: int) -> str:
    """Names a cluster that is too large to list by its step and its count, as in C36 (16)."""
    return f"C{made_by} ({count:,})"


def part_of_split(step: int, side: int) -> str:
    """A split makes two clusters, so a letter follows its number in `by_step`: 3a and 3b"""
    return f"{step}{'ab'[side]}"


def first_and_count(first: str, count: int) -> tuple[str, str]:
    """A cluster's first member and its count, as two short lines for a narrow heading.

    An ellipsis follows the member's name, unless that name was already cut short.
    """
    is_cut_short = "…" in first or first.endswith(".")
    return first if is_cut_short else as_label([first, "…"]), f"({count})"


def unbroken_pieces(label: str) -> list[str]:
    """A label, divided after each separator, which is where a line may break."""
    return re.split(f"(?<={re.escape(SEPARATOR)})", label)


def typed_names(text: str) -> list[str]:
    """The names in a label that a student typed, with any brackets and in any order."""
    inside = text.strip("{}() " + "".join(BRACKETS))
    return sorted(name.strip() for name in inside.replace(SEPARATOR, ",").split(","))
