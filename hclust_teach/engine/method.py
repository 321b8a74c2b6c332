"""A way to cluster. One object of this kind goes from the user's call to the picture."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric

# A way to break one step's tie, as rows. For a merge: each cluster's lowest row. For a split:
# the cluster's lowest row, then the points in the order in which they leave it.
TieBreak = tuple[int, ...]


class Method(ABC):
    name: str
    title: str
    action: str  # The word for one of its steps: "merge" or "split".

    def objection(self, data: Dataset, metric: Metric) -> str:
        """Why it doesn't suit this data, as in "needs Euclidean distance"; empty if it does."""
        return ""

    @abstractmethod
    def steps(
        self, data: Dataset, metric: Metric, choices: Mapping[int, TieBreak]
    ) -> Iterator[Any]:
        """Measure the points now, and take each step when it is asked for."""

    @abstractmethod
    def code(self) -> list[Callable[..., Any]]:
        """The functions that take the steps."""

    @abstractmethod
    def clusters_after(self, points: int, done: int) -> int:
        """How many clusters there are after `done` steps."""

    @abstractmethod
    def steps_for(self, points: int, clusters: int) -> int:
        """How many steps leave that many clusters."""

    @abstractmethod
    def upward[Item](self, by_step: Sequence[Item]) -> Sequence[Item]:
        """Takes one item for each step, and puts them in order from the leaves to the root."""

    def __repr__(self) -> str:
        return self.title
