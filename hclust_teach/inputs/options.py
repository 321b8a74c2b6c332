"""Checks on the options that users type."""

import inspect
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from numbers import Integral
from typing import Any

from hclust_teach.inputs.words import listed, quoted


def known_name(
    what: str,
    typed: Any,
    names: Collection[str],
    spellings: Mapping[str, str] | None = None,
    others: Collection[str] = (),
) -> str:
    """The name that was meant, in any letter case or usual spelling.

    An unknown name raises an error that suggests the nearest one.

    `others` are real names of things that we don't have. A word that is nearest to one of them gets
    no suggestion.
    """
    meant = meanings(names, spellings or {})
    if isinstance(typed, str) and _plain(typed) in meant:
        return meant[_plain(typed)]
    import difflib

    known, likeness = [*meant, *map(_plain, others)], 0.8 if others else 0.6
    nearest = difflib.get_close_matches(_plain(str(typed)), known, n=1, cutoff=likeness)
    guess = "".join(f' Did you mean "{meant[name]}"?' for name in nearest if name in meant)
    raise ValueError(
        f"There is no {what} {quoted(typed)}.{guess} Choose from: {listed([*names], 30)}."
    )


def meanings(names: Collection[str], spellings: Mapping[str, str]) -> dict[str, str]:
    """The name that each plain spelling stands for."""
    every = {**{name: name for name in names}, **spellings}
    return {_plain(spelling): name for spelling, name in every.items()}


def is_known(typed: Any, names: Collection[str]) -> bool:
    return isinstance(typed, str) and _plain(typed) in map(_plain, names)


def check_option_names(given: Collection[str], names: Collection[str]) -> None:
    for name in given:
        if name not in names:
            meant = known_name("option", name, names)
            raise ValueError(f'There is no option "{name}". Did you mean "{meant}"?')


def checks_options[**Arguments, Result](
    function: Callable[Arguments, Result],
) -> Callable[Arguments, Result]:
    """A decorator that makes an unknown keyword raise a ValueError listing the known ones."""
    names = [name for name in inspect.signature(function).parameters if name not in ("self", "cls")]

    @wraps(function)
    def checked(*arguments: Arguments.args, **options: Arguments.kwargs) -> Result:
        check_option_names(options, names)
        return function(*arguments, **options)

    return checked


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
    """A name without its letter case and punctuation."""
    return "".join(letter for letter in name.casefold() if letter not in " _-–.")
