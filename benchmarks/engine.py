"""All steps, beside SciPy's `linkage` and fastcluster, which keep no steps."""

from functools import partial

import fastcluster
from scipy.cluster.hierarchy import linkage

import hclust_teach as hc
from benchmarks.support import best, shapes
from tests.support import SCIPY_METHODS


def rows():
    for n in (5000, 10_000):
        for method in SCIPY_METHODS:
            times = {
                name: [
                    best(partial(f, points, method), 2)
                    for f in (hc.cluster, linkage, fastcluster.linkage)
                ]
                for name, points in shapes(n).items()
            }
            ours, scipy, fast = (
                sum(column) / len(times) for column in zip(*times.values(), strict=True)
            )
            worst = min(times, key=lambda name: times[name][1] / times[name][0])
            yield f"{n:,} {method}, mean of six shapes, SciPy", ours, scipy
            yield f"{n:,} {method}, worst shape ({worst}), SciPy", *times[worst][:2]
            yield f"{n:,} {method}, mean of six shapes, fastcluster", ours, fast
