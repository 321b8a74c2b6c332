"""What the right rule can come to, in the hands of a student who rounds along the way."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.explainer import Explainer, Range
from hclust_teach.explanation.tables import IN_PRINT


class FairAnswers(ABC):
    """The answers that the right rule can give, which depend on what the student works from."""

    # True if the student's operands are known, False if they could be one of many roundings.
    is_certain: bool

    def __init__(self, explainer: Explainer) -> None:
        self.explainer = explainer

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

    @abstractmethod
    def _results(self, x: Cluster, y: Cluster) -> Iterator[Range]:
        """The range of results of each fair way to an entry, before that is rounded."""


class FromShownTable(FairAnswers):
    """A quiz's right answers: the true entry, and what follows from the table on the screen."""

    is_certain = True

    def __init__(self, explainer: Explainer, extra: int) -> None:
        """The table on the screen has `extra` decimals beyond the usual."""
        super().__init__(explainer)
        self._extra = extra

    def _results(self, x: Cluster, y: Cluster) -> Iterator[Range]:
        def as_shown(value: float) -> float:
            return float(self.explainer.show(value, self._extra))

        for value in (self.explainer.entry(x, y), *self.explainer.from_rounded(x, y, as_shown)):
            yield value, value


class FromOwnTables(FairAnswers):
    """Right answers on paper: the true entry, and what follows from earlier right answers."""

    is_certain = False

    def __init__(self, explainer: Explainer) -> None:
        super().__init__(explainer)
        self._written: dict[tuple[int, int], Range] = {}

    def _results(self, x: Cluster, y: Cluster) -> Iterator[Range]:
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
            hair = self._unit(x, y) * 1e-6  # An exact half may be rounded up or down.
            rounded = np.array([*self.explainer.roundings([min(ends) - hair, max(ends) + hair])])
            self._written[key] = rounded.min(), rounded.max()
        return self._written[key]
