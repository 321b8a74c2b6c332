"""Data and independent answers that several test modules share."""

import json
from itertools import combinations
from pathlib import Path

import numpy as np

import hclust_teach as hc
from hclust_teach.engine.tree import Tree
from hclust_teach.scene.of_trees import scene_of
from hclust_teach.scene.scene import Room

HERE = Path(__file__).parent
SCIPY_METHODS = ["single", "complete", "average", "weighted", "centroid", "median", "ward"]
LINKAGES = [*SCIPY_METHODS, "ward_sse"]
METHODS = [*LINKAGES, "diana"]
AWKWARD = ["<b>", "</script>", "$5 to $10", "a_b & 50%", "=1+1", "a,b", "O'Neil", "東京"]


def published(name):
    return json.loads((HERE / "published" / f"{name}.json").read_text())


def recorded_from_r():
    return json.loads((HERE / "recorded" / "r.json").read_text())


def names(cluster):
    return [cluster.data.labels[row] for row in cluster.members]


def scene_for(shown):
    """Of a `Hierarchy` or a `Comparison`."""
    return scene_of([Tree(tree) for tree in getattr(shown, "trees", [shown])])


def picture(scene, panel, width=300, height=300):
    return scene.picture(panel, Room(width, height))


def points(rows, labels=None):
    return hc.Dataset.from_points(rows, labels)


def awkward():
    return points(np.random.default_rng(3).random((len(AWKWARD), 2)), AWKWARD)


def samples(seed, count, largest=12):
    """Smooth data, grids full of ties, and duplicates, in turn."""
    random = np.random.default_rng(seed)
    for turn in range(count):
        shape = random.integers(2, largest + 1), random.integers(1, 4)
        yield points(
            random.normal(size=shape)
            if turn % 3 == 0
            else random.integers(0, 2 + turn % 3 * 2, shape) / 10
        )


def by_definition(method, data, x, y):
    """A table's entry from scratch, with no update formula."""
    a, b = data.points[list(x.members)], data.points[list(y.members)]
    pairs = np.linalg.norm(a[:, None] - b, axis=2)
    if method in ("weighted", "median"):
        shares_a, shares_b = halving_shares(x), halving_shares(y)
        if method == "weighted":
            return shares_a @ pairs @ shares_b
        return np.linalg.norm(shares_a @ a - shares_b @ b)
    if method.startswith("ward"):
        increase = max(squares(np.vstack([a, b])) - squares(a) - squares(b), 0)
        return increase if method == "ward_sse" else np.sqrt(2 * increase)
    if method == "centroid":
        return np.linalg.norm(a.mean(axis=0) - b.mean(axis=0))
    return {"single": np.min, "complete": np.max}.get(method, np.mean)(pairs)


def squares(rows):
    return ((rows - rows.mean(axis=0)) ** 2).sum()


def halving_shares(cluster):
    if not cluster.parts:
        return np.ones(1)
    return np.concatenate([halving_shares(part) / 2 for part in cluster.parts])


def cells(matrix):
    for (i, x), (j, y) in combinations(enumerate(matrix.clusters), 2):
        yield x, y, matrix.values[i, j]


def right_reply(quiz):
    question, step = quiz.question, quiz.question.step
    rows = [head.cluster for head in question.narration.table.rows]
    if question.name == "pair":
        return rows.index(step.right), rows.index(step.left)
    if question.name == "row":
        return [str(v) for x, y, v in cells(step.after) if step.whole in (x, y)]
    if question.name == "cluster":
        return rows.index(step.whole), 0
    moves = question.round.moves
    return None if moves is None else ([cluster.members[0] for cluster in rows].index(moves), 0)
