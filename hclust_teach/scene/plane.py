"""Where the points and their labels stand in their panel. The method plays no part in this."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hclust_teach.drawing.marks import SMALL, XY, Box, Lines, Mark, Text
from hclust_teach.drawing.projection import Projection
from hclust_teach.drawing.text import Names, clipped, ems, wrapped
from hclust_teach.drawing.ticks import side_tick, ticks
from hclust_teach.engine.order import Span
from hclust_teach.engine.run import Run
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import has_own_names
from hclust_teach.inputs.words import one_line
from hclust_teach.scene.placing import Placer, around, text_room
from hclust_teach.scene.scene import Room

LINE = 14  # The height of one line of a note.
WITH_AXES = 165  # In a room narrower or lower than this, the axes are left out.
SPREAD_APART = 64  # Up to this many points, none may hide another.
NUMBERED = 20  # Beyond this many, labels that are only numbers are left out.
DIRECTIONS = [(math.cos(k * math.pi / 8), math.sin(k * math.pi / 8)) for k in range(16)]


class View(NamedTuple):
    """The part of the plane that must show, in the data's units."""

    middle: tuple[float, float]
    extent: tuple[float, float]


class Plane:
    """The points' places in one room, with their labels and axes. Both axes have one scale."""

    def __init__(
        self, run: Run, projected: Projection, names: Names, room: Room, view: View | None
    ) -> None:
        self.data, n = run.data, len(run.data)
        self.projected, self.room = projected, room
        self.on_a_line = len(self.data.features) == 1
        self.is_true = projected.is_true
        self.has_axes = self.is_true and min(room.width, room.height) >= WITH_AXES
        # Cosine distance is drawn as an angle at the origin.
        self.by_angle = self.is_true and run.metric.name == "cosine"
        side = min(room.width, room.height)
        self.radius = float(np.interp(n, (8, 15, 50, 200, 2000), (5.2, 4.6, 4, 3, 1.6)))
        self.radius *= float(np.interp(side, (130, 260), (0.75, 1)))
        self.spacing = 2 * self.radius + (side / 42 if n <= ON_SCREEN else -2)
        self.label_size = 14 if n <= 8 and side > 220 else SMALL
        # Names are cut to the longest of these lengths, in ems, that leaves the plot enough room.
        for length in (9, 6.5, 4.5) if n <= ON_SCREEN else (9,):
            self.names = names.within(length)
            if sum(map(ems, self.names)) * self.label_size**2 < 0.1 * room.width * room.height:
                break
        notes = [projected.note, "Lines link each cluster" if n > ON_SCREEN and side > 240 else ""]
        self._lay_out(notes, view)
        if np.abs(self.xy - self.true_xy).max() > self.radius:
            self._lay_out([*notes, "Close dots are nudged"], view)
        self.at: list[XY] = self.xy.tolist()
        self.placer = Placer(self.frame)
        self.labels = self._labels()

    def _lay_out(self, notes: list[str], view: View | None) -> None:
        """Sets the frame, the scale and the points' places, leaving room for the notes."""
        room, n = self.room, len(self.data)
        self.notes = [
            line for note in notes if note for line in wrapped(note.split(), room.width / SMALL)
        ]
        # In a narrow room, the upright axis has its name above it.
        self.name_is_above = room.height > 1.15 * room.width
        left, top = 3.0, 3.0
        if self.has_axes and not self.on_a_line:
            left, top = (30, 19) if self.name_is_above else (44, 3)
        below = (31 if self.has_axes else 3) + LINE * len(self.notes)
        size = np.array([room.width - left - 3, max(40, room.height - top - below)])
        margin = 0 if view else size.min() * (0.13 if n <= ON_SCREEN else 0.05)
        middle, extent = view or self._bounds()
        self.scale = float(1 / (extent / (size - 2 * margin)).max())
        if room.is_least and (view or max(map(ems, self.names)) < 3):
            # The frame is trimmed to the points, so that the player can enlarge it more.
            needed = np.array(extent) * self.scale + 2 * margin
            size = needed if view else np.minimum(size, np.maximum(needed, size.min()))
        width, height = size.tolist()
        if not room.is_least:  # A tall frame round a few points would only look empty.
            snug = min(height, max(1.15 * width, extent[1] * self.scale + 2 * margin))
            top, height = top + (height - snug) / 2, snug
        self.frame: Box = (left, top, left + width, top + height)
        self.width, self.height = left + width + 3, top + height + below
        self.centre = left + width / 2, top + height / 2
        self.view = View(middle, (width / self.scale, height / self.scale))
        self.true_xy = self.to_picture(self.projected.points)
        self.xy = self._spread() if n <= SPREAD_APART else self.true_xy

    def _bounds(self) -> View:
        origin = np.zeros((1 if self.by_angle else 0, 2))
        everything = np.concatenate([self.projected.points, self.projected.cloud, origin])
        low, high = everything.min(axis=0), everything.max(axis=0)
        # Equal points have no extent; rounding error must not be blown up into one.
        largest = np.abs(everything).max()
        least = largest * 4e-12 if (high > low).any() else 3 * max(1, largest)
        x, y = ((low + high) / 2).tolist()
        width, height = np.maximum(high - low, least).tolist()
        return View((x, y), (width, height))

    def to_picture(self, coordinates: Floats) -> Floats:
        return (coordinates - self.view.middle) * (self.scale, -self.scale) + self.centre

    def to_data(self, xy: Floats) -> Floats:
        return (xy - self.centre) / (self.scale, -self.scale) + self.view.middle

    def _spread(self) -> Floats:
        """Each point at the nearest place where it hides no earlier one."""
        xy = self.true_xy.copy()
        ways = np.array([(0, -1), (0, 1)] if self.on_a_line else DIRECTIONS)
        shifts = np.concatenate([reach * ways for reach in np.arange(1.5, 110, 1.5)])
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
        crowding = (1 / (((others[:, None] - 16 * ways) ** 2).sum(axis=2) + 1)).sum(axis=0)
        # A label toward the panel's edge would leave its rings no room.
        reached = np.abs((x, y) + ways * (room[0] / 2 + 14) - self.centre)
        outward = (reached / np.subtract(self.frame[2:], self.centre)).max(axis=1)
        costs = crowding * (1 + 0.12 * ways[:, 1]) * (1 + np.maximum(outward - 0.83, 0) * 12)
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
        if len(rooms) > NUMBERED and not has_own_names(self.data):
            return {}
        if (
            not few
            and sum(width * height for width, height in rooms) > 0.11 * self.width * self.height
        ):
            return {}
        self.placer.taken += [around(xy, 2 * self.radius, 2 * self.radius) for xy in self.at]
        gaps = (1, 7, 15, 26, 40, 58, 80, 105) if few else (1, 6)
        places = (
            self.placer.take(self.beside(row, room, gaps), *room) for row, room in enumerate(rooms)
        )
        return {row: around(xy, *rooms[row]) for row, xy in enumerate(places) if xy is not None}

    def label(self, row: int, span: Span) -> Iterator[Mark]:
        """The label, and a line to it if it had to stand far from its point."""
        left, top, right, bottom = self.labels[row]
        x, y = self.at[row]
        nearest = min(max(x, left), right), min(max(y, top), bottom)
        if math.dist((x, y), nearest) > 1.5 * self.radius + 4:
            yield Mark("axis", Lines([[(x, y), nearest]]), span)
        text = Text((left + right) / 2, (top + bottom) / 2, self.names[row], self.label_size)
        # The label is anchored at the end nearer to its point, so that it stays beside the point
        # when the picture stretches.
        if x < left:
            text = text._replace(x=left + 1, anchor="start")
        elif x > right:
            text = text._replace(x=right - 1, anchor="end")
        yield Mark("label", text, span)

    def background(self) -> Iterator[Mark]:
        """The axes, and the notes beneath."""
        for i, note in enumerate(reversed(self.notes)):
            yield Mark("small", Text(self.width / 2, self.height - LINE * (i + 0.55), note))
        if not self.has_axes:
            return
        left, top, right, bottom = self.frame
        (x0, y1), (x1, y0) = self.to_data(np.array([(left, top), (right, bottom)]))
        unit = " (z-score)" if self.data.origin.is_standardized else ""
        names = [
            clipped(one_line(name), length / SMALL - ems(unit)) + unit
            for name, length in zip(self.data.features, (right - left, bottom - top), strict=False)
        ]
        grid: list[list[XY]] = []
        for value, text in _fitting_ticks(x0, x1, right - left):
            x = self.to_picture(np.array([value, 0]))[0]
            grid.append([(x, top), (x, bottom)])
            if SMALL / 2 * ems(text) < x < self.width - SMALL / 2 * ems(text):
                yield Mark("small", Text(x, bottom + 9, text))
        yield Mark("small", Text(self.centre[0], bottom + 23, names[0]))
        if self.on_a_line:
            yield Mark("axis", Lines([[(left, self.centre[1]), (right, self.centre[1])]]))
        else:
            y_ticks = _fitting_ticks(y0, y1, bottom - top)
            for value, text in y_ticks:
                y = self.to_picture(np.array([0, value]))[1]
                grid.append([(left, y), (right, y)])
                tick = side_tick(left, y, text, y_ticks)
                half = SMALL / 2 * (ems(text) if tick.upright else 1.2)
                if top - 3 + half < y < bottom + 2 - half:
                    yield Mark("small", tick)
            above = Text(2, top - 11, names[1], anchor="start")
            beside = Text(7, self.centre[1], names[1], upright=True)
            yield Mark("small", above if self.name_is_above else beside)
        yield Mark("grid", Lines(grid))


def _fitting_ticks(low: float, high: float, length: float) -> list[tuple[float, str]]:
    widest = max(ems(text) for _, text in ticks(low, high, 6)) * SMALL
    return ticks(low, high, max(2, min(6, int(length / (widest + 10)))))
