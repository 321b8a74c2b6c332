"""A beat as a matplotlib Figure, made of ordinary artists that a user can change."""

import textwrap
from collections.abc import Iterable
from io import BytesIO
from typing import Any

from matplotlib import text
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from hclust_teach.data.options import check_option_names, whole_number
from hclust_teach.figures.arrangement import Place
from hclust_teach.figures.colouring import ColouredMark, Colourer, shading_pixels
from hclust_teach.figures.fonts import BASELINE, Fonts
from hclust_teach.figures.sheet import Sheet
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.scene.marks import Beat, Scene, Text
from hclust_teach.scene.style import Theme
from hclust_teach.scene.tree_scene import TreeScene

DPI = 100
# What a user's own matplotlib settings must not change in a saved file.
OWN_SETTINGS: dict[Any, Any] = {
    "savefig.bbox": "standard",
    "savefig.facecolor": "auto",
    "savefig.transparent": False,
    "pdf.fonttype": 3,
    "pdf.use14corefonts": False,
}
OPTIONS = ("step", "k", "title", "panels", "size", "decimals", "theme")
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


class Slide(Figure):
    """A Figure that shows in a notebook even if pyplot has never been imported."""

    def _repr_png_(self) -> bytes:
        self.savefig(file := BytesIO(), format="png", dpi="figure")
        return file.getvalue()


class InPanelUnits(Artist):
    """Keeps text and lines in proportion to their panel, however its Axes is resized."""

    zorder = -1  # So that it is drawn first.

    def __init__(self) -> None:
        super().__init__()
        self.sizes: list[tuple[text.Text | PathPatch, float]] = []
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        self.resize()

    def resize(self) -> None:
        assert isinstance(self.axes, Axes)
        (left, _), (right, _) = self.axes.transData.transform([(0, 0), (1, 0)])
        points = (right - left) * 72 / self.axes.figure.dpi
        for artist, size in self.sizes:
            if isinstance(artist, text.Text):
                artist.set_fontsize(size * points)
            else:
                artist.set_linewidth(size * points)


class Painter:
    """Paints the beats of one sheet."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.fonts, self.colourer = sheet, Fonts(), Colourer(sheet.scene, sheet.theme)

    def coloured(self, beat: Beat) -> list[ColouredMark]:
        sheet, hidden = self.sheet, self.sheet.hidden(beat)
        marks = [*sheet.scene.marks, *beat.marks, *sheet.lettering(beat)]
        shown = (mark for mark in marks if mark.panel in sheet.places and mark.panel not in hidden)
        return list(self.colourer.coloured(shown, beat.step, beat.lit))

    def figure(self, beat: Beat) -> Figure:
        sheet = self.sheet
        size = sheet.width, sheet.height
        inches = sheet.size[0] / DPI, sheet.size[1] / DPI
        return page(inches, size, sheet.places, self.coloured(beat), sheet.theme, self.fonts)


def page(
    inches: tuple[float, float],
    size: tuple[float, float],
    places: dict[str, Place],
    marks: list[ColouredMark],
    theme: Theme,
    fonts: Fonts,
) -> Figure:
    """A figure of `size` units, with an Axes for each panel that has marks on it."""
    figure = Slide(inches, DPI, facecolor=theme.paper)
    figure.set_layout_engine("none")
    for name, (left, top, width, height, scale) in places.items():
        if own := [mark for mark in marks if mark.panel == name]:
            bottom = size[1] - top - height
            rect = left / size[0], bottom / size[1], width / size[0], height / size[1]
            ax = figure.add_axes(rect, label=name)
            paint(ax, own, width / scale, height / scale, theme, fonts)
    return figure


def paint(
    ax: Axes, marks: Iterable[ColouredMark], width: float, height: float, theme: Theme, fonts: Fonts
) -> None:
    sizer = InPanelUnits()
    # A soft patch of paper, not an outline: with a path effect, a PDF would lose the text.
    halo = {"facecolor": theme.paper, "alpha": 0.6, "linewidth": 0, "boxstyle": "round,pad=0.04"}
    for mark in marks:
        shape, look = mark.shape, mark.look
        common: dict[str, Any] = {"zorder": look.layer, "label": mark.role, "clip_on": False}
        if isinstance(shape, Path):
            dashes = (0, [dash / look.width for dash in look.dashes]) if look.dashes else "solid"
            patch = PathPatch(shape, facecolor=mark.fill or "none", edgecolor=mark.stroke or "none")
            patch.set(linestyle=dashes, joinstyle="round", capstyle="round", snap=False, **common)
            sizer.sizes.append((ax.add_artist(patch), look.width))  # type: ignore[arg-type]
        elif isinstance(shape, Text):
            words, font = fonts.lettering(shape.text, shape.size, look.bold)
            drop = BASELINE * shape.size
            x, y = (shape.x + drop, shape.y) if shape.upright else (shape.x, shape.y + drop)
            common |= {
                "rotation": 90 if shape.upright else 0,
                "rotation_mode": "anchor",
                "usetex": False,
            }
            common |= {"ha": ALIGNMENTS[shape.anchor], "va": "baseline", "parse_math": False}
            if look.halo:
                common["bbox"] = halo
            label = ax.text(x, y, words, color=mark.fill, fontproperties=font, **common)
            sizer.sizes.append((label, shape.size))
        else:
            extent = shape.x, shape.x + shape.side, shape.y + shape.side, shape.y
            ax.imshow(
                shading_pixels(mark), extent=extent, origin="upper", interpolation="none", **common
            )
    ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
    ax.set_axis_off()
    ax.add_artist(sizer)
    ax.apply_aspect()
    sizer.resize()


def chosen_beat(scene: Scene, step: int | None, step_for_k: int | None) -> Beat:
    """The beat that ends the step that was asked for; by default, the last."""
    if step is not None and step_for_k is not None:
        raise ValueError("Give step or k, not both.")
    last = len(scene.stops) - 1
    done = next(given for given in (step, step_for_k, last) if given is not None)
    beat = scene.beat(scene.stops[whole_number("step", done, 0, last)])
    return beat if step_for_k is None else beat._replace(lit=())  # A cut favours no cluster.


def figure(
    tree: Hierarchy,
    step: int | None = None,
    *,
    k: int | None = None,
    ax: Axes | None = None,
    decimals: int | None = None,
    **options: Any,
) -> Figure:
    check_option_names(options, (*OPTIONS, "ax"))
    scene = TreeScene(tree, decimals)
    beat = chosen_beat(scene, step, None if k is None else tree.steps_for(k))
    if ax is None:
        return Painter(Sheet(scene, **options)).figure(beat)
    if not isinstance(ax, Axes):
        raise ValueError(f"ax must be one matplotlib Axes, not {ax!r:.40}.")
    if "size" in options:
        raise ValueError("An ax has its own size. Leave size out, and set its figure's instead.")
    sheet = Sheet(scene, **{"panels": "dendrogram", **options})
    if len(sheet.wanted) != 1:
        raise ValueError('An ax takes one panel. Name it, as in panels="dendrogram".')
    name = sheet.wanted[0]
    if name not in scene.panels:  # Lettering takes the shape of the ax.
        sheet.places[name] = Place(0, 0, 440, 440 * ax.bbox.height / ax.bbox.width)
        sheet.places.pop("heat", None)
    painter, place = Painter(sheet), sheet.places[name]
    marks = [mark for mark in painter.coloured(beat) if mark.panel == name]
    paint(
        ax, marks, place.width / place.scale, place.height / place.scale, sheet.theme, painter.fonts
    )
    if scene.caveats:
        words, font = painter.fonts.lettering(textwrap.fill(scene.caveats, 60), 9, bold=False)
        below = {"transform": ax.transAxes, "ha": "center", "va": "top", "parse_math": False}
        ax.text(0.5, -0.01, words, below, color=sheet.theme.ink, fontproperties=font)
    if options.get("title") is not None:
        words, font = painter.fonts.lettering(sheet.title, 13, bold=True)
        ax.set_title(words, color=sheet.theme.ink, fontproperties=font, parse_math=False)
    return ax.get_figure(root=True)  # type: ignore[return-value]
