"""The mean silhouette of a cut, beside scikit-learn's. Each side measures the points itself."""

import time
from functools import partial

from sklearn.metrics import silhouette_score

import hclust_teach as hc
from benchmarks.support import best, shapes


def first_silhouette(points, k):
    """On a new tree, which has not yet kept its points' distances."""
    tree = hc.cluster(points, "average")
    start = time.perf_counter()
    assert -1 <= tree.validity(k).silhouette <= 1
    return time.perf_counter() - start


def rows():
    for n, shape in ((300, "blobs"), (10_000, "blobs"), (10_000, "100 features")):
        points = shapes(n)[shape]
        tree = hc.cluster(points, "average")
        for k in (3, n // 2):
            ours = min(first_silhouette(points, k) for _ in range(2))
            peer = best(partial(silhouette_score, points, tree.cut(k)), 2)
            yield f"{n:,} points, {shape}, k = {k:,}", ours, peer
