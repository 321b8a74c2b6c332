"""Numbers with as few digits as will convince."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from hclust_teach.data.arrays import Floats

MOST_EXTRA = 15


@dataclass(frozen=True)
class Digits:
    """How one clustering's numbers are written."""

    decimals: int = 2
    trim: bool = False  # Whether to drop trailing zeros, so that whole numbers look whole.

    @classmethod
    def for_table(cls, rows: Floats) -> "Digits":
        """Two decimals, or more if the nearest neighbours in these rows would all look alike.

        A table of more than 15 points has no room for decimals that large numbers don't need.
        """
        sizes = np.abs(rows)
        nearest = np.where(sizes > 0, sizes, np.inf).min(axis=1)
        typical = np.median(nearest) if np.isfinite(nearest).all() else 1
        magnitude = math.floor(math.log10(typical))
        decimals = max(2, 1 - magnitude)
        if rows.shape[1] > 15 and magnitude > 0:
            decimals = max(0, 2 - magnitude)
        return cls(decimals, trim=bool((rows == np.round(rows)).all()))

    def show(self, value: float, extra: int = 0, trim: bool = False) -> str:
        """The value, with `extra` decimals beyond the usual."""
        if value == 0:
            return "0"
        value *= 1 + 1e-15  # Round a half upward, as people do, though a float may fall short.
        if self._scientific(value):
            return f"{value:.{3 + extra}g}"
        text = f"{value:z.{self.decimals + extra}f}"
        return text.rstrip("0").rstrip(".") if (trim or self.trim) and "." in text else text

    def _scientific(self, value: float) -> bool:
        return self.decimals > 8 or abs(value) >= 1e12

    def unit(self, shown: str) -> float:
        """What one in the last digit of a shown number is worth."""
        value = float(shown)
        if value and self._scientific(value):
            figures = len(shown.split("e")[0].replace(".", "").lstrip("-0"))
            return 10.0 ** (math.floor(math.log10(abs(value))) + 1 - max(figures, 3))
        decimals = len(shown.partition(".")[2])
        return 10.0 ** -(max(decimals, self.decimals) if self.trim or not value else decimals)

    def extra_to_tell_apart(self, a: float, b: float) -> int:
        """How many more decimals it takes for two different values to look different."""
        differ = (x for x in range(MOST_EXTRA) if float(self.show(a, x)) != float(self.show(b, x)))
        return next(differ, 0)

    def operands(
        self,
        values: Sequence[float],
        compute: Callable[[list[float]], float],
        result: str,
        extra: int = 0,
        trim: bool = False,
    ) -> list[str]:
        """The values, with enough digits that a student who computes with them gets `result`."""
        wanted, unit = float(result), self.unit(result)
        for more in range(MOST_EXTRA):
            texts = [self.show(value, extra + more, trim) for value in values]
            slack = 0.501 if more < 2 else 0.99  # A result on the edge may round either way.
            try:
                if abs(compute([float(text) for text in texts]) - wanted) < slack * unit:
                    break
            except (ZeroDivisionError, ValueError):  # Rounding made a zero, or a negative square.
                continue
        return texts
