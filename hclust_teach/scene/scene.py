"""A scene: its beats, and its pictures, each laid out for the room that it is given."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from hclust_teach.drawing.marks import XY, Box, Mark, Steps
from hclust_teach.drawing.text import Names
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.order import Span
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.beats import Narration
from hclust_teach.explanation.explainer import Subject, Working
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import ON_SCREEN, TextTable
from hclust_teach.inputs.classes import Classes
from hclust_teach.scene.motion import Motion


class Room(NamedTuple):
    width: float
    height: float
    is_least: bool = False  # In a player, the picture may be given more, and stretched.


class Handle(NamedTuple):
    """Dragging in a picture moves to the step whose stretch of one axis is under the pointer."""

    axis: Literal["x", "y"]
    stretches: Sequence[tuple[float, float, int]]


class Units(NamedTuple):
    """A picture's top left corner in the data's units, and how many of those one of its own is."""

    left: float = 0
    top: float = 0
    across: float = 1
    down: float = 1


class LeafLine(NamedTuple):
    """Leaves that stand evenly between two places. Most are too small to have marks."""

    span: Span
    start: XY
    end: XY


class Colouring(NamedTuple):
    """A current cluster, with its place in the palette."""

    span: Span
    colour: int
    steps: Steps


class Beat(NamedTuple):
    step: int  # How many steps are done.
    number: int  # The step that it is part of, which is done only in its last beat.
    heading: str
    passage: Passage
    lit: Sequence[Span]
    motion: Motion  # From the beat before.
    narration: Narration | None = None
    taking: Step | None = None  # Unless it is a secret.

    @property
    def table(self) -> TextTable | None:
        return self.narration.table if self.narration else None


class Picture:
    """Where it is stretched, the frame takes the extra room. Margins and text keep their size."""

    description: str
    width: float
    height: float
    frame: Box
    marks: Sequence[Mark] = ()  # Those that last for whole steps.
    keeps_shape = False
    handle: Handle | None = None
    units = Units()
    leaf_line: LeafLine | None = None

    def described(self, done: int) -> str:
        """What it shows after `done` steps, for someone who can't see it."""
        return f"{self.description}."

    def of_beat(self, beat: Beat) -> Iterable[Mark]:
        """The marks that show in this beat alone."""
        return ()

    def passing(self, beat: Beat) -> Iterable[Mark]:
        """The marks that show only during the motion into this beat."""
        return ()

    def of_working(self, working: Working) -> Iterable[Mark]:
        """The marks that show while a table's cell is pointed at."""
        return ()


class Scene(ABC):
    """Everything that a player or a figure shows. Beats are worked out when asked for."""

    title: str
    caveats: str  # What was left out of the data, or changed.
    points: int
    trees = 1
    names: Names
    has_own_names: bool
    named_leaves: int  # How many of the dendrogram's names are worth making room for.
    classes: Classes | None  # Their codes are in the leaves' order.
    leaves: list[str]  # Their names, up to the end of the last span.
    panels: list[str]  # See layouts.py.
    colourings: list[Colouring]
    clusters: dict[int, Cluster]  # By id,
    spans: dict[int, Span]  # as are their spans.
    stops: list[int]  # For each number of steps done, the beat that ends there.

    def __len__(self) -> int:
        return self.stops[-1] + 1

    @abstractmethod
    def beat(self, index: int) -> Beat: ...

    @abstractmethod
    def picture(self, panel: str, room: Room) -> Picture: ...

    def still(self, done: int, is_cut: bool = False) -> Beat:
        """The beat that ends a step. Shown as a cut, it lights up no cluster above the others."""
        beat = self.beat(self.stops[done])
        return beat._replace(lit=()) if is_cut else beat

    def tables(self) -> Iterable[TextTable]:
        return ()

    def working(self, subject: Subject) -> Working:
        raise NotImplementedError("This scene has no table.")

    def scipy_row(self, step: int) -> Passage | None:
        return None

    def seconds(self, beat: Beat) -> tuple[float, float]:
        """When playing: how long the motion into a beat takes, and how long it then stays up."""
        moving = beat.motion.seconds
        if self.points <= ON_SCREEN:
            words = len(beat.passage.words.split()) + 2 * min(len(beat.passage.working), 4)
            return moving, min(6.0, 1 + words / 10)
        if not 3 <= beat.step < len(self.stops) - 8:  # Near either end.
            return moving, 1.1
        seconds = min(1.5, max(0.1, 30 / self.points))
        if not beat.motion.trips:
            moving = min(moving, 0.4 * seconds)
        return moving, max(seconds - moving, 0.6 * seconds)

    def colours_at(self, step: int) -> tuple[list[int], list[int]]:
        """For each leaf: its colour, or -1 if it is alone, and the end of its cluster's span."""
        count = len(self.leaves)
        colours, ends = [-1] * count, list(range(1, count + 1))
        for (start, end), colour, (first, last) in self.colourings:
            if first <= step <= last:
                colours[start:end] = [colour] * (end - start)
                ends[start:end] = [end] * (end - start)
        return colours, ends
