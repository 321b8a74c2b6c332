"""A finished clustering, as facts alone. Users hold a `Hierarchy`, which is built on this."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any, overload

import numpy as np

from hclust_teach.engine.members import Clusters, NamedCluster
from hclust_teach.engine.method import TieBreak
from hclust_teach.engine.order import LeafOrder
from hclust_teach.engine.start import method_as_given, start, steps
from hclust_teach.engine.steps import Step
from hclust_teach.inputs.arrays import Ints
from hclust_teach.inputs.options import whole_number


class Tree(Sequence[Step]):
    """The n-1 steps of one run, and the cuts and leaf order that follow from them."""

    def __init__(self, steps: Iterable[Step]) -> None:
        self._steps = tuple(steps)
        self.run = self._steps[0].run
        self.data = self.run.data
        self.method = method_as_given(self.run.method)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | Sequence[Step]:
        return self._steps[index]

    def __len__(self) -> int:
        return len(self._steps)

    @property
    def upward(self) -> Sequence[Step]:
        """The steps from the leaves to the root."""
        return self.run.method.upward(self._steps)

    @cached_property
    def order(self) -> LeafOrder:
        """The leaves' order in the dendrogram."""
        return LeafOrder.of(self.upward)

    def steps_for(self, k: int) -> int:
        """How many steps leave k clusters."""
        k = whole_number("k", k, 1, len(self.data))
        return self.run.method.steps_for(len(self.data), k)

    def k_for(self, k: Any, height: Any) -> int:
        """How many clusters a cut has, whichever way it was asked for."""
        if (k is None) == (height is None):
            raise ValueError("Give either a number of clusters, as in k=3, or a height=0.5.")
        if height is None:
            return whole_number("k", k, 1, len(self.data))
        if not isinstance(height, Real) or math.isnan(height):
            raise ValueError(f"height must be a number, not {height!r}.")
        limit = float(height)
        for merged, step in enumerate(self.upward):
            if self.run.proximity.is_closer(limit, than=step.height):
                return len(self.data) - merged
        return 1

    def clusters(self, k: int | None = None, *, height: float | None = None) -> Clusters:
        """The clusters of a cut, in the order of their first rows."""
        clusters = self.run.clusters_after(self.steps_for(self.k_for(k, height)))
        return Clusters(map(NamedCluster.of, sorted(clusters, key=lambda cluster: cluster.first)))

    def cut(self, k: int | None = None, *, height: float | None = None) -> Ints:
        """For each point, the place of its cluster in `clusters`."""
        numbers = np.empty(len(self.data), np.intp)
        for number, cluster in enumerate(self.clusters(k, height=height)):
            numbers[self.order.rows(cluster)] = number
        return numbers

    def take_tie(self, step: int, which: int) -> "Tree":
        """The tree that follows if step number `step` takes its `ties[which]` instead."""
        number = whole_number("step", step, 1, len(self))
        count = 0
        for count, tie in enumerate(self[number - 1].alternatives(), 1):
            if count - 1 == which:
                return self.choosing(number, tie.choice)
        if not count:
            raise ValueError(f"Step {number} has no tie. See each step's .ties for one that has.")
        raise ValueError(f"which must be from 0 to {count - 1}, not {which!r}.")

    def ties_taken(self) -> list[tuple[int, int]]:
        """The calls of `take_tie` that lead to this tree, from the one that the tie rule gives."""
        calls: list[tuple[int, int]] = []
        for number, choice in sorted(self.run.choices.items()):
            ties = enumerate(self.choosing(number, ())[number - 1].alternatives())
            calls += islice(((number, which) for which, tie in ties if tie.choice == choice), 1)
        return calls

    def choosing(self, number: int, choice: TieBreak) -> "Tree":
        """A tree with the same steps before step `number`, whose tie is broken by `choice`."""
        earlier = {step: made for step, made in self.run.choices.items() if step < number}
        return Tree(start(self.data, self.method, self.run.metric, {**earlier, number: choice}))


def tree_of(data: Any, method: Any = "single", *, metric: Any = None) -> Tree:
    """Clusters as `hc.cluster` does, but returns the bare `Tree`, for the package's own use."""
    return Tree(steps(data, method, metric=metric))
