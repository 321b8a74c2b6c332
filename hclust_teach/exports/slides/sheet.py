"""A scene laid out on one slide: where each panel goes, and what is on it in each beat."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hclust_teach.drawing.marks import SMALL, Mark, Text
from hclust_teach.drawing.plotting.fonts import in_reading_order
from hclust_teach.drawing.style import THEMES
from hclust_teach.drawing.text import clipped, ems, wrapped
from hclust_teach.exports.slides.colouring import ColouredMark, Colourer
from hclust_teach.exports.slides.typesetting import SetCaption, SetTable, centred, set_caption
from hclust_teach.inputs.options import known_name, whole_number
from hclust_teach.inputs.words import one_line
from hclust_teach.scene import layouts
from hclust_teach.scene.chosen_panels import checked_panels, wanted_panels
from hclust_teach.scene.layouts import Place, Plan, is_picture, kind_of, with_and_without_heat
from hclust_teach.scene.scene import Beat, Room, Scene
from hclust_teach.scene.table_fit import excerpt, fit

USUAL_SIZE = (1280, 720)
DPI = 96  # So that the usual size is a standard slide, of 13⅓ by 7½ inches.
MARGIN, GAP, TITLE = 22, 16, 56
HEADING = 380  # The width kept for the step's heading, beside the title.
CAVEAT = 19  # The size of the caveats' text.


class Least(NamedTuple):
    """The smallest text sizes. At 96 units to the inch, 19 is over 14 points and 27 is over 20."""

    anywhere: float
    in_table: float


FOR_A_HALL, FOR_MORE_POINTS = Least(19, 27), Least(15, 16)
HALL_POINTS = 8


class Sheet:
    """A scene on one slide. Its units are the pixels of a 1280 x 720 slide, whatever its `size`."""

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
        self.least = FOR_A_HALL if scene.points <= HALL_POINTS else FOR_MORE_POINTS
        kinds = checked_panels(panels)
        # A wide, low sheet keeps the size of its lettering for as long as the panels have room.
        few_panels = len(kinds) < 3 and self.size[0] < 1.7 * self.size[1]
        narrowest = 900 if few_panels or self.size[1] > self.size[0] else USUAL_SIZE[0]
        lowest = 640 if "caption" in kinds else 440
        self.pixels = min(self.size[0] / narrowest, self.size[1] / lowest)
        self.width, self.height = (side / self.pixels for side in self.size)
        width = self.width - 2 * MARGIN
        self.caveats = wrapped(scene.caveats.split(), width / CAVEAT) if scene.caveats else []
        top = TITLE + 1.3 * CAVEAT * len(self.caveats)
        self._room = Place(MARGIN, top, width, self.height - top - 10)
        self._wanted = wanted_panels(scene, kinds)
        legend = (
            layouts.legend_height(scene, width, self._zoom("legend"), GAP)
            if "legend" in self._wanted
            else 0
        )
        whole, self._room = (
            self._room,
            Place(MARGIN, top + legend, width, self._room.height - legend),
        )
        plan = layouts.under_legend(self._plan(), legend, whole.height, GAP)
        self._beside_heat, own = with_and_without_heat(plan, self._wanted, whole, GAP)
        # Of panels that take turns in one place, a slide shows the first.
        firsts = {place: panel for panel, place in reversed(own.items())}.values()
        self.places = {"title": Place(MARGIN, 0, width, top)}
        self.places |= {panel: place for panel, place in own.items() if panel in firsts}
        if "heat" in self._beside_heat:
            self.places["heat"] = self._beside_heat["heat"]
        self.zooms = {panel: self._zoom(panel) for panel in self.places}
        self.pictures = {
            panel: scene.picture(panel, Room(place.width / zoom, place.height / zoom))
            for (panel, place), zoom in zip(self.places.items(), self.zooms.values(), strict=True)
            if is_picture(panel)
        }
        lasting = (mark for picture in self.pictures.values() for mark in picture.marks)
        self.colourer = Colourer(scene, self.theme, lasting)

    def _plan(self) -> Plan:
        """The first plan in which every table, or else its excerpt, can be read across a hall."""
        scene, room = self.scene, self._room
        if room.height > room.width:
            return layouts.portrait(scene)
        plans = layouts.landscapes(scene, room.width, room.height)
        if len(plans) == 1 or "matrix" not in self._wanted or self.least != FOR_A_HALL:
            return plans[0]
        wholes = list(scene.tables())
        for tables in (wholes, [excerpt(table) if table.kept else table for table in wholes]):
            fits = [fit(table, scene.names) for table in tables]
            for plan in plans[:-1] if tables is wholes else plans[-2:]:
                _, _, width, height = dict(layouts.places(plan, self._wanted, room, GAP))["matrix"]
                if min(f.em_within(width, height) for f in fits) >= self.least.in_table:
                    return plan
        return plans[-1]

    def _zoom(self, panel: str) -> float:
        """How much a panel is enlarged. A tree is enlarged less if its names would not fit."""
        if not is_picture(panel):
            return 1
        usual = self.least.anywhere / SMALL
        if kind_of(panel) != "dendrogram" or self.scene.named_leaves <= HALL_POINTS:
            return usual
        place = self.places[panel]
        named = max(place.height, place.width) / layouts.height_for_names(self.scene)
        return usual if named < 0.98 else min(usual, named)

    def shown(self, beat: Beat) -> list[str]:
        """The panels that this beat has something in."""
        return [panel for panel in self.places if panel != "heat" or is_excerpt(beat)]

    def place(self, panel: str, beat: Beat) -> Place:
        """A panel's place in this beat. The table's is smaller while the heat map shows."""
        is_narrowed = panel == "matrix" and is_excerpt(beat)
        return (self._beside_heat if is_narrowed else self.places)[panel]

    def lasting(self, panel: str) -> Sequence[Mark]:
        return self.pictures[panel].marks if panel in self.pictures else ()

    def marks(self, panel: str, beat: Beat) -> list[Mark]:
        """The marks that a panel shows in this beat alone."""
        if panel == "title":
            return list(self._title(beat))
        if panel == "matrix":
            return list(self.table(beat).marks(self.scene.spans))
        if panel == "caption":
            return list(self.caption(beat).marks())
        return list(self.pictures[panel].of_beat(beat))

    def coloured(self, panel: str, beat: Beat) -> Iterator[ColouredMark]:
        """All that a panel shows in a beat's still."""
        marks = [*self.lasting(panel), *self.marks(panel, beat)]
        return self.colourer.coloured(marks, beat.step, beat.lit)

    def passing(self, panel: str, beat: Beat) -> list[Mark]:
        """The marks that a panel shows only during the motion into this beat."""
        if beat.motion.ends and panel == "caption":
            return list(self.caption(beat).passing())
        has_some = beat.motion.ends and panel in self.pictures
        return list(self.pictures[panel].passing(beat)) if has_some else []

    def title_size(self) -> float:
        return max(
            19, min(27, int((self.places["title"].width - HEADING) / (1.12 * ems(self.title) + 1)))
        )

    def _title(self, beat: Beat) -> Iterator[Mark]:
        width, size = self.places["title"].width, self.title_size()
        title = clipped(self.title, (width - HEADING) / size / 1.12)
        yield Mark("strong", Text(0, 31, title, size, "start"))
        yield Mark("name", Text(width, 31, beat.heading, 23, "end"))
        for i, line in enumerate(map(in_reading_order, self.caveats)):
            yield Mark("small", Text(0, TITLE + (1.3 * i + 0.2) * CAVEAT, line, CAVEAT, "start"))

    def table(self, beat: Beat) -> SetTable:
        table = beat.table
        assert table
        _, _, width, height = self.place("matrix", beat)
        fitted = fit(table, self.scene.names)
        if table.kept and fitted.em_within(width, height) < self.least.in_table:
            table = excerpt(table)
            fitted = fit(table, self.scene.names)
        # One excerpt follows another quickly, and is easier to read if they keep one size.
        return centred(
            table, fitted, width, height, 18 if is_excerpt(beat) else max(28, width / 32)
        )

    def caption(self, beat: Beat) -> SetCaption:
        _, _, width, height = self.places["caption"]
        return set_caption(beat.passage, width, height, self.least.anywhere)


def is_excerpt(beat: Beat) -> bool:
    return bool(beat.table and beat.table.is_excerpt)


def checked_size(size: Any) -> tuple[int, int]:
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise ValueError(f"size must be a width and a height in pixels, such as {USUAL_SIZE}.")
    width = whole_number("The width", size[0], 160, 7680)
    return width, whole_number("The height", size[1], 90, 4320)
