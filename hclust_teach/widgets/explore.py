"""The live widget: change the method or the metric, drag the points, take the other tie."""

from itertools import islice
from typing import Any

import traitlets

from hclust_teach import datasets
from hclust_teach.data.dataset import Dataset, as_dataset
from hclust_teach.data.limits import check_drawable
from hclust_teach.data.metrics import METRICS, Metric, metric_for
from hclust_teach.explanation.narrator import method_title
from hclust_teach.hierarchy import methods
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.player.assets import script
from hclust_teach.player.payload import Payload, packed
from hclust_teach.practice import experiment
from hclust_teach.scene.marks import Beat
from hclust_teach.scene.plane import View
from hclust_teach.scene.tree_scene import TreeScene
from hclust_teach.widgets.base import PlayerWidget

AT_ONCE = 8  # Up to this many points, a whole scene is ready as soon as one beat would be.


def _name_of(metric: Any, _: Any) -> Any:
    return "own" if callable(metric) else metric


class Explorer(PlayerWidget):
    """See `explore`."""

    step = traitlets.Int(0).tag(sync=True)
    method = traitlets.Unicode("single").tag(sync=True)
    metric = traitlets.Any(None).tag(sync=True, to_json=_name_of)
    tree = traitlets.Instance(Hierarchy, read_only=True)
    _into = traitlets.Int(0).tag(sync=True)  # Beats into the next step.
    _packed = traitlets.Unicode().tag(sync=True)
    _esm = script("widgets", "explore.js")

    def __init__(self, data: Dataset, method: str, metric: Any) -> None:
        check_drawable(len(data))
        tree = Hierarchy(methods.start(data, method, metric_for(data, metric), {}))
        self._start, self._example, self._serial = tree, "", 0
        self._view: View | None = None  # Held still once the points have been edited.
        self._own_metric = metric if callable(metric) else None
        self._ready = False  # While the traits follow the tree, the tree must not follow them.
        super().__init__()
        self._show(tree)
        self.on_msg(self._heard)

    def take_tie(self, step: int, which: int = 0) -> None:
        """Show the tree that follows if step number `step` takes its `ties[which]` instead."""
        self._show(self.tree.take_tie(step, which))

    def reset(self) -> None:
        """Undo every change to the points and every choice at a tie."""
        self._load(experiment.example(self._example) if self._example else self._start.data)

    @traitlets.validate("step")
    def _step_in_range(self, proposal: Any) -> int:
        return min(max(proposal["value"], 0), len(self.tree))

    @traitlets.validate("method")
    def _suitable_method(self, proposal: Any) -> str:
        return methods.checked_method(self.tree.data, proposal["value"], self.tree.run.metric)

    @traitlets.validate("metric")
    def _suitable_metric(self, proposal: Any) -> Any:
        data, wanted = self.tree.data, proposal["value"]
        metric = metric_for(data, self._own_metric if wanted == "own" else wanted)
        if self._ready:
            methods.checked_method(data, self.method, metric)
            metric.check(data)
        return _trait_for(metric)

    @traitlets.observe("method", "metric")
    def _cluster_again(self, _: Any) -> None:
        if self._ready:
            self._show(self._tree_of(self.tree.data))

    def _tree_of(self, data: Dataset) -> Hierarchy:
        check_drawable(len(data))
        return Hierarchy(methods.start(data, self.method, metric_for(data, self.metric), {}))

    def _resize(self, data: Dataset) -> None:
        """A point more or fewer, at the same number of clusters, unless nothing has merged yet."""
        more = 0 if self.tree.top_down or not self.step else len(data) - len(self.tree.data)
        self._show(self._tree_of(data), step=self.step + more)

    def _load(self, data: Dataset) -> None:
        """Other data, under the same method and metric where they suit it."""
        keeps = callable(self.metric) and data is self._start.data
        keeps = keeps or self.metric in methods.suitable_metrics(data, self.method)
        metric = metric_for(data, self.metric if keeps else None)
        method = self.method if methods.suits(self.method, data, metric) else "average"
        self._view = None
        self._show(Hierarchy(methods.start(data, method, metric, {})))

    def _show(self, tree: Hierarchy, dragging: bool = False, step: int | None = None) -> None:
        self._scene = scene = TreeScene(tree, view=self._view)
        step, self._ready = min(self.step if step is None else step, len(tree)), False
        try:
            self.set_trait("tree", tree)
            self.metric, self.method, self.step = _trait_for(tree.run.metric), tree.method, step
        finally:
            self._ready = True
        extras: dict[str, Any] = {"menus": self._menus(), "editing": self._editing()}
        if dragging or len(tree.data) > AT_ONCE:  # The beat in view goes ahead of the others.
            beat = self._now()[1]
            self.send({"beat": packed(Payload(scene, notes=False).one_beat(beat) | extras)})
        if not dragging:
            ties = [step.number for step in tree if next(tree.run.ties(step.number), None)]
            # The serial number makes every scene a change, even one that was shown before.
            self._serial += 1
            extras |= {"ties": ties, "serial": self._serial}
            self._packed = packed(Payload(scene).whole() | extras)

    def _now(self) -> tuple[TreeScene, Beat]:
        scene = self._scene
        start, end = [*scene.stops, len(scene)][self.step : self.step + 2]
        return scene, scene.beat(min(start + self._into, end - 1))

    def _menus(self) -> dict[str, Any]:
        data, run = self.tree.data, self.tree.run
        metrics = {
            name: METRICS[name].title for name in methods.suitable_metrics(data, self.method)
        }
        if (
            self._own_metric
            and not self._example
            and methods.suits(self.method, data, self._start.run.metric)
        ):
            metrics["own"] = "your function"
        examples = {name: name.replace("_", " ") for name in experiment.EXAMPLES}
        return {
            "methods": {m: method_title(m) for m in methods.suitable_methods(data, run.metric)},
            "metrics": metrics,
            "examples": {"": "the starting data", **examples},
            "example": self._example,
        }

    def _editing(self) -> dict[str, Any] | None:
        plane = self._scene.plane
        if not experiment.can_edit(self.tree.data):
            return None
        return {"places": plane.xy.round(1).tolist(), "names": plane.names}

    def _heard(self, _: Any, message: dict[str, Any], __: Any) -> None:
        """Do what the student asked. Every message is answered, as the next waits for that."""
        notice = ""
        try:
            self._act(**message)
        except ValueError as refusal:
            notice = str(refusal)
        finally:
            self.send({"notice": notice})

    def _act(
        self, action: str, row: int = 0, place: Any = None, name: str = "", step: int = 1
    ) -> None:
        data, plane = self.tree.data, self._scene.plane
        if action in ("move", "add", "remove"):
            self._view = plane.view
        if action == "move":
            point = experiment.coordinates(plane, place)
            self._show(self._tree_of(experiment.moved(data, row, point)), dragging=True)
        elif action == "drop":
            self._view = None if experiment.near_the_edge(plane) else plane.view
            self._show(self.tree)
        elif action == "add":
            point = experiment.coordinates(plane, place or experiment.emptiest_place(plane))
            self._resize(experiment.added(data, point))
        elif action == "remove":
            self._resize(experiment.removed(data, row))
        elif action == "tie":
            self._show(_next_tie(self.tree, step))
        else:
            self._example = name if action == "example" else self._example
            self.reset()

    def __repr__(self) -> str:
        return f"Explore: {self._scene.title}, {len(self.tree.data)} points"


def _trait_for(metric: Metric) -> Any:
    return metric.function or (metric.name if metric.name in METRICS else None)


def _next_tie(tree: Hierarchy, number: int) -> Hierarchy:
    """The next of a step's tied choices, so that asking again and again goes round them all."""
    step = tree[number - 1]
    own = tuple(sorted((step.left.first, step.right.first)))
    taken = tree.run.choices.get(number, () if tree.top_down else own)
    choices = sorted(tie.choice for tie in islice(tree.run.ties(number), 100))
    return (
        tree.choosing(number, next((c for c in choices if c > taken), choices[0]))
        if choices
        else tree
    )


def explore(data: Any = None, method: str = "single", *, metric: Any = None) -> Explorer:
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
    return Explorer(datasets.six_points() if data is None else as_dataset(data), method, metric)
