"""The ground on which rings are drawn.

Each shape is a field: at every place of a grid, how far outside the shape that place is. The
minimum of two fields is the shapes' union, and the maximum is what they share. A ring is the
contour at 0. Places are complex numbers, x + yj.
"""

import numpy as np
from contourpy import contour_generator
from numpy.typing import NDArray

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.steps import Step
from hclust_teach.inputs.arrays import Floats
from hclust_teach.scene.plane import Plane

Places = NDArray[np.complex128]
Ring = list[Places]  # Its closed borders: the longest first, then any holes and islands.

SIDE = 360  # Lengths here suit a frame of this side. Other frames are scaled to it, and back.
CELL = 4  # The side of one square of the grid.
GROWTH = 30  # How far the outermost ring may stand from the innermost.
ENCLOSED_LABEL = 52  # A ring goes round a label up to this wide.
SOFTNESS = 9  # Corners are rounded over about this length.
NECK = 4.5  # Half the width of the neck that joins two pieces of a ring.
BENDS = (0, 16, -16, 26, -26, 40, -40, 60, -60)  # How far a neck may bow, to pass an outsider.
DIRECTIONS = np.exp(2j * np.pi * np.arange(720) / 720)


class Ground:
    """The grid, and the fields that depend on where the points stand."""

    def __init__(self, plane: Plane) -> None:
        left, top, right, bottom = plane.frame
        self.plane = plane
        self.zoom = zoom = SIDE / min(max(min(right - left, bottom - top), 150), SIDE)
        self.dots: Places = zoom * _places(plane.xy)
        self.radius = zoom * plane.radius
        self.core = self.radius + 3.5  # A ring holds at least this radius round each member.
        width, height = zoom * plane.width, zoom * (bottom + 8)
        spare = GROWTH + ENCLOSED_LABEL + 20  # No ring reaches farther from the points.
        self.x, self.y = (
            np.arange(max(at.min() - spare, -16), min(at.max() + spare, side + 16), CELL)
            for at, side in ((self.dots.real, width), (self.dots.imag, height))
        )
        x, y = self.x, self.y[:, None]
        self.outside = np.maximum(np.maximum(-x, x - width), np.maximum(-y, y - height))
        self.distances = self._distances(self.dots)
        self.nearness = np.exp(self.distances / -SOFTNESS)

    def _distances(self, places: Places) -> Floats:
        """For each of `places`, a field of the distances to it."""
        at = places[:, None, None]
        return np.sqrt((self.x - at.real) ** 2 + (self.y[:, None] - at.imag) ** 2)

    def discs(self, row: int) -> list[tuple[complex, float]]:
        """The centres and radii of discs that cover a point, and a short label near it."""
        dot = self.dots[row]
        if row in self.plane.labels:
            left, top, right, bottom = (self.zoom * side for side in self.plane.labels[row])
            nearest = complex(min(max(dot.real, left), right), min(max(dot.imag, top), bottom))
            if right - left <= self.zoom * ENCLOSED_LABEL and abs(nearest - dot) < self.core + 9:
                ends = (complex(x, (top + bottom) / 2) for x in (left + 8, right - 8))
                return [(dot, self.core + 3), *((end, (bottom - top) / 2 + 2) for end in ends)]
        return [(dot, self.core)]

    def hull(self, discs: list[tuple[complex, float]]) -> Floats:
        """The field of the discs' convex hull.

        At each place, it is the greatest distance beyond any line that touches the discs from
        outside.
        """
        centres, radii = map(np.array, zip(*discs, strict=True))
        reaches = (centres[:, None] * DIRECTIONS.conj()).real + radii[:, None]
        # Every 24th direction is enough for the curves. A straight side needs its exact direction,
        # which is where another disc starts to reach farthest.
        takes_over = np.diff(reaches.argmax(axis=0), append=reaches[:, 0].argmax()) != 0
        field = np.full(self.outside.shape, -np.inf)
        chosen = takes_over | (np.arange(len(DIRECTIONS)) % 24 == 0)
        for way, reach in zip(DIRECTIONS[chosen], reaches.max(axis=0)[chosen], strict=True):
            np.maximum(field, self.x * way.real + (self.y * way.imag - reach)[:, None], out=field)
        return field

    def own(self, cluster: Cluster, margin: float) -> Floats:
        """The part of the panel that is nearer to the cluster than to the rest, less a margin."""
        is_member = self._is_member(cluster)
        if is_member.all():
            return self.outside + margin
        ours, theirs = (self.nearness[rows].sum(axis=0) for rows in (is_member, ~is_member))
        border = SOFTNESS / 2 * np.log((theirs + 1e-300) / (ours + 1e-300))
        room = np.abs(self.dots[is_member, None] - self.dots[~is_member]).min() / 2 - self.core
        return np.maximum(border + min(margin, max(room / 2, 1)), self.outside + margin)

    def neck(self, step: Step) -> Floats:
        """The field of a narrow way between a step's two parts, bent to avoid outsiders."""
        start, end = closest(*(self.dots[self._is_member(c)] for c in (step.left, step.right)))
        along = np.linspace(0, 1, 3 + int(abs(end - start) / CELL))
        bow = 4j * along * (1 - along) * (end - start) / abs(end - start)
        ways = [start + along * (end - start) + bend * bow for bend in BENDS]
        outsiders = self.dots[~self._is_member(step.whole)]
        clear = [np.abs(way[:, None] - outsiders).min(initial=self.core + 12) for way in ways]
        way = ways[int(np.round(clear).argmax())]
        return np.maximum(self._distances(way).min(axis=0) - NECK, self.outside)

    def pieces(self, field: Floats, cluster: Cluster, berth: float) -> list[Ring]:
        """The parts of a shape that hold a member, cut back this far from every outsider's dot."""
        is_member = self._is_member(cluster)
        to_outsider = self.distances[~is_member].min(axis=0, initial=np.inf)
        field = np.maximum(field, self.radius + berth - to_outsider)
        contours = contour_generator(self.x, self.y, field, fill_type="OuterOffset")
        pieces = (
            np.split(_places(corners), starts[1:-1])
            for corners, starts in zip(*contours.filled(-np.inf, 0), strict=True)
        )
        return [piece for piece in pieces if _encloses(piece[0], self.dots[is_member]).any()]

    def _is_member(self, cluster: Cluster) -> NDArray[np.bool_]:
        return np.array([row in cluster.members for row in range(len(self.dots))])


def rounded_maximum(a: Floats, b: Floats) -> Floats:
    """The maximum of two fields, raised a little where they are close, to round off corners."""
    return np.maximum(a, b) + np.maximum(SOFTNESS - np.abs(a - b), 0) ** 2 / (4 * SOFTNESS)


def _encloses(border: Places, dots: Places) -> NDArray[np.bool_]:
    """Whether each dot is inside the border. Seen from inside, a border goes once round."""
    turns = np.diff(np.angle(border - dots[:, None]))
    return np.abs(((turns + np.pi) % (2 * np.pi) - np.pi).sum(axis=1)) > np.pi


def _places(xy: Floats) -> Places:
    return xy[:, 0] + 1j * xy[:, 1]


def closest(some: Places, others: Places) -> tuple[complex, complex]:
    """The closest pair, one from each set.

    Distances are rounded, so that every computer breaks a tie in the same way.
    """
    i, j = divmod(int(np.abs(some[:, None] - others).round(6).argmin()), len(others))
    return some[i], others[j]
