"""Top-down clustering: DIANA, by Kaufman and Rousseeuw."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from hclust_teach.engine.method import Method, TieBreak
from hclust_teach.engine.splinter import splinter
from hclust_teach.engine.split_run import Split, SplitRun
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric


def divide(clusters: SplitRun) -> Iterator[Split]:
    """Split the widest cluster, until every point is alone."""
    while cluster := clusters.widest():
        sides = splinter(clusters.sides_of(cluster))
        yield clusters.split(cluster, sides)


class Diana(Method):
    name, title, action = "diana", "DIANA (top-down)", "split"

    def steps(
        self, data: Dataset, metric: Metric, choices: Mapping[int, TieBreak]
    ) -> Iterator[Split]:
        return divide(SplitRun(data, self, metric, choices))

    def code(self) -> list[Callable[..., Any]]:
        return [divide, splinter]

    def clusters_after(self, points: int, done: int) -> int:
        return done + 1

    def steps_for(self, points: int, clusters: int) -> int:
        return clusters - 1

    def upward[Item](self, by_step: Sequence[Item]) -> Sequence[Item]:
        return by_step[::-1]


DIANA = Diana()
