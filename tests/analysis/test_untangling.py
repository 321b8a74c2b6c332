from itertools import combinations, product

import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.analysis.plots.untangling import untangled
from hclust_teach.engine.tree import Tree


def crossings(one, other):
    places = np.argsort(other)[list(one)]
    return sum(a > b for a, b in combinations(places, 2))


def every_order(cluster):
    if not cluster.parts:
        return [cluster.members]
    pairs = list(product(*map(every_order, cluster.parts)))
    return [a + b for a, b in pairs] + [b + a for a, b in pairs]


def test_small_trees_get_the_fewest_crossings_that_there_are():
    random, fewest = np.random.default_rng(0), []
    for _ in range(25):
        trees = [hc.cluster(random.random((6, 2)), "average") for _ in range(2)]
        orders, count = untangled(*map(Tree, trees))
        every = [every_order(tree[-1].whole) for tree in trees]
        assert all(tuple(order.leaves) in own for order, own in zip(orders, every, strict=True))
        fewest.append(min(crossings(*pair) for pair in product(*every)))
        assert count == crossings(*(order.leaves for order in orders)) == fewest[-1]
    assert max(fewest) > 0


@pytest.mark.parametrize("methods", [("ward", "ward_sse"), ("single", "diana")])
def test_trees_of_points_on_a_line_need_no_crossing(methods):
    points = np.random.default_rng(1).random(60)
    trees = [hc.cluster(points, method) for method in methods]
    orders, count = untangled(*map(Tree, trees))
    assert count == crossings(*(order.leaves for order in orders)) == 0
