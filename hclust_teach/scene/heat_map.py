"""The whole table as a picture, in leaf order, for when it has too many rows to read."""

from collections.abc import Iterator, Sequence

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.scene.marks import Dots, Lines, Mark, Panel, Shading, Text, box
from hclust_teach.scene.timeline import Timeline

PANEL = "heat"
SIDE = 200
LEFT = 4
PIXELS = 400


class HeatMapPanel:
    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.panel = Panel(SIDE + 160, SIDE + 8, "A heat map of the first table, in leaf order")
        self.marks = [*self._picture(), *self._blocks()]

    def _picture(self) -> Iterator[Mark]:
        run = self.timeline.run
        rows = self.timeline.order.leaves[
            np.linspace(0, self.timeline.n - 1, min(self.timeline.n, PIXELS)).round().astype(int)
        ]
        table = run.proximity.remoteness(run.distances[rows[:, None], rows])
        low, high = np.quantile(table, (1.5 / len(rows), 0.97))
        nearness = 1 - np.clip((table - low) / (high - low or 1), 0, 1)
        strength = (nearness**1.6 * 31).round().astype(np.uint8) * 6
        yield Mark(PANEL, "heat", Shading(LEFT, LEFT, SIDE, strength))
        yield Mark(PANEL, "axis", self._box((0, self.timeline.n), (0, self.timeline.n)))
        closest = self.timeline.explainer.words.closest
        key = (
            "All pairs of points,",
            "in the tree's order.",
            "",
            "Strongest shade:",
            f"{closest}.",
        )
        for line, text in enumerate((*key, "", "Each square is", "a cluster.")):
            if text:
                yield Mark(PANEL, "small", Text(SIDE + 16, 40 + 18 * line, text, 13.5, "start"))

    def _box(self, across: tuple[int, int], down: tuple[int, int]) -> Lines:
        left, right, top, bottom = (
            LEFT + SIDE * leaf / self.timeline.n for leaf in (*across, *down)
        )
        return box(left, top, right, bottom)

    def _blocks(self) -> Iterator[Mark]:
        for cluster in self.timeline.clusters:
            if cluster.count * SIDE / self.timeline.n >= 2:
                span = self.timeline.span(cluster)
                yield Mark(
                    PANEL, "block", self._box(span, span), span, self.timeline.current(cluster)
                )

    def pointer(self, clusters: Sequence[Cluster]) -> Iterator[Mark]:
        """The pairs between two clusters, or inside one."""
        down, across = self.timeline.span(clusters[0]), self.timeline.span(clusters[-1])
        outline = self._box(across, down)
        (left, top), _, (right, bottom), _ = outline.paths[0]
        if max(right - left, bottom - top) < 8:
            yield Mark(PANEL, "now", Dots([((left + right) / 2, (top + bottom) / 2)], 4))
        elif len(clusters) > 1:
            yield Mark(PANEL, "now", outline)
