"""What a scene is made of. Positions are in a panel's own units, with y pointing down."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from hclust_teach.explanation.explainer import Subject
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import ON_SCREEN, TextTable
from hclust_teach.hierarchy.order import Span

XY = Sequence[float]
Steps = tuple[int, int]  # From the first to the last number of steps done, both included.
ALWAYS: Steps = (0, 1_000_000)


class Lines(NamedTuple):
    paths: Sequence[Sequence[XY]]
    closed: bool = False


class Dots(NamedTuple):
    centres: Sequence[XY]
    radius: float


class Text(NamedTuple):
    """`y` is the middle of the line."""

    x: float
    y: float
    text: str
    size: float
    anchor: Literal["start", "middle", "end"] = "middle"
    upright: bool = False  # Turned to read from the bottom up.


class Shading(NamedTuple):
    """A square image of one colour, whose strength at each pixel is from 0 to 255."""

    x: float
    y: float
    side: float
    strength: Any


class Mark(NamedTuple):
    panel: str
    role: str  # A key of style.STYLES.
    shape: Lines | Dots | Text | Shading
    span: Span | None = None  # The leaves that it belongs to, which give it its colour.
    steps: Steps = ALWAYS


class Handle(NamedTuple):
    """Dragging in a panel moves to the step whose stretch of one axis is under the pointer."""

    axis: Literal["x", "y"]
    stretches: Sequence[tuple[float, float, int]]


class Panel(NamedTuple):
    width: float
    height: float
    description: str
    handle: Handle | None = None


class Colouring(NamedTuple):
    """A current cluster, with its place in the palette."""

    span: Span
    colour: int
    steps: Steps


class Beat(NamedTuple):
    step: int  # How many steps are done.
    heading: str
    passage: Passage
    table: TextTable | None
    marks: Sequence[Mark]  # Those that show in this beat alone.
    lit: Sequence[Span]
    number: int  # The step that it is part of, which is done only in its last beat.


class Note(NamedTuple):
    """What shows while a table's cell is pointed at."""

    passage: Passage
    marks: Sequence[Mark]
    lit: Sequence[Span]


class Drawing(NamedTuple):
    """A picture among a document's blocks. Its marks always show, and have no colour."""

    marks: Sequence[Mark]
    width: float
    height: float


class Scene(ABC):
    """Everything that a player or a figure shows. Beats are worked out when asked for."""

    title: str
    caveats: str  # What was left out of the data, or changed.
    layout: Literal["usual", "wide", "many", "tall", "columns"]  # See figures/arrangement.py.
    points: int
    leaves: int  # The end of the last span.
    panels: dict[str, Panel]
    marks: list[Mark]
    colourings: list[Colouring]
    spans: dict[int, Span]  # By cluster id.
    stops: list[int]  # For each number of steps done, the beat that ends there.

    def __len__(self) -> int:
        return self.stops[-1] + 1

    @abstractmethod
    def beat(self, index: int) -> Beat: ...

    def note(self, subject: Subject) -> Note:
        raise NotImplementedError("This scene has no table.")

    def scipy_row(self, step: int) -> Passage | None:
        return None

    def seconds(self, beat: Beat) -> float:
        """How long a beat stays up when playing: time to read it, unless there are many."""
        if self.points > ON_SCREEN:
            near_an_end = not 3 <= beat.step < len(self.stops) - 8
            return 1.5 if near_an_end else min(1.5, max(0.1, 40 / self.points))
        words = len(beat.passage.words.split()) + 3 * min(len(beat.passage.working), 4)
        return min(7.0, 1.5 + words / 9)

    def colours_at(self, step: int) -> tuple[list[int], list[int]]:
        """For each leaf: its colour, or -1 if it is alone, and the end of its cluster's span."""
        colours, ends = [-1] * self.leaves, list(range(1, self.leaves + 1))
        for (start, end), colour, (first, last) in self.colourings:
            if first <= step <= last:
                colours[start:end], ends[start:end] = (
                    [colour] * (end - start),
                    [end] * (end - start),
                )
        return colours, ends


def moved(mark: Mark, right: float, down: float) -> Mark:
    """The same mark, elsewhere in its panel."""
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
