"""`hc.explore`: exploring, as a widget."""

from typing import Any

import traitlets

from hclust_teach import datasets
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.hierarchy import Hierarchy
from hclust_teach.inputs.limits import check_drawable
from hclust_teach.inputs.metrics.catalogue import data_for, metric_as_given
from hclust_teach.inputs.options import checks_options
from hclust_teach.player.assets import script
from hclust_teach.widgets.base import PlayerWidget
from hclust_teach.widgets.explore.activity import Exploring


def _name_of(choice: Any, _: Any) -> str | None:
    return choice if choice is None or isinstance(choice, str) else "own"


class Explorer(PlayerWidget):
    """The widget that `explore` returns."""

    step = traitlets.Int(0).tag(sync=True)
    method = traitlets.Any("single").tag(sync=True, to_json=_name_of)
    metric = traitlets.Any(None).tag(sync=True, to_json=_name_of)
    tree = traitlets.Instance(Hierarchy, read_only=True)
    _into = traitlets.Int(0).tag(sync=True)  # Beats into the next step.
    _esm = script("widgets/explore/widget.js")
    _invitation = "change the method and move the points"
    _activity: Exploring
    _followed: Tree | None = None  # What the trait `tree` was made from.
    _following = False  # While the traits follow the activity, it must not follow them.

    def take_tie(self, step: int, which: int = 0) -> None:
        """Show the tree that follows if step number `step` takes its `ties[which]` instead."""
        self._activity.change_to(self._activity.tree.take_tie(step, which))
        self._pass_on(self._activity.news())

    def reset(self) -> None:
        """Undo every change to the points and every choice at a tie."""
        self._activity.reset()
        self._pass_on(self._activity.news())

    def _follow(self) -> None:
        tree, self._following = self._activity.tree, True
        try:
            if tree is not self._followed:
                self._followed = tree
                self.set_trait("tree", Hierarchy(tree))
            self.metric, self.method = metric_as_given(tree.run.metric), tree.method
            self.step = self._activity.step
        finally:
            self._following = False

    @traitlets.validate("step")
    def _step_in_range(self, proposal: Any) -> int:
        return min(max(proposal["value"], 0), len(self._activity.tree))

    @traitlets.observe("step", "_into")
    def _stepped(self, _: Any) -> None:
        self._activity.step, self._activity.into = self.step, self._into

    @traitlets.validate("method", "metric")
    def _suitable(self, proposal: Any) -> Any:
        """Refuses a method or a metric with which no tree can be made."""
        if self._following:
            return proposal["value"]
        name = proposal["trait"].name
        tree = self._activity.tree_with(**{name: proposal["value"]})
        return tree.method if name == "method" else metric_as_given(tree.run.metric)

    @traitlets.observe("method", "metric")
    def _chosen(self, _: Any) -> None:
        if not self._following:
            self._activity.change_to(self._activity.tree_with(self.method, self.metric))
            self._pass_on(self._activity.news())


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
    dataset = datasets.six_points() if data is None else data_for(data, metric)
    check_drawable(len(dataset))
    return Explorer(Exploring(tree_of(dataset, method, metric=metric)))
