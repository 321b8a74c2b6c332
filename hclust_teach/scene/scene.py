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
    """Turns a picture's units into the data's: its top left corner, and the size of one unit."""

    left: float = 0
    top: float = 0
    across: float = 1
    down: float = 1


class LeafLine(NamedTuple):
    """The line along which a dendrogram's leaves stand evenly, even those that have no mark."""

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
    motion: Motion  # The motion that leads here from the beat before.
    narration: Narration | None = None
    # The step being taken. None at the start, in a comparison, and while a quiz hides it.
    taking: Step | None = None

    @property
    def table(self) -> TextTable | None:
        return self.narration.table if self.narration else None


class Picture:
    """The marks of one panel, laid out for one room.

    When a picture is stretched, its frame takes the extra room. Margins and text keep their size.
    """

    description: str
    width: float
    height: float
    frame: Box
    marks: Sequence[Mark] = ()  # The marks that last for whole steps, not for one beat.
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
    classes: Classes | None  # The known classes, with their codes in the leaves' order.
    leaves: list[str]  # The leaves' names, in order. A comparison lists each tree's in turn.
    panels: list[str]  # Keys of `PANELS`. A comparison adds the tree's number: "points 0".
    colourings: list[Colouring]
    clusters: dict[int, Cluster]  # Each cluster, by its id.
    spans: dict[int, Span]  # Each cluster's run of leaves, by its id.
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
        # The first and last few steps are not hurried.
        if not 3 <= beat.step < len(self.stops) - 8:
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
