"""A colour for each cluster, which it keeps for as long as it is the larger part."""

from collections.abc import Callable

import numpy as np

from hclust_teach.drawing.style import PALETTE
from hclust_teach.engine.tree import Tree
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import BLACKBOARD


def colours(tree: Tree, xy: Callable[[], Floats], k: int | None = None) -> dict[int, int]:
    """A place in the palette for each cluster of two points or more, by id.

    Going down from the root, the larger part inherits its parent's colour. Once every colour is in
    use, the smaller takes the one whose nearest user is farthest away, among the points and among
    the leaves. With `k`, a large tree is coloured only down to that cut.
    """
    n = len(tree.data)
    steps = tree.upward if k is None or n <= BLACKBOARD else tree.upward[n - k :]
    leaf_colours = np.zeros(n, np.intp)  # Each leaf's colour so far, in leaf order.
    placed = xy()[tree.order.leaves] if len(steps) >= len(PALETTE) else np.zeros((n, 2))
    spread = np.ptp(placed, axis=0).max() or 1.0
    chosen = {tree.upward[-1].whole.id: 0}
    families = 1
    for step in reversed(steps):
        larger, smaller = sorted((step.left, step.right), key=lambda c: (-c.count, c.id))
        chosen[larger.id] = chosen[step.whole.id]
        start, end = tree.order.span(smaller)
        leaf_colours[start:end] = -1
        if larger.count == 1:
            leaf_colours[tree.order.starts[larger.id]] = -1
        if smaller.count > 1:
            if families < len(PALETTE):
                colour = families
            else:
                places = np.arange(n)
                among_leaves = np.maximum(start - places, places - end + 1) / n
                among_points = np.hypot(*(placed - placed[start:end].mean(axis=0)).T) / spread
                nearest = np.full(len(PALETTE) + 1, np.inf)
                np.minimum.at(nearest, leaf_colours, np.minimum(among_points, 2 * among_leaves))
                beside = leaf_colours.item(max(start - 1, 0)), leaf_colours.item(min(end, n - 1))
                nearest[[*beside, chosen[step.whole.id]]] = -1
                colour = int(nearest[:-1].argmax())
            chosen[smaller.id] = leaf_colours[start:end] = colour
            families += 1
    if n > BLACKBOARD:
        return chosen
    # With few points, hand the colours out in order of appearance, so that two methods that begin
    # alike also look alike.
    ids = sorted(step.whole.id for step in tree)
    appearance = list(dict.fromkeys(chosen[id] for id in ids))
    return {id: appearance.index(chosen[id]) for id in ids}
