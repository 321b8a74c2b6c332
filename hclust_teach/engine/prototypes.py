"""The first phase of `hc.two_phase`: many rows are reduced to a few groups of close ones."""

import warnings

import numpy as np

from hclust_teach.engine.tree import tree_of
from hclust_teach.inputs.arrays import Floats, Ints
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.progress import progress

SAMPLE_EACH = 200  # K-means learns from this many rows for each prototype, then places the rest.
BATCH = 50_000
FAR = 2  # A far row is this many times farther from its centre than 99 rows in 100 are.


def prototypes_of(points: Floats, count: int, random: np.random.Generator, seed: int) -> Ints:
    """Each row's prototype, of at most `count`. They are numbered by first row; none is empty."""
    centres, nearest, gaps = _k_means(points, count, random, seed)
    centres = np.vstack([centres, *_adopt_far_rows(points, nearest, gaps, count)])
    used = np.bincount(nearest).nonzero()[0]
    if len(used) > count:  # Join the closest centres, to make room for those of the far rows.
        joined = np.zeros(len(centres), np.intp)
        joined[used] = tree_of(Dataset.from_points(centres[used]), "complete").cut(count)
        nearest = joined[nearest]
    _, first_rows, numbers = np.unique(nearest, return_index=True, return_inverse=True)
    return first_rows.argsort().argsort()[numbers]


def _k_means(
    points: Floats, count: int, random: np.random.Generator, seed: int
) -> tuple[Floats, Ints, Floats]:
    """The centres; and for each row, the nearest centre and the distance to it."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    n = len(points)
    sample = points[random.choice(n, min(n, SAMPLE_EACH * count), replace=False)]
    middle = np.median(sample, axis=0)  # K-means loses digits far from the origin.
    # K-means warns when there are fewer distinct rows than centres, which does no harm here.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model = KMeans(count, n_init=1, max_iter=20, random_state=seed).fit(sample - middle)
    nearest, gaps = np.empty(n, np.intp), np.empty(n)
    for start in progress(range(0, n, BATCH), "Placing rows"):
        some = slice(start, start + BATCH)
        rows = points[some] - middle
        nearest[some] = model.predict(rows)
        gaps[some] = np.linalg.norm(rows - model.cluster_centers_[nearest[some]], axis=1)
    return model.cluster_centers_ + middle, nearest, gaps


def _adopt_far_rows(points: Floats, nearest: Ints, gaps: Floats, count: int) -> list[Floats]:
    """Make the farthest row a new centre, until none is far: a sample can miss rare groups.

    Returns the new centres, which are at most half of `count`, and changes `nearest` to match.
    """
    reach = FAR * np.quantile(gaps, 0.99)
    far = (gaps > reach).nonzero()[0]
    rows, gaps = points[far], gaps[far]
    centres: list[Floats] = []
    while len(centres) < count // 2 and gaps.max(initial=0) > reach:
        centre = rows[gaps.argmax()]
        to_centre = np.linalg.norm(rows - centre, axis=1)
        nearest[far[to_centre < gaps]] = count + len(centres)
        gaps = np.minimum(gaps, to_centre)
        centres.append(centre)
    return centres
