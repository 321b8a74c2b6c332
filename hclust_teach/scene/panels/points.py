"""The points' picture: dots, labels, rings or links, and what a distance means among them."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from hclust_teach.drawing.marks import XY, Dots, Lines, Mark, Text, box, drawing_itself, if_seen
from hclust_teach.drawing.symbols import symbol
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.explainer import Working
from hclust_teach.explanation.lines import counted, series
from hclust_teach.explanation.tables import CROWD, ON_SCREEN
from hclust_teach.scene.panel import LABELLED, Panel, smallest
from hclust_teach.scene.placing import Placer, around, text_box, text_room
from hclust_teach.scene.plane import Plane
from hclust_teach.scene.rings import badge_places, outline, pinched, rings
from hclust_teach.scene.scene import Beat, Picture, Room, Scene, Units
from hclust_teach.scene.timeline import Timeline

MOST_SPOKES = 24
LONE_AMONG = 6  # A point that is alone is circled while there are at most this many clusters.
NUDGES = ((0, 0), (0, -7), (0, 7), (-7, 0), (7, 0), (0, -14), (0, 14))


class PointsPicture(Picture):
    description = "The points and their clusters"
    keeps_shape = True

    def __init__(self, timeline: Timeline, plane: Plane) -> None:
        self.timeline, self.plane = timeline, plane
        self.width, self.height, self.frame = plane.width, plane.height, plane.frame
        (x, y), unit = plane.to_data(np.zeros(2)).tolist(), 1 / plane.scale
        self.units = Units(x, y, unit, -unit)
        background = list(plane.background())
        plane.placer.taken += [text_box(m.shape) for m in background if isinstance(m.shape, Text)]
        self.marks = [
            *background,
            *self._cloud(),
            *(self._rings() if timeline.few else self._links()),
            *self._lone_points(),
            *self._points(),
        ]

    def _points(self) -> Iterator[Mark]:
        role = "point" if self.timeline.n <= 300 else "speck"
        classes = self.timeline.classes
        for row, code in enumerate(classes.codes.tolist() if classes else [0] * self.timeline.n):
            place = self.timeline.order.starts[row]
            dot = symbol(code, [self.plane.at[row]], self.plane.radius)
            yield Mark(role, dot, (place, place + 1))
            if row in self.plane.labels:
                yield from self.plane.label(row, (place, place + 1))

    def _lone_points(self) -> Iterator[Mark]:
        """Circles each single point that is left among a few large clusters, lest it be missed."""
        timeline = self.timeline
        for step in () if timeline.few else timeline.upward[1 - LONE_AMONG :]:
            first, last = sorted(map(timeline.tree.steps_for, (1, LONE_AMONG)))
            for point in (part for part in (step.left, step.right) if part.count == 1):
                circle = Dots([self.plane.at[point.id]], self.plane.radius + 4)
                alone = timeline.current(point)
                yield Mark("lone", circle, steps=(max(first, alone[0]), min(last, alone[1])))

    def _cloud(self) -> Iterator[Mark]:
        if cloud := self.plane.data.origin.cloud:
            xy = self.plane.to_picture(self.plane.projected.cloud)
            for row in np.unique(cloud.prototype).tolist():
                span = self.timeline.span(self.timeline.run.point(row))
                yield Mark("cloud", Dots(xy[cloud.prototype == row].tolist(), 1.1), span)

    def _rings(self) -> Iterator[Mark]:
        timeline = self.timeline
        shapes = rings(self.plane, timeline.tree.upward)
        steps = {step.whole.id: step for step in timeline.upward}
        for cluster in timeline.clusters:
            ring = Mark("ring", outline(shapes[cluster.id]), timeline.span(cluster), key="ring")
            if step := steps.get(cluster.id):
                parts = pinched(*(shapes[c.id] for c in (cluster, step.left, step.right)))
                ring = (
                    ring._replace(origin=parts)
                    if timeline.grows_upward
                    else ring._replace(fate=parts)
                )
            yield ring._replace(role="wash", steps=timeline.current(cluster))
            yield ring._replace(role="rim", steps=timeline.current(cluster))
            yield ring._replace(steps=timeline.made(cluster), fate=None)
        self.plane.placer.bounds = (1, 1, self.width - 1, self.frame[3] + 2)
        drawn = [shapes[step.whole.id] for step in timeline.tree.upward]
        for step in timeline.upward:
            places = badge_places(shapes[step.whole.id], drawn)
            nudged = ((x + dx, y + dy) for dx, dy in NUDGES for x, y in places)
            yield from badge(self.plane.placer, nudged, step, timeline)

    def _links(self) -> Iterator[Mark]:
        """Rings round many points would be a tangle, so a line joins each step's two parts."""
        timeline, at = self.timeline, self.plane.at
        for step, (i, j) in zip(timeline.steps, timeline.links(self.plane.xy), strict=True):
            link = Lines([[at[i], at[j]]])
            stub = if_seen(Lines([[at[i], at[i]]]), link)
            ends = (stub, None) if timeline.grows_upward else (None, stub)
            span = timeline.span(step.whole)
            yield Mark("link", link, span, timeline.joined(step), "bracket", *ends)

    def described(self, done: int) -> str:
        clusters = self.timeline.run.clusters_after(done)
        named = f": {series([repr(c) for c in clusters])}" if len(clusters) <= ON_SCREEN else ""
        return (
            f"A plot of {self.timeline.n:,} points in {counted(len(clusters), 'cluster')}{named}."
        )

    def of_beat(self, beat: Beat) -> Iterator[Mark]:
        if not (narration := beat.narration):
            return
        for rival in narration.tied:
            yield drawing_itself("rival", self._lengths(rival)[0])
        yield from self._splinter(narration.splinter)
        if narration.working:
            yield from self.of_working(narration.working)
            yield from self._names_in_play(narration.working.clusters)
        for i, entry in enumerate(narration.entries):
            paths, centres = self._lengths(_as_gap(entry.working))
            yield drawing_itself("pair", paths, f"entry {i}")
            of_several = zip(centres, entry.working.clusters, strict=False)
            yield from _diamonds([xy for xy, c in of_several if c.count > 1], f"entry {i}")
        if (step := beat.taking) and beat.step == step.number and not self.timeline.few:
            xy = self.plane.xy[self.timeline.order.rows(step.whole)]
            yield from _spot(xy.min(axis=0).tolist(), xy.max(axis=0).tolist())
            yield from self._names_in_play((step.left, step.right))

    def passing(self, beat: Beat) -> Iterator[Mark]:
        for i, entry in enumerate(beat.narration.entries if beat.narration else ()):
            yield from self.of_working(_as_gap(entry.working), f"entry {i}")

    def of_working(self, working: Working, key: str = "") -> Iterator[Mark]:
        """Draws the lengths from which a table's number is worked out."""
        at, (x, y) = self.plane.at, (working.clusters * 2)[:2]
        is_small = self.timeline.n > CROWD and x.count + y.count <= 20
        if is_small and math.dist(at[x.first], at[y.last]) < 8:  # The dots would hide the lines.
            yield from _spot(at[x.first], at[y.last])
            return
        paths, centres = self._lengths(working)
        others: list[list[XY]] = [[at[i], at[j]] for i, j in working.other_pairs]
        if working.centres:
            for cluster, centre in zip(working.clusters, centres, strict=True):
                others += self._spokes(cluster, centre)
        if others:
            yield drawing_itself("other-pair", others, key)
        bold = len(paths) == 1 or (working.spokes and len(paths) == 2)
        yield drawing_itself("measure" if bold else "pair", paths, key)
        yield from _diamonds(centres, key)
        if not self.timeline.few:
            yield from _spot(paths[0][0], paths[-1 if working.spokes else 0][-1])

    def _lengths(self, working: Working) -> tuple[list[list[XY]], list[XY]]:
        """The paths whose lengths count, and the centres that they start from, if any."""
        at = self.plane.at
        if not (working.centres or working.spokes):
            return [self._path(at[i], at[j]) for i, j in working.pairs], []
        x, y = working.clusters
        a, b = (self.timeline.explainer.centre_in(self.plane.xy, c).tolist() for c in (x, y))
        if working.centres:
            return [[a, b]], [a, b]
        joint = [(x.size * p + y.size * q) / (x.size + y.size) for p, q in zip(a, b, strict=True)]
        return [*self._spokes(x, joint), *self._spokes(y, joint)], [joint]

    def _path(self, a: XY, b: XY) -> list[XY]:
        if self.plane.by_angle:
            return [a, self.plane.to_picture(np.zeros(2)).tolist(), b]
        by_blocks = self.timeline.run.metric.name == "manhattan" and self.plane.is_true
        return [a, (b[0], a[1]), b] if by_blocks else [a, b]

    def _spokes(self, cluster: Cluster, centre: XY) -> list[list[XY]]:
        rows = self.timeline.order.rows(cluster)[:: 1 + cluster.count // MOST_SPOKES]
        return [[centre, self.plane.at[row]] for row in rows.tolist()]

    def _splinter(self, rows: Sequence[int]) -> Iterator[Mark]:
        """The points that have left, each on a square. The last may be leaving now."""
        side = 2 * self.plane.radius + 4.5
        groups = [[row] for row in rows] if self.timeline.few else [rows[:-1], rows[-1:]]
        for group in filter(None, groups):
            squares = [box(*around(self.plane.at[row], side, side)).paths[0] for row in group]
            yield Mark("splinter", Lines(squares, closed=True), key=f"left {group[-1]}")

    def _names_in_play(self, clusters: Sequence[Cluster]) -> Iterator[Mark]:
        """Labels the single points among these clusters, in a plot that has no other labels."""
        plane = self.plane
        if plane.labels or self.timeline.n > 200:
            return
        placer = Placer(plane.frame)
        for row in (cluster.id for cluster in clusters if cluster.count == 1):
            room = text_room(plane.names[row], 13)
            if xy := placer.take(plane.beside(row, room, (9, 22)), *room):
                yield Mark("value", Text(xy[0], xy[1], plane.names[row], 13), key=f"name {row}")


def _as_gap(working: Working) -> Working:
    """The working with one line between centres in place of its spokes.

    The spokes of a whole row of entries would be a tangle.
    """
    return working._replace(spokes=False, centres=True) if working.spokes else working


def badge(placer: Placer, places: Iterator[XY], step: Step, timeline: Timeline) -> Iterator[Mark]:
    """A step's number in a circle, from that step on, at the first of the places that is free."""
    radius = 7.5 if step.number < 10 else 10
    if xy := placer.take(places, 2 * radius + 1, 2 * radius + 1):
        span, steps = timeline.span(step.whole), timeline.taken(step)
        yield Mark("badge", Dots([xy], radius), span, steps)
        yield Mark("strong", Text(xy[0], xy[1], str(step.number)), span, steps)


def _spot(a: XY, b: XY) -> Iterator[Mark]:
    """A circle round what lies between two places, if that is too small to find by itself."""
    if math.dist(a, b) < 16:
        yield Mark("spot", Dots([((a[0] + b[0]) / 2, (a[1] + b[1]) / 2)], 14), key="spot")


def _diamonds(centres: list[XY], key: str) -> Iterator[Mark]:
    if centres:
        corners = [[(x - 4.5, y), (x, y - 4.5), (x + 4.5, y), (x, y + 4.5)] for x, y in centres]
        yield Mark("centre", Lines(corners, closed=True), key=key)


def _picture(timeline: Timeline, room: Room) -> PointsPicture:
    plane = Plane(timeline.run, timeline.projected, timeline.names, room, timeline.view)
    return PointsPicture(timeline, plane)


def _forms(scene: Scene, rooms: Sequence[Room]) -> list[Room]:
    """The rooms to lay the points out for: the smallest, and the largest if labels may show."""
    return [rooms[0], smallest(rooms)] if scene.points <= LABELLED else [smallest(rooms)]


PANEL = Panel("Points", _picture, beside=None, is_usual=True, spellings=("scatter",), forms=_forms)
