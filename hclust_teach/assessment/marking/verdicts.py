"""A number as a student gave it, and the verdict on an answer."""

import math
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from hclust_teach.explanation.digits import last_digit


@dataclass(frozen=True, repr=False)
class Verdict:
    """True only if the answer is correct, so it can stand in an `assert`.

    Attributes
    ----------
    correct : bool
    mistake : str or None
        A short name. None if the answer is right, or if no known mistake gives it.
    message : str
        All that there is to say: the `reason`, and the sums if there are any.
    """

    correct: bool
    mistake: str | None
    reason: str = ""
    your_sum: str = ""  # How the mistake leads to the student's number.
    right_sum: str = ""

    @property
    def diagnosis(self) -> list[str]:
        """The lines that say what went wrong, which do not give the right answer away."""
        return [self.reason, *([f"Yours: {self.your_sum}"] if self.your_sum else [])]

    @property
    def message(self) -> str:
        right = self.right_sum and f"Right: {self.right_sum}"
        lines = [right, self.reason] if self.correct else [*self.diagnosis, right]
        return "\n".join(line for line in lines if line)

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message


class Answer(NamedTuple):
    value: float
    text: str
    unit: float  # What one in its last digit is worth.

    def matches(self, value: float, unit: float) -> bool:
        """Whether this answer is `value`, rounded to `unit` or to the answer's finer digits."""
        return abs(self.value - value) <= min(unit, self.unit) * 0.501


def parsed(answer: Any) -> Answer:
    with suppress(AttributeError, OverflowError, TypeError, ValueError, ZeroDivisionError):
        if isinstance(answer, Real):
            value, text = float(answer), f"{float(answer):.12g}"
            unit = min(last_digit(text), 0.01)  # As a number, 0.20 has lost its last zero.
        else:
            text = answer.strip().replace(",", ".").replace("−", "-")
            value = float(Fraction(text) if "/" in text else text)
            unit = last_digit(f"{value:.12g}" if "/" in text else text)
        if math.isfinite(value):
            return Answer(value, text, unit)
    raise ValueError(f"The answer must be a number, such as 0.25, not {answer!r:.40}.")
