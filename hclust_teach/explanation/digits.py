"""Writes numbers with just enough digits for a student to get the printed result by hand."""

import math
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import BLACKBOARD

MOST_EXTRA = 15
MOST_DECIMALS = 8
SIGN_AFTER_SIGN = re.compile(r"(?<=[-+−×/] )-[\d.]+(?:e[-+]\d+)?")

Formula = Callable[[list[float]], float]


def given_decimals(values: Floats) -> int:
    """The decimals that these numbers were typed with; 0 if they look computed."""
    largest = np.abs(values).max()
    for decimals in range(MOST_DECIMALS + 1):
        scaled = values * 10.0**decimals
        if largest * 10.0**decimals < 1e12 and np.allclose(scaled, scaled.round(), 1e-14, 1e-9):
            return decimals
    return 0


@dataclass(frozen=True)
class Digits:
    """How one clustering's numbers are written."""

    decimals: int = 2
    trim: bool = False  # Whether to drop trailing zeros, so that whole numbers look whole.
    noise: float = math.inf  # A number above this is no rounding error, and never shows as zero.

    @classmethod
    def for_table(cls, rows: Floats, fewest: int = 0) -> "Digits":
        """Two decimals, or more if the nearest neighbours in these rows would all look alike.

        A large table has no room for decimals that large numbers don't need.
        """
        sizes = np.abs(rows)
        nearest = np.where(sizes > 0, sizes, np.inf).min(axis=1)
        if not np.isfinite(nearest).all():
            return cls(trim=True)
        magnitude = _power_of_ten(np.median(nearest))
        decimals = max(2, 1 - magnitude)
        if rows.shape[1] <= BLACKBOARD:
            decimals = max(decimals, min(-_power_of_ten(nearest.min()), decimals + 2))
        elif magnitude > 0:
            decimals = max(0, 2 - magnitude)
        whole = bool((rows == np.round(rows)).all())
        return cls(max(decimals, fewest), whole, min(1e-7 * sizes.max(), nearest.min() / 2))

    def show(self, value: float, extra: int = 0, trim: bool = False) -> str:
        """The value, with `extra` decimals beyond the usual."""
        if value == 0:
            return "0"
        decimals, size = self.decimals + extra, abs(value)
        if self._scientific(value):
            return f"{value * (1 + 1e-15):.{3 + extra}g}"
        if self.noise < size < 0.5 * 10.0**-decimals:
            return f"{value * (1 + 1e-15):.{2 + max(extra, 0)}g}"
        # Round a half upward, as people do, though a float may fall short of it.
        value += math.copysign(1e-15 * size + 1e-8 * 10.0**-decimals, value)
        text = f"{value:z.{decimals}f}"
        return text.rstrip("0").rstrip(".") if (trim or self.trim) and "." in text else text

    def _scientific(self, value: float) -> bool:
        return self.decimals > MOST_DECIMALS or abs(value) >= 1e12

    def unit(self, shown: str) -> float:
        """What one in the last digit of a shown number is worth, dropped zeros included."""
        value = float(shown)
        if value and self._scientific(value):
            return min(last_digit(shown), 10.0 ** (_power_of_ten(abs(value)) - 2))
        if self.trim or not value:
            return min(last_digit(shown), 10.0**-self.decimals)
        return last_digit(shown)

    def extra_to_tell_apart(self, a: float, b: float) -> int:
        """How many more decimals it takes for two different values to look different."""
        differ = (x for x in range(MOST_EXTRA) if float(self.show(a, x)) != float(self.show(b, x)))
        return next(differ, 0)

    def operands(
        self,
        values: Sequence[float],
        formula: Formula,
        result: str,
        extra: int = 0,
        trim: bool = False,
    ) -> tuple[list[str], str]:
        """Returns the values, written with enough digits to give the result, and the result.

        Thirds can add up to exactly 4.625, and yet fall short of it however many digits they
        are given. Such a result can't be printed as 4.63, so it comes back with a digit more.
        """
        if texts := self._giving(values, formula, result, extra, trim):
            return texts, result
        finer = (self.show(formula(list(values)), more) for more in range(MOST_EXTRA))
        longer = next((text for text in finer if self.unit(text) < self.unit(result)), result)
        every_digit = [f"{value:.17g}" for value in values]
        return self._giving(values, formula, longer, extra, trim) or every_digit, longer

    def _giving(
        self, values: Sequence[float], formula: Formula, result: str, extra: int, trim: bool
    ) -> list[str]:
        """The shortest operands from which a student, who rounds a half up, gets the result."""
        wanted, unit = float(result), self.unit(result)
        for more in range(MOST_EXTRA):
            texts = [self.show(value, extra + more, trim) for value in values]
            # Rounded operands may divide by zero, or take the root of a negative number.
            with suppress(ZeroDivisionError, ValueError):
                miss = abs(formula(list(map(float, texts))) - wanted) / unit
                # Only exact operands may land on a half, as they then round as the result did.
                if miss < 0.499 or (miss < 0.501 and all(map(_is_exactly, texts, values))):
                    return texts
        return []

    def worked(
        self,
        form: str,
        values: Sequence[float],
        formula: Formula,
        result: str,
        extra: int = 0,
        trim: bool = False,
    ) -> str:
        """`form` with the values in its braces, and then `= result`."""
        return " = ".join(self.both_sides(form, values, formula, result, extra, trim))

    def both_sides(
        self,
        form: str,
        values: Sequence[float],
        formula: Formula,
        result: str,
        extra: int = 0,
        trim: bool = False,
    ) -> tuple[str, str]:
        """The two sides of a worked line: `form` with the values filled in, and the result."""
        texts, result = self.operands(values, formula, result, extra, trim)
        return filled_in(form, texts), result


def filled_in(form: str, numbers: Sequence[str]) -> str:
    """`form` with the numbers in its braces. A negative one after a sign gets brackets."""
    written = form.format(*numbers)
    return SIGN_AFTER_SIGN.sub(r"(\g<0>)", written) if "-" in written else written


def last_digit(number: str) -> float:
    """What one in the last written digit is worth."""
    digits, _, power = number.lower().partition("e")
    return 10.0 ** (int(power or 0) - len(digits.partition(".")[2]))


def _power_of_ten(value: float) -> int:
    return math.floor(math.log10(value) + 1e-9)


def _is_exactly(text: str, value: float) -> bool:
    return len(text) <= 12 and math.isclose(float(text), value, rel_tol=1e-13)


INDICES = Digits(3)  # For measures that run from -1 or 0 to 1, such as the Rand index.
