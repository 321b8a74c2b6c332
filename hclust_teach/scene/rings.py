"""The nested rings.

A ring is the hull of its two parts' rings, grown a little, but kept to the ground that is
nearer to a member than to any other point. So it holds its parts, and never an outsider.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from hclust_teach.engine.steps import Step
from hclust_teach.scene.marks import XY, Lines
from hclust_teach.scene.plane import Plane

SIDE = 360  # Lengths here suit a frame of this side. Other frames are scaled to it, and back.
GROWTH = 30  # How far the outermost ring may stand from the innermost.
ENCLOSED_LABEL = 52  # A ring goes round a label up to this wide.


def rings(plane: Plane, upward: Sequence[Step]) -> dict[int, Any]:
    """A Shapely shape for each cluster, by id. A point's is a disc."""
    depths = {upward[-1].whole.id: 0}
    for step in reversed(upward):
        depths[step.left.id] = depths[step.right.id] = depths[step.whole.id] + 1
    gap = min(8, GROWTH / max(depths.values()))
    left, top, right, bottom = plane.frame
    zoom = SIDE / np.clip(min(right - left, bottom - top), 150, SIDE)
    cores = shapely.buffer(shapely.points(zoom * plane.xy), zoom * plane.radius + 3.5, quad_segs=6)
    grounds = dict(enumerate(_nearest_ground(plane, zoom)))
    shapes = {row: _with_label(plane, row, core, zoom) for row, core in enumerate(cores)}
    for step in upward:
        id, parts = step.whole.id, (step.left, step.right)
        grounds[id] = shapely.union(*(grounds[part.id] for part in parts))
        inner = [shapes[part.id] if part.count > 1 else cores[part.id] for part in parts]
        hull = shapely.GeometryCollection([shapes[part.id] for part in parts]).convex_hull
        ring = hull.buffer(gap, quad_segs=5)
        allowed = grounds[id].buffer(9, quad_segs=3).buffer(-11 - depths[id] * min(gap, 3), 5)
        if not allowed.contains(ring):
            rounded = (ring & allowed).buffer(-9, quad_segs=5).buffer(9, quad_segs=5)
            ring = shapely.union_all([rounded, *inner])
            ring = _in_one_piece(ring, inner, np.delete(cores, step.whole.members))
        shapes[id] = ring.simplify(0.08)
    shapes |= dict(enumerate(cores))
    return {id: shapely.transform(shape, lambda xy: xy / zoom) for id, shape in shapes.items()}


def _nearest_ground(plane: Plane, zoom: float) -> Sequence[Any]:
    """Each point's Voronoi cell."""
    # A nudge, because points on a grid or a circle leave the diagram ambiguous.
    nudged = zoom * plane.xy + 1e-3 * np.sin(np.arange(plane.xy.size) ** 2).reshape(-1, 2)
    panel = shapely.box(0, 0, zoom * plane.width, zoom * (plane.frame[3] + 8))
    cells = shapely.voronoi_polygons(shapely.multipoints(nudged), extend_to=panel, ordered=True)
    return shapely.buffer(shapely.intersection(shapely.get_parts(cells), panel), 0.01, quad_segs=1)


def _with_label(plane: Plane, row: int, core: Any, zoom: float) -> Any:
    if row in plane.labels:
        left, top, right, bottom = zoom * np.array(plane.labels[row])
        label = shapely.box(left + 9, top + 10, right - 9, bottom - 9)
        if right - left <= zoom * ENCLOSED_LABEL and label.distance(core) < 18:
            return core.buffer(3) | label.buffer(10, quad_segs=5)
    return core


def _in_one_piece(ring: Any, inner: Sequence[Any], outsiders: Any) -> Any:
    """Where outsiders lie between the two parts, join the parts with a narrow neck."""
    held = shapely.union_all(inner)
    pieces = [piece for piece in shapely.get_parts(ring) if piece.intersects(held)]
    if len(pieces) == 1:
        return pieces[0]
    ring, keep_out = shapely.multipolygons(pieces), shapely.union_all(outsiders)
    neck = shapely.shortest_line(*inner).buffer(3, quad_segs=3)
    detours = shapely.union_all(outsiders[shapely.intersects(outsiders, neck)]).buffer(
        4, quad_segs=3
    )
    return ring | ((neck | detours) - keep_out)


def outline(ring: Any) -> Lines:
    borders = shapely.get_rings(shapely.get_parts(shapely.segmentize(ring, 7)))
    return Lines([shapely.get_coordinates(border)[:-1].tolist() for border in borders], True)


def pinched(ring: Lines, left: Any, right: Any) -> Lines:
    """Each corner of a ring, drawn in to its two parts or to a thread between them."""
    start, end = shapely.get_coordinates(shapely.shortest_line(left, right)) @ (1, 1j)
    parts = shapely.get_coordinates(shapely.segmentize([left, right], 2)) @ (1, 1j)
    held = np.concatenate([parts, np.linspace(start, end, 40)])
    paths = []
    for path in ring.paths:
        nearest = held[np.abs((np.array(path) @ (1, 1j))[:, None] - held).argmin(axis=1)]
        paths.append(np.column_stack([nearest.real, nearest.imag]).tolist())
    return Lines(paths, True)


def badge_places(ring: Any, others: Sequence[Any]) -> list[XY]:
    """Places on a ring for its number: first those clear of other rings, and high up."""
    border = max(shapely.get_parts(ring), key=shapely.area).exterior
    places = shapely.line_interpolate_point(border, np.linspace(0, 1, 36), normalized=True)
    xy = shapely.get_coordinates(places)
    clearance = np.full(len(xy), 15.0)
    for other in others:
        if other is not ring:
            clearance = np.minimum(clearance, shapely.distance(places, other.boundary))
    return xy[np.argsort(xy[:, 1] / 40 - np.round(clearance), kind="stable")].tolist()
