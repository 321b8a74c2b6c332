"""The dendrogram for a worked solution or an exam: only level and upright lines, and text."""

from hclust_teach.drawing.marks import Drawing, Mark, shows_in
from hclust_teach.drawing.text import Names
from hclust_teach.engine.clusters import Cluster, names_by_row
from hclust_teach.engine.notation import spelled_out
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.scene.panels.dendrogram import ABOVE, BELOW, Axis, DendrogramPicture
from hclust_teach.scene.scene import Room
from hclust_teach.scene.timeline import timeline_of

WIDTH = 480
ON_A_PAGE = 50  # More names than this would not fit.


def printed_tree(tree: Tree, explainer: Explainer, done: int) -> Drawing:
    n, timeline = len(tree.data), timeline_of(tree, explainer, None, None)
    names = Names(tree.data.names) if n <= ON_A_PAGE else None
    height = ABOVE + BELOW + (24 if n <= 25 else 14) * n if names else 360
    picture = DendrogramPicture(timeline, names, Room(WIDTH, height), prefers_sideways=True)
    return _drawing(picture, done, ("name", "small"), picture.described(done))


def exam_tree(tree: Tree, explainer: Explainer, top: float, width: float) -> Drawing:
    """An exam's dendrogram. Its axis ends at `top`, and does not give the method away."""
    room = Room(width, ABOVE + BELOW + 24 * len(tree.data))
    timeline, axis = timeline_of(tree, explainer, None, None), Axis(top, "height")
    picture = DendrogramPicture(timeline, Names(tree.data.names), room, True, axis)
    joins = (
        f"{_members(step.left)} with {_members(step.right)} at {explainer.show(step.height)}"
        for step in tree.upward
    )
    described = f"A dendrogram that joins {'; '.join(joins)}."
    return _drawing(picture, len(tree), ("name", "small", "grid"), described)


def _members(cluster: Cluster) -> str:
    return spelled_out(names_by_row(cluster))


def _drawing(picture: DendrogramPicture, done: int, kept: tuple[str, ...], said: str) -> Drawing:
    roles = {"bracket": "curve", "twig": "curve"} | {role: role for role in kept}
    marks = [
        Mark(roles[mark.role], mark.shape)
        for mark in picture.marks
        if mark.role in roles and shows_in(mark.steps, done)
    ]
    return Drawing(marks, picture.width, picture.height, said)
