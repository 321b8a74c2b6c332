"""The dendrogram for a worked solution: only level and upright lines, and text."""

from hclust_teach.explanation.explainer import Explainer
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.scene.dendrogram import ABOVE, BELOW, DendrogramPicture
from hclust_teach.scene.marks import Drawing, Lines, Text, shows_in
from hclust_teach.scene.scene import Room
from hclust_teach.scene.text import Names
from hclust_teach.scene.timeline import timeline_of

WIDTH = 480
ON_A_PAGE = 50  # More names than this would not fit.


def printed_tree(tree: Hierarchy, explainer: Explainer, done: int) -> Drawing:
    n, timeline = len(tree.data), timeline_of(tree, explainer, None, None)
    names = Names(tree.data.names) if n <= ON_A_PAGE else None
    height = ABOVE + BELOW + (24 if n <= 25 else 14) * n if names else 360
    picture = DendrogramPicture(timeline, names, Room(WIDTH, height), prefers_sideways=True)
    marks = [
        mark
        for mark in picture.marks
        if isinstance(mark.shape, Lines | Text) and shows_in(mark.steps, done)
        if mark.role in ("bracket", "twig", "name", "small")
    ]
    return Drawing(marks, WIDTH, height)
