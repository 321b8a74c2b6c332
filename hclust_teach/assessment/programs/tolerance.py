"""How far the numbers of a right program may be from ours, by rounding error alone."""

import math
from collections.abc import Sequence

import numpy as np

from hclust_teach.engine.linkages import ByCentres
from hclust_teach.engine.run import Run
from hclust_teach.inputs.dataset import Dataset, with_points

BLUR_32 = 5e-7  # A few roundings of a 32-bit float, as a share of the number that is rounded.
BLUR_64 = 1e-15  # A few roundings of a 64-bit float, as a share of the number that is rounded.
DRIFT = 4e-6  # What many 32-bit updates add, as a share of the height.
ONE_MINUS = ("cosine", "correlation", "spearman")  # These distances are 1 minus a number near 1.
CENTRED = ("mahalanobis", "correlation")  # These metrics subtract a mean from the coordinates.


class Tolerance:
    """The error that is allowed in a student's heights.

    Rounding error grows with the numbers that a program starts from, and not with its results.
    So it is judged against the size of the data. Far from the origin, as among Unix times, that
    would let real mistakes pass, so it is also kept small beside the gap between neighbours.
    """

    def __init__(self, run: Run, heights: Sequence[float]) -> None:
        points = [run.point(row) for row in range(len(run.data))]
        some = points[:: 1 + len(points) // 200]
        table = np.abs(run.proximity.as_distance(run.entries(some, points)))
        largest = table.max()
        to_nearest = table.min(axis=1, initial=np.inf, where=table > 1e-14 * largest)
        self._usual_gap, self._scale = float(np.median(to_nearest)), _scale(run, largest)
        # A difference of two coordinates adds little error, but a mean of them errs by their size.
        takes_means = isinstance(run.method, ByCentres) or run.metric.name in CENTRED
        self._blur = BLUR_32 * (self._scale if takes_means and in_32_bits(heights) else largest)
        self._blur_of_one = min(BLUR_32 * _size_of_one(run), largest / 1000)

    def at(self, distance: float) -> float:
        """The largest error that is no mistake, in a distance of this size."""
        size = abs(distance)
        # scikit-learn subtracts squares, which puts two equal rows near (168, 64) 0.000003 apart.
        of_squares = math.hypot(size, math.sqrt(BLUR_64) * self._scale) - size
        harmless = max(self._usual_gap / 10, size / 1000)
        blur = min(self._blur, harmless) + min(of_squares, harmless / 10) + self._blur_of_one
        return DRIFT * size + blur


def in_32_bits(numbers: Sequence[float]) -> bool:
    """Whether 32-bit floats hold these numbers exactly, as they do a 32-bit program's results."""
    with np.errstate(over="ignore"):
        return bool((np.array(numbers, np.float32) == np.array(numbers)).all())


def is_lost_in_32_bits(run: Run, error: float) -> bool:
    """Whether an error is below what 32-bit floats resolve in a distance such as 1 − cosine."""
    return abs(error) < BLUR_32 * _size_of_one(run)


def as_32_bits(data: Dataset) -> Dataset | None:
    """The points as a 32-bit program has them. None if they are the same, or some fall together."""
    if data.points is None:
        return None
    with np.errstate(over="ignore"):
        rounded = data.points.astype(np.float32).astype(np.float64)
    if not np.isfinite(rounded).all() or (rounded == data.points).all():
        return None
    stay_apart = len(np.unique(rounded, axis=0)) == len(np.unique(data.points, axis=0))
    return with_points(data, rounded) if stay_apart else None


def _size_of_one(run: Run) -> float:
    """The number that a cosine or a similarity is subtracted from. For a plain distance, 0."""
    return 1 if run.metric.name in ONE_MINUS else abs(run.proximity.to_itself)


def _scale(run: Run, largest: float) -> float:
    """The largest distance, enlarged by how far the points lie from the origin."""
    if (points := run.data.points) is None:
        return largest
    size, spread = np.abs(points).max(), np.ptp(points, axis=0).max()
    return largest * max(1, size / spread) if spread else size
