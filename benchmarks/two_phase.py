"""Two-phase clustering beside the classic recipe."""

import time
import tracemalloc

from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import adjusted_rand_score

import hclust_teach as hc


def classic(points):
    model = KMeans(100, n_init=10, random_state=0).fit(points)
    return AgglomerativeClustering(10).fit_predict(model.cluster_centers_)[model.labels_]


def ours(points):
    return hc.two_phase(points).cut(10)


def timed(work, points):
    start = time.perf_counter()
    return work(points), time.perf_counter() - start


def rows():
    for spread in (2, 3, 4):
        points, classes = make_blobs(
            100_000, 10, centers=10, cluster_std=spread, random_state=spread
        )
        answers, times = zip(*(timed(work, points) for work in (ours, classic)), strict=True)
        scores = " against ".join(f"{adjusted_rand_score(classes, a):.3f}" for a in answers)
        yield f"100,000 x 10, spread {spread}; adjusted Rand index {scores}", *times
    tracemalloc.start()
    points = make_blobs(1_000_000, 10, centers=10, random_state=0)[0]
    tracemalloc.reset_peak()
    seconds = timed(ours, points)[1]
    yield (
        f"A million rows; {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB at most",
        seconds,
        None,
    )
    tracemalloc.stop()
