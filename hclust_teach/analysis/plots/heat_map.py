"""The data in leaf order, between the trees of its rows and of its columns."""

from typing import Any, NamedTuple

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from hclust_teach.analysis.plots.class_key import ClassKey
from hclust_teach.analysis.plots.finished_tree import FinishedTree
from hclust_teach.analysis.plots.tree_on_axes import TreeOnAxes, strips_depth
from hclust_teach.drawing.plotting.figure import ShowingFigure
from hclust_teach.drawing.plotting.leaf_names import LeafNames, length_for
from hclust_teach.drawing.plotting.lettering import add_footnote, note_lines, titled
from hclust_teach.drawing.plotting.settings import font_size
from hclust_teach.engine.linkages import AVERAGE
from hclust_teach.engine.start import start
from hclust_teach.engine.tree import Tree
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import ENGINE_POINTS, HEAT_MAP_CELLS
from hclust_teach.inputs.metrics.catalogue import METRICS
from hclust_teach.inputs.words import one_line

ROW_TREE, COLUMN_TREE, GAP, MARGIN = 110, 70, 2, 12  # In points.
YES_AND_NO = ListedColormap(["#E9EDF2", "#23496E"])


class Cells(NamedTuple):
    values: Floats  # The heat map's values, with rows and columns in the order shown.
    names: list[str]  # The columns' names.
    tree: FinishedTree | None  # The tree of the columns, if they are clustered.
    meaning: str  # What a value is, for the colour bar's title.


def heatmap(tree: Tree, k: Any, height: Any, columns: Any, size: Any = None) -> Figure:
    """Draws the heat map. `size` is in points; by default it is as large as the names need."""
    if not isinstance(columns, bool | np.bool_ | Tree):
        raise ValueError(
            f"columns must be True, False or a tree of the features, not {columns!r:.40}."
        )
    n, width = len(tree.data), len(tree.data if tree.data.points is None else tree.data.features)
    if n * width > HEAT_MAP_CELLS:
        raise ValueError(
            f"A heat map takes at most {HEAT_MAP_CELLS:,} cells, but this has {n:,} rows of "
            f"{width:,}. Take a sample, or draw tree.dendrogram(truncate=30)."
        )
    rows = FinishedTree(tree, k, height)
    cells = (
        _matrix(rows, k, height, columns) if tree.data.points is None else _points(rows, columns)
    )
    return HeatMap(rows, cells, size).figure


def _matrix(rows: FinishedTree, k: Any, height: Any, columns: Any) -> Cells:
    tree, order = rows.tree, rows.order.leaves
    if isinstance(columns, Tree):
        raise ValueError(
            "This heat map is a matrix, whose columns are its rows. Leave columns out."
        )
    again = FinishedTree(tree, k, height) if columns else None
    meaning = tree.data.kind if tree.run.metric.name == "precomputed" else tree.run.metric.title
    return Cells(tree.run.distances[order][:, order], rows.names, again, meaning)


def _points(rows: FinishedTree, columns: Any) -> Cells:
    data = rows.tree.data
    features = [one_line(name) for name in data.features]
    if not isinstance(columns, Tree):
        columns = _feature_tree(rows.tree) if columns and len(features) > 1 else None
    elif columns.data.labels != data.features:
        raise ValueError(
            "The points of the columns' tree must be these features, in their order. Make it "
            "with hc.cluster(tree.data.transposed())."
        )
    order = np.arange(len(features)) if columns is None else columns.order.leaves
    return Cells(
        data.values[rows.order.leaves][:, order],
        [features[j] for j in order],
        None if columns is None else FinishedTree(columns),
        "z-score" if data.origin.is_standardized else "value",
    )


def _feature_tree(tree: Tree) -> Tree:
    """A tree of the features, by the rows' method and metric where those suit features too."""
    if (count := len(tree.data.features)) > ENGINE_POINTS:
        raise ValueError(
            f"At most {ENGINE_POINTS:,} columns can be clustered, but there are {count:,}. Pass "
            "columns=False."
        )
    turned, method, metric = tree.data.transposed(), tree.run.method, tree.run.metric
    # A user's metric, Mahalanobis and Gower depend on what each column is, so they would mean
    # nothing on the transposed table.
    if metric.function or metric.name in ("mahalanobis", "gower"):
        metric = METRICS["euclidean"]
    try:
        metric.check(turned)
    except ValueError:
        metric = METRICS["euclidean"]
    return Tree(start(turned, AVERAGE if method.objection(turned, metric) else method, metric, {}))


def _titled(tree: Tree) -> str:
    return f"{tree.run.method.title}, {tree.run.metric.title}"


class HeatMap:
    def __init__(self, rows: FinishedTree, cells: Cells, size: Any) -> None:
        self.rows, self.cells = rows, cells
        self.figure = ShowingFigure.unarranged()
        self.figure.set_label(f"A heat map of {len(rows.tips):,} points in leaf order")
        self.ax = self.figure.add_axes((0, 0, 1, 1), label="heatmap")
        down, across = (
            LeafNames(rows.names, is_across=False),
            LeafNames(cells.names, is_across=True),
        )
        self._lay_out(down, across, size)
        self._image()
        self.ax.yaxis.set_tick_params(label1On=False, label2On=True)
        down.put_on(self.ax.yaxis)
        across.put_on(self.ax.xaxis)
        self._trees()

    def _notes(self) -> list[str]:
        methods, columns = f"{_titled(self.rows.tree)}.", self.cells.tree
        if columns and _titled(columns.tree) != _titled(self.rows.tree):
            methods = f"Rows: {methods} Columns: {_titled(columns.tree)}."
        return [methods, *self.rows.notes]

    def _lay_out(self, rows: LeafNames, columns: LeafNames, size: Any) -> None:
        count, across = self.cells.values.shape
        classes, em = self.rows.classes, font_size()
        left = MARGIN + ROW_TREE + strips_depth(self.rows)
        width = max(length_for(across, 9), min(480, 90 + 45 * across))
        height = max(length_for(count, 7), min(380, 90 + 28 * count))
        if self.rows.tree.data.points is None:
            width = height
        whole = size[0] if size else left + width + rows.depth(height) + MARGIN
        key = classes and ClassKey(classes.names, whole - 2 * MARGIN)
        notes = note_lines(self._notes(), whole - 2 * MARGIN)
        top = (
            2.4 * em
            + (key.height + 4 if key else 0)
            + COLUMN_TREE * (1 if self.cells.tree else 0.6)
        )
        below = MARGIN + 1.1 * em * len(notes)
        if size:
            height = size[1] - top - below - 3.4 * em
            rows.shorten(height, size[0] / 4)
            width = max(20, size[0] - left - rows.depth(height) - MARGIN)
            columns.shorten(width, size[1] / 4)
            height = max(20, size[1] - top - below - max(columns.depth(width), 3.4 * em))
        bottom = below + max(columns.depth(width), 3.4 * em)
        self.size = size or (whole, bottom + height + top)
        self.figure.set_size_inches(self.size[0] / 72, self.size[1] / 72)
        self.box = left, bottom, width, height
        self.ax.set_position(self._shares(*self.box))
        if key:
            key.add_to(
                self.figure, loc="upper center", bbox_to_anchor=(0.5, 1 - 2 * em / self.size[1])
            )
        add_footnote(self.figure, notes)

    def _shares(self, *box: float) -> tuple[float, float, float, float]:
        left, bottom, width, height = np.divide(box, (*self.size, *self.size))
        return left, bottom, width, height

    def _add(self, label: str, *box: float) -> Axes:
        return self.figure.add_axes(self._shares(*box), label=label)

    def _image(self) -> None:
        ax, values = self.ax, self.cells.values
        scale, extend = _colour_scale(values, self.rows.tree)
        image = ax.imshow(
            values,
            aspect="auto",
            origin="upper",
            interpolation="none",
            interpolation_stage="data",
            **scale,
        )
        ax.spines[:].set_visible(False)
        edges = sorted(self.rows.order.span(cluster)[1] - 0.5 for cluster in self.rows.clusters)
        look: dict[str, Any] = {
            "color": ax.get_facecolor(),
            "linewidth": 2 if len(edges) <= 20 else 0.6,
        }
        if edges[:-1]:
            ax.hlines(edges[:-1], *ax.get_xlim(), **look)
            if self.rows.tree.data.points is None:
                ax.vlines(edges[:-1], *ax.get_ylim(), **look)
        _, bottom, _, height = self.box
        bar = self._add(
            "colour scale", MARGIN + 4, bottom + height + 2.2 * font_size(), ROW_TREE - 22, 8
        )
        ticks = [0, 1] if isinstance(scale["cmap"], ListedColormap) else MaxNLocator(3)
        self.figure.colorbar(image, bar, orientation="horizontal", extend=extend, ticks=ticks)
        bar.tick_params(labelsize=0.8 * font_size(), length=2, pad=2)
        titled(bar.set_title, self.cells.meaning, fontsize=0.85 * font_size(), pad=3, y=1)

    def _trees(self) -> None:
        left, bottom, width, height = self.box
        rows = TreeOnAxes(
            self._add("rows", MARGIN, bottom, left - MARGIN - GAP, height), self.rows, "left"
        )
        rows.add_scale("")
        rows.ax.locator_params("x", nbins=3)
        rows.ax.tick_params(labelsize=0.8 * font_size())
        titled(rows.ax.set_xlabel, self.rows.height_name, fontsize=0.8 * font_size(), labelpad=2)
        if tree := self.cells.tree:
            ax = self._add("columns", left, bottom + height + GAP, width, COLUMN_TREE - GAP)
            TreeOnAxes(ax, tree, "top").ax.set_axis_off()


def _colour_scale(values: Floats, tree: Tree) -> tuple[dict[str, Any], Any]:
    """The options for `imshow`'s colours, and which ends of the colour bar get an arrow.

    Values of both signs get a scale that is centred on 0. In a large table of points the outermost
    1% are clipped, so that they can't wash out the rest.
    """
    least, most = values.min(), values.max()
    if (least, most) == (0, 1) and np.isin(values, (0, 1)).all() and tree.data.points is not None:
        return {"cmap": YES_AND_NO, "vmin": -0.5, "vmax": 1.5}, "neither"
    low, high, is_matrix = least, most, tree.data.points is None
    if values.size >= 500 and not is_matrix:
        low, high = np.quantile(values.ravel()[:: 1 + 2 * (values.size // 100_000)], (0.005, 0.995))
        low, high = (low, high) if high > low else (least, most)
    colours = mpl.rcParams["image.cmap"]
    # Dark stands for a large value, or in a matrix for a close pair.
    if colours == mpl.rcParamsDefault["image.cmap"]:
        colours = "YlGnBu_r" if is_matrix and not tree.run.proximity.is_similarity else "YlGnBu"
    if low < 0 < high:
        high, colours = max(high, -low), "RdBu_r"
        low = -high
    extend = {(False, False): "neither", (True, False): "min", (False, True): "max"}
    return {"cmap": colours, "vmin": low, "vmax": high}, extend.get(
        (bool(least < low), bool(most > high)), "both"
    )
