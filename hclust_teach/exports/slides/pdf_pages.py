"""Coloured marks as the pages of a PDF, through ReportLab: matplotlib is slow to set text."""

from collections.abc import Iterable
from functools import cache
from itertools import groupby
from pathlib import Path as File

import numpy as np
from matplotlib.font_manager import FontProperties, findfont
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from hclust_teach.drawing.marks import Shading, Text
from hclust_teach.drawing.plotting.fonts import ANCHORS, BASELINE, USUAL, Fonts, is_usual
from hclust_teach.exports.slides.colouring import ColouredMark, shading_pixels

# A PDF's operator for each of matplotlib's codes, or for the three of a curve.
OPERATORS = {
    "\x04\x04\x04": "%.2f %.2f %.2f %.2f %.2f %.2f c ",
    "O": "h ",
    "\x00": "",
    "\x01": "%.2f %.2f m ",
    "\x02": "%.2f %.2f l ",
}


class PdfPages:
    """A PDF that is written page by page. `size` is a page's width and height in points."""

    def __init__(self, path: File, title: str, size: tuple[float, float], paper: str) -> None:
        self.size, self.paper, self.fonts = size, paper, Fonts()
        self.canvas = Canvas(str(path), size, invariant=True, initialFontName=_font(False))
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setSubject("")

    def add(self, parts: Iterable[tuple[float, float, float, Iterable[ColouredMark]]]) -> None:
        """Adds a page. A part is its left, its top, its scale in points, and its marks."""
        canvas = self.canvas
        canvas.setFillColor(self.paper)
        canvas.rect(0, 0, *self.size, stroke=0, fill=1)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for left, top, scale, marks in parts:
            canvas.saveState()
            # A PDF's y points up, so the marks' y is negated.
            canvas.transform(scale, 0, 0, scale, left, self.size[1] - top)
            for is_plain, some in groupby(marks, _is_plain_text):
                if is_plain:
                    self._lines(some)
                    continue
                for mark in some:
                    if isinstance(mark.shape, Path):
                        self._path(mark, mark.shape)
                    elif isinstance(mark.shape, Text):
                        self._text(mark, mark.shape)
                    else:
                        self._shading(mark, mark.shape)
            canvas.restoreState()
        canvas.showPage()

    def save(self) -> None:
        self.canvas.save()

    def _path(self, mark: ColouredMark, path: Path) -> None:
        canvas, codes = self.canvas, np.asarray(path.codes)
        if mark.stroke:
            canvas.setStrokeColorRGB(*mark.stroke)
            canvas.setLineWidth(mark.look.width)
            canvas.setDash(list(mark.look.dashes))
        if mark.fill:
            canvas.setFillColorRGB(*mark.fill)
        form = codes.astype(np.uint8).tobytes().decode()
        for code, operator in OPERATORS.items():
            form = form.replace(code, operator)
        corners = np.asarray(path.vertices)[(codes != Path.CLOSEPOLY) & (codes != Path.STOP)] * (
            1,
            -1,
        )
        paint = "B" if mark.stroke and mark.fill else "S" if mark.stroke else "f"
        canvas.addLiteral(form % tuple(corners.ravel().tolist()) + paint)

    def _lines(self, marks: Iterable[ColouredMark]) -> None:
        """Writes level text in the usual font as one text object, in a third of the time."""
        lines, latest = self.canvas.beginText(), None
        for mark in marks:
            assert isinstance(mark.shape, Text) and mark.fill
            (x, y, words, size, anchor, _), name = mark.shape, _font(mark.look.bold)
            if (name, size, mark.fill) != latest:
                lines.setFont(name, size)
                lines.setFillColorRGB(*mark.fill)
                latest = name, size, mark.fill
            x -= ANCHORS[anchor] and ANCHORS[anchor] * stringWidth(words, name, size)
            lines.setTextOrigin(x, -y - BASELINE * size)
            lines.textLine(words)
        self.canvas.drawText(lines)

    def _text(self, mark: ColouredMark, text: Text) -> None:
        canvas, size, name = self.canvas, text.size, _font(mark.look.bold)
        words, font = self.fonts.lettering(text.text, size, mark.look.bold)
        # Other scripts go as outlines, which matplotlib shapes and can take from any font.
        outline = (
            None if is_usual(words) else TextPath((0, 0), words.replace("$", r"\$"), prop=font)
        )
        width = outline.get_extents().x1 if outline else stringWidth(words, name, size)
        start, drop = -ANCHORS[text.anchor] * width, -BASELINE * size
        canvas.saveState()
        canvas.transform(*((0, 1, -1, 0) if text.upright else (1, 0, 0, 1)), text.x, -text.y)
        if mark.look.halo:  # A soft patch of paper, to stay legible over lines.
            canvas.setFillColor(self.paper, 0.6)
            canvas.rect(start, -size / 2, width, size, stroke=0, fill=1)
        if outline:
            placed = outline.transformed(Affine2D().translate(start, drop).scale(1, -1))
            self._path(mark._replace(stroke=None), placed.cleaned())
        elif mark.fill:
            canvas.setFillColorRGB(*mark.fill)
            canvas.setFont(name, size)
            canvas.drawString(start, drop, words)
        canvas.restoreState()

    def _shading(self, mark: ColouredMark, shape: Shading) -> None:
        if not self.canvas.hasForm("shading"):  # A PDF has only one heat map, so it is stored once.
            self.canvas.beginForm("shading", 0, -self.size[0], self.size[0], 0)
            image = ImageReader(Image.fromarray(shading_pixels(mark)))
            x, y, side, _ = shape
            self.canvas.drawImage(image, x, -y - side, side, side, mask="auto")
            self.canvas.endForm()
        self.canvas.doForm("shading")


def _is_plain_text(mark: ColouredMark) -> bool:
    text = mark.shape
    return isinstance(text, Text) and not (text.upright or mark.look.halo) and is_usual(text.text)


@cache
def _font(bold: bool) -> str:
    name = f"hclust-teach {'bold' if bold else 'regular'}"
    properties = FontProperties(family=[USUAL], weight="bold" if bold else "normal")
    registerFont(TTFont(name, str(findfont(properties))))
    return name
