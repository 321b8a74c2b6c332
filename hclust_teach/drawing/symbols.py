"""A shape for each known class. Colour can't show classes among the points: it shows clusters."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from hclust_teach.drawing.marks import XY, Dots
from hclust_teach.inputs.arrays import Ints
from hclust_teach.inputs.classes import Classes
from hclust_teach.inputs.dataset import Dataset


def _star(radii: Sequence[float], turn: float = 0) -> list[XY]:
    """Corners at these distances, evenly round the middle, from `turn` degrees past the top."""
    angles = (math.radians(turn + 360 * i / len(radii)) for i in range(len(radii)))
    return [(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]


def _turned(corners: Sequence[XY], degrees: float) -> list[XY]:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [(x * cos - y * sin, x * sin + y * cos) for x, y in corners]


TRIANGLE = _star([1.35] * 3)
PLUS = [xy for k in range(4) for xy in _turned([(-0.4, -1.25), (0.4, -1.25), (0.4, -0.4)], 90 * k)]
HOURGLASS = [(-1, -1), (1, -1), (0.2, 0), (1, 1), (-1, 1), (-0.2, 0)]
BAR = [(-1.25, -0.5), (1.25, -0.5), (1.25, 0.5), (-1.25, 0.5)]

# The corners of each symbol, at about the area of a circle of radius 1. The first is that circle.
SYMBOLS: tuple[Sequence[XY], ...] = (
    _star([1] * 24),
    TRIANGLE,
    _star([1.25] * 4, 45),
    PLUS,
    _star([1.35, 1] * 2),
    _star([1.45, 0.62] * 5),
    _turned(TRIANGLE, 180),
    _turned(PLUS, 45),
    HOURGLASS,
    BAR,
    _turned(TRIANGLE, 90),
    _turned(HOURGLASS, 90),
    _turned(BAR, 90),
    _turned(TRIANGLE, 270),
    _turned(BAR, 45),
    _turned(BAR, 135),
)


def shown_classes(data: Dataset) -> Classes | None:
    """The data's classes, if it has two or more, and no more of them than there are symbols."""
    classes = Classes.of(data.classes or ())
    # A bare number in a legend would be taken for a cluster's.
    names = [f"class {name}" if name.isdecimal() else name for name in classes.names]
    return Classes(names, classes.codes).largest(len(SYMBOLS)) if len(names) > 1 else None


def symbol(code: int, centres: Sequence[XY], radius: float) -> Dots:
    return Dots(centres, radius, SYMBOLS[code] if code else ())


def class_runs(codes: Ints, joined: bool) -> Iterator[tuple[int, int, int]]:
    """The cells of a strip: a class, its first leaf, and the leaf after its last."""
    starts = np.flatnonzero(np.diff(codes, prepend=-1)) if joined else np.arange(len(codes))
    return zip(
        codes[starts].tolist(), starts.tolist(), [*starts[1:].tolist(), len(codes)], strict=True
    )
