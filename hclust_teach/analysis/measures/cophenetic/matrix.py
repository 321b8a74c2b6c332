"""The distances that a tree implies, and whether any tree could keep the real ones."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hclust_teach import later_layers
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.order import LeafOrder
from hclust_teach.engine.proximity import TOLERANCE
from hclust_teach.engine.run import Run, ids_of
from hclust_teach.engine.steps import ProximityMatrix, Step
from hclust_teach.inputs.arrays import Floats, Ints
from hclust_teach.inputs.options import checks_options


def joining_steps(upward: Sequence[Step], order: LeafOrder) -> np.ndarray:
    """For each pair of rows, the place in `upward` of the step that joins them; -1 for a row."""
    table = np.full((len(order.leaves),) * 2, -1, np.int16)
    for place, step in enumerate(upward):
        left, right = slice(*order.span(step.left)), slice(*order.span(step.right))
        table[left, right] = table[right, left] = place
    places = order.leaves.argsort()
    return table[places][:, places]


class CopheneticMatrix(ProximityMatrix):
    """For each pair of points, the height at which the tree first joins them."""

    def __init__(self, upward: Sequence[Step], order: LeafOrder) -> None:
        self.upward, self.order, run = upward, order, upward[0].run
        heights = np.array([*(step.height for step in upward), run.proximity.to_itself])
        super().__init__(
            run,
            lambda: [run.point(row) for row in range(len(run.data))],
            lambda: heights[joining_steps(upward, order)],
        )

    def entries(self, clusters: Sequence[Cluster]) -> Floats:
        return self.values[np.ix_(ids_of(clusters), ids_of(clusters))]

    @checks_options
    def explain(self, decimals: int | None = None) -> str:
        """Where each entry comes from, and the cophenetic correlation worked out from them."""
        return later_layers.explain_cophenetic(self, decimals)


@dataclass(frozen=True, repr=False)
class Ultrametric:
    """True if in every triangle the two longest sides are equal. It prints as a sentence."""

    run: Run
    triangle: tuple[int, ...]  # Three rows for which that fails; empty if there are none.

    @classmethod
    def of(cls, run: Run) -> "Ultrametric":
        """If the earlier points pass, it is enough to try the triangles with a point's nearest."""
        distances = run.proximity.as_distance(run.distances)
        for i in range(2, len(distances)):
            row = distances[i, :i]
            nearest = int(row.argmin())
            implied = np.maximum(row[nearest], distances[nearest, :i])
            misses: Ints = np.flatnonzero(np.abs(row - implied) > TOLERANCE * implied)
            if len(misses):
                return cls(run, tuple(sorted((i, nearest, int(misses[0])))))
        return cls(run, ())

    def __bool__(self) -> bool:
        return not self.triangle

    def __repr__(self) -> str:
        return later_layers.explain_ultrametric(self)
