"""Reading the matrices, beside the textbook's loop."""

from functools import partial

import numpy as np
from scipy.spatial.distance import pdist, squareform

import hclust_teach as hc
from benchmarks.support import best, shapes


def textbook(points):
    """Average linkage: find the minimum, update a row, and delete a row and a column."""
    table, sizes = squareform(pdist(points)), np.ones(len(points))
    np.fill_diagonal(table, np.inf)
    while len(table) > 1:
        a, b = divmod(int(table.argmin()), len(table))
        table[b] = table[:, b] = (sizes[a] * table[a] + sizes[b] * table[b]) / (sizes[a] + sizes[b])
        sizes[b] += sizes[a]
        table, sizes = np.delete(np.delete(table, a, 0), a, 1), np.delete(sizes, a)
        yield table


def ours(points):
    return sum(len(step.after.values) for step in hc.steps(points, "average"))


def rows():
    for n in (200, 500):
        for name in ("noise", "grid"):
            points = shapes(n)[name]
            peer = best(lambda points=points: sum(map(len, textbook(points))), 9)
            yield f"Every matrix read, {n} points, {name}", best(partial(ours, points), 9), peer
    for method in ("average", "ward", "diana"):
        times = []
        for index in (1, 500, 1000, 1990):
            step = hc.cluster(shapes(2000)["blobs"], method)[index]
            times.append(best(lambda step=step: step.after.values, 1))
        yield f"Any one matrix, 2,000 points, {method} (slowest of four steps)", max(times), None
