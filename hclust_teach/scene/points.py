"""The points panel: dots, labels, rings or links, and what a distance means among them."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from hclust_teach.data.arrays import Ints
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.explainer import Working
from hclust_teach.scene.marks import XY, Dots, Lines, Mark, Panel, Text
from hclust_teach.scene.placing import Placer, around, text_room
from hclust_teach.scene.plane import PANEL, SIDE, Plane
from hclust_teach.scene.timeline import Timeline

BADGE = 10.5
MOST_SPOKES = 24
LONE_AMONG = 6  # Clusters.


class PointsPanel:
    def __init__(self, timeline: Timeline, plane: Plane) -> None:
        self.timeline, self.plane = timeline, plane
        self.panel = Panel(SIDE, SIDE, "The points and their clusters")
        self.marks = [
            *plane.background(),
            *self._cloud(),
            *(self._rings() if timeline.few else self._links()),
            *self._lone_points(),
            *self._points(),
        ]

    def _points(self) -> Iterator[Mark]:
        role = "point" if self.timeline.n <= 300 else "speck"
        for row, place in enumerate(
            map(self.timeline.order.starts.__getitem__, range(self.timeline.n))
        ):
            span = place, place + 1
            yield Mark(PANEL, role, self.plane.dot(row), span)
            if row in self.plane.labels:
                yield from self.plane.label(row, span)

    def _lone_points(self) -> Iterator[Mark]:
        """Among a few large clusters, one of a single point is easily missed."""
        timeline = self.timeline
        for step in () if timeline.few else timeline.upward[1 - LONE_AMONG :]:
            first, last = sorted(map(timeline.tree.steps_for, (1, LONE_AMONG)))
            for point in (part for part in (step.left, step.right) if part.count == 1):
                circle, alone = (
                    Dots([self.plane.at[point.id]], self.plane.radius + 5),
                    timeline.current(point),
                )
                yield Mark(PANEL, "lone", circle, steps=(max(first, alone[0]), min(last, alone[1])))

    def _cloud(self) -> Iterator[Mark]:
        if cloud := self.plane.data.cloud:
            xy = self.plane.view.to_panel(self.plane.projected.cloud)
            for row in np.unique(cloud.prototype).tolist():
                span = self.timeline.span(self.timeline.run.point(row))
                yield Mark(PANEL, "cloud", Dots(xy[cloud.prototype == row].tolist(), 1.5), span)

    def _rings(self) -> Iterator[Mark]:
        from hclust_teach.scene.rings import badge_places, outline, rings  # Loads Shapely.

        timeline = self.timeline
        shapes = rings(self.plane, timeline.tree.upward)
        for cluster in timeline.clusters:
            lines, span = outline(shapes[cluster.id]), timeline.span(cluster)
            yield Mark(PANEL, "wash", lines, span, timeline.current(cluster))
            yield Mark(PANEL, "rim", lines, span, timeline.current(cluster))
            yield Mark(PANEL, "ring", lines, span, timeline.made(cluster))
        self.plane.placer.bounds = (1, 18, SIDE - 1, self.plane.frame[3] + 2)
        for step in timeline.upward:
            places = badge_places(shapes[step.whole.id], list(shapes.values()))
            nudged = ((x + dx, y + dy) for dx, dy in _NUDGES for x, y in places)
            if xy := self.plane.placer.take(nudged, 2 * BADGE + 2, 2 * BADGE + 2):
                yield from badge(PANEL, xy, step, timeline)

    def _links(self) -> Iterator[Mark]:
        """Rings round many points would be a tangle, so a line joins each step's two parts."""
        timeline, xy = self.timeline, self.plane.xy @ (1, 1j)
        for step in timeline.steps:
            left, right = timeline.order.rows(step.left), timeline.order.rows(step.right)
            i, j = divmod(int(np.abs(xy[left, None] - xy[right]).argmin()), len(right))
            lines = Lines([[self.plane.at[left[i]], self.plane.at[right[j]]]])
            yield Mark(PANEL, "link", lines, timeline.span(step.whole), timeline.joined(step))

    def evidence(self, working: Working, rival: bool = False) -> Iterator[Mark]:
        """The lengths from which a number comes."""
        at = self.plane.at
        paths = [self._path(at[i], at[j]) for i, j in working.pairs]
        if working.other_pairs:
            others = [[at[i], at[j]] for i, j in working.other_pairs]
            yield Mark(PANEL, "other-pair", Lines(others))
        if working.centres or working.spokes:
            x, y = working.clusters
            ends = centres = [
                self.timeline.explainer.centre_in(self.plane.xy, c).tolist() for c in (x, y)
            ]
            if working.spokes:
                joint = np.average(centres, axis=0, weights=(x.size, y.size)).tolist()
                paths, centres = [*self._spokes(x, joint), *self._spokes(y, joint)], [joint]
            else:
                paths = [ends]
                spokes = [*self._spokes(x, ends[0]), *self._spokes(y, ends[1])]
                yield Mark(PANEL, "other-pair", Lines(spokes))
        else:
            ends, centres = paths[0], []
        bold = len(paths) == 1 or (working.spokes and len(paths) == 2)
        yield Mark(PANEL, "rival" if rival else "measure" if bold else "pair", Lines(paths))
        if centres and not rival:
            yield Mark(PANEL, "centre", Lines([_diamond(xy, 6.5) for xy in centres], closed=True))
        if not self.timeline.few and not rival:
            yield from _spot(ends[0], ends[-1])

    def spot_if_small(self, rows: Ints) -> Iterator[Mark]:
        xy = self.plane.xy[rows]
        return _spot(xy.min(axis=0).tolist(), xy.max(axis=0).tolist())

    def _path(self, a: XY, b: XY) -> list[XY]:
        if self.plane.by_angle:
            return [a, self.plane.view.to_panel(np.zeros(2)).tolist(), b]
        by_blocks = self.timeline.run.metric.name == "manhattan" and self.plane.has_axes
        return [a, (b[0], a[1]), b] if by_blocks else [a, b]

    def _spokes(self, cluster: Cluster, centre: XY) -> list[list[XY]]:
        rows = self.timeline.order.rows(cluster)[:: 1 + cluster.count // MOST_SPOKES]
        return [[centre, self.plane.at[row]] for row in rows.tolist()]

    def splinter(self, rows: Sequence[int]) -> Mark:
        """The points that have left, each on a square."""
        half = self.plane.radius + 3
        boxes = (around(self.plane.at[row], 2 * half, 2 * half) for row in rows)
        corners = [[(a, b), (c, b), (c, d), (a, d)] for a, b, c, d in boxes]
        return Mark(PANEL, "splinter", Lines(corners, closed=True))

    def names_in_play(self, clusters: Sequence[Cluster]) -> Iterator[Mark]:
        """Where there is no room for every label, those of the single points being talked about."""
        plane = self.plane
        if plane.labels or self.timeline.n > 200:
            return
        placer = Placer(plane.frame)
        for row in (cluster.id for cluster in clusters if cluster.count == 1):
            room = text_room(plane.names[row], 16)
            if xy := placer.take(plane.beside(row, room, (12, 30)), *room):
                yield Mark(PANEL, "value", Text(xy[0], xy[1], plane.names[row], 16))


_NUDGES = ((0, 0), (0, -10), (0, 10), (-10, 0), (10, 0), (0, -20), (0, 20))


def badge(panel: str, xy: XY, step: Step, timeline: Timeline) -> Iterator[Mark]:
    """A step's number in a circle, from that step on."""
    number, span, steps = step.number, timeline.span(step.whole), timeline.taken(step)
    yield Mark(panel, "badge", Dots([xy], BADGE), span, steps)
    yield Mark(
        panel, "strong", Text(xy[0], xy[1], str(number), 14 if number < 10 else 11.5), span, steps
    )


def _spot(a: XY, b: XY) -> Iterator[Mark]:
    """A circle round what lies between two places, if that is too small to find by itself."""
    if math.dist(a, b) < 26:
        yield Mark(PANEL, "spot", Dots([((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)], 20))


def _diamond(xy: XY, half: float) -> list[XY]:
    x, y = xy
    return [(x - half, y), (x, y - half), (x + half, y), (x, y + half)]
