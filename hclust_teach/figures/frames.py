"""Beats as pixels, for films and for a notebook's fallback picture.

These go straight to matplotlib's Agg renderer. Building a Figure for each frame would take ten
times as long, most of it on text, so each word is drawn once and then stamped.
"""

import io
from functools import lru_cache

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from PIL import Image, ImageColor, ImageFilter

from hclust_teach.figures.colouring import Colour, ColouredMark, Colourer, shading_pixels
from hclust_teach.figures.fonts import BASELINE, Fonts
from hclust_teach.figures.sheet import Sheet
from hclust_teach.scene.marks import ALWAYS, Beat, Mark, Text
from hclust_teach.scene.style import STYLES

PAD = 3  # Pixels round a stamp, for letters that reach beyond their own width.


class Frames:
    def __init__(self, sheet: Sheet, warn: bool = True) -> None:
        self.sheet, self.fonts, self.colourer = (
            sheet,
            Fonts(warn),
            Colourer(sheet.scene, sheet.theme),
        )
        self.renderer = RendererAgg(*sheet.size, 72)
        self._plain = self.renderer.new_gc()
        self._stamp = lru_cache(maxsize=2_000)(self._new_stamp)
        self._inked_width = lru_cache(maxsize=500)(self._measure)
        self._backgrounds: dict[frozenset[str], np.ndarray] = {}
        marks = [mark for mark in sheet.scene.marks if mark.panel in sheet.places]
        self._still = [mark for mark in marks if _never_changes(mark)]
        self._changing = [mark for mark in marks if not _never_changes(mark)]

    def pixels(self, beat: Beat) -> np.ndarray:
        """Rows of red, green, blue and alpha. The next frame overwrites them."""
        sheet, pixels = self.sheet, np.asarray(self.renderer.buffer_rgba())
        hidden = frozenset(sheet.hidden(beat))
        if hidden not in self._backgrounds:
            pixels[:] = np.round(np.array(to_rgba(sheet.theme.paper)) * 255)
            self._draw([mark for mark in self._still if mark.panel not in hidden], beat)
            self._backgrounds[hidden] = pixels.copy()
        pixels[:] = self._backgrounds[hidden]
        marks = [*self._changing, *beat.marks, *sheet.lettering(beat)]
        self._draw([m for m in marks if m.panel in sheet.places and m.panel not in hidden], beat)
        return pixels

    def image(self, beat: Beat) -> Image.Image:
        return Image.fromarray(self.pixels(beat)).convert("RGB")

    def png(self, beat: Beat, small: bool = False) -> bytes:
        """`small` keeps 256 colours, which makes a third of the bytes."""
        image, file = self.image(beat), io.BytesIO()
        if small:
            image = image.quantize(method=Image.Quantize.FASTOCTREE)
            # That averages the paper with its neighbours, which would show on a white slide.
            palette, paper = image.getpalette() or [], 3 * int(np.asarray(image)[0, 0])
            palette[paper : paper + 3] = ImageColor.getrgb(self.sheet.theme.paper)
            image.putpalette(palette)
        image.save(file, "png", compress_level=3 if small else 6)
        return file.getvalue()

    def _draw(self, marks: list[Mark], beat: Beat) -> None:
        sheet = self.sheet
        for mark in self.colourer.coloured(marks, beat.step, beat.lit):
            place = sheet.places[mark.panel]
            # Agg counts upward from the bottom.
            left, top = place.left * sheet.pixels, sheet.size[1] - place.top * sheet.pixels
            scale, shape = place.scale * sheet.pixels, mark.shape
            if isinstance(shape, Path):
                self._path(mark, shape, Affine2D.from_values(scale, 0, 0, -scale, left, top), scale)
            elif isinstance(shape, Text):
                self._text(mark, shape, left + shape.x * scale, top - shape.y * scale, scale)
            else:
                side = round(shape.side * scale)
                how = (
                    Image.Resampling.NEAREST if len(shape.strength) < side else Image.Resampling.BOX
                )
                image = np.asarray(Image.fromarray(shading_pixels(mark)).resize((side, side), how))
                x, y = round(left + shape.x * scale), round(top - shape.y * scale) - side
                self.renderer.draw_image(self._plain, x, y, image[::-1].copy())

    def _path(self, mark: ColouredMark, path: Path, transform: Affine2D, scale: float) -> None:
        pen = self.renderer.new_gc()
        pen.set_linewidth(mark.look.width * scale if mark.stroke else 0)
        pen.set_foreground(mark.stroke or (0, 0, 0, 0))
        pen.set_capstyle("round")
        pen.set_snap(False)
        if mark.look.dashes:
            pen.set_dashes(0, [dash * scale for dash in mark.look.dashes])
        self.renderer.draw_path(pen, path, transform, mark.fill)

    def _text(self, mark: ColouredMark, text: Text, x: float, y: float, scale: float) -> None:
        size, look = round(text.size * scale, 1), mark.look
        words = (
            [text.text] if text.upright or not _left_to_right(text.text) else text.text.split(" ")
        )
        stamps = [self._stamp(word, size, look.bold, mark.fill, look.halo) for word in words]
        space = 0.318 * size
        length = sum([width for _, width in stamps]) + space * (len(stamps) - 1)
        start = -length * {"start": 0, "middle": 0.5, "end": 1}[text.anchor] - PAD
        for stamp, width in stamps:
            half = len(stamp) / 2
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
        if len(word) > 1 and word.isascii() and not word.isalpha() and not halo:
            return self._spelt(word, size, bold, colour)
        word, font = self.fonts.lettering(word, size, bold)
        height = 2 * round(0.75 * size + 2)
        # Matplotlib measures ink, so to find how far a word moves the pen, put it between bars.
        width = self._inked_width(f"|{word}|", font) - self._inked_width("||", font)
        scratch = RendererAgg(int(width) + 2 * PAD + 1, height, 72)
        pen = scratch.new_gc()
        pen.set_foreground(colour)
        scratch.draw_text(pen, PAD, round(height / 2 + BASELINE * size), word, font, 0)
        pixels = np.asarray(scratch.buffer_rgba())[::-1].copy()
        return (self._on_paper(pixels) if halo else pixels), width

    def _measure(self, text: str, font: FontProperties) -> float:
        return self.renderer.get_text_width_height_descent(text, font, False)[0]

    def _spelt(
        self, word: str, size: float, bold: bool, colour: Colour
    ) -> tuple[np.ndarray, float]:
        """A number or a label, from the stamps of its letters: nearly every one is new."""
        letters = [self._stamp(letter, size, bold, colour, False) for letter in word]
        width = sum([advance for _, advance in letters])
        pixels = np.zeros((len(letters[0][0]), int(width) + 2 * PAD + 3, 4), np.uint8)
        x = 0.0
        for stamp, advance in letters:
            room = pixels[:, round(x) : round(x) + stamp.shape[1]]
            np.copyto(room, stamp, where=stamp[..., 3:] > room[..., 3:])
            x += advance
        return pixels, width

    def _on_paper(self, pixels: np.ndarray) -> np.ndarray:
        letters = Image.fromarray(pixels)
        paper = Image.new("RGBA", letters.size, self.sheet.theme.paper)
        paper.putalpha(letters.getchannel("A").filter(ImageFilter.MaxFilter(3)))
        return np.array(Image.alpha_composite(paper, letters))


def _left_to_right(text: str) -> bool:
    return text.isascii() or not any("\u0590" <= letter <= "\u08ff" for letter in text)


def _never_changes(mark: Mark) -> bool:
    return mark.steps == ALWAYS and mark.span is None and STYLES[mark.role].layer < 4
