"""Leaf orders for two trees of the same points, such that few lines between them cross.

Any step's two parts can change places. Two points' lines cross if the trees put them in different
orders, and that depends only on the step that joins them in each tree. So once one tree is fixed,
each step of the other can be turned the better way by itself. The trees take turns at that, from
many starts. Finding the very best orders is NP-hard.
"""

from typing import NamedTuple

import numpy as np

from hclust_teach.engine.order import LeafOrder, joining_steps
from hclust_teach.engine.tree import Tree

STARTS = 100


class Untangled(NamedTuple):
    orders: tuple[LeafOrder, LeafOrder]
    crossings: int


def untangled(first: Tree, second: Tree) -> Untangled:
    gains, steps = _gains(first, second), len(first)
    # A column for each start. -1 turns a step round. The first start turns none.
    ours = np.random.default_rng(0).choice(np.array([1, -1], np.float32), (steps, STARTS))
    ours[:, 0], scores = 1, np.full(STARTS, -np.inf)
    while True:
        theirs = np.where(gains.T @ ours < 0, np.float32(-1), np.float32(1))
        pulls = gains @ theirs
        ours = np.where(pulls < 0, np.float32(-1), np.float32(1))
        scores, before = np.abs(pulls).sum(axis=0), scores
        if (scores <= before).all():
            break
    best = scores.argmax()
    one, other = (
        LeafOrder.of(
            tree.upward,
            turned={s.whole.id for s, w in zip(tree.upward, ways[:, best], strict=True) if w < 0},
        )
        for tree, ways in ((first, ours), (second, theirs))
    )
    pairs = steps * (steps + 1) // 2
    return Untangled((one, other), (pairs - int(scores[best])) // 2)


def _gains(first: Tree, second: Tree) -> np.ndarray:
    """A table of the first tree's steps against the second's.

    Among the pairs of points that both steps join, an entry counts those that the two trees put in
    the same order, less those that they put in opposite orders.
    """
    i, j = np.triu_indices(len(first.data), 1)
    ours, theirs = (joining_steps(tree.upward, tree.order)[i, j] for tree in (first, second))
    here, there = (tree.order.leaves.argsort() for tree in (first, second))
    signs = np.where((here[i] < here[j]) == (there[i] < there[j]), 1, -1)
    steps = len(first)
    gains = np.bincount(ours.astype(np.intp) * steps + theirs, signs, steps**2)
    # float32 keeps these counts exact up to 5,000 points.
    return gains.reshape(steps, steps).astype(np.float32)
