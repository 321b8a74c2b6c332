"""A beat as a matplotlib Figure, made of ordinary artists that a user can change."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib import text
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from hclust_teach.drawing.marks import Mark, Text, moved
from hclust_teach.drawing.plotting.axes import checked_ax, extent
from hclust_teach.drawing.plotting.figure import ShowingFigure
from hclust_teach.drawing.plotting.fonts import BASELINE, Fonts
from hclust_teach.drawing.style import THEMES, Theme
from hclust_teach.engine.tree import Tree
from hclust_teach.exports.slides.colouring import ColouredMark, Colourer, shading_pixels
from hclust_teach.exports.slides.sheet import DPI, Sheet
from hclust_teach.exports.slides.typesetting import centred, set_caption
from hclust_teach.inputs.options import check_option_names, known_name, whole_number
from hclust_teach.inputs.words import one_line
from hclust_teach.scene.chosen_panels import checked_panels
from hclust_teach.scene.layouts import Place, is_picture, legend_height
from hclust_teach.scene.of_trees import scene_of, step_of_cut
from hclust_teach.scene.panels import PANELS
from hclust_teach.scene.scene import Beat, Room, Scene, Units
from hclust_teach.scene.table_fit import fit

OPTIONS = ("step", "k", "height", "title", "panels", "size", "decimals", "theme")
ALIGNMENTS = {"start": "left", "middle": "center", "end": "right"}


class InPanelUnits(Artist):
    """Keeps text and lines in proportion to their panel, however its Axes is resized."""

    zorder = -1  # It is drawn first, so that it can resize the other artists before they are drawn.

    def __init__(self, across: float) -> None:
        """`across` is the length of one of the panel's units, in the data's units."""
        super().__init__()
        self.across = across
        self.sizes: list[tuple[text.Text | PathPatch, float]] = []
        self.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        self.resize()

    def resize(self) -> None:
        assert isinstance(self.axes, Axes)
        left, right = self.axes.get_xlim()
        points = abs(extent(self.axes)[0] * self.across / (right - left))
        for artist, size in self.sizes:
            if isinstance(artist, text.Text):
                artist.set_fontsize(size * points)
            else:
                artist.set_linewidth(size * points)


def sheet_figure(sheet: Sheet, beat: Beat) -> Figure:
    """A Figure of one beat, with an Axes for each panel."""
    figure = ShowingFigure.unarranged(
        (sheet.size[0] / DPI, sheet.size[1] / DPI), DPI, facecolor=sheet.theme.paper
    )
    figure.set_label(f"{sheet.title}. {beat.heading}")
    fonts, sides = Fonts(), (sheet.width, sheet.height) * 2
    for panel in sheet.shown(beat):
        (left, top, width, height), zoom = sheet.places[panel], sheet.zooms[panel]
        rect = np.divide((left, sheet.height - top - height, width, height), sides)
        ax = figure.add_axes(tuple(rect), label=panel)
        units = sheet.pictures[panel].units if panel in sheet.pictures else Units()
        view = Place(0, 0, width / zoom, height / zoom)
        paint(ax, sheet.coloured(panel, beat), view, units, sheet.theme, fonts)
    return figure


def paint(
    ax: Axes, marks: Iterable[ColouredMark], view: Place, units: Units, theme: Theme, fonts: Fonts
) -> None:
    """Draws marks on an Axes, which shows `view` of the panel and is in the data's units."""
    sizer = InPanelUnits(units.across)
    to_data = Affine2D.from_values(units.across, 0, 0, units.down, units.left, units.top)
    # Text's halo is a soft patch of paper. An outline would be a path effect, with which an SVG
    # loses its editable text.
    halo = {"facecolor": theme.paper, "alpha": 0.6, "linewidth": 0, "boxstyle": "round,pad=0.04"}
    for mark in marks:
        shape, look = mark.shape, mark.look
        common: dict[str, Any] = {"zorder": look.layer, "label": mark.role, "clip_on": False}
        if isinstance(shape, Path):
            dashes = (0, [dash / look.width for dash in look.dashes]) if look.dashes else "solid"
            patch = PathPatch(
                shape.transformed(to_data),
                facecolor=mark.fill or "none",
                edgecolor=mark.stroke or "none",
            )
            patch.set(linestyle=dashes, joinstyle="round", capstyle="round", snap=False, **common)
            sizer.sizes.append((ax.add_artist(patch), look.width))  # type: ignore[arg-type]
        elif isinstance(shape, Text):
            words, font = fonts.lettering(shape.text, shape.size, look.bold)
            drop = BASELINE * shape.size
            x, y = to_data.transform(
                (shape.x + drop, shape.y) if shape.upright else (shape.x, shape.y + drop)
            )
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
            edges = shape.x, shape.x + shape.side, shape.y + shape.side, shape.y
            ax.imshow(
                shading_pixels(mark), extent=edges, origin="upper", interpolation="none", **common
            )
    left, top, width, height = view
    xlim, ylim = to_data.transform([(left, top + height), (left + width, top)]).T
    ax.set(xlim=xlim, ylim=ylim, aspect=abs(units.across / units.down))
    ax.set_axis_off()
    ax.add_artist(sizer)
    ax.apply_aspect()
    sizer.resize()


def figure(
    trees: Sequence[Tree],
    step: int | None = None,
    *,
    k: int | None = None,
    height: float | None = None,
    ax: Axes | None = None,
    decimals: int | None = None,
    **options: Any,
) -> Figure:
    check_option_names(options, (*OPTIONS, "ax"))
    scene, last = scene_of(trees, decimals), len(trees[0])
    if (cut := step_of_cut(trees, k, height, step)) is not None:
        beat = scene.still(cut, is_cut=True)
    else:
        beat = scene.still(whole_number("step", last if step is None else step, 0, last))
    if ax is None:
        return sheet_figure(Sheet(scene, **options), beat)
    if "size" in options:
        raise ValueError("An ax has its own size. Leave size out, and set its figure's instead.")
    return _on_ax(scene, beat, checked_ax(ax), **options)


def _on_ax(
    scene: Scene,
    beat: Beat,
    ax: Axes,
    title: str | None = None,
    panels: Any = None,
    theme: str = "light",
) -> Figure:
    panel, *others = checked_panels(panels or "dendrogram")
    if others:
        raise ValueError('An ax takes one panel. Name it, as in panels="dendrogram".')
    # The smallest text is 10 points, unless the ax is too small to hold a panel at that size.
    width, height = (0.9 * DPI / ax.figure.dpi * side for side in ax.bbox.size)
    enlarged = max(1, 240 / width, 170 / height)
    width, height = enlarged * width, enlarged * height
    marks: Iterable[Mark]
    legend = legend_height(scene, width, 1, 4) if panel in PANELS["legend"].comes_with else 0
    units = Units()
    if is_picture(panel):
        picture = scene.picture(panel, Room(width, height - legend))
        key = scene.picture("legend", Room(width, legend)).marks if legend else ()
        marks = [*picture.marks, *picture.of_beat(beat), *(moved(m, 0, -legend) for m in key)]
        units = picture.units
    else:
        width, height = 440, 440 * height / width
        assert beat.table
        table = centred(beat.table, fit(beat.table, scene.names), width, height, 24)
        caption = set_caption(beat.passage, width, height, 15)
        marks = table.marks(scene.spans) if panel == "matrix" else caption.marks()
    colours, fonts = THEMES[known_name("theme", theme, THEMES)], Fonts()
    coloured = Colourer(scene, colours).coloured(marks, beat.step, beat.lit)
    paint(ax, coloured, Place(0, -legend, width, height), units, colours, fonts)
    if scene.caveats:
        words, font = fonts.lettering(textwrap.fill(scene.caveats, 60), 9, bold=False)
        below = {"transform": ax.transAxes, "ha": "center", "va": "top", "parse_math": False}
        ax.text(0.5, -0.01, words, below, color=colours.ink, fontproperties=font)
    if title is not None:
        words, font = fonts.lettering(one_line(str(title)), 13, bold=True)
        ax.set_title(words, color=colours.ink, fontproperties=font, parse_math=False)
    return ax.get_figure(root=True)  # type: ignore[return-value]
