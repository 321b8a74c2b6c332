"""Several trees' scenes as one: a column for each, stepped by the number of clusters."""

from collections.abc import Iterator, Sequence

from hclust_teach.explanation.divergence import Divergence
from hclust_teach.explanation.lines import counted
from hclust_teach.hierarchy.order import Span
from hclust_teach.scene.marks import Beat, Mark, Panel, Scene, Steps, Text, box, moved
from hclust_teach.scene.plane import SIDE
from hclust_teach.scene.text import clipped, ems
from hclust_teach.scene.tree_scene import TreeScene

HEAD = 70
STACKED = ("points", "dendrogram")


class SideBySide(Scene):
    def __init__(
        self,
        divergence: Divergence,
        decimals: int | None = None,
        panels: Sequence[str] | None = None,
    ) -> None:
        self.divergence, self.title, self.layout = divergence, divergence.title, "columns"
        self.caveats = divergence.caveats
        self.scenes = [TreeScene(tree, decimals, compared=True) for tree in divergence.trees]
        self.points, self.leaves = divergence.n, divergence.n * len(self.scenes)
        self.stops, self.spans = list(range(divergence.n)), {}
        # Two trees have room for their panels side by side. More stack theirs.
        names = [name for name in STACKED if name in (panels or STACKED)] or STACKED
        right, down = (SIDE + 10, 0) if len(self.scenes) == 2 else (0, SIDE + 4)
        self._corners = {name: (i * right, HEAD + i * down) for i, name in enumerate(names)}
        self.width, height = (SIDE + edge for edge in self._corners[names[-1]])
        self.panels, self.marks, self.colourings = {}, [], []
        for column, (scene, name) in enumerate(zip(self.scenes, divergence.names, strict=True)):
            self.panels[str(column)] = Panel(self.width, height, name)
            title = Text(self.width / 2, 17, clipped(name, 14.5), 25)
            self.marks += [Mark(str(column), "strong", title), *self._placed(column, scene.marks)]
            self.colourings += [
                c._replace(span=self._span(column, c.span), steps=self._steps(column, c.steps))
                for c in scene.colourings
            ]

    def _span(self, column: int, span: Span) -> Span:
        return span[0] + column * self.points, span[1] + column * self.points

    def _steps(self, column: int, steps: Steps) -> Steps:
        return self.scenes[column].timeline.as_merges(steps)

    def _placed(self, column: int, marks: Sequence[Mark]) -> Iterator[Mark]:
        for mark in marks:
            if mark.panel in self._corners:
                yield moved(mark, *self._corners[mark.panel])._replace(
                    panel=str(column),
                    span=mark.span and self._span(column, mark.span),
                    steps=self._steps(column, mark.steps),
                )

    def beat(self, index: int) -> Beat:
        divergence, k = self.divergence, self.points - index
        marks: list[Mark] = []
        lit: list[Span] = []
        for column, scene in enumerate(self.scenes):
            cut = [
                m
                for m in scene.dendrogram.cut(scene.tree.steps_for(k))
                if m.role in ("cut", "stem")
            ]
            marks += self._placed(column, cut)
            if index:
                step, name = scene.tree.upward[index - 1], str(column)
                height = f" at {scene.explainer.show(step.height)}"
                said = f"{step.left} + {step.right}{height}"
                if ems(said) * 19 > self.width - 20 or not scene.timeline.few:
                    said = f"{step.left.count} + {counted(step.right.count, 'point')}{height}"
                parts_here = index == divergence.first
                if parts_here:
                    marks.append(Mark(name, "now", box(4, 34, self.width - 4, 64)))
                role = "on-highlight" if parts_here else "name"
                marks.append(Mark(name, role, Text(self.width / 2, 49, said, 19)))
                if k > 1 and scene.timeline.few:
                    lit.append(self._span(column, scene.spans[step.whole.id]))
        heading = f"Step {index} · {counted(k, 'cluster')}"
        if index == divergence.first:
            heading += " · they part"
        return Beat(index, heading, divergence.passage(index), None, marks, lit, index)
