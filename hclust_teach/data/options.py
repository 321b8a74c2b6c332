"""Checks on the options that users type."""

from collections.abc import Collection, Mapping
from numbers import Integral
from typing import Any


def known_name(
    what: str, typed: Any, names: Collection[str], spellings: Mapping[str, str] | None = None
) -> str:
    """The name that was meant, in any letter case or usual spelling; a typo gets the nearest."""
    meanings = {_plain(name): name for name in names}
    meanings |= {_plain(spelling): name for spelling, name in (spellings or {}).items()}
    if isinstance(typed, str) and _plain(typed) in meanings:
        return meanings[_plain(typed)]
    import difflib

    nearest = difflib.get_close_matches(_plain(str(typed)), meanings, n=1)
    guess = f' Did you mean "{meanings[nearest[0]]}"?' if nearest else ""
    raise ValueError(f'There is no {what} "{typed}".{guess} Choose from: {", ".join(names)}.')


def whole_number(what: str, value: Any, lowest: int, highest: int) -> int:
    """`value`, if it is a whole number in the range."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(
            f"{what} must be a whole number from {lowest} to {highest}, not {value!r}."
        )
    if not lowest <= int(value) <= highest:
        raise ValueError(f"{what} must be from {lowest} to {highest}, not {value}.")
    return int(value)


def _plain(name: str) -> str:
    return "".join(letter for letter in name.casefold() if letter not in " _-.")
