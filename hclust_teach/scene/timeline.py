"""The part of a tree that a scene may show, and the steps in which each cluster shows."""

from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from hclust_teach.analysis.measures.silhouette.number import Silhouettes
from hclust_teach.drawing.marks import ALWAYS, Steps
from hclust_teach.drawing.projection import Projection, projection
from hclust_teach.drawing.symbols import shown_classes
from hclust_teach.drawing.text import Names
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.order import LeafOrder
from hclust_teach.engine.steps import Merge, Step
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.inputs.arrays import Floats
from hclust_teach.scene.plane import View


class Timeline:
    """When each cluster and bracket of a tree of merges shows. Subclasses are for splits.

    With `known`, only that many steps are used, so not even the leaves' order betrays a later one.
    In a comparison, `compared_to` is its first tree, whose known classes all of them show.
    """

    grows_upward = True
    view: View | None = None  # The part of the plane that shows, while points are being edited.

    def __init__(
        self,
        tree: Tree,
        explainer: Explainer,
        known: int | None,
        compared_to: Tree | None,
    ) -> None:
        self.tree, self.explainer, self.run, self.compared = (
            tree,
            explainer,
            tree.run,
            compared_to is not None,
        )
        self.n = len(tree.data)
        self.few = self.n <= ON_SCREEN
        self.classes = shown_classes((compared_to or tree).data)
        self.secret = known is not None
        self.steps = tree[:known]
        self.upward = self.run.method.upward(self.steps)
        self.order = LeafOrder.of(self.upward, self._topmost())
        self.span, self.silhouette = self.order.span, cache(self._silhouette)
        self.points = [self.run.point(row) for row in range(self.n)]
        # The clusters of two points or more, each after the cluster that holds it.
        self.clusters = [
            step.whole for step in reversed(tree.upward) if step.whole.id in self.order.starts
        ]

    @cached_property
    def names(self) -> Names:
        return Names(self.tree.data.names)

    @cached_property
    def projected(self) -> Projection:
        return projection(self.run)

    def _topmost(self) -> list[Cluster]:
        return self.run.clusters_after(len(self.steps))

    def current(self, cluster: Cluster) -> Steps:
        """The first and last step in which the cluster is a row of the table."""
        return self.run.lifetime(cluster)

    def made(self, cluster: Cluster) -> Steps:
        """The steps in which the cluster's ring shows: from when the cluster is made."""
        return self.current(cluster)[0], ALWAYS[1]

    def taken(self, step: Step) -> Steps:
        """The steps in which this step's bracket shows: from when it is taken."""
        return step.number, ALWAYS[1]

    def joined(self, step: Step) -> Steps:
        """The steps in which this step's two parts are in one cluster."""
        return self.taken(step)

    def links(self, xy: Floats) -> Iterator[tuple[int, int]]:
        """For each step, the rows of its two parts that stand nearest to each other."""
        places = xy @ (1, 1j)
        for step in self.steps:
            if step.whole.count == 2:
                yield step.left.id, step.right.id
                continue
            left, right = self.order.rows(step.left), self.order.rows(step.right)
            i, j = divmod(int(np.abs(places[left, None] - places[right]).argmin()), len(right))
            yield left.item(i), right.item(j)

    def _silhouette(self, k: int) -> float:
        return Silhouettes.of(self.run, self.tree.cut(k)).mean

    def as_merges(self, steps: Steps) -> Steps:
        """A stretch of steps, counted as a comparison does: step s leaves n - s clusters."""
        return steps


class SplitTimeline(Timeline):
    grows_upward = False

    def _topmost(self) -> list[Cluster]:
        return self.run.clusters_after(0)

    def joined(self, step: Step) -> Steps:
        return 0, step.number - 1


class ReversedTimeline(SplitTimeline):
    """Splits in a comparison, which show what merges would: the part below the cut."""

    grows_upward = True

    def made(self, cluster: Cluster) -> Steps:
        return 0, self.current(cluster)[1]

    def taken(self, step: Step) -> Steps:
        return self.joined(step)

    def as_merges(self, steps: Steps) -> Steps:
        return steps if steps == ALWAYS else (max(0, self.n - 1 - steps[1]), self.n - 1 - steps[0])


def timeline_of(
    tree: Tree, explainer: Explainer, known: int | None, compared_to: Tree | None
) -> Timeline:
    of_splits = ReversedTimeline if compared_to else SplitTimeline
    kind = Timeline if isinstance(tree[0], Merge) else of_splits
    return kind(tree, explainer, known, compared_to)
