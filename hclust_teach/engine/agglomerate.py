"""Bottom-up clustering."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence

from hclust_teach.engine.merge_run import MergeRun
from hclust_teach.engine.method import Method, TieBreak
from hclust_teach.engine.steps import Merge
from hclust_teach.engine.table import Table
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import Metric


def agglomerate(table: Table, linkage: "BottomUp") -> Iterator[Merge]:
    """Merge the two closest clusters and update the table, until one cluster is left."""
    while len(table) > 1:
        a, b = table.closest_pair()
        row = linkage.new_row(table, a, b)
        yield table.merge(a, b, row)


class BottomUp(Method):
    action = "merge"

    @abstractmethod
    def new_row(self, table: Table, a: int, b: int) -> Floats:
        """The entries of the cluster that a and b are about to make, in the table's order."""

    def first_entries(self, distances: Floats, sizes_down: Floats, sizes_across: Floats) -> Floats:
        """The first table's entries, from the points' distances and their sizes in rows."""
        return distances

    def first_table(self, data: Dataset, metric: Metric, measure: Callable[[], Floats]) -> Floats:
        """The table before any merge. Calling `measure` gives a new square of the distances."""
        return self.first_entries(measure(), data.sizes[:, None], data.sizes)

    def steps(
        self, data: Dataset, metric: Metric, choices: Mapping[int, TieBreak]
    ) -> Iterator[Merge]:
        return agglomerate(Table(MergeRun(data, self, self, metric, choices)), self)

    def clusters_after(self, points: int, done: int) -> int:
        return points - done

    def steps_for(self, points: int, clusters: int) -> int:
        return points - clusters

    def upward[Item](self, by_step: Sequence[Item]) -> Sequence[Item]:
        return by_step
