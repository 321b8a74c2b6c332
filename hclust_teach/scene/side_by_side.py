"""Several trees' scenes as one: a column for each, stepped by the number of clusters."""

from collections.abc import Iterable

import numpy as np

from hclust_teach.drawing.marks import Mark
from hclust_teach.engine.order import Span
from hclust_teach.explanation.divergence import Divergence
from hclust_teach.explanation.lines import counted
from hclust_teach.scene.choreography import GROW, JOIN
from hclust_teach.scene.panels.dendrogram import DendrogramPicture
from hclust_teach.scene.panels.head import HeadPicture
from hclust_teach.scene.scene import Beat, Picture, Room, Scene
from hclust_teach.scene.tree_scene import TreeScene


class SideBySide(Scene):
    def __init__(self, divergence: Divergence, decimals: int | None = None) -> None:
        self.divergence, self.title, self.caveats = divergence, divergence.title, divergence.caveats
        self.scenes = [
            TreeScene(tree, decimals, compared_to=divergence.trees[0]) for tree in divergence.trees
        ]
        self.points, self.trees = divergence.n, len(self.scenes)
        self.names, self.named_leaves = self.scenes[0].names, self.scenes[0].named_leaves
        self.has_own_names = self.scenes[0].has_own_names
        self.leaves = [name for scene in self.scenes for name in scene.leaves]
        self.stops, self.clusters, self.spans = list(range(divergence.n)), {}, {}
        kinds = "head", "points", "dendrogram"
        self.panels = [*(f"{kind} {i}" for i in range(self.trees) for kind in kinds), "caption"]
        self.classes = None
        if classes := self.scenes[0].classes:
            self.classes = classes._replace(
                codes=np.concatenate(
                    [scene.classes.codes for scene in self.scenes if scene.classes]
                )
            )
            self.panels.append("legend")
        self.colourings = [
            c._replace(span=self.span(column, c.span), steps=scene.timeline.as_merges(c.steps))
            for column, scene in enumerate(self.scenes)
            for c in scene.colourings
        ]

    def span(self, column: int, span: Span) -> Span:
        """A tree's span among the comparison's leaves, where each tree follows the one before."""
        return span[0] + column * self.points, span[1] + column * self.points

    def picture(self, panel: str, room: Room) -> Picture:
        if panel == "legend":
            return self.scenes[0].picture(panel, room)
        kind, column = panel.split()
        if kind == "head":
            return HeadPicture(self.divergence, int(column), room)
        return ColumnPicture(self, int(column), self.scenes[int(column)].picture(kind, room))

    def beat(self, index: int) -> Beat:
        k, few = self.points - index, self.scenes[0].timeline.few
        lit = [
            self.span(column, scene.spans[scene.tree.upward[index - 1].whole.id])
            for column, scene in enumerate(self.scenes)
            if index and k > 1 and few
        ]
        heading = f"Step {index} · {counted(k, 'cluster')}"
        if index == self.divergence.first:
            heading += " · they part"
        passage = self.divergence.passage(index)
        return Beat(index, index, heading, passage, lit, JOIN if few else GROW)


class ColumnPicture(Picture):
    """One tree's picture, with its leaves and steps counted as the comparison counts them."""

    def __init__(self, whole: SideBySide, column: int, picture: Picture) -> None:
        self._whole, self._column, self._picture = whole, column, picture
        self._scene = whole.scenes[column]
        self.description = f"{whole.divergence.names[column]}: {picture.description.lower()}"
        self.width, self.height, self.frame = picture.width, picture.height, picture.frame
        self.keeps_shape, self.units = picture.keeps_shape, picture.units
        if line := picture.leaf_line:
            self.leaf_line = line._replace(span=whole.span(column, line.span))
        self.marks = [
            mark._replace(
                span=mark.span and whole.span(column, mark.span),
                steps=self._scene.timeline.as_merges(mark.steps),
            )
            for mark in picture.marks
        ]

    def _own(self, done: int) -> int:
        """How many of this tree's steps leave as many clusters as `done` of the comparison's."""
        return self._scene.tree.steps_for(self._whole.points - done)

    def described(self, done: int) -> str:
        name = self._whole.divergence.names[self._column]
        return f"{name}. {self._picture.described(self._own(done))}"

    def of_beat(self, beat: Beat) -> Iterable[Mark]:
        if not isinstance(self._picture, DendrogramPicture):
            return ()
        return self._picture.cut(self._own(beat.step))
