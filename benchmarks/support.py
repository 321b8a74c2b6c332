import gc
import time

import numpy as np

import hclust_teach as hc


def best(work, repeats=3):
    """The shortest of a few runs, in seconds."""
    times = []
    for _ in range(repeats):
        gc.collect()
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def shapes(n):
    random, side = np.random.default_rng(n), int(n**0.5) + 1
    return {
        "blobs": hc.datasets.blobs(n).points,
        "noise": random.random((n, 2)),
        "chain": np.cumsum(1 + np.arange(n) / n)[:, None],
        "grid": np.column_stack(np.divmod(np.arange(n), side)).astype(float),
        "duplicates": random.random((10, 2))[random.integers(0, 10, n)],
        "100 features": random.normal(size=(n, 100)),
    }
