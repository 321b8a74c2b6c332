"""The points' known classes: where they come from, and their names and numbers."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.inputs.arrays import Ints
from hclust_teach.inputs.checks import (
    is_pandas,
    one_each,
)
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.words import one_line

NO_CLASS = "(none)"


class Classes(NamedTuple):
    names: list[str]
    codes: Ints  # For each point, its place among the names.

    @classmethod
    def of(cls, classes: Sequence[Any]) -> "Classes":
        """Numbers the classes: whole numbers first, in rising order, then words, then "(none)"."""
        each = [_name(value) for value in classes]
        names = sorted(set(each), key=_order)
        places = {name: place for place, name in enumerate(names)}
        return cls(names, np.array([places[name] for name in each], np.intp))

    @property
    def tips(self) -> list[str]:
        """For each class, the text that follows a point's name in a tooltip."""
        return ["(no class)" if name == NO_CLASS else f"({name})" for name in self.names]

    def largest(self, most: int) -> "Classes":
        """Keeps at most `most` classes, by joining the smallest into one, such as "5 others"."""
        if len(self.names) <= most:
            return self
        kept = np.sort(np.argsort(-np.bincount(self.codes), kind="stable")[: most - 1])
        places = np.full(len(self.names), most - 1)
        places[kept] = range(most - 1)
        others = f"{len(self.names) - len(kept):,} others"
        return Classes([*(self.names[code] for code in kept), others], places[self.codes])


def _name(value: Any) -> str:
    if value is None or str(value) in ("<NA>", "NaT") or value != value:
        return NO_CLASS
    is_whole = isinstance(value, Real) and not isinstance(value, bool) and float(value).is_integer()
    return str(int(value)) if is_whole else one_line(str(value)) or NO_CLASS


def _order(name: str) -> tuple[bool, float, str, str]:
    number = int(name) if name.removeprefix("-").isdecimal() else np.inf
    return name == NO_CLASS, number, name.casefold(), name


def known_classes(data: Dataset, given: Any = None) -> tuple[Any, ...]:
    """The classes that are `given`, one for each row, or else the data's own."""
    index = data.origin.frame_index
    if index is not None and len(index) == len(data) and is_pandas(given, "Series"):
        from hclust_teach.inputs.tables.frames import aligned

        given = aligned(given, index)
    if classes := one_each("classes", data.classes if given is None else given, len(data)):
        return classes
    raise ValueError("The data has no known classes. Pass them, as in classes=[...].")
