"""The methods whose entries come from the pairs of points between two clusters."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from statistics import fmean

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.definition import Definition
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.explainer import Working
from hclust_teach.explanation.lines import Passage, counted
from hclust_teach.explanation.means import LISTED_PAIRS, drawn_pairs, mean_over
from hclust_teach.explanation.methods.by_update import ByUpdate
from hclust_teach.explanation.methods.shared import Shared

PAIRS_BY_HAND = 100


class SingleExplainer(ByUpdate):
    def rule(self) -> str:
        return f"Each new entry is the {self.words.smaller} of the two that it replaces."

    def table_rule(self) -> str:
        return self.rule()

    @property
    def new_row_name(self) -> str:
        return self.words.min

    def feeders(self, new: Cluster, other: Cluster) -> list[tuple[Cluster, Cluster]]:
        """Only the old cell whose value the new entry takes."""
        entry = self.entry(new, other)
        return [(min(new.parts, key=lambda part: abs(self.entry(part, other) - entry)), other)]

    def _of_clusters(self, newer: Cluster, older: Cluster, extra: int) -> Working:
        place = self.proximity.remoteness(self.block(newer, older)).argmin()
        return self._one_pair(newer, older, int(place), self.words.min, self.words.closest, extra)

    def _one_pair(
        self, x: Cluster, y: Cluster, place: int, function: str, said: str, extra: int
    ) -> Working:
        i, j = self.rows(x).item(place // y.count), self.rows(y).item(place % y.count)
        written = self.between(self.run.point(i), self.run.point(j))
        if x.count * y.count <= LISTED_PAIRS:
            terms = (self.show(value, extra) for value in self.block(x, y).ravel().tolist())
            written = f"{function}({', '.join(terms)})"
        pair = f"{self.point(i)} and {self.point(j)}"
        what = f"Of their {x.count * y.count:,} pairs of points, {pair} are {said}."
        line = f"{self.between(x, y)} = {written} = {self.show(self.entry(x, y), extra)}"
        return Working(Passage(what, (line,)), (x, y), [(i, j)])


class CompleteExplainer(SingleExplainer):
    def rule(self) -> str:
        return f"Each new entry is the {self.words.larger} of the two that it replaces."

    @property
    def new_row_name(self) -> str:
        return self.words.max

    def _of_clusters(self, newer: Cluster, older: Cluster, extra: int) -> Working:
        place = self.proximity.remoteness(self.block(newer, older)).argmax()
        return self._one_pair(newer, older, int(place), self.words.max, self.words.farthest, extra)


class Means(Shared):
    """A table of mean distances, which average linkage and DIANA both keep."""

    def rule(self) -> str:
        return self._by_size(
            f"Each new entry is the mean {self.words.distance} over all pairs of points."
        )

    def paper_rule(self) -> str:
        return self.rule()

    def new_entry(self, new: Cluster, other: Cluster) -> str:
        return self._mean(new, other, 0)

    def _mean(self, x: Cluster, y: Cluster, extra: int) -> str:
        result = self.show(self.entry(x, y), extra)
        return (
            f"{self.between(x, y)} = {mean_over(self, self.rows(x), self.rows(y), result, extra)}"
        )

    def _of_clusters(self, newer: Cluster, older: Cluster, extra: int) -> Working:
        pairs = counted(newer.size * older.size, "pair")
        what = f"The mean {self.words.distance} over {pairs} of points."
        passage = Passage(what, (self._mean(newer, older, extra),))
        return Working(passage, (newer, older), drawn_pairs(self.rows(newer), self.rows(older)))

    def other_ways(self, x: Cluster, y: Cluster) -> Iterator[tuple[float, bool]]:
        if self.data.origin.weights is None and x.count * y.count <= PAIRS_BY_HAND:
            for pairs in self.roundings(self.block(x, y).ravel().tolist()):
                yield fmean(pairs), True


class AverageExplainer(Means, ByUpdate):
    @property
    def new_row_name(self) -> str:
        return "mean"

    def update_rule(self) -> str:
        return "Each new entry is the mean of the two that it replaces, each counted by its size."

    def new_entry(self, new: Cluster, other: Cluster) -> str:
        is_short = new.count * other.count <= LISTED_PAIRS and self.data.origin.weights is None
        return self._mean(new, other, 0) if is_short else self.from_table(new, other)


class DianaExplainer(Means):
    own_height = "diameter"

    def method_in_a_sentence(self) -> str:
        return "DIANA"

    def why_not(self, step: Step, theirs: Step) -> str:
        return (
            f"comes from above: its split {step.number} divides {step.left} from {step.right}, at "
            f"the diameter {self.show(step.height)}"
        )


class ByBlock(Shared):
    """Explains a student's own linkage, from the block of distances between two clusters."""

    @property
    def definition(self) -> Definition:
        assert isinstance(self.run.method, Definition)
        return self.run.method

    def rule(self) -> str:
        return (
            f"Each new entry is your function {self.definition.symbol}, of the first table's block "
            "between the two clusters' points."
        )

    def source_of_row(self, step: Step) -> tuple[str, list[Cluster]]:
        return "the first table", self.run.clusters_after(0)

    def new_entry(self, new: Cluster, other: Cluster) -> str:
        return self.from_table(new, other)

    def table_sum(self, new: Cluster, other: Cluster, extra: int = 0) -> tuple[str, str]:
        symbol = self.definition.symbol
        result = self.show(self.entry(new, other), extra)
        if new.count * other.count > LISTED_PAIRS or not self._repeats(new, other):
            return f"{symbol}(a block of {new.count} × {other.count})", result
        block = ", ".join([f"[{', '.join(['{}'] * other.count)}]"] * new.count)
        values = self.block(new, other).ravel().tolist()
        return self.digits.both_sides(
            f"{symbol}([{block}])", values, lambda rounded: self._of(new, rounded), result, extra
        )

    def _of(self, new: Cluster, values: list[float]) -> float:
        return self.definition.entry(np.reshape(values, (new.count, -1)), self.proximity)

    def _repeats(self, x: Cluster, y: Cluster) -> bool:
        """Whether the function gives the entry again. It may be random, or have changed since."""
        with suppress(ValueError):
            return tied(self._of(x, self.block(x, y).ravel().tolist()), self.entry(x, y))
        return False

    def _of_clusters(self, newer: Cluster, older: Cluster, extra: int) -> Working:
        what = (
            f"Your function is given their {counted(newer.count * older.count, 'pair')} of points."
        )
        passage = Passage(what, (self.from_table(newer, older, extra),))
        return Working(passage, (newer, older), drawn_pairs(self.rows(newer), self.rows(older)))

    def from_rounded(
        self, new: Cluster, other: Cluster, rounded: Callable[[float], float]
    ) -> Iterator[float]:
        if self._repeats(new, other):
            with suppress(ValueError):  # The function may not be defined on a rounded block.
                yield self._of(new, [rounded(v) for v in self.block(new, other).ravel().tolist()])

    def other_ways(self, x: Cluster, y: Cluster) -> Iterator[tuple[float, bool]]:
        if x.count * y.count <= PAIRS_BY_HAND and self._repeats(x, y):
            for values in self.roundings(self.block(x, y).ravel().tolist()):
                with suppress(ValueError):  # The function may not be defined on a rounded block.
                    yield self._of(x, values), True
