"""A scene's layouts in the player, and the forms that its pictures take in them.

The window's size is not known here. So each picture is laid out for the least room that it can
get, and the player stretches it. Where more room would show more names, it has larger forms too.
"""

from collections.abc import Collection, Mapping
from functools import cache
from typing import Any, NamedTuple

from hclust_teach.scene.layouts import (
    PLAYER_GAP,
    Layout,
    Place,
    is_picture,
    kind_of,
    player_layouts,
    with_and_without_heat,
)
from hclust_teach.scene.panels import PANELS
from hclust_teach.scene.scene import Picture, Room, Scene


class Form(NamedTuple):
    panel: str
    nth: int  # Its index among that panel's forms.
    picture: Picture


class Forms:
    def __init__(self, scene: Scene, panels: Collection[str]) -> None:
        self.layouts = player_layouts(scene)
        self._places = [
            with_and_without_heat(
                layout.plan, panels, Place(0, 0, layout.width, layout.height), PLAYER_GAP
            )
            for layout in self.layouts
        ]
        self.rooms = {panel: self._rooms(scene, panel) for panel in panels if is_picture(panel)}
        self._picture = cache(scene.picture)

    def pictures(self, in_use: Mapping[str, int] | None = None) -> list[Form]:
        """Every form of every picture; or, given those that a browser is using, one of each."""
        forms = []
        for panel, rooms in self.rooms.items():
            places = range(len(rooms))
            if in_use and rooms:
                places = places[min(in_use.get(panel, 0), len(rooms) - 1) :][:1]
            forms += [Form(panel, nth, self._picture(panel, rooms[nth])) for nth in places]
        return forms

    def _rooms(self, scene: Scene, panel: str) -> list[Room]:
        """The rooms that a panel's picture is laid out for, the roomiest first."""
        rooms = [
            Room(int(place.width / layout.zoom), int(place.height / layout.zoom), True)
            for layout, (places, _) in zip(self.layouts, self._places, strict=True)
            if (place := places.get(panel))
        ]
        return list(dict.fromkeys(PANELS[kind_of(panel)].forms(scene, rooms))) if rooms else []

    def described(self) -> list[dict[str, Any]]:
        """Each layout, with its places beside an excerpt and beside a whole table."""
        return [
            {
                "width": layout.width,
                "height": layout.height,
                "excerpt": _shares(layout, excerpt),
                "whole": _shares(layout, whole),
            }
            for layout, (excerpt, whole) in zip(self.layouts, self._places, strict=True)
        ]


def _shares(layout: Layout, places: dict[str, Place]) -> dict[str, list[float]]:
    sides = layout.width, layout.height, layout.width, layout.height
    return {
        panel: [round(length / side, 4) for length, side in zip(place, sides, strict=True)]
        for panel, place in places.items()
    }
