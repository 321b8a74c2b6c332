"""Round numbers for an axis."""

import math

from hclust_teach.drawing.marks import Text
from hclust_teach.drawing.text import ems


def ticks(low: float, high: float, most: int) -> list[tuple[float, str]]:
    """At most about `most` evenly spaced values in the range, each with its text."""
    power = math.floor(math.log10((high - low) / most))
    gap = next(m * 10.0**power for m in (1, 2, 5, 10) if (high - low) / (m * 10.0**power) <= most)
    values = [
        k * gap for k in range(math.ceil(low / gap - 1e-9), math.floor(high / gap + 1e-9) + 1)
    ]
    decimals = max(0, -math.floor(math.log10(gap) + 1e-9))
    texts = [f"{value:z.{decimals}f}" for value in values]
    if max(map(len, texts), default=0) > 6:
        figures = 1 + math.ceil(math.log10(max(abs(low), abs(high), gap) / gap))
        texts = [f"{value:z.{figures}g}".replace("e+0", "e").replace("e+", "e") for value in values]
    return list(zip(values, texts, strict=True))


def side_tick(axis: float, y: float, text: str, all_ticks: list[tuple[float, str]]) -> Text:
    """A number beside an upright axis. Where any is long, all are turned to run along it."""
    if max(ems(other) for _, other in all_ticks) <= 2.3:
        return Text(axis - 3, y, text, anchor="end")
    return Text(axis - 11, y, text, upright=True)
