"""`tree.dendrogram()`: which way it faces, and how much room it gets."""

from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes

from hclust_teach.analysis.plots.class_key import ClassKey
from hclust_teach.analysis.plots.finished_tree import FinishedTree
from hclust_teach.analysis.plots.tree_on_axes import TreeOnAxes
from hclust_teach.drawing.plotting.axes import checked_ax, extent, pyplot_ax
from hclust_teach.drawing.plotting.leaf_names import LeafNames, length_for
from hclust_teach.drawing.plotting.lettering import add_notes, note_lines
from hclust_teach.drawing.plotting.settings import font_size
from hclust_teach.engine.tree import Tree
from hclust_teach.inputs.options import known_name

ORIENTATIONS = ("top", "bottom", "left", "right")  # Where the root is.
SIDEWAYS_NAMES = 50  # More names than this go along the wide side of a new figure.


def checked_orientation(given: Any) -> str | None:
    return None if given is None else known_name("orientation", given, ORIENTATIONS)


def dendrogram(tree: Tree, ax: Axes | None, orientation: str | None, **options: Any) -> Axes:
    orientation = checked_orientation(orientation)
    finished, is_ours = FinishedTree(tree, **options), False
    if ax is None:
        ax, is_ours = pyplot_ax(figure_size(finished, orientation))
    draw(checked_ax(ax), finished, orientation, is_ours)
    return ax


def draw(ax: Axes, tree: FinishedTree, orientation: str | None, sets_margins: bool) -> None:
    orientation = orientation or _orientation(tree.names, *extent(ax))
    names = LeafNames(tree.names, is_across=orientation in ("top", "bottom"))
    if sets_margins:
        _set_margins(ax, tree, names, orientation)
    key = tree.classes and ClassKey(tree.classes.names, extent(ax)[0])
    drawn = TreeOnAxes(ax, tree, orientation, key.height if key else 0)
    drawn.add_scale(tree.height_name)
    drawn.add_names(names)
    if key:
        key.add_to(ax, loc="lower center" if orientation == "bottom" else "upper center")
    add_notes(ax, tree.notes)


def _are_long(names: list[str], width: float) -> bool:
    """Whether the names would have to be turned under the tree, and be hard to read that way."""
    across = LeafNames(names, is_across=True)
    return across.along(width)[1] and across.widest > 3.3


def _orientation(names: list[str], width: float, height: float) -> str:
    """Chooses where the root goes, so that the names are level: under the tree, or beside it."""
    under, is_turned = LeafNames(names, is_across=True).along(width)
    beside, _ = LeafNames(names, is_across=False).along(height)
    is_better = beside > under or (beside >= 7 and _are_long(names, width))
    return "right" if is_turned and is_better else "top"


def figure_size(tree: FinishedTree, orientation: str | None) -> tuple[float, float]:
    """The usual size, made longer if that lets every name be read."""
    width, height = (72 * side for side in mpl.rcParams["figure.figsize"])
    count = len(tree.tips)
    if orientation is None and count <= SIDEWAYS_NAMES and _are_long(tree.names, 0.8 * width):
        orientation = "right"
    if orientation in ("left", "right"):
        height = max(height, length_for(count, 9) + 110)
        return max(width, 0.7 * width + LeafNames(tree.names, False).depth(height)), height
    width = max(width, (length_for(count, 8) or 1.3 * width) + 75)
    return width, max(height, 0.93 * height + LeafNames(tree.names, True).depth(width))


def _set_margins(ax: Axes, tree: FinishedTree, names: LeafNames, orientation: str) -> None:
    """Leave room for names, scale and title. A layout engine would draw everything twice."""
    width, height = extent(ax.figure)
    size, is_sideways = font_size(), orientation in ("left", "right")
    notes = size * len(note_lines(tree.notes, 0.6 * width)) * 1.1
    left, right, bottom, top = size * np.array(
        [1.5, 1.5, 4.2, 2.6] if is_sideways else [6, 1.2, 1.2, 2.6]
    )
    bottom += notes
    along = height - bottom - top if is_sideways else width - left - right
    names.shorten(along, 0.45 * (width if is_sideways else height))
    margins = {"right": left, "left": right, "top": bottom, "bottom": top}
    margins[orientation] += names.depth(along)
    left, right, bottom, top = margins.values()
    ax.figure.subplots_adjust(
        left / width, min(bottom / height, 0.6), 1 - right / width, 1 - top / height
    )
