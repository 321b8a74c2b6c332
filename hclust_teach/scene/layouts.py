"""The panels, and how they share a slide or a player."""

import math
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from hclust_teach.scene.scene import Scene

# By the name on a button. In a comparison, a tree's number follows each name: "points 0".
PANELS = {
    "points": "Points",
    "matrix": "Table",
    "dendrogram": "Tree",
    "caption": "Caption",
    "chart": "Chart",
    "heat": "Heat map",
    "head": "Method",
}
LETTERED = ("matrix", "caption")  # The others are pictures.
PITCH = 13  # From one leaf's name to the next.


def kind_of(panel: str) -> str:
    return panel.partition(" ")[0]


class Place(NamedTuple):
    left: float
    top: float
    width: float
    height: float


class Plan(NamedTuple):
    """Panels, or further plans, each with its share of the room. "either" shows one at a time."""

    way: Literal["across", "down", "either"]
    parts: tuple[tuple["str | Plan", float], ...]


def across(*parts: tuple[str | Plan, float]) -> Plan:
    return Plan("across", parts)


def down(*parts: tuple[str | Plan, float]) -> Plan:
    return Plan("down", parts)


def either(*panels: str) -> Plan:
    return Plan("either", tuple((panel, 1) for panel in panels))


WORDS = across(("caption", 2.5), ("chart", 1))
PICTURES = across(("points", 1), ("dendrogram", 1))
# The heat map is there only while the table is an excerpt.
TABLE_OVER_HEAT = down(("matrix", 1.15), ("heat", 1))
TABLE_BY_HEAT = across(("matrix", 1.4), ("heat", 1))


def three_across(table: float, pictures: float = 2.3) -> Plan:
    return down(
        (across(("points", 1), (TABLE_OVER_HEAT, table), ("dendrogram", 1)), pictures), (WORDS, 1)
    )


def large_table(table: float) -> Plan:
    pictures = down(("points", 1), ("dendrogram", 1))
    return across((pictures, 1), (down((TABLE_BY_HEAT, 2.15), (WORDS, 1)), table))


TABLE_ON_TOP = down(("matrix", 1.7), (across(("points", 1), ("dendrogram", 1), (WORDS, 2)), 1))
NAMES_DOWN = across(
    (down((across(("points", 1), (TABLE_OVER_HEAT, 1.9)), 2), (WORDS, 1)), 2.9), ("dendrogram", 1)
)
NAMES_ACROSS = down(
    (across(("points", 1), ("dendrogram", 2.5)), 1),
    (across((TABLE_BY_HEAT, 1.6), (down(("caption", 1.6), ("chart", 1)), 1)), 1.05),
)
PORTRAIT = down((PICTURES, 1.25), (TABLE_BY_HEAT, 1.2), (WORDS, 0.85))
PHONE = down(
    (either("points", "dendrogram", "chart", "heat"), 1.1), ("matrix", 1), ("caption", 0.8)
)


def columns(trees: int) -> Plan:
    """Two trees have room for their pictures side by side. More stack theirs."""
    way, head = (across, 0.15) if trees == 2 else (down, 0.135)

    def column(i: int) -> Plan:
        return down((f"head {i}", head), (way((f"points {i}", 1), (f"dendrogram {i}", 1)), 1))

    return down((across(*((column(i), 1) for i in range(trees))), 3.6), ("caption", 1))


def tiles(trees: int, rows: int) -> Plan:
    """One picture of each tree."""

    def tile(i: int) -> Plan:
        return down((f"head {i}", 0.27), (either(f"dendrogram {i}", f"points {i}"), 1))

    count = math.ceil(trees / rows)
    lines = (range(start, min(start + count, trees)) for start in range(0, trees, count))
    return down(*((across(*((tile(i), 1) for i in line)), 1.7) for line in lines), ("caption", 1))


def landscapes(scene: Scene, height: float) -> list[Plan]:
    """The plans for a wide room, each with more of it for the table than the one before."""
    if scene.trees > 1:
        return [columns(scene.trees) if scene.trees <= 4 else tiles(scene.trees, 2)]
    if scene.points <= 6:
        return [
            *map(three_across, (1.3, 1.6, 1.95)),
            *map(large_table, (1.8, 2.4, 3.2)),
            TABLE_ON_TOP,
        ]
    if scene.points <= 15:
        return [*map(large_table, (2.1, 2.6, 3.2)), TABLE_ON_TOP]
    if not scene.named_leaves:
        return [three_across(1.15, 2.8)]
    return [NAMES_DOWN if height >= height_for_names(scene) else NAMES_ACROSS]


def height_for_names(scene: Scene) -> float:
    return PITCH * scene.named_leaves + 50


def portrait(scene: Scene) -> Plan:
    return PORTRAIT if scene.trees == 1 else tiles(scene.trees, math.ceil(scene.trees / 2))


class Layout(NamedTuple):
    """A plan for a player that has at least this many pixels for its panels."""

    plan: Plan
    width: float
    height: float
    zoom: float = 1  # The pixels in one of its pictures' units.


def player_layouts(scene: Scene) -> list[Layout]:
    """The player takes the first that it has room for."""
    sizes: list[tuple[float, float, float]] = [(1200, 560, 1.25), (860, 410, 1)]
    if scene.trees == 1 and scene.points > 15 and scene.named_leaves:
        tall = max(410, height_for_names(scene))
        sizes = [(1200, 1.25 * tall, 1.25), (860, tall, 1), (1200, 500, 1), (860, 410, 1)]
    layouts = [Layout(landscapes(scene, h / zoom)[0], w, h, zoom) for w, h, zoom in sizes]
    if scene.trees > 1:
        return [*layouts, Layout(portrait(scene), 340, 120 + 175 * math.ceil(scene.trees / 2))]
    return [*layouts, Layout(PORTRAIT, 540, 500), Layout(PHONE, 340, 500)]


def places(
    plan: str | Plan, wanted: Collection[str], room: Place, gap: float
) -> Iterator[tuple[str, Place]]:
    """The place of each wanted panel. Those that show one at a time have the same."""
    if isinstance(plan, str):
        if plan in wanted:
            yield plan, room
        return
    parts = [(part, share) for part, share in plan.parts if any(places(part, wanted, room, gap))]
    start, length = (room.left, room.width) if plan.way == "across" else (room.top, room.height)
    for part, share in parts:
        size = (length - gap * (len(parts) - 1)) * share / sum(share for _, share in parts)
        own = {
            "across": room._replace(left=start, width=size),
            "down": room._replace(top=start, height=size),
            "either": room,
        }
        yield from places(part, wanted, own[plan.way], gap)
        start += size + gap


def with_and_without_heat(
    plan: Plan, wanted: Collection[str], room: Place, gap: float
) -> tuple[dict[str, Place], dict[str, Place]]:
    """The places beside an excerpt, and beside a whole table."""
    with_heat = dict(places(plan, wanted, room, gap))
    takes_turns = list(with_heat.values()).count(with_heat.get("heat", room)) > 1
    others = [panel for panel in wanted if panel != "heat" or takes_turns]
    return with_heat, dict(places(plan, others, room, gap))
