"""What a measure gives where it has no value."""

from typing import Any


class NotDefined(float):
    """A NaN that prints as "not defined"."""

    def __repr__(self) -> str:
        return "not defined"

    def __format__(self, _: str) -> str:
        return repr(self)

    def __round__(self, _: Any = None) -> Any:
        return self


NOT_DEFINED = NotDefined("nan")
