"""The order of the leaves, in which every cluster is one unbroken run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.steps import Step
from hclust_teach.inputs.arrays import Ints

Span = tuple[int, int]  # A run of leaves: its first place, and the place after its last.


@dataclass(frozen=True)
class LeafOrder:
    leaves: Ints  # The rows, from left to right.
    starts: dict[int, int]  # Where each cluster begins, by id.

    @classmethod
    def of(
        cls, upward: Sequence[Step], roots: Sequence[Cluster] = (), turned: Collection[int] = ()
    ) -> "LeafOrder":
        """The order of the leaves in the tree that the steps of `upward` make.

        `roots` are the topmost clusters, if there are several. Those whose ids are `turned` have
        their right part first.
        """
        roots = roots or [upward[-1].whole]
        places = np.cumsum([0] + [root.count for root in roots]).tolist()
        starts = {root.id: place for root, place in zip(roots, places, strict=False)}
        unopened = {root.id: root for root in roots}
        for step in reversed(upward):
            first, second = (
                (step.right, step.left) if step.whole.id in turned else (step.left, step.right)
            )
            starts[first.id] = starts[step.whole.id]
            starts[second.id] = starts[step.whole.id] + first.count
            del unopened[step.whole.id]
            unopened |= {step.left.id: step.left, step.right.id: step.right}
        leaves = np.empty(places[-1], np.intp)
        for cluster in unopened.values():
            for place, row in enumerate(cluster.members, starts[cluster.id]):
                leaves[place], starts[row] = row, place
        return cls(leaves, starts)

    def span(self, cluster: Cluster) -> Span:
        start = self.starts[cluster.id]
        return start, start + cluster.count

    def rows(self, cluster: Cluster) -> Ints:
        start = self.starts[cluster.id]
        return self.leaves[start : start + cluster.count]


def joining_steps(upward: Sequence[Step], order: LeafOrder) -> np.ndarray:
    """For each pair of rows, the place in `upward` of the step that joins them; diagonal -1."""
    table = np.full((len(order.leaves),) * 2, -1, np.int16)
    for place, step in enumerate(upward):
        left, right = slice(*order.span(step.left)), slice(*order.span(step.right))
        table[left, right] = table[right, left] = place
    places = order.leaves.argsort()
    return table[places][:, places]
