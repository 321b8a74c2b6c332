"""One tree's scene: its pictures, and the beats that go through them."""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from itertools import accumulate

from hclust_teach.drawing.colours import colours
from hclust_teach.engine.other_programs import linkage_matrix
from hclust_teach.engine.steps import Step
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.beats import Narration
from hclust_teach.explanation.explainer import Subject, Working
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.scipy_row import scipy_row
from hclust_teach.explanation.solution import story
from hclust_teach.explanation.tables import ON_SCREEN, TextTable
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import has_own_names
from hclust_teach.inputs.limits import check_drawable
from hclust_teach.scene.choreography import motion_into
from hclust_teach.scene.panel import LABELLED
from hclust_teach.scene.panels import PANELS
from hclust_teach.scene.plane import NUMBERED, View
from hclust_teach.scene.scene import Beat, Colouring, Picture, Room, Scene
from hclust_teach.scene.timeline import timeline_of


class TreeScene(Scene):
    """The scene of one tree.

    `view` fixes the part of the plane that shows. For `known` and `compared_to`, see `Timeline`.
    """

    def __init__(
        self,
        tree: Tree,
        decimals: int | None = None,
        view: View | None = None,
        known: int | None = None,
        compared_to: Tree | None = None,
    ) -> None:
        check_drawable(len(tree.data))
        self.tree, self.explainer = tree, explainer_for(tree.run, decimals)
        self.timeline = timeline = timeline_of(tree, self.explainer, known, compared_to)
        self.title, self.caveats, self.points = self.explainer.title, tree.data.caveats, timeline.n
        self.names, timeline.view = timeline.names, view
        self.has_own_names = has_own_names(tree.data)
        most = LABELLED if self.has_own_names or compared_to else NUMBERED
        self.named_leaves = timeline.n if timeline.n <= most else 0
        self.leaves = [tree.data.names[row] for row in timeline.order.leaves.tolist()]
        self.panels = [name for name, panel in PANELS.items() if panel.is_in(timeline)]
        self.classes = timeline.classes and timeline.classes._replace(
            codes=timeline.classes.codes[timeline.order.leaves]
        )
        palette = colours(tree, lambda: timeline.projected.points)
        self.colourings = [
            Colouring(timeline.span(cluster), palette[cluster.id], timeline.current(cluster))
            for cluster in timeline.clusters
        ]
        self.clusters = {c.id: c for c in (*timeline.points, *timeline.clusters)}
        self.spans = {id: timeline.span(cluster) for id, cluster in self.clusters.items()}
        self._beats_of = lru_cache(maxsize=2)(self._new_beats)
        self.stops = [0, *accumulate(len(self._new_beats(step)) for step in tree)]

    def picture(self, panel: str, room: Room) -> Picture:
        make = PANELS[panel].picture
        assert make, "A lettered panel has no picture."
        return make(self.timeline, room)

    def _new_beats(self, step: Step) -> list[Callable[[], Narration]]:
        return story(self.explainer, step, ON_SCREEN).on_screen()

    def beat(self, index: int) -> Beat:
        total = len(self.tree)
        if index == 0:
            opening = story(self.explainer, self.tree[0], ON_SCREEN).opening()
            return self.staged(opening, 0, f"Step 0 of {total}")
        number = bisect_left(self.stops, index)
        step = self.tree[number - 1]
        narration = self._beats_of(step)[index - self.stops[number - 1] - 1]()
        done = number if index == self.stops[number] else number - 1
        return self.staged(narration, done, f"Step {number} of {total} · {narration.name}", step)

    def staged(
        self, narration: Narration, done: int, heading: str, taking: Step | None = None
    ) -> Beat:
        """The beat that tells `narration`, with `done` steps done."""
        number = taking.number if taking else done
        lit = [self.spans[c.id] for c in narration.clusters if c.count < self.points]
        motion = motion_into(narration, ends_step=taking is not None and done == number)
        return Beat(done, number, heading, narration.passage, lit, motion, narration, taking)

    def tables(self) -> Iterator[TextTable]:
        return (narrate().table for step in self.tree for narrate in self._new_beats(step))

    def working(self, subject: Subject) -> Working:
        return subject.work(self.explainer, *subject.about)

    @cached_property
    def _linkage_matrix(self) -> Floats:
        return linkage_matrix(self.tree.upward)

    def scipy_row(self, step: int) -> Passage | None:
        if self.timeline.secret:
            return None
        return scipy_row(self.explainer, self.tree, self._linkage_matrix, step)
