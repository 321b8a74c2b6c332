"""A finished tree's artists on a matplotlib Axes, in the data's units."""

from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba_array
from matplotlib.lines import Line2D
from matplotlib.ticker import AutoLocator

from hclust_teach.analysis.plots.class_key import symbol_look
from hclust_teach.analysis.plots.finished_tree import FinishedTree
from hclust_teach.drawing.plotting.axes import extent
from hclust_teach.drawing.plotting.leaf_names import LeafNames
from hclust_teach.drawing.plotting.lettering import titled
from hclust_teach.drawing.plotting.settings import cluster_palette
from hclust_teach.drawing.style import CLASS_COLOURS

STRIP, GAP = 10, 2  # How thick a strip beside the leaves is, in points, and the gap before it.


def strips_depth(tree: FinishedTree) -> float:
    """How many points the strips take: one for the cut's clusters, and one for the classes."""
    return (GAP + STRIP) * (bool(tree.clusters) + bool(tree.classes))


class Heights(AutoLocator):
    """The usual ticks, but none among the strips."""

    def __init__(self, tree: FinishedTree) -> None:
        super().__init__()
        self.foot, self.upward = tree.foot, np.sign(tree.top - tree.foot)

    def __call__(self) -> Any:
        ticks = np.asarray(super().__call__())
        return ticks[(ticks - self.foot) * self.upward >= -1e-9 * np.ptp(ticks)]


class TreeOnAxes:
    """Draws the branches, the cut and the strips. `add_scale` and `add_names` add the rest."""

    def __init__(self, ax: Axes, tree: FinishedTree, orientation: str, headroom: float = 0) -> None:
        """`headroom` is kept free for a legend: beyond the root, or above a sideways tree."""
        self.ax, self.tree, self.orientation = ax, tree, orientation
        self.is_sideways = orientation in ("left", "right")
        self.leaf_axis: Axis = ax.yaxis if self.is_sideways else ax.xaxis
        self.height_axis: Axis = ax.xaxis if self.is_sideways else ax.yaxis
        self.ink = mpl.rcParams["text.color"]
        self.colours = to_rgba_array([*cluster_palette()[:-1], self.ink, cluster_palette()[-1]])
        self._scale(headroom)
        self._branches()
        if tree.clusters:
            self._cut()
            self._cluster_strip()
        if tree.classes:
            self._class_strip()

    def _xy(self, nodes: Any) -> np.ndarray:
        return np.asarray(nodes, float)[..., :: -1 if self.is_sideways else 1]

    def _scale(self, headroom: float) -> None:
        tree, (width, height) = self.tree, extent(self.ax)
        headroom = min(headroom, height / 2)
        along, up = (height - headroom, width) if self.is_sideways else (width, height - headroom)
        self.pitch = along / len(tree.tips)
        ends = [tree.top, *([] if tree.cut_at is None else [tree.cut_at]), *self._shared_ends()]
        top = max(ends, key=lambda end: (end - tree.foot) / (tree.top - tree.foot))
        below, above = strips_depth(tree) or GAP, 3
        # The length of one typographic point, in the units of the height axis.
        self.point = (top - tree.foot) / max(up - below - above, up / 2)
        heights = [tree.foot - below * self.point, top + above * self.point]
        leaves = [-0.5, len(tree.tips) - 0.5]
        self.leaves = leaves[:]
        if self.is_sideways:
            leaves[0] -= headroom / self.pitch
            self.ax.set(
                xlim=heights if self.orientation == "right" else heights[::-1], ylim=leaves[::-1]
            )
        else:
            heights[1] += headroom * self.point
            self.ax.set(xlim=leaves, ylim=heights if self.orientation == "top" else heights[::-1])

    def _shared_ends(self) -> list[float]:
        """The limits of a height axis that is shared, so that the other trees stay in view."""
        shared = self.ax.get_shared_x_axes() if self.is_sideways else self.ax.get_shared_y_axes()
        others = [ax for ax in shared.get_siblings(self.ax) if ax is not self.ax and ax.has_data()]
        return [*self.height_axis.get_view_interval()] if others else []

    def _width(self, tips: Any) -> Any:
        """The width of a line that spans this many tips: thinner where lines are crowded."""
        usual = mpl.rcParams["lines.linewidth"]
        return np.clip(0.22 * self.pitch * tips, min(0.35, 2 * self.pitch, usual), usual)

    def _lines(self, nodes: Any, colours: Any, widths: Any, label: str) -> None:
        look: dict[str, Any] = {"capstyle": "projecting", "joinstyle": "miter", "label": label}
        lines = LineCollection(
            [*self._xy(nodes)], colors=self.colours[colours], linewidths=widths, **look
        )
        self.ax.add_collection(lines, autolim=False)

    def _branches(self) -> None:
        tree, corners = self.tree, self.tree.brackets()
        widths = self._width(1 + np.abs(corners[:, 3, 0] - corners[:, 0, 0]))
        self._lines(corners, [tree.colour(step.whole) for step in tree.steps], widths, "_brackets")
        if folded := list(tree.folded()):
            own = [tree.colour(tip) for tip, _ in folded]
            colours, paler = (
                self.colours[own],
                0.3 * self.colours[own] + 0.7 * to_rgba_array(self.ax.get_facecolor(), 1),
            )
            triangles = self._xy([corners for _, corners in folded])
            look = {"linewidths": 0.7 * self._width(2), "joinstyle": "round", "zorder": 2.2}
            self.ax.add_collection(
                PolyCollection([*triangles], facecolors=paler, edgecolors=colours, **look),
                autolim=False,
            )

    def _cut(self) -> None:
        tree = self.tree
        if (level := tree.cut_at) is None:
            return
        nodes = [tree.node(cluster) for cluster in tree.clusters]
        stems = [[node, (node[0], level)] for node in nodes]
        widths = self._width(np.array([2 + cluster.count for cluster in tree.clusters]))
        below = [i for i, (_, up) in enumerate(nodes) if (level - up) / self.point > 0]
        if len(nodes) > 1 and below:
            colours = [tree.colour(tree.clusters[i]) for i in below]
            self._lines([stems[i] for i in below], colours, widths[below], "_stems")
        x, y = self._xy([(along, level) for along in self.leaves]).T
        width = 0.7 * mpl.rcParams["lines.linewidth"]
        self.ax.add_line(
            Line2D(x, y, color=self.ink, alpha=0.6, linestyle="--", linewidth=width, label="_cut")
        )

    def _cells(self, starts: Any, ends: Any, colours: Any, place: int, label: str) -> np.ndarray:
        """Draws the first or the second strip, and returns its cells' middles."""
        near, far = (
            self.tree.foot - self.point * (place * (GAP + STRIP) + x) for x in (GAP, GAP + STRIP)
        )
        cells = np.empty((len(starts), 4, 2))
        cells[..., 0] = np.column_stack([starts, ends, ends, starts])
        cells[..., 1] = near, near, far, far
        look: dict[str, Any] = {"linewidths": 0, "antialiaseds": False, "label": label}
        self.ax.add_collection(
            PolyCollection([*self._xy(cells)], facecolors=colours, **look), autolim=False
        )
        return self._xy(cells.mean(axis=1))

    def _cluster_strip(self) -> None:
        """Draws a strip with a bar for each cluster, and the cluster's number where that fits."""
        tree, inset = self.tree, min(0.25, 1.5 / self.pitch)
        starts, ends = np.add([tree.reach(c) for c in tree.clusters], (inset, -inset)).T
        colours = self.colours[[tree.colour(cluster) for cluster in tree.clusters]]
        for number, (x, y) in enumerate(self._cells(starts, ends, colours, 0, "_clusters")):
            length = (ends[number] - starts[number] + 2 * inset) * self.pitch
            if length >= 8 if self.is_sideways else length >= 1 + 5 * len(str(number)):
                ink = "white" if colours[number, :3] @ (0.3, 0.59, 0.11) < 0.56 else "black"
                look: dict[str, Any] = {
                    "size": 7.5,
                    "weight": "bold",
                    "ha": "center",
                    "clip_on": True,
                }
                self.ax.text(x, y, str(number), color=ink, va="center_baseline", **look)

    def _class_strip(self) -> None:
        codes, starts, ends = np.array(list(self.tree.strip(joined=self.pitch < 4.5))).T
        codes, place = codes.astype(int), 1 if self.tree.clusters else 0
        middles = self._cells(starts, ends, to_rgba_array(CLASS_COLOURS)[codes], place, "_classes")
        size = STRIP if self.pitch < 4.5 else min(STRIP, self.pitch)
        has_room = (ends - starts) * self.pitch >= 0.85 * size
        for code in np.unique(codes[has_room]):
            x, y = middles[has_room & (codes == code)].T
            self.ax.add_line(Line2D(x, y, **symbol_look(code, size)))

    def add_scale(self, name: str) -> None:
        """Shows the axis of the heights under this name, and hides the rest of the frame."""
        side = "bottom" if self.is_sideways else "left"
        for where, spine in self.ax.spines.items():
            spine.set_visible(where == side and spine.get_visible())
        self.height_axis.set_major_locator(Heights(self.tree))
        self.height_axis.set_tick_params(which="both", tick2On=False)
        self.leaf_axis.set_ticks([])
        if name:
            titled(self.height_axis.set_label_text, name)

    def add_names(self, names: LeafNames) -> None:
        is_far = self.orientation in ("bottom", "left")
        self.leaf_axis.set_tick_params(label1On=not is_far, label2On=is_far)
        names.put_on(self.leaf_axis)
