"""How the panels share a sheet."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from hclust_teach.scene.marks import Scene

GAP = 16


class Place(NamedTuple):
    """Where a panel stands on the sheet, and how many of the sheet's units one of its own is."""

    left: float
    top: float
    width: float
    height: float
    scale: float = 1


class Stack(NamedTuple):
    """Panels, or further stacks, each with its share of the room."""

    is_across: bool
    parts: tuple[tuple["str | Stack", float], ...]


def across(*parts: tuple["str | Stack", float]) -> Stack:
    return Stack(True, parts)


def down(*parts: tuple["str | Stack", float]) -> Stack:
    return Stack(False, parts)


WORDS = across(("caption", 2.6), ("chart", 1))
THREE_ACROSS = down((across(("points", 1), ("matrix", 1.1), ("dendrogram", 1)), 3), (WORDS, 1))
MANY_POINTS = down((across(("points", 1), ("matrix", 1.4), ("dendrogram", 1)), 3), (WORDS, 1))
LARGE_TABLE = across(
    (down(("points", 1), ("dendrogram", 1)), 1), (down(("matrix", 3), (WORDS, 1)), 2.6)
)
MANY_NAMES = across(
    (
        down(
            ("matrix", 1.2), (across(("points", 1), (down(("caption", 2), ("chart", 1)), 1.8)), 1)
        ),
        2.3,
    ),
    ("dendrogram", 1),
)
PORTRAIT = down((across(("points", 1), ("dendrogram", 1)), 1.2), ("matrix", 1), (WORDS, 0.9))


def arrangement(scene: Scene, wanted: Collection[str], room: Place) -> Iterator[tuple[str, Place]]:
    """The room of each wanted panel."""
    if scene.layout == "columns":
        columns = across(*((name, 1) for name in scene.panels))
        shown = {*scene.panels, *({"caption"} & set(wanted))}
        return share(down((columns, 3.6), ("caption", 1)), shown, room)
    has_all = {"points", "matrix", "dendrogram"} <= set(wanted)
    if room.height > room.width:
        plan = PORTRAIT
    elif scene.layout == "usual":
        plan = THREE_ACROSS
    elif has_all and scene.layout == "wide":
        plan = LARGE_TABLE
    else:
        plan = MANY_NAMES if scene.layout == "tall" and "matrix" in wanted else MANY_POINTS
    return share(plan, wanted, room)


def share(part: str | Stack, wanted: Collection[str], room: Place) -> Iterator[tuple[str, Place]]:
    if isinstance(part, str):
        if part in wanted:
            yield part, room
        return
    parts = [(inner, weight) for inner, weight in part.parts if any(share(inner, wanted, room))]
    start, length = (room.left, room.width) if part.is_across else (room.top, room.height)
    for inner, weight in parts:
        size = (length - GAP * (len(parts) - 1)) * weight / sum(weight for _, weight in parts)
        own = (
            room._replace(left=start, width=size)
            if part.is_across
            else room._replace(top=start, height=size)
        )
        yield from share(inner, wanted, own)
        start += size + GAP
