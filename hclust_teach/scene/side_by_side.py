"""Several trees' scenes as one: a column for each, stepped by the number of clusters."""

from collections.abc import Iterator, Sequence

from hclust_teach.explanation.lines import counted
from hclust_teach.explanation.parting import Parting
from hclust_teach.hierarchy.order import Span
from hclust_teach.scene.marks import ALWAYS, Beat, Mark, Panel, Scene, Steps, Text, box, moved
from hclust_teach.scene.text import clipped, ems
from hclust_teach.scene.tree_scene import TreeScene

WIDTH, HEAD = 420, 70
STACKED = ("points", "dendrogram")


class SideBySide(Scene):
    def __init__(
        self, parting: Parting, decimals: int | None = None, panels: Sequence[str] | None = None
    ) -> None:
        self.parting, self.title, self.layout = parting, parting.title, "columns"
        self.scenes = [TreeScene(tree, decimals) for tree in parting.trees]
        self.points, self.leaves = parting.n, parting.n * len(self.scenes)
        self.stops, self.spans = list(range(parting.n)), {}
        self._tops, height = {}, float(HEAD)
        for name in [name for name in STACKED if name in (panels or STACKED)] or STACKED:
            self._tops[name] = height
            height += self.scenes[0].panels[name].height + 6
        self.panels, self.marks, self.colourings = {}, [], []
        for column, (scene, name) in enumerate(zip(self.scenes, parting.names, strict=True)):
            self.panels[str(column)] = Panel(WIDTH, height, name)
            title = Text(WIDTH / 2, 17, clipped(name, 14.5), 25)
            self.marks += [Mark(str(column), "strong", title), *self._placed(column, scene.marks)]
            self.colourings += [
                c._replace(span=self._span(column, c.span), steps=self._steps(column, c.steps))
                for c in scene.colourings
            ]

    def _span(self, column: int, span: Span) -> Span:
        return span[0] + column * self.points, span[1] + column * self.points

    def _steps(self, column: int, steps: Steps) -> Steps:
        """A top-down tree's steps run backwards here."""
        if not self.scenes[column].tree.top_down or steps == ALWAYS:
            return steps
        return max(0, self.points - 1 - steps[1]), self.points - 1 - steps[0]

    def _placed(self, column: int, marks: Sequence[Mark]) -> Iterator[Mark]:
        for mark in marks:
            if mark.panel in self._tops:
                yield moved(mark, self._tops[mark.panel])._replace(
                    panel=str(column),
                    span=mark.span and self._span(column, mark.span),
                    steps=self._steps(column, mark.steps),
                )

    def beat(self, index: int) -> Beat:
        parting, k = self.parting, self.points - index
        marks: list[Mark] = []
        lit: list[Span] = []
        for column, scene in enumerate(self.scenes):
            cut = [m for m in scene.dendrogram.cut(scene.tree.steps_for(k)) if m.role == "cut"]
            marks += self._placed(column, cut)
            if index:
                step, name = scene.tree.upward[index - 1], str(column)
                height = f" at {scene.narrator.show(step.height)}"
                said = clipped(f"{step.left} + {step.right}", 20.5 - ems(height)) + height
                parts_here = index == parting.first
                if parts_here:
                    marks.append(Mark(name, "now", box(4, 34, WIDTH - 4, 64)))
                role = "on-highlight" if parts_here else "name"
                marks.append(Mark(name, role, Text(WIDTH / 2, 49, said, 19)))
                lit += [self._span(column, scene.spans[step.whole.id])] * (k > 1)
        heading = f"Step {index} · {counted(k, 'cluster')}" + " · they part" * (
            index == parting.first
        )
        return Beat(index, heading, parting.passage(index), None, marks, lit)
