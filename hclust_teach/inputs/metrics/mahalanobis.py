"""Mahalanobis distance: Euclidean distance once the features are uncorrelated and of one spread."""

from weakref import WeakKeyDictionary

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.checks import column_name
from hclust_teach.inputs.dataset import Dataset, is_constant
from hclust_teach.inputs.metrics.pairwise import straight_distances

_WHITENINGS: WeakKeyDictionary[Dataset, Floats] = WeakKeyDictionary()


def mahalanobis(data: Dataset) -> Floats:
    return straight_distances(whitened(data))


def whitened(data: Dataset) -> Floats:
    return (data.values - data.values.mean(axis=0)) @ whitening(data)


def whitening(data: Dataset) -> Floats:
    """The matrix that turns and stretches the rows until their covariance is the identity.

    For prototypes or a sample, that is the covariance of all the rows that they came from.
    """
    if data.origin.population:
        return whitening(data.origin.population)
    if data not in _WHITENINGS:
        _WHITENINGS[data] = _new_whitening(data)
    return _WHITENINGS[data]


def _new_whitening(data: Dataset) -> Floats:
    points = data.values
    n, width = points.shape
    if (constant := is_constant(points, axis=0)).any():
        cause = f"{column_name(constant.argmax(), data.features)} is constant. Leave it out."
    elif n <= width:
        cause = f"{width} features need more than {width} points. Use fewer features."
    else:
        _, spreads, axes = np.linalg.svd(np.linalg.qr(data.standardized().values, mode="r"))
        if spreads[-1] > 1e-8 * spreads[0]:
            return axes.T / spreads * np.sqrt(n - 1) / points.std(axis=0)[:, None]
        cause = "one feature is a combination of the others. Leave it out."
    raise ValueError(f"Mahalanobis distance is not defined, as the covariance is singular: {cause}")
