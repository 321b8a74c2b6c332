"""What `tree.cophenetic()` returns."""

from collections.abc import Sequence

import numpy as np

from hclust_teach.analysis.measures.cophenetic.number import cophenetic_distances
from hclust_teach.analysis.measures.cophenetic.working import worked_correlation
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.run import ids_of
from hclust_teach.engine.steps import ProximityMatrix
from hclust_teach.engine.tree import Tree
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.options import checks_options


class CopheneticMatrix(ProximityMatrix):
    """For each pair of points, the height at which the tree first joins them."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        points = [tree.run.point(row) for row in range(len(tree.data))]
        super().__init__(tree.run, lambda: points, lambda: cophenetic_distances(tree))

    def entries(self, clusters: Sequence[Cluster]) -> Floats:
        return self.values[np.ix_(ids_of(clusters), ids_of(clusters))]

    @checks_options
    def explain(self, decimals: int | None = None) -> str:
        """Where each entry comes from, and the cophenetic correlation worked out from them."""
        return worked_correlation(self._tree, decimals)
