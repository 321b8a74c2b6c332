"""R's agglomerative and divisive coefficient, by Kaufman and Rousseeuw."""

from hclust_teach.analysis.measures.not_defined import NOT_DEFINED
from hclust_teach.engine.other_programs import linkage_matrix
from hclust_teach.engine.tree import Tree


def coefficient(tree: Tree) -> float:
    """The mean of 1 - (the height at which a point is last alone) / (the tree's height)."""
    rows = linkage_matrix(tree.upward)
    n, heights = len(tree.data), rows[:, 2]
    points_joining = (rows[:, :2] < n).sum(axis=1)
    top = heights.max()
    return float(1 - points_joining @ heights / n / top) if top > 0 else NOT_DEFINED
