"""Exploring: change the method or the metric, drag the points, take the other tie."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple

from hclust_teach.engine.linkages import AVERAGE
from hclust_teach.engine.method import Method, TieBreak
from hclust_teach.engine.start import named_methods, start, suitable_metrics
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.inputs.dataset import Dataset, first_reading
from hclust_teach.inputs.limits import check_drawable
from hclust_teach.inputs.metrics.catalogue import Metric, data_for, metric_as_given, metric_for
from hclust_teach.player.menus import menu_item, method_menu, metric_menu, metric_option
from hclust_teach.player.payload import Payload, packed
from hclust_teach.scene.panels.points import PointsPicture
from hclust_teach.scene.plane import Plane, View
from hclust_teach.scene.scene import Beat
from hclust_teach.scene.tree_scene import TreeScene
from hclust_teach.widgets.activity import Activity, News
from hclust_teach.widgets.explore import editing

UNDOS = 30
AS_IT_IS: Any = object()


class Moment(NamedTuple):
    """A state that Undo goes back to. It holds no tree, as each has a whole table of distances."""

    data: Dataset
    method: Method
    metric: Metric
    choices: Mapping[int, TieBreak]  # How ties were broken, by step.
    example: str
    view: View | None
    step: int


class Exploring(Activity):
    """The activity behind `hc.explore`. A host that has its own menus turns `has_menus` off."""

    name = "explore"

    def __init__(self, tree: Tree, has_menus: bool = True) -> None:
        self._start, self._has_menus, self._example, self._serial = tree, has_menus, "", 0
        # The part of the plane that shows. It is fixed once the points have been edited.
        self._view: View | None = None
        self._past: deque[Moment] = deque(maxlen=UNDOS)
        # Each example's edited points, kept for when the student comes back to it.
        self._edited: dict[str, Dataset] = {}
        self._in_use = {"points": 0}  # Each picture's form, as the browser last said.
        self._methods = named_methods()
        self._own_metric = tree.run.metric.function
        self.show(tree)

    def show(self, tree: Tree, dragging: bool = False, step: int | None = None) -> None:
        self._scene = TreeScene(tree, view=self._view)
        self._payload = Payload(self._scene)
        self.tree, self._dragging = tree, dragging
        self.step = min(self.step if step is None else step, len(tree))
        self._methods[tree.run.method.name] = tree.run.method

    def tree_with(
        self, method: Any = AS_IT_IS, metric: Any = AS_IT_IS, data: Dataset = AS_IT_IS
    ) -> Tree:
        run = self.tree.run
        data = run.data if data is AS_IT_IS else data
        method = run.method if method is AS_IT_IS else method
        metric = metric_as_given(run.metric) if metric is AS_IT_IS else metric
        metric = self._own_metric if metric == "own" else metric
        check_drawable(len(data))
        return tree_of(first_reading(data), method, metric=metric)

    def change_to(self, tree: Tree) -> None:
        """Show the same points under another method, metric or tie. Undo takes it back."""
        self._remember()
        self.show(tree)

    def reset(self) -> None:
        self._remember()
        self._edited.pop(self._example, None)
        tree = self._open(self._example)
        self.show(tree, step=self._same_step(tree))

    def _remember(self) -> None:
        run = self.tree.run
        self._past.append(
            Moment(
                run.data, run.method, run.metric, run.choices, self._example, self._view, self.step
            )
        )

    def _same_step(self, tree: Tree) -> int:
        """The step of `tree` with as many clusters as are showing. The start stays the start."""
        method = tree.run.method
        clusters = method.clusters_after(len(self.tree.data), self.step)
        return max(method.steps_for(len(tree.data), clusters), 0) if self.step else 0

    def _edit(self, data: Dataset, dragging: bool = False) -> None:
        tree = self.tree_with(data=data)
        if not (dragging and self._dragging):  # A whole drag is one change.
            self._remember()
        self._edited[self._example], self._view = data, self._plane.view
        self.show(tree, dragging, self._same_step(tree))

    def _open(self, example: str) -> Tree:
        """Turn to an example, and return its tree for the caller to show."""
        run, self._example, self._view = self.tree.run, example, None
        unedited = editing.example(example) if example else self._start.data
        metric = None if run.metric.function and example else metric_as_given(run.metric)
        return alike(self._edited.get(example, unedited), run.method, metric)

    def _undo(self) -> None:
        data, method, metric, choices, self._example, self._view, step = self._past.pop()
        self._edited[self._example] = data
        self.show(Tree(start(data, method, metric, choices)), step=step)

    def now(self) -> tuple[TreeScene, Beat]:
        scene = self._scene
        first, end = [*scene.stops, len(scene)][self.step : self.step + 2]
        return scene, scene.beat(min(first + self.into, end - 1))

    def news(self) -> Iterator[News]:
        """Sends the beat in view first, to show at once, then the whole scene unless dragging."""
        extras = {"menus": self.menus() if self._has_menus else {}, "canUndo": bool(self._past)}
        ahead = self._payload.one_beat(self.now()[1], self._in_use)
        yield {"beat": packed(ahead | extras | self._editing(self._in_use))}
        if not self._dragging:
            ties = [step.number for step in self.tree if next(step.alternatives(), None)]
            # The serial number makes every scene a change, even one that was shown before.
            self._serial += 1
            extras |= {"ties": ties, "serial": self._serial}
            yield {"_packed": self._payload.whole_packed(**extras, **self._editing(None))}

    def menus(self) -> dict[str, Any]:
        data, method, metric = self.tree.data, self.tree.run.method, self.tree.run.metric
        metrics = metric_menu(data, method)
        if self._own_metric and not self._example:
            metrics["own"] = metric_option(self._start.run.metric, data, method)
        examples = {"": menu_item("the starting data")}
        examples |= {name: menu_item(name.replace("_", " ")) for name in editing.EXAMPLES}
        menus = {
            "method": (method_menu(self._methods, data, metric), method.name),
            "metric": (metrics, "own" if metric.function else metric.name),
            "example": (examples, self._example),
        }
        return {
            name: {"title": name.capitalize(), "options": options, "chosen": chosen}
            for name, (options, chosen) in menus.items()
        }

    def _planes(self, in_use: dict[str, int] | None) -> dict[int, Plane]:
        forms = self._payload.forms.pictures(in_use)
        return {nth: form.plane for _, nth, form in forms if isinstance(form, PointsPicture)}

    @property
    def _plane(self) -> Plane:
        """The plane of the points' picture that the student is looking at."""
        return next(iter(self._planes(self._in_use).values()))

    def _editing(self, in_use: dict[str, int] | None) -> dict[str, Any]:
        if not editing.can_edit(self.tree.data):
            return {"editing": None}
        planes = self._planes(in_use).items()
        where = {
            "places": {nth: plane.xy.round(1).tolist() for nth, plane in planes},
            "truePlaces": {nth: plane.true_xy.round(2).tolist() for nth, plane in planes},
            "names": self._plane.names,
        }
        return {"editing": where}

    def act(
        self,
        action: str,
        row: int = 0,
        place: Any = None,
        name: str = "",
        step: int = 1,
        forms: dict[str, int] | None = None,
    ) -> None:
        self._in_use = forms or self._in_use
        data, plane = self.tree.data, self._plane
        if action == "method":
            self.change_to(self.tree_with(method=self._methods[name]))
        elif action == "metric":
            self.change_to(self.tree_with(metric=name))
        elif action == "move":
            point = editing.coordinates(plane, place)
            self._edit(editing.with_point_moved(data, row, point), dragging=True)
        elif action == "drop":
            self._view = None if editing.near_the_edge(plane) else plane.view
            self.show(self.tree)
        elif action == "add":
            point = editing.coordinates(plane, place or editing.emptiest_place(plane))
            self._edit(editing.with_point_added(data, point))
        elif action == "remove":
            self._edit(editing.with_point_removed(data, row))
        elif action == "tie":
            self.change_to(_next_tie(self.tree, step))
        elif action == "example":
            self._remember()
            self.show(self._open(name))
        elif action == "reset":
            self.reset()
        elif action == "undo" and self._past:
            self._undo()


def alike(data: Dataset, method: Method, metric: Any) -> Tree:
    """The tree of other data, under the same method and metric where they suit it."""
    keeps = callable(metric) or metric in suitable_metrics(data, method)
    metric = metric if keeps else None
    data = data_for(first_reading(data), metric)
    measure = metric_for(data, metric)
    method = AVERAGE if method.objection(data, measure) else method
    return Tree(start(data, method, measure, {}))


def _next_tie(tree: Tree, number: int) -> Tree:
    """The tree with step `number`'s next tied choice. Asking repeatedly goes round them all."""
    step = tree[number - 1]
    choices = sorted(tie.choice for tie in islice(step.alternatives(), 100))
    later = [choice for choice in choices if choice > step.choice] or choices
    return tree.choosing(number, later[0]) if later else tree
