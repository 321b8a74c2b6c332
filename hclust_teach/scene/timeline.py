"""The part of a tree that a scene may show, and the steps in which each cluster shows."""

from collections.abc import Sequence

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.hierarchy.order import LeafOrder
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.scene.marks import ALWAYS, Steps


class Timeline:
    """With `known`, nothing depends on the steps after that many: not even the leaves' order.

    A top-down tree that is `compared` shows what a bottom-up one would: the part below the cut.
    """

    def __init__(
        self,
        tree: Hierarchy,
        explainer: Explainer,
        known: int | None = None,
        compared: bool = False,
    ) -> None:
        self.tree, self.explainer, self.run = tree, explainer, tree.run
        self.n = len(tree.data)
        self.few = self.n <= ON_SCREEN
        self.compared = compared
        self.backwards = compared and tree.top_down
        self.secret = known is not None
        self.steps = tree[:known]
        self.upward: Sequence[Step] = self.steps[::-1] if tree.top_down else self.steps
        tops = self.run.live(0 if tree.top_down else len(self.steps)).tolist()
        self.order = LeafOrder.of(self.upward, [self.run.clusters[id] for id in tops])
        self.span = self.order.span
        # Those of two points or more, each after the cluster that holds it.
        self.clusters = [
            step.whole for step in reversed(tree.upward) if step.whole.id in self.order.starts
        ]

    def current(self, cluster: Cluster) -> Steps:
        """While the cluster is a row of the table."""
        return int(self.run.born[cluster.id]), int(self.run.ended[cluster.id]) - 1

    def made(self, cluster: Cluster) -> Steps:
        """From when the cluster is made."""
        if self.backwards:
            return 0, int(self.run.ended[cluster.id]) - 1
        return int(self.run.born[cluster.id]), ALWAYS[1]

    def taken(self, step: Step) -> Steps:
        """From when the step is taken."""
        return (0, step.number - 1) if self.backwards else (step.number, ALWAYS[1])

    def joined(self, step: Step) -> Steps:
        """While the step's two parts are in one cluster."""
        return (0, step.number - 1) if self.tree.top_down else self.taken(step)
