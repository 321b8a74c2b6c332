"""Beats and motions as pixels, for films, slides and a notebook's fallback picture."""

from collections.abc import Iterable, Iterator

import numpy as np
from PIL import ImageColor

from hclust_teach.drawing.plotting.fonts import Fonts
from hclust_teach.drawing.plotting.png import as_png
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.exports.slides.colouring import ColouredMark
from hclust_teach.exports.slides.pen import Pen
from hclust_teach.exports.slides.sheet import GAP, Sheet
from hclust_teach.exports.slides.tween import Tween
from hclust_teach.scene.scene import Beat

Region = tuple[slice, slice]  # A range of a frame's rows, and one of its columns.
EVERYWHERE: Region = slice(0, None), slice(0, None)


class Frames:
    """Paints a sheet's frames. Each frame overwrites the one before in `pixels`."""

    def __init__(self, sheet: Sheet, warn: bool = True) -> None:
        self.sheet, self.pen = sheet, Pen(sheet.size, sheet.theme.paper, Fonts(warn))
        self.pixels = self.pen.pixels
        self._paper = np.full_like(self.pixels, ImageColor.getcolor(sheet.theme.paper, "RGBA"))

    def _draw(self, panel: str, marks: Iterable[ColouredMark]) -> None:
        place, pixels = self.sheet.places[panel], self.sheet.pixels
        self.pen.draw(
            place.left * pixels, place.top * pixels, self.sheet.zooms[panel] * pixels, marks
        )

    def still(self, beat: Beat, panels: Iterable[str] | None = None) -> np.ndarray:
        self.pixels[:] = self._paper
        for panel in self.sheet.shown(beat) if panels is None else panels:
            self._draw(panel, self.sheet.coloured(panel, beat))
        return self.pixels

    def motion(self, earlier: Beat, later: Beat, times: Iterable[float]) -> Iterator[list[Region]]:
        """Draws a frame for each of these times, and yields the regions that it drew again."""
        sheet, self.pixels[:] = self.sheet, self._paper
        tweens = {p: Tween(sheet, p, earlier, later) for p in sheet.shown(later)}
        over = {}
        for panel, tween in tweens.items():
            # With few points, still marks of higher layers are drawn again over what moves. With
            # many, that would take too long.
            is_layered = sheet.scene.points <= ON_SCREEN
            lowest = min((m.mark.look.layer for m in tween.movers if is_layered), default=99)
            over[panel] = [mark for mark in tween.still if mark.look.layer > lowest]
            self._draw(panel, (mark for mark in tween.still if mark.look.layer <= lowest))
        backdrop = self.pixels.copy()
        drawn: dict[str, list[float | None]] = {panel: [] for panel in tweens}
        regions = [EVERYWHERE]
        for time in times:
            for panel, tween in tweens.items():
                if tween.movers and (progress := tween.progress(time)) != drawn[panel]:
                    drawn[panel], region = progress, self.region(panel, later)
                    self.pixels[region] = backdrop[region]
                    regions.append(region)
                    marks = [*tween.at(progress), *over[panel]]
                    if over[panel]:
                        marks.sort(key=lambda mark: mark.look.layer)
                    self._draw(panel, marks)
            yield [EVERYWHERE] if EVERYWHERE in regions else regions
            regions = []

    def region(self, panel: str, beat: Beat) -> Region:
        """A panel's pixels, with half of the gap around it."""
        left, top, width, height = self.sheet.place(panel, beat)
        x0, y0, x1, y1 = (
            max(0, round(edge * self.sheet.pixels))
            for edge in (
                left - GAP / 2,
                top - GAP / 2,
                left + width + GAP / 2,
                top + height + GAP / 2,
            )
        )
        return slice(y0, y1), slice(x0, x1)

    def png(self, beat: Beat, small: bool = False) -> bytes:
        return as_png(self.still(beat), self.sheet.theme.paper if small else None)
