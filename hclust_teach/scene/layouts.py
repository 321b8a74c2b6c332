"""How the panels share a slide or a player."""

import math
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from hclust_teach.scene.panels import PANELS
from hclust_teach.scene.panels.dendrogram import PITCH
from hclust_teach.scene.panels.legend import LegendPicture
from hclust_teach.scene.scene import Scene

PLAYER_GAP = 8  # Pixels between the player's panels.


def kind_of(panel: str) -> str:
    """A panel's key in `PANELS`, without the tree's number: "points" for "points 0"."""
    return panel.partition(" ")[0]


def is_picture(panel: str) -> bool:
    """Whether a panel is drawn as a picture. The table, caption and a slide's title are text."""
    return kind_of(panel) in PANELS and not PANELS[kind_of(panel)].is_lettered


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


def columns(trees: int, stacked: bool) -> Plan:
    """A comparison's plan with a column for each tree.

    A tree's two pictures stand side by side, or one above the other if `stacked`.
    """
    way, head = (down, 0.135) if stacked else (across, 0.15)

    def column(i: int) -> Plan:
        return down((f"head {i}", head), (way((f"points {i}", 1), (f"dendrogram {i}", 1)), 1))

    return down((across(*((column(i), 1) for i in range(trees))), 3.6), ("caption", 1))


def tiles(trees: int, rows: int) -> Plan:
    """A comparison's plan with a tile for each tree, which shows one picture at a time."""

    def tile(i: int) -> Plan:
        return down((f"head {i}", 0.27), (either(f"dendrogram {i}", f"points {i}"), 1))

    count = math.ceil(trees / rows)
    lines = (range(start, min(start + count, trees)) for start in range(0, trees, count))
    return down(*((across(*((tile(i), 1) for i in line)), 1.7) for line in lines), ("caption", 1))


def comparison(scene: Scene, width: float, height: float) -> Plan:
    """The usual plan for a comparison, unless only another has room for the leaves' names."""
    trees = scene.trees
    plans = [columns(trees, trees > 2), columns(trees, True)] if trees <= 4 else [tiles(trees, 2)]
    if scene.named_leaves and scene.has_own_names:
        plans += [tiles(trees, rows) for rows in (1, 2, 3)]

    def has_room(plan: Plan) -> bool:
        found = dict(places(plan, scene.panels, Place(0, 0, width, height), PLAYER_GAP))
        sides = found["dendrogram 0"][2:]
        return min(sides) >= 115 and max(sides) >= height_for_names(scene) + 10

    return next(filter(has_room, plans if scene.named_leaves > 8 else ()), plans[0])


def landscapes(scene: Scene, width: float, height: float) -> list[Plan]:
    """The plans for a wide room, each with more of it for the table than the one before."""
    if scene.trees > 1:
        return [comparison(scene, width, height)]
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


def legend_height(scene: Scene, width: float, zoom: float, gap: float) -> float:
    """The height of the classes' legend and the gap below it, or 0 if there are no classes."""
    return (
        zoom * LegendPicture(scene.classes, int(width / zoom)).height + gap if scene.classes else 0
    )


def under_legend(plan: Plan, legend: float, height: float, gap: float) -> Plan:
    return down(("legend", legend - gap), (plan, height - legend)) if legend else plan


class Layout(NamedTuple):
    """A plan for a player that has at least this many pixels for its panels."""

    plan: Plan
    width: float
    height: float
    zoom: float = 1  # The pixels in one of its pictures' units.


def player_layouts(scene: Scene) -> list[Layout]:
    """The layouts that a player chooses from. It takes the first that it has room for."""

    def legend(width: float, zoom: float = 1) -> float:
        return legend_height(scene, width, zoom, PLAYER_GAP)

    sizes: list[tuple[float, float, float]] = [(1200, 560, 1.25), (860, 410, 1)]
    if scene.points > 15 and scene.named_leaves and scene.trees > 1:
        sizes = [(1560, 700, 1.25), (1240, 540, 1), (860, 460, 1), (860, 410, 1)]
    elif scene.points > 15 and scene.named_leaves:
        tall = max(410, height_for_names(scene))
        sizes = [(w, zoom * tall + legend(w, zoom), zoom) for w, _, zoom in sizes]
        sizes += [(1200, 500, 1), (860, 410, 1)]
    layouts = [
        Layout(landscapes(scene, w / zoom, (h - legend(w, zoom)) / zoom + 0.01)[0], w, h, zoom)
        for w, h, zoom in sizes
    ]
    if scene.trees > 1:
        layouts.append(Layout(portrait(scene), 340, 120 + 175 * math.ceil(scene.trees / 2)))
    else:
        layouts += [Layout(PORTRAIT, 540, 500), Layout(PHONE, 340, 500)]
    return [
        Layout(under_legend(plan, legend(w, zoom), h, PLAYER_GAP), w, h, zoom)
        for plan, w, h, zoom in layouts
    ]


def places(
    plan: str | Plan, wanted: Collection[str], room: Place, gap: float
) -> Iterator[tuple[str, Place]]:
    """Yields each wanted panel with its place. Panels that take turns share one place."""
    if isinstance(plan, str):
        if plan in wanted:
            yield plan, room
        return
    every = ((one, share) for part, share in plan.parts for one in (part, *_beside(part)))
    parts = [(part, share) for part, share in every if any(places(part, wanted, room, gap))]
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


def _beside(part: str | Plan) -> list[str]:
    """The panels that declare themselves `beside` this one. Each gets as much room as it."""
    return [name for name, panel in PANELS.items() if panel.beside == part]


def with_and_without_heat(
    plan: Plan, wanted: Collection[str], room: Place, gap: float
) -> tuple[dict[str, Place], dict[str, Place]]:
    """The panels' places while the table is an excerpt, and while it is whole.

    Beside a whole table the heat map gives up its room, unless it takes turns with other panels.
    """
    with_heat = dict(places(plan, wanted, room, gap))
    takes_turns = list(with_heat.values()).count(with_heat.get("heat", room)) > 1
    others = [panel for panel in wanted if panel != "heat" or takes_turns]
    return with_heat, dict(places(plan, others, room, gap))
