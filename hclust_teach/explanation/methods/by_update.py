"""A linkage explained by its update alone, as weighted and flexible linkage are."""

from collections.abc import Callable, Iterator
from itertools import product

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import Linkage
from hclust_teach.explanation.explainer import Range, Working
from hclust_teach.explanation.lines import Passage, mention
from hclust_teach.explanation.means import drawn_pairs
from hclust_teach.explanation.methods.shared import Shared


class ByUpdate(Shared):
    @property
    def linkage(self) -> Linkage:
        assert isinstance(self.run.method, Linkage)
        return self.run.method

    def rule(self) -> str:
        return "Each new entry comes from the two that it replaces."

    def table_rule(self) -> str:
        d, sizes = self.words.symbol, {"size_a": "nX", "size_b": "nY", "size": "nZ"}
        entries = {"to_a": f"{d}(X,Z)", "to_b": f"{d}(Y,Z)", "between": f"{d}(X,Y)"}
        formula = self._formula(self.linkage).format(**entries, **sizes)
        where = ", where n counts a cluster's points" if "nX" in formula else ""
        return f"When X and Y merge, their entry for another cluster Z is {formula}{where}."

    def paper_rule(self) -> str:
        return self.table_rule()

    def new_entry(self, new: Cluster, other: Cluster) -> str:
        return self.from_table(new, other)

    def table_sum(self, new: Cluster, other: Cluster, extra: int = 0) -> tuple[str, str]:
        return self._update_sum(self.linkage, new, other, self.show(self.entry(new, other), extra))

    def feeders(self, new: Cluster, other: Cluster) -> list[tuple[Cluster, Cluster]]:
        a, b = new.parts
        cells = {"{to_a}": (a, other), "{to_b}": (b, other), "{between}": (a, b)}
        return [cell for name, cell in cells.items() if name in self.linkage.formula]

    def _of_clusters(self, newer: Cluster, older: Cluster, extra: int) -> Working:
        a, b = newer.parts
        what = f"It comes from the entries for {mention(a)} and {mention(b)}."
        passage = Passage(what, (self.from_table(newer, older, extra),))
        return Working(passage, (newer, older), drawn_pairs(self.rows(newer), self.rows(older)))

    def from_rounded(
        self, new: Cluster, other: Cluster, rounded: Callable[[float], float]
    ) -> Iterator[float]:
        old = [rounded(entry) for entry in self._old_entries(new, other)]
        yield self._updated(self.linkage, new, other, old)

    def carried(
        self, new: Cluster, other: Cluster, written: Callable[[Cluster, Cluster], Range]
    ) -> Iterator[Range]:
        # An update only rises or only falls with each old entry, so its least and greatest results
        # come from the ends of their ranges.
        a, b = new.parts
        corners = product(written(a, other), written(b, other), written(a, b))
        values = [self._updated(self.linkage, new, other, old) for old in corners]
        yield min(values), max(values)
