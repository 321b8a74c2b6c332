"""The silhouettes of a cut, worked out."""

from collections.abc import Iterator
from statistics import fmean

import numpy as np

from hclust_teach.analysis.measures.silhouette.number import Silhouettes
from hclust_teach.explanation.digits import Digits, filled_in
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, sentences
from hclust_teach.explanation.means import LISTED_PAIRS
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.inputs.arrays import Ints

# With more clusters than this, a point's working shows only its own and the nearest other.
LISTED_CLUSTERS = 4


class SilhouetteWorking:
    def __init__(self, found: Silhouettes, explainer: Explainer, indices: Digits) -> None:
        self.found, self.explainer, self.indices = found, explainer, indices
        self.run, self.numbers = explainer.run, found.numbers

    def rule(self) -> Passage:
        is_similarity, to_itself = self.run.proximity
        return Passage(
            sentences(
                "A point's silhouette is (b − a) / max(a, b). a is its mean distance to the rest "
                "of its own cluster, and b is its mean distance to the nearest other cluster.",
                f"A distance is {to_itself:g} less the similarity." if is_similarity else "",
                ""
                if self.run.data.origin.weights is None
                else "A prototype counts for all of its rows.",
            )
        )

    def of_all(self) -> Iterator[Passage]:
        scores, n = self.found.scores, len(self.numbers)
        yield self.rule()
        if n <= ON_SCREEN:
            yield from map(self.of_point, range(n))
        else:
            yield Passage('The best and the worst follow. For another, use explain("its label").')
            yield from map(
                self.of_point, dict.fromkeys([int(scores.argmax()), int(scores.argmin())])
            )
        mean, weights = self.indices.show(self.found.mean), self.run.data.sizes
        if n <= ON_SCREEN and self.run.data.origin.weights is None:
            line = self.indices.worked(
                f"({' + '.join(['{}'] * n)}) / {n}", scores.tolist(), fmean, mean
            )
        else:
            count = int(weights.sum())
            line = self.indices.worked(
                f"sum / points = {{}} / {count}",
                [float(weights @ scores)],
                lambda x: x[0] / count,
                mean,
            )
        yield Passage(
            "The clustering's silhouette is the mean of its points'.", (f"silhouette = {line}",)
        )

    def of_point(self, row: int) -> Passage:
        found, own = self.found, self.numbers[row]
        name, a, b = self.run.data.names[row], found.a[row], found.b[row]
        mates = self._rows(own)
        if self.run.data.sizes[mates].sum() == 1:
            return Passage(f"{name} is alone in cluster {own}, so its silhouette is taken as 0.")
        if max(a, b) == 0:
            return Passage(f"{name} has a = b = 0, so its silhouette is taken as 0.")
        (shown_b, shown_a), score = self.explainer.digits.operands(
            [b, a], lambda x: (x[0] - x[1]) / max(x), self.indices.show(found.scores[row])
        )
        nearest = found.neighbours[row]
        lines = [f"a = mean to its own cluster = {self._mean(row, mates, shown_a)}"]
        others = range(found.k) if found.k <= LISTED_CLUSTERS else ()
        for other in (other for other in others if other not in (own, nearest)):
            lines.append(f"mean to cluster {other} = {self._mean(row, self._rows(other))}")
        mean = self._mean(row, self._rows(nearest), shown_b)
        lines.append(f"b = mean to cluster {nearest} = {mean}")
        form = "silhouette = ({0} − {1}) / max({1}, {0}) = {2}"
        return Passage(
            f"{name}, in cluster {own}:", (*lines, filled_in(form, (shown_b, shown_a, score)))
        )

    def _rows(self, number: int) -> Ints:
        return np.flatnonzero(self.numbers == number)

    def _mean(self, row: int, rows: Ints, result: str = "") -> str:
        """A point's mean distance to some rows, itself aside."""
        weights = self.run.data.sizes[rows] - (rows == row)
        rows, weights = rows[weights > 0], weights[weights > 0]
        distances = self.run.proximity.as_distance(self.run.distances[row, rows])
        total, count, digits = weights @ distances, int(weights.sum()), self.explainer.digits
        result = result or digits.show(total / count)
        if count == 1:
            return result
        if count == len(rows) <= LISTED_PAIRS:
            form = f"({' + '.join(['{}'] * count)}) / {count}"
            return digits.worked(form, distances.tolist(), fmean, result)
        return digits.worked(f"{{}} / {count}", [total], lambda x: x[0] / count, result)
