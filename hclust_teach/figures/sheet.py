"""A scene laid out on one slide: where each panel goes, and what is on it in each beat."""

from collections.abc import Iterator, Sequence
from typing import Any

from hclust_teach.data.options import known_name, whole_number
from hclust_teach.data.words import one_line
from hclust_teach.figures.arrangement import Place, across, arrangement, down, share
from hclust_teach.figures.typesetting import caption_marks, table_marks
from hclust_teach.scene.marks import Beat, Mark, Scene, Text
from hclust_teach.scene.style import THEMES
from hclust_teach.scene.text import clipped, ems, wrapped

PANELS = ("points", "matrix", "dendrogram", "caption", "chart")
USUAL_PANELS = PANELS[:4]
USUAL_SIZE = (1280, 720)
MARGIN, TITLE = 22, 58
CAVEAT = 19  # The size of its text.


class Sheet:
    """The sheet's own units are the pixels of a 1280 x 720 slide, whatever its real `size`."""

    def __init__(
        self,
        scene: Scene,
        *,
        title: str | None = None,
        panels: str | Sequence[str] | None = None,
        size: tuple[int, int] = USUAL_SIZE,
        theme: str = "light",
    ) -> None:
        self.scene, self.size = scene, checked_size(size)
        self.title = scene.title if title is None else one_line(str(title))
        self.theme = THEMES[known_name("theme", theme, THEMES)]
        self.wanted = checked_panels(panels)
        # A wide, low sheet keeps the size of its lettering for as long as the panels have room.
        few_panels = len(self.wanted) < 3 and self.size[0] < 1.7 * self.size[1]
        narrowest = 900 if few_panels or self.size[1] > self.size[0] else USUAL_SIZE[0]
        lowest = 560 if "caption" in self.wanted else 400
        self.pixels = min(self.size[0] / narrowest, self.size[1] / lowest)
        self.width, self.height = (side / self.pixels for side in self.size)
        width = self.width - 2 * MARGIN
        self._caveats = wrapped(scene.caveats.split(), width / CAVEAT) if scene.caveats else []
        top = TITLE + 1.3 * CAVEAT * len(self._caveats)
        self.places = {"title": Place(MARGIN, 0, width, top)}
        room = Place(MARGIN, top, width, self.height - top - 10)
        for name, own in arrangement(scene, self.wanted, room):
            self._put(name, own)

    def _put(self, name: str, room: Place) -> None:
        """A drawn panel keeps its shape, and stands in the middle of its room."""
        if name == "matrix" and "heat" in self.scene.panels:
            is_low = room.width > 1.6 * room.height
            halves = across if is_low else down
            parts = dict(share(halves(("excerpt", 1.3), ("heat", 1)), ("excerpt", "heat"), room))
            self._excerpt = parts["excerpt"]
            self._put("heat", parts["heat"])
        if name in ("matrix", "caption"):
            self.places[name] = room
            return
        panel = self.scene.panels[name]
        scale = min(room.width / panel.width, room.height / panel.height)
        width, height = panel.width * scale, panel.height * scale
        left, top = room.left + (room.width - width) / 2, room.top + (room.height - height) / 2
        self.places[name] = Place(left, top, width, height, scale)

    def hidden(self, beat: Beat) -> set[str]:
        """The panels that this beat leaves empty."""
        return set() if beat.table and beat.table.note else {"heat"}

    def lettering(self, beat: Beat) -> Iterator[Mark]:
        """The beat's heading, table and caption."""
        places = self.places
        width = places["title"].width
        size = max(17, min(27, int((width - 380) / (1.12 * ems(self.title) + 1))))
        title = clipped(self.title, (width - 380) / size / 1.12)
        yield Mark("title", "strong", Text(0, 32, title, size, "start"))
        yield Mark("title", "name", Text(width, 32, beat.heading, 23, "end"))
        for i, line in enumerate(self._caveats):
            yield Mark(
                "title", "small", Text(0, TITLE + (1.3 * i + 0.2) * CAVEAT, line, CAVEAT, "start")
            )
        if beat.table and (place := places.get("matrix")):
            with_heat_map = "heat" in places and "heat" not in self.hidden(beat)
            room = self._excerpt if with_heat_map else place
            largest = 24 * max(1, place.width / 900)
            yield from table_marks(
                "matrix", beat.table, self.scene.spans, room.width, room.height, largest
            )
        if place := places.get("caption"):
            yield from caption_marks("caption", beat.passage, place.width, place.height, 24)


def checked_size(size: Any) -> tuple[int, int]:
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise ValueError(f"size must be a width and a height in pixels, such as {USUAL_SIZE}.")
    return whole_number("The width", size[0], 160, 7680), whole_number(
        "The height", size[1], 90, 4320
    )


def checked_panels(panels: Any) -> list[str]:
    if panels is None:
        return list(USUAL_PANELS)
    names = panels if isinstance(panels, list | tuple | set) else str(panels).split(",")
    if not names:
        raise ValueError(f"panels is empty. Choose from: {', '.join(PANELS)}.")
    spellings = {"tree": "dendrogram", "table": "matrix", "scatter": "points", "text": "caption"}
    return [known_name("panel", name, PANELS, spellings) for name in names]
