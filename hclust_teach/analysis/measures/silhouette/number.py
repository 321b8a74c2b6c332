"""Each point's silhouette, by Rousseeuw: (b - a) / max(a, b).

scikit-learn has it too, but loading that takes longer than showing a player, which needs this.
"""

from typing import NamedTuple

import numpy as np

from hclust_teach.engine.run import Run
from hclust_teach.inputs.arrays import Floats, Ints

ROWS_AT_A_TIME = 32  # So that a large cluster needs no second square of memory.


class Silhouettes(NamedTuple):
    """For each point, of two clusters or more."""

    numbers: Ints  # The number of its cluster.
    a: Floats  # Its mean distance to the rest of its own cluster,
    b: Floats  # and to the nearest other cluster,
    neighbours: Ints  # which is this one.
    scores: Floats  # (b - a) / max(a, b), and 0 for a point alone.
    mean: float

    @property
    def k(self) -> int:
        return int(self.numbers.max()) + 1

    @classmethod
    def of(cls, run: Run, numbers: Ints) -> "Silhouettes":
        """Goes through the clusters one at a time, so that memory does not grow with k."""
        n, weights = len(numbers), run.data.sizes
        sizes = np.bincount(numbers, weights)
        a, b, neighbours = np.zeros(n), np.full(n, np.inf), np.zeros(n, np.intp)
        for number, size in enumerate(sizes):
            members = (numbers == number).nonzero()[0]
            totals = _total_distances(run, members)
            a[members] = totals[members] / max(size - 1, 1)
            means = totals / size
            means[members] = np.inf
            np.putmask(neighbours, means < b, number)
            np.minimum(b, means, out=b)
        defined = (sizes[numbers] > 1) & (np.maximum(a, b) > 0)
        scores = np.divide(b - a, np.maximum(a, b), out=np.zeros(n), where=defined)
        return cls(numbers, a, b, neighbours, scores, float(np.average(scores, weights=weights)))


def _total_distances(run: Run, members: Ints) -> Floats:
    """From each point to all of these members. A prototype counts for its rows."""
    totals = np.zeros(len(run.data))
    for start in range(0, len(members), ROWS_AT_A_TIME):
        rows = members[start : start + ROWS_AT_A_TIME]
        totals += run.data.sizes[rows] @ run.proximity.as_distance(run.distances[rows])
    return totals
