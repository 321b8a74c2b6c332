"""The shape of a dendrogram, for the player and for paper alike."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, pairwise

from hclust_teach.engine.steps import Step

Node = tuple[float, float]  # Along the leaves, and up from them.


class Branches:
    """Each cluster stands midway between its parts, and as far up as `up` puts its height.

    `tips` says where the clusters stand that no step here makes. They are as far up as `foot`.
    """

    def __init__(
        self,
        upward: Sequence[Step],
        tips: Mapping[int, float],
        up: Callable[[float], float],
        foot: float,
    ) -> None:
        self.upward = upward
        self.nodes: dict[int, Node] = {id: (along, foot) for id, along in tips.items()}
        for step in upward:
            along = (self.nodes[step.left.id][0] + self.nodes[step.right.id][0]) / 2
            self.nodes[step.whole.id] = along, up(step.height)

    def bracket(self, step: Step) -> list[Node]:
        left, right = self.nodes[step.left.id], self.nodes[step.right.id]
        up = self.nodes[step.whole.id][1]
        return [left, (left[0], up), (right[0], up), right]

    def stretches(self, lowest: float, highest: float) -> list[tuple[float, float]]:
        """For each number of steps below a cut, its lowest and highest place; equal in a tie."""
        ups = accumulate((self.nodes[step.whole.id][1] for step in self.upward), max)
        return list(pairwise([lowest, *ups, highest]))
