"""What the right rule can come to, in the hands of a student who rounds along the way."""

from collections.abc import Iterator

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.explainer import Explainer, Range
from hclust_teach.explanation.tables import IN_PRINT


class FairAnswers:
    """The answers that are right: exact, or worked from the student's own right answers."""

    def __init__(self, explainer: Explainer) -> None:
        self.explainer = explainer
        self._written: dict[tuple[int, int], Range] = {}

    def accepts(self, x: Cluster, y: Cluster, answer: float) -> bool:
        return any(low <= answer <= high for low, high in self.accepted(x, y))

    def accepted(self, x: Cluster, y: Cluster) -> list[Range]:
        """The stretches of right answers, in rising order. Nearly always there is one."""
        slack, stretches = self._unit(x, y) / 2 * (1 + 1e-6), list[Range]()
        for low, high in sorted(self._results(x, y)):
            low, high = float(low - slack), float(high + slack)
            if stretches and low <= stretches[-1][1]:
                low, high = stretches[-1][0], max(stretches.pop()[1], high)
            stretches.append((low, high))
        return stretches

    def _unit(self, x: Cluster, y: Cluster) -> float:
        return self.explainer.digits.unit(self.explainer.show(self.explainer.entry(x, y)))

    def _results(self, x: Cluster, y: Cluster) -> Iterator[Range]:
        """What each way to an entry gives, before that is rounded."""
        explainer, (older, newer) = self.explainer, sorted((x, y), key=lambda cluster: cluster.id)
        yield explainer.entry(x, y), explainer.entry(x, y)
        if newer.count > 1:
            yield from explainer.carried(newer, older, self._in_table)
            ways = explainer.other_ways(newer, older)
            yield from ((value, value) for value, is_fair in ways if is_fair)

    def _in_table(self, x: Cluster, y: Cluster) -> Range:
        """What the student's own table may hold for an entry."""
        key = min(x.id, y.id), max(x.id, y.id)
        if key not in self._written:
            ends = [self.explainer.entry(x, y)]
            if len(self.explainer.data) <= IN_PRINT:  # Larger tables are not carried by hand.
                ends = [end for result in self._results(x, y) for end in result]
            hair = self._unit(x, y) * 1e-6  # A half may go either way.
            rounded = np.array([*self.explainer.roundings([min(ends) - hair, max(ends) + hair])])
            self._written[key] = rounded.min(), rounded.max()
        return self._written[key]
