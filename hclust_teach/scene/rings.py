"""The nested rings.

A ring is the hull of its two parts' rings, grown a little, but kept to the ground that is
nearer to a member than to any other point. So it holds its parts, and never an outsider.
"""

from collections.abc import Sequence

import numpy as np

from hclust_teach.drawing.marks import XY, Lines
from hclust_teach.engine.steps import Step
from hclust_teach.scene.ground import (
    DIRECTIONS,
    GROWTH,
    Ground,
    Places,
    Ring,
    closest,
    rounded_maximum,
)
from hclust_teach.scene.plane import Plane


def rings(plane: Plane, upward: Sequence[Step]) -> dict[int, Ring]:
    """A ring for each cluster, by id. A point's is a circle."""
    depths = {upward[-1].whole.id: 0}
    for step in reversed(upward):
        depths[step.left.id] = depths[step.right.id] = depths[step.whole.id] + 1
    gap, ground = min(8, GROWTH / max(depths.values())), Ground(plane)
    discs = {row: ground.discs(row) for row in range(len(plane.xy))}
    fields = dict(enumerate(ground.distances - ground.core))
    found = {row: [dot + ground.core * DIRECTIONS[::30]] for row, dot in enumerate(ground.dots)}
    for step in upward:
        whole, left, right = step.whole, step.left.id, step.right.id
        discs[whole.id] = [(at, radius + gap) for at, radius in discs[left] + discs[right]]
        allowed = ground.own(whole, margin=2 + depths[whole.id] * min(gap, 3))
        field = rounded_maximum(ground.hull(discs[whole.id]), allowed)
        field = np.minimum(field, np.minimum(fields[left], fields[right]) - 1.5)
        berth = 1.5 + depths[whole.id] / 3
        if len(pieces := ground.pieces(field, whole, berth)) > 1:
            field = -rounded_maximum(-field, -ground.neck(step))
            pieces = ground.pieces(field, whole, berth)
        fields[whole.id] = field
        borders = (_thinned(border) for piece in pieces for border in piece)
        found[whole.id] = sorted(borders, key=len, reverse=True)
    return {id: [border / ground.zoom for border in ring] for id, ring in found.items()}


def _thinned(border: Places) -> Places:
    """The border with fewer corners: evenly spread, but closer together round a bend."""
    sides = np.diff(border)
    bends = np.abs(np.angle(np.roll(sides, -1) * np.roll(sides, 1).conj())) / 2
    covered = np.concatenate([[0], np.cumsum(np.abs(sides) / 14 + bends / 0.3)])
    return np.interp(np.linspace(0, covered[-1], 4 + int(covered[-1]))[:-1], covered, border)


def _xy(places: Places) -> list[XY]:
    return np.column_stack([places.real, places.imag]).tolist()


def outline(ring: Ring) -> Lines:
    return Lines([*map(_xy, ring)], True)


def pinched(ring: Ring, left: Ring, right: Ring) -> Lines:
    """The shape that a ring grows from, or shrinks to.

    Each corner is drawn in to the rings of its two parts, or to a thread between them.
    """
    thread = np.linspace(*closest(np.concatenate(left), np.concatenate(right)), 40)
    held = np.concatenate([*left, *right, thread])
    return outline([held[np.abs(border[:, None] - held).argmin(axis=1)] for border in ring])


def badge_places(ring: Ring, others: Sequence[Ring]) -> list[XY]:
    """Places on a ring for its number: first those clear of other rings, and high up."""
    places = ring[0][:: 1 + len(ring[0]) // 40]
    clearance = np.full(len(places), 15.0)
    for border in (border for other in others if other is not ring for border in other):
        clearance = np.minimum(clearance, np.abs(places[:, None] - border).min(axis=1))
    return _xy(places[np.argsort(places.imag / 40 - np.round(clearance), kind="stable")])
