"""Coloured marks as pixels, straight through matplotlib's Agg renderer.

An artist for each mark would take ten times as long, most of it on text. So each word is drawn
once, and then stamped.
"""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image, ImageFilter

from hclust_teach.drawing.marks import Shading, Text
from hclust_teach.drawing.plotting.fonts import ANCHORS, BASELINE, Fonts, advance, is_left_to_right
from hclust_teach.exports.slides.colouring import Colour, ColouredMark, shading_pixels

PAD = 3  # Pixels round a stamp, for letters that reach beyond their own width.


class Pen:
    """Draws marks into `pixels`, an image with red, green, blue and alpha for each pixel."""

    def __init__(self, size: tuple[int, int], paper: str, fonts: Fonts) -> None:
        self.paper, self.fonts, self.renderer = paper, fonts, RendererAgg(*size, 72)
        self.pixels = np.asarray(self.renderer.buffer_rgba())
        self._plain = self.renderer.new_gc()
        self._stamp = lru_cache(maxsize=3_000)(self._new_stamp)
        self._ink = lru_cache(maxsize=3_000)(self._new_ink)
        self._inked = lru_cache(maxsize=500)(self._measure)
        self._images: dict[int, np.ndarray] = {}

    def draw(self, left: float, top: float, scale: float, marks: Iterable[ColouredMark]) -> None:
        top = len(self.pixels) - top  # Agg counts upward from the bottom.
        transform = Affine2D.from_values(scale, 0, 0, -scale, left, top)
        for mark in marks:
            shape = mark.shape
            if isinstance(shape, Path):
                self._path(mark, shape, transform, scale)
            elif isinstance(shape, Text):
                self._text(mark, shape, left + shape.x * scale, top - shape.y * scale, scale)
            else:
                self._shading(mark, shape, left + shape.x * scale, top - shape.y * scale, scale)

    def _path(self, mark: ColouredMark, path: Path, transform: Affine2D, scale: float) -> None:
        pen = self.renderer.new_gc()
        pen.set_linewidth(mark.look.width * scale if mark.stroke else 0)
        pen.set_foreground(mark.stroke or (0, 0, 0, 0), True)
        pen.set_capstyle("round")
        pen.set_snap(False)
        if mark.look.dashes:
            pen.set_dashes(0, [dash * scale for dash in mark.look.dashes])
        self.renderer.draw_path(pen, path, transform, mark.fill)

    def _shading(
        self, mark: ColouredMark, shape: Shading, x: float, y: float, scale: float
    ) -> None:
        side = round(shape.side * scale)
        if side not in self._images:  # A sheet has only one heat map, so its side identifies it.
            how = Image.Resampling.NEAREST if len(shape.strength) < side else Image.Resampling.BOX
            image = Image.fromarray(shading_pixels(mark)).resize((side, side), how)
            self._images[side] = np.array(image)[::-1].copy()
        bottom = y - shape.side * scale
        self.renderer.draw_image(self._plain, round(x), round(bottom), self._images[side])

    def _text(self, mark: ColouredMark, text: Text, x: float, y: float, scale: float) -> None:
        size, look = round(text.size * scale, 1), mark.look
        words = (
            [text.text] if text.upright or not is_left_to_right(text.text) else text.text.split(" ")
        )
        stamps = [self._stamp(word, size, look.bold, mark.fill, look.halo) for word in words]
        space = 0.318 * size
        length = sum([width for _, width in stamps]) + space * (len(stamps) - 1)
        start = -length * ANCHORS[text.anchor] - PAD
        for stamp, width in stamps:
            half = len(stamp) / 2
            if mark.wiped < 1:
                stamp = stamp.copy()
                stamp[: round((1 - mark.wiped) * len(stamp)), :, 3] = 0
            if text.upright:
                turned = np.rot90(stamp, -1).copy()
                self.renderer.draw_image(self._plain, round(x - half), round(y + start), turned)
            else:
                self.renderer.draw_image(self._plain, round(x + start), round(y - half), stamp)
            start += width + space

    def _new_stamp(
        self, word: str, size: float, bold: bool, colour: Colour, halo: bool
    ) -> tuple[np.ndarray, float]:
        """A word's pixels, bottom row first, and its width."""
        ink, width = self._ink(word, size, bold)
        pixels = np.empty((*ink.shape, 4), np.uint8)
        pixels[:] = [round(255 * part) for part in colour]
        pixels[..., 3] = ink if colour[3] == 1 else ink * colour[3]
        return (self._on_paper(pixels) if halo else pixels), width

    def _new_ink(self, word: str, size: float, bold: bool) -> tuple[np.ndarray, float]:
        """How much of each pixel a word covers, and its width."""
        if len(word) > 1 and word.isascii() and not word.isalpha():
            return self._spelt(word, size, bold)
        word, font = self.fonts.lettering(word, size, bold)
        height = 2 * round(0.75 * size + 2)
        width = self._advance(word, font)
        scratch = RendererAgg(int(width) + 2 * PAD + 1, height, 72)
        scratch.draw_text(scratch.new_gc(), PAD, round(height / 2 + BASELINE * size), word, font, 0)
        return np.asarray(scratch.buffer_rgba())[::-1, :, 3].copy(), width

    def _spelt(self, word: str, size: float, bold: bool) -> tuple[np.ndarray, float]:
        """Builds a number or a label from its letters' ink, as whole ones seldom repeat."""
        letters = [self._ink(letter, size, bold) for letter in word]
        width = sum([length for _, length in letters])
        whole = np.zeros((len(letters[0][0]), int(width) + 2 * PAD + 3), np.uint8)
        x = 0.0
        for ink, length in letters:
            room = whole[:, round(x) : round(x) + ink.shape[1]]
            np.maximum(room, ink, out=room)
            x += length
        return whole, width

    def _on_paper(self, pixels: np.ndarray) -> np.ndarray:
        letters = Image.fromarray(pixels)
        paper = Image.new("RGBA", letters.size, self.paper)
        paper.putalpha(letters.getchannel("A").filter(ImageFilter.MaxFilter(3)))
        return np.array(Image.alpha_composite(paper, letters))

    def _advance(self, word: str, font: FontProperties) -> float:
        """How far a word moves the pen."""
        if len(word) == 1 and word.isascii():
            return advance(word, font.get_weight()) * font.get_size_in_points()
        # Matplotlib measures only ink, not the room beside it, so the word is put between bars.
        return self._inked(f"|{word}|", font) - self._inked("||", font)

    def _measure(self, text: str, font: FontProperties) -> float:
        return self.renderer.get_text_width_height_descent(text, font, False)[0]
