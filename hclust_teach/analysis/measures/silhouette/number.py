"""Each point's silhouette, by Rousseeuw: (b - a) / max(a, b).

scikit-learn has it too, but loading that takes longer than showing a player, which needs this.
"""

from typing import NamedTuple

import numpy as np

from hclust_teach.engine.run import Run
from hclust_teach.inputs.arrays import Floats, Ints

# Rows are read in batches, so that a large cluster needs no second square of memory.
ROWS_AT_A_TIME = 32


class Silhouettes(NamedTuple):
    """Every point's silhouette, and the numbers behind it, for a cut into two clusters or more."""

    numbers: Ints  # The number of each point's cluster.
    a: Floats  # Each point's mean distance to the rest of its own cluster.
    b: Floats  # Each point's mean distance to the nearest other cluster.
    neighbours: Ints  # The number of that nearest other cluster, for each point.
    scores: Floats  # (b - a) / max(a, b), and 0 for a point alone.
    mean: float

    @property
    def k(self) -> int:
        return int(self.numbers.max()) + 1

    @classmethod
    def of(cls, run: Run, numbers: Ints) -> "Silhouettes":
        """Computes the silhouettes one cluster at a time, so that memory does not grow with k."""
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
    """Each point's total distance to these members. A prototype counts for its rows."""
    totals = np.zeros(len(run.data))
    for start in range(0, len(members), ROWS_AT_A_TIME):
        rows = members[start : start + ROWS_AT_A_TIME]
        totals += run.data.sizes[rows] @ run.proximity.as_distance(run.distances[rows])
    return totals
