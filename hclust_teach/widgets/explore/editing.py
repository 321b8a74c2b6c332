"""Points that a student moves, adds and removes. Each change makes a new data set."""

import math
from dataclasses import replace
from itertools import count

import numpy as np

from hclust_teach import datasets
from hclust_teach.drawing.marks import XY
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset, noted, with_origin, with_points
from hclust_teach.inputs.words import Caveat
from hclust_teach.scene.plane import Plane

EXAMPLE_POINTS = 30  # The shapes are kept small, so that they follow the hand at once.
EXAMPLES = [name for name in datasets.EXAMPLES if name != "digits"]
EDGE = 8
TEXT_IS_LOST = Caveat("Edited points have no text columns, even for Gower distance.")


def example(name: str) -> Dataset:
    make = datasets.EXAMPLES[name]
    return make(EXAMPLE_POINTS) if make in datasets.SHAPES else make()


def can_edit(data: Dataset) -> bool:
    return data.points is not None and len(data.features) == 2 and data.origin.weights is None


def coordinates(plane: Plane, xy: XY) -> Floats:
    """The point at a place in the panel, with no more digits than a hand can choose."""
    left, top, right, bottom = plane.frame
    inside = np.clip(xy, (left + EDGE, top + EDGE), (right - EDGE, bottom - EDGE))
    return np.round(plane.to_data(inside), math.ceil(math.log10(2 * plane.scale)))


def near_the_edge(plane: Plane) -> bool:
    """Whether the view should widen, to leave room for rings and for dragging farther."""
    low, high = np.array(plane.frame[:2]) + 1.5 * EDGE, np.array(plane.frame[2:]) - 1.5 * EDGE
    return bool(((plane.true_xy < low) | (plane.true_xy > high)).any())


def emptiest_place(plane: Plane) -> XY:
    left, top, right, bottom = plane.frame
    across, down = np.linspace(left + 35, right - 35, 12), np.linspace(top + 35, bottom - 35, 12)
    places = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
    return places[np.linalg.norm(places[:, None] - plane.xy, axis=2).min(axis=1).argmax()].tolist()


def _edited(data: Dataset, points: Floats) -> Dataset:
    edited = with_points(data, points)
    return noted(edited, TEXT_IS_LOST) if data.origin.with_categories else edited


def with_point_moved(data: Dataset, row: int, point: Floats) -> Dataset:
    points = data.values.copy()
    points[row] = point
    return _edited(data, points)


def with_point_added(data: Dataset, point: Floats) -> Dataset:
    label = next(f"p{k}" for k in count(len(data) + 1) if f"p{k}" not in data.labels)
    points, classes = np.vstack([data.values, point]), data.classes and (*data.classes, None)
    return with_origin(
        replace(_edited(data, points), classes=classes), given_labels=(*data.labels, label)
    )


def with_point_removed(data: Dataset, row: int) -> Dataset:
    labels, classes = (
        kept and kept[:row] + kept[row + 1 :] for kept in (data.labels, data.classes)
    )
    points = np.delete(data.values, row, axis=0)
    return with_origin(replace(_edited(data, points), classes=classes), given_labels=labels)
