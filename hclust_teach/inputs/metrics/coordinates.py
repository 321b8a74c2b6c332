"""The metrics that add up the gaps between coordinates, or take the largest."""

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.pairwise import pairwise, squared_distances, straight_distances


def euclidean(data: Dataset) -> Floats:
    return straight_distances(data.values)


def sqeuclidean(data: Dataset) -> Floats:
    return squared_distances(data.values)


def manhattan(data: Dataset) -> Floats:
    return pairwise(data.values, "cityblock")


def chebyshev(data: Dataset) -> Floats:
    return pairwise(data.values, "chebyshev")
