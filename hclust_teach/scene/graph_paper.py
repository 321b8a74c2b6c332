"""A grid on which to draw a dendrogram by hand, and the same with the answer on it."""

import math

from hclust_teach.drawing.branches import Branches
from hclust_teach.drawing.marks import Drawing, Lines, Mark, Text
from hclust_teach.drawing.text import Names
from hclust_teach.drawing.ticks import ticks
from hclust_teach.engine.tree import Tree

LEFT, RIGHT, TOP, BOTTOM = 42, 482, 12, 252


def graph_paper(tree: Tree, filled_in: bool) -> Drawing:
    n, level = len(tree.data), tree.run.proximity.as_distance
    highest = max(level(step.height) for step in tree) or 1
    gap = ticks(0, highest, 9)[1][0]
    top = gap * (math.floor(highest / gap) + 1)
    pitch = (RIGHT - LEFT) / n

    def y(distance: float) -> float:
        return round(BOTTOM - distance / top * (BOTTOM - TOP), 1)

    xs = [LEFT + (place + 0.5) * pitch for place in range(n)]
    levels = [y(k * gap / 2) for k in range(round(2 * top / gap) + 1)]
    grid = [[(LEFT, level), (RIGHT, level)] for level in levels]
    marks = [
        Mark("grid", Lines(grid + [[(x, TOP), (x, BOTTOM)] for x in xs])),
        Mark("axis", Lines([[(LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM)]])),
    ]
    for k in range(round(top / gap) + 1):
        marks.append(
            Mark("name", Text(LEFT - 7, y(k * gap), f"{round(level(k * gap), 12):g}", 10, "end"))
        )
    leaves, names = tree.order.leaves.tolist(), Names(tree.data.names).within(pitch / 11.5)
    for row, x in zip(leaves, xs, strict=True):
        marks.append(Mark("name", Text(x, BOTTOM + 16, names[row] if filled_in else "____", 11)))
    shape = Branches(tree.upward, dict(zip(leaves, xs, strict=True)), lambda h: y(level(h)), y(0))
    marks += [Mark("curve", Lines([shape.bracket(step)])) for step in tree if filled_in]
    return Drawing(marks, RIGHT + 8, BOTTOM + 28)
