"""How time and memory grow. An exponent of 2 is n squared."""

import math
import tracemalloc
from functools import partial

import hclust_teach as hc
from benchmarks.support import best, shapes
from tests.support import METHODS


def rows():
    small, middle, large = shapes(500), shapes(2500), shapes(5000)
    for method in METHODS:
        times = {
            name: [
                best(partial(hc.cluster, size[name], method), 2) for size in (small, middle, large)
            ]
            for name in small
        }
        whole = max((math.log10(c / a), name) for name, (a, _, c) in times.items())
        upper = max((math.log2(c / b), name) for name, (_, b, c) in times.items())
        yield f"{method}: largest exponent, 500 to 5,000 ({whole[1]})", f"{whole[0]:.2f}", None
        yield f"{method}: largest exponent, 2,500 to 5,000 ({upper[1]})", f"{upper[0]:.2f}", None
        peaks = []
        for points in large.values():
            tracemalloc.start()
            hc.cluster(points, method)
            peaks.append(tracemalloc.get_traced_memory()[1] / (8 * 5000**2))
            tracemalloc.stop()
        yield f"{method}: most memory at 5,000, in squares", f"{max(peaks):.2f}", None
