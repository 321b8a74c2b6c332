"""The small chart that helps to choose k: the height, and the silhouette, for each k."""

import math
from collections.abc import Callable, Iterator

from hclust_teach.drawing.marks import SMALL, Dots, Lines, Mark, Text
from hclust_teach.drawing.text import ems
from hclust_teach.drawing.ticks import ticks
from hclust_teach.scene.panel import Panel
from hclust_teach.scene.scene import Handle, Picture, Room
from hclust_teach.scene.timeline import Timeline

LARGEST_K = 10


class ChartPicture(Picture):
    description = "The height and the silhouette for each number of clusters"

    def __init__(self, timeline: Timeline, room: Room) -> None:
        tree, n = timeline.tree, timeline.n
        self.width, self.height, _ = room
        self.frame = 0, 26, self.width, self.height - 18
        self._timeline, self._ks = timeline, range(1, min(n - 1, LARGEST_K) + 1)
        self._stretches: list[tuple[float, float, int]] = []
        heights = {k: tree.upward[n - 1 - k].height for k in self._ks}
        scores = {k: timeline.silhouette(k) for k in self._ks[1:]}
        half = self.width / 2
        self.marks = [
            *self._curve(0, half - 6, "height", heights, timeline.explainer.show),
            *self._curve(half + 2, self.width, "silhouette", scores, "{:.2f}".format),
        ]
        self.handle = Handle("x", self._stretches)

    def _curve(
        self,
        left: float,
        right: float,
        name: str,
        values: dict[int, float],
        show: Callable[[float], str],
    ) -> Iterator[Mark]:
        if not values:
            return
        _, top, _, bottom = self.frame
        low, high = min(0, *values.values()), max(0, *values.values())
        high = high if high > low else 1
        scale = ticks(low, high, max(2, min(4, int((bottom - top) / 17))))
        scale = scale if len(scale) > 1 else ticks(low, high, 4)
        start = left + SMALL * max(ems(text) for _, text in scale) + 4
        pitch = (right - start) / len(self._ks)

        def y(value: float) -> float:
            return bottom - (value - low) / (high - low) * (bottom - top)

        yield Mark("small", Text(left + 1, 8, name, anchor="start"))
        yield Mark("small", Text(start - 3, bottom + 11, "k", anchor="end"))
        yield Mark("grid", Lines([[(start, y(value)), (right, y(value))] for value, _ in scale]))
        last = math.inf
        for value, text in scale:
            if last - y(value) >= SMALL:
                last = y(value)
                yield Mark("small", Text(start - 3, last - 2, text, anchor="end"))
        xy = {k: (start + (k - 0.5) * pitch, y(value)) for k, value in values.items()}
        yield Mark("curve", Lines([list(xy.values())]))
        yield Mark("sample", Dots(list(xy.values()), 2.2))
        every = math.ceil((16 if len(self._ks) > 9 else 10) / pitch)
        for k, (x, level) in xy.items():
            done = self._timeline.tree.steps_for(k)
            self._stretches.append((x - pitch / 2, x + pitch / 2, done))
            if k % every == 0:
                yield Mark("small", Text(min(x, right - 8) if k > 9 else x, bottom + 11, str(k)))
            yield Mark("now", Dots([(x, level)], 4.5), steps=(done, done))
            text = show(values[k])
            if SMALL * (ems(name) + 1.12 * ems(text)) + 4 < right - left:
                yield Mark("strong", Text(right - 1, 8, text, anchor="end"), steps=(done, done))


PANEL = Panel("Chart", ChartPicture, is_in=lambda timeline: not timeline.secret, beside=None)
