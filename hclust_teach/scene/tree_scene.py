"""One tree's scene: its panels, and the beats that go through them."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

from hclust_teach.data.arrays import Floats
from hclust_teach.data.limits import check_drawable
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.beats import Narration
from hclust_teach.explanation.explainer import Subject
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.merges import MergeStory, shown_height
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.scipy_row import scipy_row
from hclust_teach.explanation.solution import story
from hclust_teach.explanation.splits import SplitStory
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.scene.chart import ChartPanel
from hclust_teach.scene.colours import colours
from hclust_teach.scene.dendrogram import TALL, DendrogramPanel
from hclust_teach.scene.heat_map import HeatMapPanel
from hclust_teach.scene.marks import Beat, Colouring, Mark, Note, Scene
from hclust_teach.scene.plane import Plane, View
from hclust_teach.scene.points import PointsPanel
from hclust_teach.scene.timeline import timeline_of


class TreeScene(Scene):
    """`view` fixes the part of the plane that shows. For the last two, see `Timeline`."""

    def __init__(
        self,
        tree: Hierarchy,
        decimals: int | None = None,
        view: View | None = None,
        known: int | None = None,
        compared: bool = False,
    ) -> None:
        check_drawable(len(tree.data))
        self.tree, self.explainer = tree, explainer_for(tree.run, decimals)
        self.timeline = timeline = timeline_of(tree, self.explainer, known, compared)
        self.plane = Plane(tree.run, view)
        self.title, self.points, self.leaves = self.explainer.title, timeline.n, timeline.n
        self.caveats = tree.data.caveats
        self.scatter, self.dendrogram = PointsPanel(timeline, self.plane), DendrogramPanel(timeline)
        self.heat_map = None if timeline.few else HeatMapPanel(timeline)
        chart = None if timeline.secret else ChartPanel(timeline)
        parts = {
            "points": self.scatter,
            "heat": self.heat_map,
            "dendrogram": self.dendrogram,
            "chart": chart,
        }
        self.panels = {name: part.panel for name, part in parts.items() if part}
        self.marks = [mark for part in parts.values() if part for mark in part.marks]
        tall = self.dendrogram.panel.height > TALL
        self.layout = (
            "tall" if tall else "usual" if timeline.n <= 8 else "wide" if timeline.few else "many"
        )
        palette = colours(tree, self.plane.xy)
        self.colourings = [
            Colouring(timeline.span(cluster), palette[cluster.id], timeline.current(cluster))
            for cluster in timeline.clusters
        ]
        self.spans = {c.id: timeline.span(c) for c in (*timeline.points, *timeline.clusters)}
        self.story = lru_cache(maxsize=2)(self._story)
        self.stops = [0, *accumulate(len(self._story(step)) for step in tree)]

    def _story(self, step: Step) -> MergeStory | SplitStory:
        return story(self.explainer, step, ON_SCREEN)

    def beat(self, index: int) -> Beat:
        total = len(self.tree)
        if index == 0:
            return self.staged(self.story(self.tree[0]).opening(), 0, f"Step 0 of {total}")
        number = bisect_left(self.stops, index)
        step, ends_step = self.tree[number - 1], index == self.stops[number]
        narration = self.story(step)[index - self.stops[number - 1] - 1]
        done, heading = number - (not ends_step), f"Step {number} of {total} · {narration.name}"
        marks = list(self._step_marks(step, ends_step))
        return self.staged(narration, done, heading, marks)._replace(number=number)

    def staged(
        self, narration: Narration, done: int, heading: str, marks: list[Mark] | None = None
    ) -> Beat:
        """A beat in which this is told, after `done` steps."""
        marks = [*self.dendrogram.cut(done), *(marks or ())]
        for rival in narration.tied:
            marks += self.scatter.evidence(rival, rival=True)
        if narration.splinter:
            marks.append(self.scatter.splinter(narration.splinter))
        if narration.working:
            marks += self.scatter.evidence(narration.working)
            marks += self.scatter.names_in_play(narration.working.clusters)
        if self.heat_map and narration.table.note and narration.clusters:
            marks += self.heat_map.pointer(narration.clusters)
        lit = [self.spans[c.id] for c in narration.clusters if c.count < self.points]
        return Beat(done, heading, narration.passage, narration.table, marks, lit, done)

    def _step_marks(self, step: Step, ends_step: bool) -> Iterator[Mark]:
        if not ends_step:
            if self.timeline.grows_upward:
                yield from self.dendrogram.upcoming(step)
            return
        yield from self.dendrogram.height(step, shown_height(self.explainer, step))
        if not self.timeline.few:
            yield from self.scatter.spot_if_small(self.timeline.order.rows(step.whole))
            yield from self.scatter.names_in_play((step.left, step.right))

    def note(self, subject: Subject) -> Note:
        working = subject.work(self.explainer, *subject.about)
        marks = list(self.scatter.evidence(working))
        return Note(working.passage, marks, [self.spans[c.id] for c in working.clusters])

    @cached_property
    def _linkage_matrix(self) -> Floats:
        return self.tree.to_scipy()

    def scipy_row(self, step: int) -> Passage | None:
        if self.timeline.secret:
            return None
        return scipy_row(self.explainer, self.tree, self._linkage_matrix, step)
