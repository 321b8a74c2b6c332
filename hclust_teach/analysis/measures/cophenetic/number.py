"""The cophenetic distances, and the cophenetic correlation of Sokal and Rohlf."""

import math

import numpy as np

from hclust_teach.analysis.measures.not_defined import NOT_DEFINED
from hclust_teach.engine.order import joining_steps
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.tree import Tree
from hclust_teach.inputs.arrays import Floats


def cophenetic_distances(tree: Tree) -> Floats:
    """For each pair of points, the height at which the tree first joins them."""
    heights = np.array([*(step.height for step in tree.upward), tree.run.proximity.to_itself])
    return heights[joining_steps(tree.upward, tree.order)]


def cophenetic_correlation(tree: Tree) -> float:
    """Pearson's correlation, over all pairs, of their distances and their cophenetic distances."""
    upward, order = tree.upward, tree.order
    # All the pairs between a step's two parts are joined at that step's height.
    distances = upward[0].run.distances
    unit = np.abs(distances).max() or 1.0
    blocks = (distances[order.rows(s.left)[:, None], order.rows(s.right)] / unit for s in upward)
    pairs, means, variances = np.array([(b.size, b.mean(), b.var()) for b in blocks]).T
    heights = np.array([step.height for step in upward])
    if tied(heights.min(), heights.max()):
        return NOT_DEFINED
    covariance = np.cov(means, heights / np.abs(heights).max(), aweights=pairs, ddof=0)
    variance = covariance[0, 0] + np.average(variances, weights=pairs)
    if variance <= 1e-24:
        return NOT_DEFINED
    return float(np.clip(covariance[0, 1] / math.sqrt(variance * covariance[1, 1]), -1, 1))
