"""Two coordinates for every point, whatever the data is."""

from typing import NamedTuple

import numpy as np

from hclust_teach.engine.run import Run
from hclust_teach.inputs.arrays import Floats


class Projection(NamedTuple):
    points: Floats
    cloud: Floats  # The rows behind prototypes; empty if there are none.
    note: str = ""  # The note that tells a reader that the picture is a projection.
    is_true: bool = False  # Whether the coordinates are the data's own.


def projection(run: Run) -> Projection:
    data = run.data
    if data.points is None or (
        len(data.features) > 2 and run.metric.name != "euclidean" and data.origin.cloud is None
    ):
        distances = run.proximity.as_distance(run.distances)
        note = "A projection: lengths here are only approximate"
        return Projection(_scaling(distances), np.empty((0, 2)), note)
    width = len(data.features)
    cloud = data.origin.cloud.rows if data.origin.cloud else np.empty((0, width))
    if width <= 2:
        return Projection(_two_columns(data.points), _two_columns(cloud), is_true=True)
    mean = data.points.mean(axis=0)
    _, spreads, axes = np.linalg.svd(data.points - mean, full_matrices=False)
    axes = axes[:2].T * _signs((data.points - mean) @ axes[:2].T)
    kept = (spreads[:2] ** 2).sum() / (spreads**2).sum() if spreads[0] else 1
    note = f"A projection of {width:,} features: {kept:.0%} of the variance"
    return Projection((data.points - mean) @ axes, (cloud - mean) @ axes, note)


def _two_columns(points: Floats) -> Floats:
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))


def _signs(coordinates: Floats) -> Floats:
    """A sign for each axis, which could point either way, so that every computer draws alike."""
    skew = ((coordinates / (np.abs(coordinates).max() or 1)) ** 3).sum(axis=0)
    return np.where(skew < 0, -1.0, 1.0)


def _scaling(distances: Floats) -> Floats:
    """Classical multidimensional scaling: the plane that keeps the distances best."""
    n = len(distances)
    if not distances.any():
        return np.zeros((n, 2))
    products = -0.5 * (distances / distances.max()) ** 2
    products -= products.mean(axis=0)
    products -= products.mean(axis=1, keepdims=True)
    # Where several planes are as good, as under Mahalanobis distance, this chooses one.
    products[np.diag_indices(n)] += 1e-9 * np.linspace(1, 0, n)
    if n <= 400:
        values, vectors = np.linalg.eigh(products)
    else:
        from scipy.sparse.linalg import eigsh

        values, vectors = eigsh(products, 2, which="LA", v0=np.sin(np.arange(n) + 1.0), tol=1e-4)
    values[values < 1e-7 * values[-1]] = 0  # Points on a line stay on it.
    coordinates = vectors[:, :-3:-1] * np.sqrt(values[:-3:-1])
    return coordinates * _signs(coordinates)
