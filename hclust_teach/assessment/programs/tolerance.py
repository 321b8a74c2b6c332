"""How far the numbers of a right program may be from ours, by rounding error alone."""

import numpy as np

from hclust_teach.engine.run import Run

BLUR = 5e-7  # A few roundings of a 32-bit float, as a share of the number that is rounded.
DRIFT = 4e-6  # What many updates add to that, as a share of the height.
ONE_MINUS = ("cosine", "correlation", "spearman")  # These distances are 1 minus a number near 1.


class Tolerance:
    """Rounding error grows with the numbers that a program starts from, and not with its results.

    Two equal rows near (168, 64) can come out 0.000003 apart. So the error is judged against the
    size of the data. Where 32 bits can't tell neighbours apart, as among Unix times, that would
    let real mistakes pass. So it is also kept small beside the usual gap between neighbours.
    """

    def __init__(self, run: Run) -> None:
        points = [run.point(row) for row in range(len(run.data))]
        some = points[:: 1 + len(points) // 200]
        table = np.abs(run.proximity.as_distance(run.entries(some, points)))
        largest = table.max()
        to_nearest = table.min(axis=1, initial=np.inf, where=table > 1e-14 * largest)
        self._usual_gap = float(np.median(to_nearest))
        self._blur = BLUR * _scale(run, largest)
        size_of_one = 1 if run.metric.name in ONE_MINUS else abs(run.proximity.to_itself)
        self._blur_of_one = min(BLUR * size_of_one, largest / 1000)

    def at(self, distance: float) -> float:
        """The largest error that is no mistake, in a distance of this size."""
        harmless = max(self._usual_gap / 10, abs(distance) / 1000)
        return DRIFT * abs(distance) + min(self._blur, harmless) + self._blur_of_one


def _scale(run: Run, largest: float) -> float:
    """The largest distance, enlarged by how far the points lie from the origin."""
    if (points := run.data.points) is None:
        return largest
    size, spread = np.abs(points).max(), np.ptp(points, axis=0).max()
    return largest * max(1, size / spread) if spread else size
