"""What every explanation of one clustering shares: its words, its digits and its look-ups."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.data.arrays import Ints
from hclust_teach.data.options import whole_number
from hclust_teach.data.words import one_line
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import LINKAGES
from hclust_teach.engine.run import Run
from hclust_teach.explanation.digits import MOST_DECIMALS, Digits, given_decimals
from hclust_teach.explanation.lines import Passage, mention
from hclust_teach.hierarchy.centres import Centres


class Words(NamedTuple):
    """The words that turn round when the table holds similarities."""

    symbol: str
    distance: str
    closest: str
    closer: str
    farthest: str
    smallest: str
    largest: str
    smaller: str
    larger: str
    under: str
    min: str
    max: str


# fmt: off
DISTANCES = Words("d", "distance", "closest", "closer to", "farthest",
                  "smallest", "largest", "smaller", "larger", "under", "min", "max")
SIMILARITIES = Words("s", "similarity", "most similar", "more similar to", "least similar",
                     "largest", "smallest", "larger", "smaller", "over", "max", "min")
# fmt: on

METHOD_TITLES = {
    "ward": "Ward linkage",
    "ward_sse": "Ward linkage (sum of squares)",
    "diana": "DIANA (top-down)",
}


class Working(NamedTuple):
    """One number, worked out, and what there is to see of it among the points."""

    passage: Passage
    clusters: tuple[Cluster, ...]
    pairs: Sequence[tuple[int, int]] = ()  # The rows whose distances give the number,
    other_pairs: Sequence[tuple[int, int]] = ()  # and those that they are weighed against.
    centres: bool = False  # The number is the distance between the two clusters' centres.
    spokes: bool = False  # The number comes from the sum of squares about their joint centre.


class Subject(NamedTuple):
    """How to work out a table's cell, if anyone asks: `work(explainer, *about)`."""

    work: Callable[..., Working]
    about: tuple[Any, ...]


def method_title(method: str) -> str:
    return METHOD_TITLES.get(method, f"{method.capitalize()} linkage")


def _digits_for(run: Run) -> Digits:
    """Judged from some rows of the first table. A given matrix keeps its own decimals."""
    points = np.arange(len(run.data))
    some = points[:: 1 + len(points) // 50]
    rows, is_given = run.between(some, points), run.data.kind in ("distances", "similarities")
    fewest = given_decimals(run.data.values[some]) if is_given else 0
    return Digits.for_table(rows if run.sign > 0 else rows[0, 0] - rows, fewest)


class Explainer:
    def __init__(self, run: Run, decimals: int | None = None) -> None:
        self.run, self.data = run, run.data
        self.linkage = LINKAGES.get(run.method)
        self.words = DISTANCES if run.sign > 0 else SIMILARITIES
        self.title = f"{method_title(run.method)}, {one_line(run.metric.title)}"
        if run.data.weights is not None:
            self.title += f", on prototypes of {run.data.weights.sum():,.0f} rows"
        if decimals is None:
            self.digits = _digits_for(run)
        else:
            self.digits = Digits(whole_number("decimals", decimals, 0, MOST_DECIMALS))
        self.show = self.digits.show
        self._entries: dict[tuple[int, int], float] = {}
        self._rows: dict[int, Ints] = {}

    @cached_property
    def coordinate_extra(self) -> int:
        """Coordinates get two more decimals than distances, or all that they were given with."""
        return max(2, given_decimals(self.data.values[:50]) - self.digits.decimals)

    @cached_property
    def centres(self) -> Centres:
        return Centres(self.run, self.data.values)  # type: ignore[arg-type]

    def entries(self, clusters: Sequence[Cluster]) -> list[list[float]]:
        """The table of these clusters. Explaining a step asks for its entries again and again."""
        ids = [cluster.id for cluster in clusters]
        array = np.array(ids)
        table: list[list[float]] = self.run.between(array, array).tolist()
        for id, row in zip(ids, table, strict=True):
            self._entries.update(zip([(id, other) for other in ids], row, strict=True))
        return table

    def entry(self, x: Cluster, y: Cluster) -> float:
        known = self._entries.get((x.id, y.id))
        return self.entries([x, y])[0][1] if known is None else known

    def rows(self, cluster: Cluster) -> Ints:
        if cluster.id not in self._rows:
            self._rows[cluster.id] = np.array(cluster.members)
        return self._rows[cluster.id]

    def point(self, row: int) -> str:
        return mention(self.run.clusters[row])

    def between(self, x: Cluster, y: Cluster) -> str:
        """The name of a table entry, such as d({p3,p6}, p1)."""
        return f"{self.words.symbol}({mention(x)}, {mention(y)})"
