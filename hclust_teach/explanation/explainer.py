"""The base class of the explainers, which give a method's rule, workings and likely mistakes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.run import Run
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.digits import MOST_DECIMALS, Digits, given_decimals
from hclust_teach.explanation.lines import Passage, mention
from hclust_teach.inputs.arrays import Floats, Ints
from hclust_teach.inputs.options import whole_number
from hclust_teach.inputs.words import one_line

Range = tuple[float, float]  # The least and the most.


class Words(NamedTuple):
    """The words that become their opposites when the table holds similarities."""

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
    below: str
    min: str
    max: str


# fmt: off
DISTANCES = Words("d", "distance", "closest", "closer to", "farthest",
                  "smallest", "largest", "smaller", "larger", "under", "below", "min", "max")
SIMILARITIES = Words("s", "similarity", "most similar", "more similar to", "least similar",
                     "largest", "smallest", "larger", "smaller", "over", "above", "max", "min")
# fmt: on


class Working(NamedTuple):
    """One number, worked out, and what there is to see of it among the points."""

    passage: Passage
    clusters: tuple[Cluster, ...]
    pairs: Sequence[tuple[int, int]] = ()  # The pairs of rows whose distances give the number.
    other_pairs: Sequence[tuple[int, int]] = ()  # The pairs of rows that `pairs` are compared with.
    centres: bool = False  # The number is the distance between the two clusters' centres.
    spokes: bool = False  # The number comes from the sum of squares about their joint centre.


class Subject(NamedTuple):
    """How to work out a table's cell, if anyone asks: `work(explainer, *about)`."""

    work: Callable[..., Working]
    about: tuple[Any, ...]


class Way(NamedTuple):
    """One mistaken way to work out an entry, and what to tell a student who took it."""

    name: str
    # What the mistake gives: from exact numbers, and then from the rounded ones on screen.
    values: list[float]
    said: str
    worked: Callable[[str], str]  # Given a result, writes out the mistaken sum that ends in it.


class Explainer(ABC):
    """Explains one run. Each method has a subclass in `methods/`, which `explainer_for` picks."""

    own_height = ""  # What a height is called, if it is not simply a distance or a similarity.
    first_entries = ""  # What the first table holds, if not the distances themselves.

    def __init__(self, run: Run, decimals: int | None = None) -> None:
        self.run, self.data, self.proximity = run, run.data, run.proximity
        self.words = SIMILARITIES if run.proximity.is_similarity else DISTANCES
        self.title = f"{one_line(run.method.title)}, {one_line(run.metric.title)}"
        if run.data.origin.weights is not None:
            self.title += f", on prototypes of {run.data.origin.weights.sum():,.0f} rows"
        if decimals is None:
            self.digits = _digits_for(run)
        else:
            self.digits = Digits(whole_number("decimals", decimals, 0, MOST_DECIMALS))
        self.show = self.digits.show
        self._entries: dict[tuple[int, int], float] = {}
        self._latest: tuple[list[int], list[list[float]]] = [], []
        self._rows: dict[int, Ints] = {}

    # The rule

    @abstractmethod
    def rule(self) -> str:
        """How a new row is made, for a caption."""

    def table_rule(self) -> str:
        """How a new row is made, for a quiz, which shows only the table of `source_of_row`."""
        return self.rule()

    def update_rule(self) -> str:
        """How a new row is made, for a beat that works it out from the old table."""
        return self.table_rule()

    def paper_rule(self) -> str:
        """How a new row is made, for a worksheet, where there is no worked line to follow."""
        return self.rule()

    def method_in_a_sentence(self) -> str:
        title = self.run.method.title
        return title if title.split()[0].isupper() else title[0].lower() + title[1:]

    def source_of_row(self, step: Step) -> tuple[str, list[Cluster]]:
        """The table from which a step's new row can be worked out: its name, and its clusters."""
        return "the old table", self.run.clusters_after(step.number - 1)

    def table_holds(self) -> str:
        return f"the {self.words.distance} between each pair"

    def assumption(self) -> str:
        return ""

    @property
    def height_name(self) -> str:
        return self.own_height or self.words.distance

    def merge_height(self, step: Step, shown: str) -> str:
        """The words after "merge at" in a caption: the height, and anything that it means."""
        return shown

    def why_not(self, step: Step, theirs: Step) -> str:
        """Why this step was taken, where another tree of the same clusters took `theirs`."""
        own = {cluster.first: cluster for cluster in step.before.clusters}
        left, right = own[theirs.left.first], own[theirs.right.first]
        value = self.entry(left, right)
        is_tie = tied(value, step.height)
        extra = 0 if is_tie else self.digits.extra_to_tell_apart(step.height, value)
        return (
            f"joins {step.left} and {step.right} at {self.show(step.height, extra)}; it puts "
            f"{left} and {right} at {self.show(value, extra)}{', a tie' if is_tie else ''}"
        )

    # An entry's working, and its marks

    @abstractmethod
    def explain_entry(self, x: Cluster, y: Cluster, extra: int = 0) -> Working:
        """An entry in full, from the points themselves where the method allows."""

    @abstractmethod
    def new_entry(self, new: Cluster, other: Cluster) -> str:
        """One line for the entry between a newly made cluster and another."""

    def from_table(self, new: Cluster, other: Cluster, extra: int = 0) -> str:
        """One line for a merged cluster's entry, worked from the table of `source_of_row`."""
        return " = ".join((self.between(new, other), *self.table_sum(new, other, extra)))

    def table_sum(self, new: Cluster, other: Cluster, extra: int = 0) -> tuple[str, str]:
        """The arithmetic in `from_table`'s line, and its result, as two strings."""
        raise NotImplementedError("This method makes no merges.")

    def feeders(self, new: Cluster, other: Cluster) -> list[tuple[Cluster, Cluster]]:
        """The cells of the old table that the entry comes from, each as its row and column."""
        return []

    @property
    def new_row_name(self) -> str:
        """The heading of the new row while it is being worked out, such as "min"."""
        return "new"

    def centre_lines(self, cluster: Cluster) -> list[str]:
        """Where the cluster's centre is, if the method uses that."""
        return []

    def centre_in(self, coordinates: Floats, cluster: Cluster) -> Floats:
        """The cluster's centre, among points that have these coordinates."""
        sizes = self.data.sizes[self.rows(cluster)]
        return sizes @ coordinates[self.rows(cluster)] / sizes.sum()

    # A student's answers: from rounded numbers, and from mistakes

    def from_rounded(
        self, new: Cluster, other: Cluster, rounded: Callable[[float], float]
    ) -> Iterator[float]:
        """What the rule gives from `source_of_row`, with each of its entries `rounded`."""
        return iter(())

    def carried(
        self, new: Cluster, other: Cluster, written: Callable[[Cluster, Cluster], Range]
    ) -> Iterator[Range]:
        """The range of answers that follow from the old table as a student has `written` it."""
        return iter(())

    def other_ways(self, x: Cluster, y: Cluster) -> Iterator[tuple[float, bool]]:
        """Answers that the right rule gives from other roundings, each with whether it is fair."""
        return iter(())

    @abstractmethod
    def wrong_ways(
        self, new: Cluster, other: Cluster, clusters: Sequence[Cluster]
    ) -> Iterator[Way]:
        """The known mistakes, likeliest first, since two of them may give the same number."""

    # Look-ups

    @cached_property
    def coordinates(self) -> Floats:
        """The points as the metric sees them."""
        return self.run.metric.view(self.data)

    @cached_property
    def coordinate_extra(self) -> int:
        """Coordinates get two more decimals than distances, or all that they were given with."""
        return max(2, given_decimals(np.nan_to_num(self.data.values[:50])) - self.digits.decimals)

    def roundings(self, values: list[float]) -> Iterator[list[float]]:
        """The values exactly, then as the table shows them, and with one and two decimals more."""
        yield values
        for extra in range(3):
            yield [float(self.show(value, extra)) for value in values]

    def entries(self, clusters: Sequence[Cluster]) -> list[list[float]]:
        """The table of these clusters. It is cached, as one step asks for it many times."""
        ids = [cluster.id for cluster in clusters]
        if ids != self._latest[0]:
            self._latest = ids, self.run.entries(clusters, clusters).tolist()
            for id, row in zip(ids, self._latest[1], strict=True):
                self._entries.update(zip([(id, other) for other in ids], row, strict=True))
        return self._latest[1]

    def entry(self, x: Cluster, y: Cluster) -> float:
        known = self._entries.get((x.id, y.id))
        return self.entries([x, y])[0][1] if known is None else known

    def rows(self, cluster: Cluster) -> Ints:
        if cluster.id not in self._rows:
            self._rows[cluster.id] = np.array(cluster.members)
        return self._rows[cluster.id]

    def block(self, x: Cluster, y: Cluster) -> Floats:
        """The distances between two clusters' points."""
        return self.run.distances[self.rows(x)[:, None], self.rows(y)]

    def point(self, row: int) -> str:
        return mention(self.run.point(row))

    def between(self, x: Cluster, y: Cluster) -> str:
        """The name of a table entry, such as d({p3,p6}, p1)."""
        return f"{self.words.symbol}({mention(x)}, {mention(y)})"


def _digits_for(run: Run) -> Digits:
    """How to write a run's numbers, judged from some rows of its first table.

    A matrix that was given keeps its own decimals.
    """
    points, stride = [*map(run.point, range(len(run.data)))], 1 + len(run.data) // 50
    is_given = run.data.kind in ("distances", "similarities")
    fewest = given_decimals(run.data.values[::stride]) if is_given else 0
    return Digits.for_table(
        run.proximity.as_distance(run.entries(points[::stride], points)), fewest
    )
