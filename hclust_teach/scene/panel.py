"""What a panel declares about itself. The panels themselves are in panels/."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from hclust_teach.scene.scene import Picture, Room, Scene
from hclust_teach.scene.timeline import Timeline

LABELLED = 64  # Beyond this many points, no picture has names.


def smallest(rooms: Sequence[Room]) -> Room:
    """A room that fits in all of these."""
    return Room(min(room.width for room in rooms), min(room.height for room in rooms), True)


def a_few_forms(scene: Scene, rooms: Sequence[Room]) -> list[Room]:
    return [*rooms[:2], rooms[-1], smallest(rooms)]


@dataclass(frozen=True)
class Panel:
    """One part of a player or a slide: a picture, the table or the caption."""

    title: str  # The label of its button, where panels take turns.
    picture: Callable[[Timeline, Room], Picture] | None = None
    is_lettered: bool = False  # The table and the caption are text, which each host sets itself.
    is_in: Callable[[Timeline], bool] = lambda timeline: True  # Whether a tree's scene has it.
    # The panel that it stands next to, or takes turns with, in every layout. None if layouts.py
    # gives it places of its own.
    beside: str | None = "chart"
    is_usual: bool = False  # Whether a slide has it when no panels are chosen.
    # Panels that bring this one along. If there are any, it can't be chosen by name.
    comes_with: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()
    # Picks the rooms for which the picture is laid out in advance. It is given the picture's room
    # in each of the player's layouts, the roomiest first.
    forms: Callable[[Scene, Sequence[Room]], list[Room]] = a_few_forms
