"""Where the points and their labels stand in their panel. The method plays no part in this."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hclust_teach.data.arrays import Floats
from hclust_teach.data.words import one_line
from hclust_teach.engine.run import Run
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.hierarchy.order import Span
from hclust_teach.scene.marks import XY, Dots, Lines, Mark, Text
from hclust_teach.scene.placing import Box, Placer, around, text_room
from hclust_teach.scene.projection import projection
from hclust_teach.scene.text import clipped, ems
from hclust_teach.scene.ticks import side_tick, ticks

SIDE = 420
PANEL = "points"
SPREAD_APART = 64  # Up to this many points, none may hide another.
NUMBERED = 20  # Beyond this many, labels that are only numbers are left out.
DIRECTIONS = [(math.cos(k * math.pi / 8), math.sin(k * math.pi / 8)) for k in range(16)]


class View(NamedTuple):
    """Which part of the plane shows. Both axes have the same scale."""

    middle: tuple[float, float]  # In the data's units,
    centre: tuple[float, float]  # and where that is in the panel.
    scale: float

    def to_panel(self, coordinates: Floats) -> Floats:
        return (coordinates - self.middle) * (self.scale, -self.scale) + self.centre

    def to_data(self, xy: Floats) -> Floats:
        return (xy - self.centre) / (self.scale, -self.scale) + self.middle


class Plane:
    def __init__(self, run: Run, view: View | None = None) -> None:
        self.data, n = run.data, len(run.data)
        self.projected = projection(run)
        self.on_a_line = len(self.data.features) == 1
        self.has_axes = not self.projected.note
        self.by_angle = self.has_axes and run.metric.name == "cosine"  # Seen from the origin.
        left = 54 if self.has_axes and not self.on_a_line else 4
        self.frame: Box = (left, 20, SIDE - 4, SIDE - (42 if self.has_axes else 22))
        self.radius = float(np.interp(n, (8, 15, 50, 200, 2000), (7.5, 6.5, 5.5, 4, 2.2)))
        self.view = view or self._fitted(48 if n <= ON_SCREEN else 20)
        self.true_xy = self.view.to_panel(self.projected.points)
        self.spacing = 2 * self.radius + (10 if n <= ON_SCREEN else -3)
        self.xy = self._spread() if n <= SPREAD_APART else self.true_xy
        self.at: list[XY] = self.xy.tolist()
        self.placer = Placer(self.frame)
        self.label_size = float(np.interp(n, (8, 15, 30), (19, 16, 13)))
        self.names = [clipped(name, 9) for name in self.data.names]
        self.labels = self._labels()

    def _fitted(self, margin: float) -> View:
        origin = np.zeros((1 if self.by_angle else 0, 2))
        everything = np.concatenate([self.projected.points, self.projected.cloud, origin])
        low, high = everything.min(axis=0), everything.max(axis=0)
        left, top, right, bottom = self.frame
        room = np.array([right - left, bottom - top]) - 2 * margin
        # Equal points have no extent; rounding error must not be blown up into one.
        extent = max(((high - low) / room).max(), np.abs(everything).max() * 1e-14)
        scale = 1 / extent if (high > low).any() else 100 / max(1, np.abs(high).max())
        x, y = ((low + high) / 2).tolist()
        return View((x, y), ((left + right) / 2, (top + bottom) / 2), float(scale))

    def _spread(self) -> Floats:
        """Each point at the nearest place where it hides no earlier one."""
        xy = self.true_xy.copy()
        ways = np.array([(0, -1), (0, 1)] if self.on_a_line else DIRECTIONS)
        shifts = np.concatenate([reach * ways for reach in range(2, 170, 2)])
        for row in range(1, len(xy)):
            if np.hypot(*(xy[:row] - xy[row]).T).min() < self.spacing:
                places = xy[row] + shifts
                free = (
                    np.linalg.norm(places[:, None] - xy[:row], axis=2).min(axis=1) >= self.spacing
                )
                free &= ((places > self.frame[:2]) & (places < self.frame[2:])).all(axis=1)
                xy[row] = places[free.argmax()]
        return xy

    def beside(self, row: int, room: tuple[float, float], gaps: tuple[int, ...]) -> Iterator[XY]:
        """Places for a point's label: the nearest first, and those away from other points."""
        x, y = self.at[row]
        others = np.delete(self.xy, row, axis=0) - (x, y)
        ways = np.array(DIRECTIONS)
        crowding = (1 / (((others[:, None] - 24 * ways) ** 2).sum(axis=2) + 1)).sum(axis=0)
        # A label toward the panel's edge would leave its rings no room.
        outward = np.abs((x, y) + ways * (room[0] / 2 + 20) - self.view.centre).max(axis=1)
        costs = crowding * (1 + 0.12 * ways[:, 1]) * (1 + np.maximum(outward - 150, 0) / 15)
        order = np.argsort(costs, kind="stable").tolist()
        for gap in gaps:
            for dx, dy in map(DIRECTIONS.__getitem__, order):
                half_x, half_y = (side / 2 + self.radius + gap for side in room)
                reach = min(half_x / max(abs(dx), 1e-9), half_y / max(abs(dy), 1e-9))
                yield x + reach * dx, y + reach * dy

    def _labels(self) -> dict[int, Box]:
        """A box for each point's label, if there is room for nearly all of them."""
        rooms = [text_room(name, self.label_size) for name in self.names]
        few = len(rooms) <= ON_SCREEN
        if len(rooms) > NUMBERED and not self.data.has_own_names:
            return {}
        if not few and sum(width * height for width, height in rooms) > 0.11 * SIDE**2:
            return {}
        self.placer.taken += [around(xy, 2 * self.radius, 2 * self.radius) for xy in self.at]
        gaps = (2, 10, 22, 38, 58, 84, 115, 150) if few else (1, 8)
        places = (
            self.placer.take(self.beside(row, room, gaps), *room) for row, room in enumerate(rooms)
        )
        return {row: around(xy, *rooms[row]) for row, xy in enumerate(places) if xy is not None}

    def label(self, row: int, span: Span) -> Iterator[Mark]:
        """The label, and a line to it if it had to stand far from its point."""
        left, top, right, bottom = self.labels[row]
        x, y = self.at[row]
        nearest = min(max(x, left), right), min(max(y, top), bottom)
        if math.dist((x, y), nearest) > 1.5 * self.radius + 6:
            yield Mark(PANEL, "axis", Lines([[(x, y), nearest]]), span)
        text = Text((left + right) / 2, (top + bottom) / 2, self.names[row], self.label_size)
        yield Mark(PANEL, "label", text, span)

    def background(self) -> Iterator[Mark]:
        """The axes, or the note that this is a projection."""
        moved = np.abs(self.xy - self.true_xy).max() > self.radius
        notes = ["lines link each cluster"] if len(self.xy) > ON_SCREEN else []
        if moved:
            notes.append("overlapping dots are nudged")
        if notes:
            yield Mark(PANEL, "small", Text(SIDE / 2, 9, "; ".join(notes).capitalize(), 14))
        if not self.has_axes:
            yield Mark(PANEL, "small", Text(SIDE / 2, SIDE - 10, self.projected.note, 15))
            return
        left, top, right, bottom = self.frame
        (x0, y1), (x1, y0) = self.view.to_data(np.array([(left, top), (right, bottom)]))
        unit = " (z-score)" if self.data.is_standardized else ""
        names = [clipped(one_line(name), 17) + unit for name in self.data.features]
        grid: list[list[XY]] = []
        for value, text in _fitting_ticks(x0, x1, right - left):
            x = self.view.to_panel(np.array([value, 0]))[0]
            grid.append([(x, top), (x, bottom)])
            if 7 * ems(text) < x < SIDE - 7 * ems(text):
                yield Mark(PANEL, "small", Text(x, bottom + 12, text, 14))
        yield Mark(PANEL, "small", Text((left + right) / 2, SIDE - 10, names[0], 15))
        if self.on_a_line:
            middle = self.view.centre[1]
            yield Mark(PANEL, "axis", Lines([[(left, middle), (right, middle)]]))
        else:
            y_ticks = _fitting_ticks(y0, y1, bottom - top)
            for value, text in y_ticks:
                y = self.view.to_panel(np.array([0, value]))[1]
                grid.append([(left, y), (right, y)])
                if 7 * ems(text) < y:
                    yield Mark(PANEL, "small", side_tick(left, y, text, y_ticks))
            yield Mark(PANEL, "small", Text(10, (top + bottom) / 2, names[1], 15, upright=True))
        yield Mark(PANEL, "grid", Lines(grid))

    def dot(self, row: int) -> Dots:
        return Dots([self.at[row]], self.radius)


def _fitting_ticks(low: float, high: float, length: float) -> list[tuple[float, str]]:
    widest = max(ems(text) for _, text in ticks(low, high, 6)) * 14
    return ticks(low, high, max(2, min(6, int(length / (widest + 14)))))
