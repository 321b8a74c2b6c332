"""The live widget: change the method or the metric, drag the points, take the other tie."""

from collections import deque
from itertools import islice
from typing import Any, NamedTuple

import traitlets

from hclust_teach import datasets
from hclust_teach.data.dataset import Dataset
from hclust_teach.data.limits import check_drawable
from hclust_teach.data.metrics import data_for, metric_as_given, metric_for
from hclust_teach.data.options import checks_options
from hclust_teach.engine.linkages import AVERAGE
from hclust_teach.hierarchy import methods
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.player.assets import script
from hclust_teach.player.menus import method_menu, metric_menu, metric_option, option
from hclust_teach.player.payload import Payload, packed
from hclust_teach.practice import experiment
from hclust_teach.scene.plane import Plane, View
from hclust_teach.scene.points import PointsPicture
from hclust_teach.scene.scene import Beat
from hclust_teach.scene.tree_scene import TreeScene
from hclust_teach.widgets.base import PlayerWidget

UNDOS = 30


def _name_of(choice: Any, _: Any) -> str | None:
    return choice if choice is None or isinstance(choice, str) else "own"


class Moment(NamedTuple):
    """What Undo goes back to."""

    data: Dataset
    example: str
    view: View | None
    step: int


class Explorer(PlayerWidget):
    """See `explore`."""

    step = traitlets.Int(0).tag(sync=True)
    method = traitlets.Any("single").tag(sync=True, to_json=_name_of)
    metric = traitlets.Any(None).tag(sync=True, to_json=_name_of)
    tree = traitlets.Instance(Hierarchy, read_only=True)
    _into = traitlets.Int(0).tag(sync=True)  # Beats into the next step.
    _packed = traitlets.Unicode().tag(sync=True)
    _esm = script("widgets", "explore.js")
    _invitation = "change the method and move the points"

    def __init__(self, data: Dataset, method: Any, metric: Any) -> None:
        check_drawable(len(data))
        tree = Hierarchy(methods.start(data, method, metric_for(data, metric), {}))
        self._start, self._example, self._serial = tree, "", 0
        self._view: View | None = None  # Held still once the points have been edited.
        self._past: deque[Moment] = deque(maxlen=UNDOS)
        self._edited: dict[str, Dataset] = {}  # By example, for when the student comes back to it.
        self._dragging = False
        self._in_use = {"points": 0}  # Each picture's form, as the browser last said.
        self._methods = methods.methods_beside(tree.run.method)
        self._own_metric = metric if callable(metric) else None
        self._ready = False  # While the traits follow the tree, the tree must not follow them.
        super().__init__()
        self._show(tree)

    def take_tie(self, step: int, which: int = 0) -> None:
        """Show the tree that follows if step number `step` takes its `ties[which]` instead."""
        self._show(self.tree.take_tie(step, which))

    def reset(self) -> None:
        """Undo every change to the points and every choice at a tie."""
        self._remember()
        self._edited.pop(self._example, None)
        self._open(self._example)

    @traitlets.validate("step")
    def _step_in_range(self, proposal: Any) -> int:
        return min(max(proposal["value"], 0), len(self.tree))

    @traitlets.validate("method")
    def _suitable_method(self, proposal: Any) -> Any:
        method = methods.checked_method(self.tree.data, proposal["value"], self.tree.run.metric)
        if self._ready and method.name not in methods.named_methods():
            Hierarchy(method.steps(self.tree.data, self.tree.run.metric, {}))  # It may fail.
        self._methods[method.name] = method
        return methods.as_given(method)

    @traitlets.validate("metric")
    def _suitable_metric(self, proposal: Any) -> Any:
        data, wanted = self.tree.data, proposal["value"]
        metric = metric_for(data, self._own_metric if wanted == "own" else wanted)
        if self._ready:
            methods.checked_method(data, self.method, metric)
            metric.check(data)
        return metric_as_given(metric)

    @traitlets.observe("method", "metric")
    def _cluster_again(self, _: Any) -> None:
        if self._ready:
            self._show(self._tree_of(self.tree.data))

    def _tree_of(self, data: Dataset) -> Hierarchy:
        check_drawable(len(data))
        return Hierarchy(methods.start(data, self.method, metric_for(data, self.metric), {}))

    def _remember(self) -> None:
        self._past.append(Moment(self.tree.data, self._example, self._view, self.step))

    def _edit(self, data: Dataset, dragging: bool = False) -> None:
        """Changed points, at the same number of clusters, unless nothing has merged yet."""
        tree = self._tree_of(data)
        if not (dragging and self._dragging):  # A whole drag is one change.
            self._remember()
        self._edited[self._example], self._view = data, self._plane.view
        method = tree.run.method
        clusters = method.clusters_after(len(self.tree.data), self.step)
        self._show(tree, dragging, self.step and method.steps_for(len(data), clusters))

    def _open(self, example: str) -> None:
        self._example = example
        unedited = experiment.example(example) if example else self._start.data
        self._load(self._edited.get(example, unedited))

    def _undo(self) -> None:
        data, self._example, view, step = self._past.pop()
        self._edited[self._example] = data
        self._load(data, view, step)

    def _load(self, data: Dataset, view: View | None = None, step: int | None = None) -> None:
        """Other data, under the same method and metric where they suit it."""
        keeps = callable(self.metric) and not self._example
        method = self.tree.run.method
        keeps = keeps or self.metric in methods.suitable_metrics(data, method)
        metric = metric_for(data, self.metric if keeps else None)
        method = AVERAGE if method.objection(data, metric) else method
        self._view = view
        self._show(Hierarchy(methods.start(data, method, metric, {})), step=step)

    def _show(self, tree: Hierarchy, dragging: bool = False, step: int | None = None) -> None:
        self._scene = scene = TreeScene(tree, view=self._view)
        self._dragging = dragging
        step, self._ready = min(self.step if step is None else step, len(tree)), False
        try:
            self.set_trait("tree", tree)
            self.metric, self.method, self.step = (
                metric_as_given(tree.run.metric),
                tree.method,
                step,
            )
        finally:
            self._ready = True
        payload = Payload(scene)
        extras: dict[str, Any] = {"menus": self._menus(), "canUndo": bool(self._past)}
        # The beat in view goes ahead of the others, in only the forms that are in view.
        self._forms = payload.forms
        ahead = payload.one_beat(self._now()[1], self._in_use)
        self.send({"beat": packed(ahead | extras | self._editing(self._in_use))})
        if not dragging:
            ties = [step.number for step in tree if next(step.alternatives(), None)]
            # The serial number makes every scene a change, even one that was shown before.
            self._serial += 1
            extras |= {"ties": ties, "serial": self._serial}
            self._packed = packed(payload.whole() | extras | self._editing(None))

    def _now(self) -> tuple[TreeScene, Beat]:
        scene = self._scene
        start, end = [*scene.stops, len(scene)][self.step : self.step + 2]
        return scene, scene.beat(min(start + self._into, end - 1))

    def _menus(self) -> dict[str, Any]:
        data, method, metric = self.tree.data, self.tree.run.method, self.tree.run.metric
        metrics = metric_menu(data, method)
        if self._own_metric and not self._example:
            metrics["own"] = metric_option(self._start.run.metric, data, method)
        examples = {"": option("the starting data")}
        examples |= {name: option(name.replace("_", " ")) for name in experiment.EXAMPLES}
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
        forms = self._forms.pictures(in_use)
        return {nth: form.plane for _, nth, form in forms if isinstance(form, PointsPicture)}

    @property
    def _plane(self) -> Plane:
        """The one that the student is looking at."""
        return next(iter(self._planes(self._in_use).values()))

    def _editing(self, in_use: dict[str, int] | None) -> dict[str, Any]:
        if not experiment.can_edit(self.tree.data):
            return {"editing": None}
        planes = self._planes(in_use).items()
        editing = {
            "places": {nth: plane.xy.round(1).tolist() for nth, plane in planes},
            "truePlaces": {nth: plane.true_xy.round(2).tolist() for nth, plane in planes},
            "names": self._plane.names,
        }
        return {"editing": editing}

    def _act(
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
            self.method = self._methods[name]
        elif action == "metric":
            self.metric = name
        elif action == "move":
            point = experiment.coordinates(plane, place)
            self._edit(experiment.moved(data, row, point), dragging=True)
        elif action == "drop":
            self._view = None if experiment.near_the_edge(plane) else plane.view
            self._show(self.tree)
        elif action == "add":
            point = experiment.coordinates(plane, place or experiment.emptiest_place(plane))
            self._edit(experiment.added(data, point))
        elif action == "remove":
            self._edit(experiment.removed(data, row))
        elif action == "tie":
            self._show(_next_tie(self.tree, step))
        elif action == "example":
            self._remember()
            self._open(name)
        elif action == "reset":
            self.reset()
        elif action == "undo" and self._past:
            self._undo()

    def __repr__(self) -> str:
        return f"Explore: {self._scene.title}, {len(self.tree.data)} points"


def _next_tie(tree: Hierarchy, number: int) -> Hierarchy:
    """The next of a step's tied choices, so that asking again and again goes round them all."""
    step = tree[number - 1]
    choices = sorted(tie.choice for tie in islice(step.alternatives(), 100))
    later = [choice for choice in choices if choice > step.choice] or choices
    return tree.choosing(number, later[0]) if later else tree


@checks_options
def explore(data: Any = None, method: Any = "single", *, metric: Any = None) -> Explorer:
    """A live widget, with menus of methods, metrics and examples, and points to drag.

    Its traits are `step` (merges or splits done), `method` and `metric`, which sync both ways.
    `.tree` is the current `Hierarchy`, of the points as they have been edited.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> widget = hc.explore()
    >>> widget.step, widget.method = 3, "complete"
    >>> widget.tree[2]
    Merge 3: p4 and {p3,p6} at height 0.221595
    """
    return Explorer(
        datasets.six_points() if data is None else data_for(data, metric), method, metric
    )
