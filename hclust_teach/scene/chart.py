"""The small chart that helps to choose k: the height, and the silhouette, for each k."""

from collections.abc import Callable, Iterator

from hclust_teach.hierarchy.statistics import silhouette
from hclust_teach.scene.marks import Dots, Handle, Lines, Mark, Panel, Text
from hclust_teach.scene.timeline import Timeline

PANEL = "chart"
WIDTH, HEIGHT = 420, 132
TOP, BOTTOM = 34, 104
LARGEST_K = 10


class ChartPanel:
    def __init__(self, timeline: Timeline) -> None:
        tree, n = timeline.tree, timeline.n
        ks = range(1, min(n - 1, LARGEST_K) + 1)
        self.pitch = 186 / len(ks)
        self.marks: list[Mark] = []
        self._stretches: list[tuple[float, float, int]] = []
        self._timeline = timeline
        heights = {k: tree.upward[n - 1 - k].height for k in ks}
        scores = {k: silhouette(tree.run, tree.cut(k)) for k in ks[1:]}
        self.marks += self._curve(18, "height", heights, timeline.explainer.show)
        self.marks += self._curve(230, "silhouette", scores, "{:.2f}".format)
        description = "The height and the silhouette for each number of clusters"
        self.panel = Panel(WIDTH, HEIGHT, description, Handle("x", self._stretches))

    def _curve(
        self, left: float, name: str, values: dict[int, float], show: Callable[[float], str]
    ) -> Iterator[Mark]:
        if not values:
            return
        low, high = min(0, *values.values()), max(0, *values.values())
        xy = {
            k: (
                left + (k - 0.5) * self.pitch,
                BOTTOM - (value - low) / (high - low or 1) * (BOTTOM - TOP),
            )
            for k, value in values.items()
        }
        yield Mark(PANEL, "small", Text(left, 11, name, 15, "start"))
        yield Mark(PANEL, "small", Text(left - 8, 121, "k", 14))
        yield Mark(PANEL, "axis", Lines([[(left, BOTTOM + 6), (left + 186, BOTTOM + 6)]]))
        yield Mark(PANEL, "curve", Lines([list(xy.values())]))
        yield Mark(PANEL, "sample", Dots(list(xy.values()), 2.8))
        for k, (x, y) in xy.items():
            done = self._timeline.tree.steps_for(k)
            self._stretches.append((x - self.pitch / 2, x + self.pitch / 2, done))
            yield Mark(PANEL, "small", Text(x, 121, str(k), 14))
            yield Mark(PANEL, "now", Dots([(x, y)], 6), steps=(done, done))
            value = Text(left + 184, 11, show(values[k]), 15, "end")
            yield Mark(PANEL, "strong", value, steps=(done, done))
