"""What a picture is made of. Positions are in its own units, with y pointing down."""

import math
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from hclust_teach.engine.order import Span

XY = Sequence[float]
Box = tuple[float, float, float, float]  # Left, top, right, bottom.
Steps = tuple[int, int]  # From the first to the last number of steps done, both included.
ALWAYS: Steps = (0, 1_000_000)
SMALL = 12  # The size of a picture's smallest text. A unit is never less than a pixel.


class Lines(NamedTuple):
    paths: Sequence[Sequence[XY]]
    closed: bool = False


class Dots(NamedTuple):
    centres: Sequence[XY]
    radius: float
    corners: Sequence[XY] = ()  # The corners of each dot's shape at radius 1; empty for a circle.


class Text(NamedTuple):
    """One line of text. `y` is the middle of the line, not its baseline."""

    x: float
    y: float
    text: str
    size: float = SMALL
    anchor: Literal["start", "middle", "end"] = "middle"
    upright: bool = False  # Turned to read from the bottom up.


class Shading(NamedTuple):
    """A square image of one colour, whose strength at each pixel is from 0 to 255."""

    x: float
    y: float
    side: float
    strength: Any


Shape = Lines | Dots | Text | Shading


class Mark(NamedTuple):
    role: str  # A key of style.STYLES.
    shape: Shape
    span: Span | None = None  # The leaves that it belongs to, which give it its colour.
    steps: Steps = ALWAYS
    key: str = ""  # Matches the mark from one beat to the next; see scene/motion.py.
    origin: Lines | None = None  # Where the mark's corners start from as it appears.
    fate: Lines | None = None  # Where the mark's corners go as it disappears.


class Drawing(NamedTuple):
    """A picture among a document's blocks. Its marks always show, and have no colour."""

    marks: Sequence[Mark]
    width: float
    height: float
    description: str = ""


def shows_in(steps: Steps, done: int) -> bool:
    return steps[0] <= done <= steps[1]


def moved(mark: Mark, right: float, down: float) -> Mark:
    """The same mark, elsewhere in its picture."""
    shape = mark.shape
    if isinstance(shape, Lines):
        shape = shape._replace(
            paths=[[(x + right, y + down) for x, y in path] for path in shape.paths]
        )
    elif isinstance(shape, Dots):
        shape = shape._replace(centres=[(x + right, y + down) for x, y in shape.centres])
    else:
        shape = shape._replace(x=shape.x + right, y=shape.y + down)
    return mark._replace(shape=shape)


def box(left: float, top: float, right: float, bottom: float) -> Lines:
    return Lines([[(left, top), (right, top), (right, bottom), (left, bottom)]], closed=True)


def drawing_itself(role: str, paths: Sequence[Sequence[XY]], key: str = "") -> Mark:
    """A mark whose lines appear by growing from their first ends."""
    lines = Lines(paths)
    return Mark(
        role, lines, key=key, origin=if_seen(Lines([[p[0]] * len(p) for p in paths]), lines)
    )


def if_seen(origin: Lines, lines: Lines) -> Lines | None:
    """`origin`, or None if the move from it is too short to see, as it is for many marks."""
    for before, after in zip(origin.paths, lines.paths, strict=True):
        if max(map(math.dist, before, after)) > 2.5:
            return origin
    return None
