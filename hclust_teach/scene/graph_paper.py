"""A grid on which to draw a dendrogram by hand, and the same with the answer on it."""

import math

from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.scene.marks import Drawing, Lines, Mark, Text
from hclust_teach.scene.ticks import ticks

LEFT, RIGHT, TOP, BOTTOM = 42, 482, 12, 252


def graph_paper(tree: Hierarchy, filled_in: bool) -> Drawing:
    n = len(tree.data)
    highest = max(step.height for step in tree)
    gap = ticks(0, highest, 9)[1][0]
    top = gap * (math.floor(highest / gap) + 1)
    pitch = (RIGHT - LEFT) / n

    def y(height: float) -> float:
        return round(BOTTOM - height / top * (BOTTOM - TOP), 1)

    xs = [LEFT + (place + 0.5) * pitch for place in range(n)]
    levels = [y(k * gap / 2) for k in range(round(2 * top / gap) + 1)]
    grid = [[(LEFT, level), (RIGHT, level)] for level in levels]
    marks = [
        Mark("grid", Lines(grid + [[(x, TOP), (x, BOTTOM)] for x in xs])),
        Mark("axis", Lines([[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)]])),
    ]
    for k in range(round(top / gap) + 1):
        marks.append(Mark("name", Text(LEFT - 7, y(k * gap), f"{k * gap:g}", 10, "end")))
    names = [tree.data.names[row] if filled_in else "____" for row in tree.order.leaves]
    marks += [
        Mark("name", Text(x, BOTTOM + 16, name, 11)) for x, name in zip(xs, names, strict=True)
    ]
    nodes = {row: (x, y(0)) for row, x in zip(tree.order.leaves.tolist(), xs, strict=True)}
    for step in tree.upward if filled_in else ():
        a, b, level = nodes[step.left.id], nodes[step.right.id], y(step.height)
        nodes[step.whole.id] = (a[0] + b[0]) / 2, level
        marks.append(Mark("curve", Lines([[a, (a[0], level), (b[0], level), b]])))
    return Drawing(marks, RIGHT + 8, BOTTOM + 28)
