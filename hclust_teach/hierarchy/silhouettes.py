"""How well each point sits in its cluster. Loading scikit-learn's takes longer than a player."""

from typing import NamedTuple

import numpy as np

from hclust_teach.data.arrays import Floats, Ints
from hclust_teach.engine.run import Run


class Silhouettes(NamedTuple):
    """For each point, of two clusters or more."""

    a: Floats  # Its mean distance to the rest of its own cluster,
    b: Floats  # and to the nearest other cluster,
    neighbours: Ints  # which is this one.
    scores: Floats  # (b - a) / max(a, b), and 0 for a point alone.
    mean: float

    @classmethod
    def of(cls, run: Run, numbers: Ints) -> "Silhouettes":
        distances = run.proximity.as_distance(run.distances)
        weights, points = run.data.sizes, np.arange(len(numbers))
        sizes = np.bincount(numbers, weights)
        totals = distances @ (np.eye(len(sizes))[numbers] * weights[:, None])
        a = totals[points, numbers] / np.maximum(sizes[numbers] - 1, 1)
        totals[points, numbers] = np.inf
        means = totals / sizes
        b = means.min(axis=1)
        defined = (sizes[numbers] > 1) & (np.maximum(a, b) > 0)
        scores = np.divide(b - a, np.maximum(a, b), out=np.zeros(len(a)), where=defined)
        return cls(a, b, means.argmin(axis=1), scores, float(np.average(scores, weights=weights)))
