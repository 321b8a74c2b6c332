"""The whole tree in the data's own units: tip i stands at i, and a bracket at its height."""

from bisect import bisect_left
from collections.abc import Iterator
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.analysis.measures.ultrametric import Ultrametric
from hclust_teach.drawing.branches import Branches, Node
from hclust_teach.drawing.colours import colours
from hclust_teach.drawing.projection import projection
from hclust_teach.drawing.symbols import class_runs, shown_classes
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.order import LeafOrder
from hclust_teach.engine.steps import Step
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.lines import notes_on
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.inputs.options import whole_number

# Codes in place of a colour: ABOVE for what is above the cut, ALONE for a cluster of one point.
ABOVE, ALONE = -2, -1


class Stretch(NamedTuple):
    """A stretch of the class strip that shows one class, from `start` to `end` along the tips."""

    code: int
    start: float
    end: float


class FinishedTree:
    """The positions and colours of a plain figure's tree, cut or truncated if that is asked.

    `height` is read on the figure's axis, so with `halved` it is a halved height.
    """

    def __init__(
        self,
        tree: Tree,
        k: int | None = None,
        height: Any = None,
        truncate: int | None = None,
        halved: bool = False,
        order: LeafOrder | None = None,
    ) -> None:
        self.tree, self.halved, self.order = tree, halved, order or tree.order
        n, self._proximity = len(tree.data), tree.run.proximity
        is_whole = truncate is None or (isinstance(truncate, Integral) and int(truncate) >= n)
        count = n if is_whole else whole_number("truncate", truncate, 2, n)
        self.steps = tree.upward[n - count :]
        tips = tree.run.clusters_after(tree.steps_for(count))
        self.tips = sorted(tips, key=lambda tip: self.order.starts[tip.id])
        self._starts = [self.order.starts[tip.id] for tip in self.tips]
        places = {tip.id: place for place, tip in enumerate(self.tips)}
        self._branches = Branches(self.steps, places, self._proximity.as_distance, 0)
        self.foot = self.on_axis(0)
        self.top = self.on_axis(max(up for _, up in self._branches.nodes.values()) or 1)
        self.classes = shown_classes(tree.data)
        self.clusters: list[Cluster] = []  # The cut's clusters, in the order of their numbers.
        self.cut_at: float | None = None
        self.leaf_colours = np.full(n, ABOVE)
        self._ends = np.zeros(n, np.intp)  # For each leaf, where its coloured cluster ends.
        if k is not None or height is not None:
            self._cut(k, height)

    def on_axis(self, distance: Any) -> Any:
        """Where a distance stands on the axis: halved, or turned back into the table's units."""
        return distance / 2 if self.halved else self._proximity.as_distance(distance)

    def _cut(self, k: int | None, height: Any) -> None:
        is_halved = self.halved and isinstance(height, int | float | np.number)
        k = self.tree.k_for(k, self._proximity.as_distance(2 * height) if is_halved else height)
        if k > len(self.tips):
            raise ValueError(f"This cut has {k} clusters, so truncate must be {k} or more.")
        self.clusters = list(self.tree.clusters(k))
        palette = colours(self.tree, lambda: projection(self.tree.run).points, k)
        for cluster in self.clusters:
            self.paint(cluster, palette[cluster.id] if cluster.count > 1 else ALONE)
        top = max(up for _, up in self._branches.nodes.values()) or 1
        low, high = self._branches.stretches(0, 1.06 * top)[len(self.tips) - k]
        if k == len(self.tips) < len(self.tree.data):  # The folded clusters have heights too.
            low = max(self._proximity.as_distance(s.height) for s in self.tree.upward[: 1 - k])
        if height is not None:
            self.cut_at = float(height) if np.isfinite(height) else None
        elif high > low:  # In a tie, no line gives these clusters.
            self.cut_at = self.on_axis((low + high) / 2)

    def paint(self, cluster: Cluster, colour: int) -> None:
        start, end = self.order.span(cluster)
        self.leaf_colours[start:end], self._ends[start:end] = colour, end

    def colour(self, cluster: Cluster) -> int:
        start, end = self.order.span(cluster)
        return self.leaf_colours.item(start) if end <= self._ends[start] else ABOVE

    def node(self, cluster: Cluster) -> Node:
        along, up = self._branches.nodes[cluster.id]
        return along, self.on_axis(up)

    def reach(self, cluster: Cluster) -> tuple[float, float]:
        """A cluster's extent along the tips, from before its first to after its last."""
        start, end = (bisect_left(self._starts, leaf) for leaf in self.order.span(cluster))
        return start - 0.5, end - 0.5

    def brackets(self) -> np.ndarray:
        """The four corners of the bracket of each of `steps`."""
        corners = np.array([self._branches.bracket(step) for step in self.steps], float)
        corners[..., 1] = self.on_axis(corners[..., 1])
        return corners

    def folded(self) -> Iterator[tuple[Cluster, list[Node]]]:
        """Each tip of several points, as a triangle up to its own height."""
        made: dict[int, Step] = {step.whole.id: step for step in self.tree}
        for place, tip in enumerate(self.tips):
            if tip.count > 1:
                apex = self.on_axis(self._proximity.as_distance(made[tip.id].height))
                yield tip, [(place - 0.4, self.foot), (place, apex), (place + 0.4, self.foot)]

    @property
    def names(self) -> list[str]:
        names = self.tree.data.names
        return [names[tip.id] if tip.count == 1 else f"({tip.size:,})" for tip in self.tips]

    def strip(self, joined: bool) -> Iterator[Stretch]:
        """The stretches of the class strip. A folded tip's is divided by its classes' shares."""
        assert self.classes
        if len(self.tips) == len(self.tree.data):
            runs = class_runs(self.classes.codes[self.order.leaves], joined)
            yield from (Stretch(code, start - 0.5, end - 0.5) for code, start, end in runs)
            return
        for place, tip in enumerate(self.tips):
            codes, counts = np.unique(self.classes.codes[self.order.rows(tip)], return_counts=True)
            edges = place - 0.45 + 0.9 * np.cumsum([0, *counts]) / tip.count
            yield from map(Stretch, codes.tolist(), edges, edges[1:])

    @property
    def height_name(self) -> str:
        run, explainer = self.tree.run, explainer_for(self.tree.run)
        name = explainer.height_name
        if not explainer.own_height and run.metric.name != "precomputed":
            name = run.metric.title
        if self.halved and self._proximity.is_similarity:
            return f"({self._proximity.to_itself:g} − similarity) / 2"
        return f"half the {name}" if self.halved else name

    @property
    def notes(self) -> list[str]:
        """The notes to print beside the figure, such as what was left out of the data."""
        notes = notes_on(self.tree.data)
        if self.halved:
            notes.append(
                f"The distances are {'' if Ultrametric(self.tree.run) else 'not '}ultrametric."
            )
        return notes
