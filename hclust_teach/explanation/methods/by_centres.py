"""The linkages that measure between clusters' centres: centroid, median and both of Ward's."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from hclust_teach.engine import linkages
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import Linkage
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.explainer import Way, Working
from hclust_teach.explanation.lines import Passage, mention
from hclust_teach.explanation.methods.by_update import ByUpdate
from hclust_teach.explanation.sums import MOST_TERMS, differences, root_of_squares, vector
from hclust_teach.inputs.arrays import Floats

INCREASE = "nA × nB / (nA + nB) × gap², where the gap is between the centroids"


class CentroidExplainer(ByUpdate):
    centre_name = "centroid"
    unsquared = (
        "({size_a} × {to_a} + {size_b} × {to_b}) / ({size_a} + {size_b})"
        " − {size_a} × {size_b} × {between} / ({size_a} + {size_b})²"
    )

    def _rule_with_points(self) -> str:
        return self._by_size("Each new entry is the distance between two centroids.")

    def rule(self) -> str:
        if self.data.points is None:
            return "The new row follows from the old ones, taking the given distances as Euclidean."
        return self._rule_with_points()

    def paper_rule(self) -> str:
        return self.table_rule() if self.data.points is None else self.rule()

    def assumption(self) -> str:
        is_given = self.data.points is None
        return (
            "The given distances are taken as Euclidean." if is_given else self.run.metric.rescaling
        )

    @cached_property
    def _centres(self) -> dict[int, Floats]:
        return {}

    def centre(self, cluster: Cluster) -> Floats:
        if cluster.id not in self._centres:
            self._centres[cluster.id] = self.centre_in(self.coordinates, cluster)
        return self._centres[cluster.id]

    def centre_lines(self, cluster: Cluster) -> list[str]:
        if self.data.points is None or cluster.count == 1:
            return []
        return [f"{self.centre_name} of {mention(cluster)} = {vector(self, self.centre(cluster))}"]

    def new_entry(self, new: Cluster, other: Cluster) -> str:
        is_short = 0 < len(self.data.features) <= MOST_TERMS
        return self._between_centres(new, other, 0) if is_short else self.from_table(new, other)

    def _between_centres(self, x: Cluster, y: Cluster, extra: int) -> str:
        result = self.show(self.entry(x, y), extra)
        written = root_of_squares(self, self.centre(x), self.centre(y), result)
        return f"{self.between(x, y)} = {written}"

    def _of_clusters(self, newer: Cluster, older: Cluster, extra: int) -> Working:
        if self.data.points is None:
            return super()._of_clusters(newer, older, extra)._replace(pairs=(), centres=True)
        lines = (
            *self.centre_lines(newer),
            *self.centre_lines(older),
            *differences(self, self.centre(newer), self.centre(older)),
            self._between_centres(newer, older, extra),
        )
        passage = Passage(f"The distance between the two {self.centre_name}s.", lines)
        return Working(passage, (newer, older), centres=True)

    def other_ways(self, x: Cluster, y: Cluster) -> Iterator[tuple[float, bool]]:
        """The answers that come from rounding the centres, or the gap between them.

        A rounding is fair if it keeps two significant digits.
        """
        exact, decimals = self._gap(x, y), self.digits.decimals
        for places in {2, decimals, decimals + 1, decimals + 2}:
            gaps = [exact]
            if self.data.points is not None:
                a, b = ([_to(places, v) for v in self.centre(c).tolist()] for c in (x, y))
                gaps.append(math.dist(a, b))
            for gap in (*gaps, *(_to(places, gap) for gap in gaps)):
                for entry, rounded in self._from_gap(x, y, gap, places):
                    yield entry, min(exact, rounded) >= 10.0 ** (1 - places)

    def _gap(self, x: Cluster, y: Cluster) -> float:
        return self.entry(x, y)

    def _from_gap(
        self, x: Cluster, y: Cluster, gap: float, places: int
    ) -> Iterator[tuple[float, float]]:
        """The entries that follow from a gap, each with a number that was rounded on the way."""
        yield gap, gap

    def _own_slips(self, new: Cluster, other: Cluster) -> Iterator[Way]:
        def update(to_a: float, to_b: float, between: float, **sizes: float) -> float:
            return self.linkage.new_entry(*np.sqrt([to_a, to_b, between]), **sizes) ** 2

        said = "That update works on squared distances: square them first, and then take the root."
        slip = Linkage("unsquared", update, self.unsquared)  # type: ignore[arg-type]
        yield self._by_update(slip, new, other, "unsquared", said)
        said = "That is still squared: take the root."
        yield self._changed("squared", new, other, lambda entry: entry**2, "{}²", said)


class MedianExplainer(CentroidExplainer):
    centre_name = "centre"
    unsquared = "({to_a} + {to_b}) / 2 − {between} / 4"

    def _rule_with_points(self) -> str:
        return (
            "Each new entry is the distance between two centres. The new centre is halfway between "
            "the two old ones, whatever their sizes."
        )

    def centre_in(self, coordinates: Floats, cluster: Cluster) -> Floats:
        """The median's centre: each part has half of the weight, and shares it among its own."""
        rows, shares, waiting = [], [], [(cluster, 1.0)]
        while waiting:
            part, share = waiting.pop()
            waiting += [(half, share / 2) for half in part.parts]
            if not part.parts:
                rows.append(part.id)
                shares.append(share)
        return shares @ coordinates[rows]


class SumOfSquaresExplainer(CentroidExplainer):
    """Ward's linkage as books tabulate it: each entry is an increase in the sum of squares."""

    first_entries = "half of each squared distance"
    own_height = "increase in the sum of squares"

    def table_holds(self) -> str:
        return "how much each pair's merge would add to the sum of squares"

    def _rule_with_points(self) -> str:
        return self._by_size(f"Each new entry is an increase in the sum of squares: {INCREASE}.")

    def paper_rule(self) -> str:
        sizes = "" if self.data.points is None else " nA and nB count the two clusters' points."
        return super().paper_rule() + sizes

    def method_in_a_sentence(self) -> str:
        return self.run.method.title

    def merge_height(self, step: Step, shown: str) -> str:
        increase, _ = self._increase(step.left, step.right, shown)
        return f"{shown}, adding {increase} to the sum of squares"

    def new_entry(self, new: Cluster, other: Cluster) -> str:
        if self.data.points is None:
            return self.from_table(new, other)
        return ", so ".join(self._by_gap(new, other, self.show(self.entry(new, other)))[1])

    def _of_points(self, x: Cluster, y: Cluster, extra: int) -> Working:
        return self._of_clusters(x, y, extra)

    def _of_clusters(self, newer: Cluster, older: Cluster, extra: int) -> Working:
        x, y, result = newer, older, self.show(self.entry(newer, older), extra)
        gap, lines = self._by_gap(x, y, result)
        if self.data.points is not None:
            centres = self.centre(x), self.centre(y)
            lines = [
                *differences(self, *centres),
                f"gap between the centroids = {root_of_squares(self, *centres, gap)}",
                *lines,
                *self._check(x, y, result),
            ]
        elif x.count > 1:
            lines = [self.from_table(x, y, extra)]
        what = self._is("the increase in the sum of squares if they merge")
        return Working(Passage(f"This is {what}.", tuple(lines)), (x, y), spokes=True)

    def _is(self, increase: str) -> str:
        """Writes a table entry in terms of the increase in the sum of squares."""
        return increase

    def _gap(self, x: Cluster, y: Cluster) -> float:
        return math.sqrt(self.entry(x, y) / _factor(x, y))

    def _from_gap(
        self, x: Cluster, y: Cluster, gap: float, places: int
    ) -> Iterator[tuple[float, float]]:
        yield _factor(x, y) * gap**2, gap

    def _increase(self, x: Cluster, y: Cluster, result: str) -> tuple[str, str]:
        """Returns the increase, with enough digits to give the entry, and the entry."""
        return result, result

    def _product(self, x: Cluster, y: Cluster, increase: str) -> tuple[str, str]:
        """Returns the gap, with enough digits to give the increase, and the worked product."""
        (gap,), increase = self.digits.operands(
            [self._gap(x, y)], lambda gaps: _factor(x, y) * gaps[0] ** 2, increase
        )
        return gap, f"{x.size} × {y.size} / {x.size + y.size} × {gap}² = {increase}"

    def _by_gap(self, x: Cluster, y: Cluster, result: str) -> tuple[str, list[str]]:
        """The gap, and the lines that lead from it to the entry."""
        gap, product = self._product(x, y, result)
        return gap, [f"{self.between(x, y)} = {product}"]

    def _check(self, x: Cluster, y: Cluster, result: str) -> Iterator[str]:
        if x.count > 1:
            both = np.concatenate((self.rows(x), self.rows(y)))
            sums = [self._sum_of_squares(rows) for rows in (both, self.rows(x), self.rows(y))]
            form = "check: sums of squares, after less before = {} − {} − {}"
            increase, _ = self._increase(x, y, result)
            yield self.digits.worked(form, sums, lambda v: v[0] - v[1] - v[2], increase)

    def _sum_of_squares(self, rows: np.ndarray) -> float:
        points, sizes = self.coordinates[rows], self.data.sizes[rows]
        squares = sizes @ (points - sizes @ points / sizes.sum()) ** 2
        return float(squares.sum()) if len(rows) > 1 else 0.0

    def _own_slips(self, new: Cluster, other: Cluster) -> Iterator[Way]:
        said = "That is Ward's height. This table holds the increase in the sum of squares itself."
        yield self._changed("height", new, other, lambda v: math.sqrt(2 * v), "√(2 × {})", said)


class WardExplainer(SumOfSquaresExplainer):
    """Ward's linkage as SciPy reports it: each entry is a distance, √(2 × increase)."""

    first_entries = ""
    unsquared = linkages.WARD_SSE.formula
    own_height = "Ward distance"

    def table_holds(self) -> str:
        return CentroidExplainer.table_holds(self)

    def _rule_with_points(self) -> str:
        return self._by_size(f"Each new entry is √(2 × increase). The increase is {INCREASE}.")

    def _is(self, increase: str) -> str:
        return f"√(2 × {increase})"

    def _gap(self, x: Cluster, y: Cluster) -> float:
        return self.entry(x, y) / math.sqrt(2 * _factor(x, y))

    def _from_gap(
        self, x: Cluster, y: Cluster, gap: float, places: int
    ) -> Iterator[tuple[float, float]]:
        increase = _factor(x, y) * gap**2
        yield math.sqrt(2 * increase), gap
        yield math.sqrt(2 * _to(places, increase)), increase

    def _increase(self, x: Cluster, y: Cluster, result: str) -> tuple[str, str]:
        increase, digits = self.entry(x, y) ** 2 / 2, self.digits
        extra = -digits.decimals if increase >= 1000 and not digits.trim else int(increase < 10)
        (shown,), result = digits.operands([increase], lambda v: math.sqrt(2 * v[0]), result, extra)
        return shown, result

    def _by_gap(self, x: Cluster, y: Cluster, result: str) -> tuple[str, list[str]]:
        increase, result = self._increase(x, y, result)
        gap, product = self._product(x, y, increase)
        return gap, [
            f"increase = {product}",
            f"{self.between(x, y)} = {self._is(increase)} = {result}",
        ]

    def _own_slips(self, new: Cluster, other: Cluster) -> Iterator[Way]:
        unsquared, squared = CentroidExplainer._own_slips(self, new, other)
        said = "That is the increase in the sum of squares. This table holds √(2 × increase)."
        yield unsquared
        yield self._changed("sum_of_squares", new, other, lambda v: v * v / 2, "{}² / 2", said)
        yield squared


def _factor(x: Cluster, y: Cluster) -> float:
    return x.size * y.size / (x.size + y.size)


def _to(places: int, value: float) -> float:
    return round(value * (1 + 1e-12), places)
