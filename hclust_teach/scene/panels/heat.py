"""The whole table as a picture, in leaf order, for when it has too many rows to read."""

from collections.abc import Iterator

import numpy as np

from hclust_teach.drawing.marks import SMALL, Dots, Lines, Mark, Shading, Text, box
from hclust_teach.drawing.text import wrapped
from hclust_teach.engine.order import Span
from hclust_teach.scene.panel import Panel
from hclust_teach.scene.scene import Beat, Picture, Room
from hclust_teach.scene.timeline import Timeline

EDGE = 3
PIXELS = 240
LINE = 15
KEY_WIDTH = 112  # The width of the key's words, where they stand beside the square.


class HeatMapPicture(Picture):
    description = "A heat map of the first table, in leaf order"
    keeps_shape = True

    def __init__(self, timeline: Timeline, room: Room) -> None:
        self.timeline = timeline
        closest = timeline.explainer.words.closest
        key = f"All pairs of points. Strongest shade: {closest}. Each square is a cluster.".split()
        beneath = wrapped(key, room.width / SMALL)
        side_above = min(room.width, room.height - LINE * len(beneath))
        side_beside = min(room.width - KEY_WIDTH - 6, room.height)
        side = max(side_above, side_beside, 30)
        self.side = side - 2 * EDGE
        if side_beside > side_above:
            self.width, self.height, left = side + KEY_WIDTH + 6, side, 0.0
            lines = wrapped(key, KEY_WIDTH / SMALL)
            x, y = side + 5, side / 2 - LINE * len(lines) / 2
        else:
            self.width, self.height = room.width, side + LINE * len(beneath)
            left, lines, x, y = (room.width - side) / 2, beneath, 1, side
        self.frame = left + EDGE, EDGE, left + side - EDGE, side - EDGE
        self.marks = [
            *self._picture(),
            *self._blocks(),
            *(
                Mark("small", Text(x, y + LINE * (i + 0.5), line, anchor="start"))
                for i, line in enumerate(lines)
            ),
        ]

    def _picture(self) -> Iterator[Mark]:
        run, n = self.timeline.run, self.timeline.n
        rows = self.timeline.order.leaves[np.linspace(0, n - 1, min(n, PIXELS)).round().astype(int)]
        table = run.proximity.remoteness(run.distances[rows[:, None], rows])
        low, high = np.quantile(table, (1.5 / len(rows), 0.97))
        nearness = 1 - np.clip((table - low) / (high - low or 1), 0, 1)
        strength = (nearness**1.6 * 31).round().astype(np.uint8) * 6
        yield Mark("heat", Shading(self.frame[0], EDGE, self.side, strength))
        yield Mark("axis", self._box((0, n), (0, n)))

    def _box(self, across: Span, down: Span) -> Lines:
        each, left = self.side / self.timeline.n, self.frame[0]
        return box(
            left + each * across[0],
            EDGE + each * down[0],
            left + each * across[1],
            EDGE + each * down[1],
        )

    def _blocks(self) -> Iterator[Mark]:
        for cluster in self.timeline.clusters:
            if cluster.count * self.side / self.timeline.n >= 1.5:
                span = self.timeline.span(cluster)
                yield Mark("block", self._box(span, span), span, self.timeline.current(cluster))

    def of_beat(self, beat: Beat) -> Iterator[Mark]:
        """Outlines the pairs between the beat's two clusters, or marks a tiny block with a dot."""
        if not (beat.narration and (clusters := beat.narration.clusters)):
            return
        outline = self._box(self.timeline.span(clusters[-1]), self.timeline.span(clusters[0]))
        (left, top), _, (right, bottom), _ = outline.paths[0]
        if max(right - left, bottom - top) < 6:
            yield Mark("now", Dots([((left + right) / 2, (top + bottom) / 2)], 3), key="pair")
        elif len(clusters) > 1:
            yield Mark("now", outline, key="pairs")


PANEL = Panel(
    "Heat map",
    HeatMapPicture,
    is_in=lambda timeline: not timeline.few,
    beside=None,
    comes_with=("matrix",),
    # One form, because its image is large. Every layout gives it at least this room.
    forms=lambda scene, rooms: [Room(220, 100, True)],
)
