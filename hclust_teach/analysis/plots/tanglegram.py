"""Two trees face to face, with a line between each point's two leaves."""

from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from hclust_teach.analysis.plots.class_key import ClassKey
from hclust_teach.analysis.plots.finished_tree import ABOVE, ALONE, FinishedTree
from hclust_teach.analysis.plots.tree_on_axes import TreeOnAxes
from hclust_teach.analysis.plots.untangling import untangled
from hclust_teach.drawing.plotting.figure import ShowingFigure
from hclust_teach.drawing.plotting.leaf_names import LeafNames, length_for
from hclust_teach.drawing.plotting.lettering import add_footnote, note_lines, titled
from hclust_teach.drawing.plotting.settings import font_size
from hclust_teach.drawing.style import PALETTE
from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.divergence import Divergence
from hclust_teach.explanation.lines import counted

TREE, BETWEEN, MARGIN = 200, 110, 16  # In points.


def tanglegram(compared: Divergence, k: Any, height: Any, size: Any = None) -> Figure:
    """Draws the tanglegram. `size` is in points; by default it is as large as the names need."""
    trees, titles = compared.trees, compared.names
    if trees[0].run.metric is not trees[1].run.metric:
        titles = [f"{tree.run.method.title},\n{tree.run.metric.title}" for tree in trees]
    orders, crossings = untangled(*trees)
    left, right = (FinishedTree(t, k, height, order=o) for t, o in zip(trees, orders, strict=True))
    notes = [f"{counted(crossings, 'crossing')}."]
    if left.clusters:
        _match_colours(left, right)
        notes.append("A line has the colour of its cluster on the left.")
    elif shared := _shared_branches(left, right):
        notes.append("Colours mark the branches that are the same in both trees.")
        for (ours, theirs), colour in zip(shared, cycle(range(len(PALETTE)))):
            left.paint(ours, colour)
            right.paint(theirs, colour)
    notes += dict.fromkeys([*left.notes, *right.notes])

    figure, em, n = ShowingFigure.unarranged(), font_size(), len(left.tips)
    figure.set_label(f"A tanglegram of {titles[0]} and {titles[1]}, with {notes[0]}")
    axes = [figure.add_axes((0, 0, 1, 1), label=label) for label in ("left", "lines", "right")]
    both = [LeafNames(tree.names, is_across=False) for tree in (left, right)]
    tall = max(length_for(n, 9), min(420, 100 + 20 * n))
    width = size[0] if size else 2 * (MARGIN + TREE + both[0].depth(tall)) + BETWEEN
    key = left.classes and ClassKey(left.classes.names, width - 2 * MARGIN)
    lines = note_lines(notes, width - 2 * MARGIN)
    top, bottom = (
        (4.4 + 1.4 * titles[0].count("\n")) * em + (key.height if key else 0),
        4.6 * em + 1.1 * em * len(lines),
    )
    tall = max(20, size[1] - top - bottom) if size else tall
    whole = np.array([width, bottom + tall + top])
    figure.set_size_inches(*whole / 72)
    for names in both:
        names.shorten(tall, width / 4)
    depth = both[0].depth(tall) + 2
    tree, between = (
        np.array([TREE, BETWEEN]) * (width - 2 * (MARGIN + depth)) / (2 * TREE + BETWEEN)
    )
    starts = MARGIN, MARGIN + tree + depth, width - MARGIN - tree
    for ax, start, wide in zip(axes, starts, (tree, between, tree), strict=True):
        ax.set_position(np.divide((start, bottom, wide, tall), (*whole, *whole)).tolist())
    for ax, one, names, title in zip(axes[::2], (left, right), both, titles, strict=True):
        drawn = TreeOnAxes(ax, one, str(ax.get_label()))
        drawn.add_scale(one.height_name)
        drawn.add_names(names)
        titled(ax.set_title, title, y=1)
    _join(axes[1], left, right, drawn)
    if key:
        key.add_to(figure, loc="upper center", bbox_to_anchor=(0.5, 1 - 2 * em / whole[1]))
    add_footnote(figure, lines)
    return figure


def _join(ax: Any, left: FinishedTree, right: FinishedTree, drawn: TreeOnAxes) -> None:
    ends = right.order.leaves.argsort()[left.order.leaves]
    starts, x = np.arange(len(ends)), np.linspace(0, 1, 17)
    y = starts[:, None] + (ends - starts)[:, None] * x * x * (3 - 2 * x)
    colours = drawn.colours[np.where(left.leaf_colours == ABOVE, ALONE, left.leaf_colours)]
    width = float(np.clip(0.3 * drawn.pitch, 0.25, 1.5))
    curves = np.stack(np.broadcast_arrays(x, y), axis=-1)
    ax.add_collection(LineCollection([*curves], colors=colours, linewidths=width, alpha=0.85))
    ax.set(xlim=(0, 1), ylim=(len(ends) - 0.5, -0.5))
    ax.set_axis_off()


def _match_colours(left: FinishedTree, right: FinishedTree) -> None:
    """Each cluster on the right takes the colour that most of its points have, if that is free."""
    by_row = left.leaf_colours[left.order.leaves.argsort()]
    clusters = [cluster for cluster in right.clusters if cluster.count > 1]
    votes = np.array(
        [
            [np.sum(by_row[right.order.rows(c)] == colour) for colour in range(len(PALETTE))]
            for c in clusters
        ],
        float,
    )
    for _ in clusters:
        i, colour = np.unravel_index(votes.argmax(), votes.shape)
        right.paint(clusters[i], int(colour))
        votes[i] = -np.inf
        votes[:, colour] -= len(by_row)


def _shared_branches(left: FinishedTree, right: FinishedTree) -> list[tuple[Cluster, Cluster]]:
    """The largest clusters that both trees build in the same way, from top to bottom."""
    made = {frozenset((s.left.id, s.right.id)): s.whole for s in right.tree}
    # By a left cluster's id, the same cluster in the right tree.
    twins = {tip.id: tip for tip in left.tips}
    largest: dict[int, Cluster] = {}
    for step in left.tree.upward:
        parts = step.left.id, step.right.id
        if twin := made.get(frozenset(twins[id].id if id in twins else -1 for id in parts)):
            twins[step.whole.id], largest[step.whole.id] = twin, step.whole
            for id in parts:
                largest.pop(id, None)
    return [(c, twins[c.id]) for c in sorted(largest.values(), key=left.order.span)]
