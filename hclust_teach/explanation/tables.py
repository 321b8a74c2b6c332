"""A table as data: its heads, its cells, and whether it is an excerpt."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.explainer import Subject
from hclust_teach.inputs.limits import BLACKBOARD

ON_SCREEN = BLACKBOARD  # The player shows a whole table up to this many clusters.
IN_PRINT = 30  # Printed text shows a whole table up to this many clusters.
EXCERPT = 6  # A larger table is shown as an excerpt of this many clusters.
# Above CROWD points the player's excerpts are smaller, because thousands of tables are sent.
CROWD, CROWDS_EXCERPT = 500, 4

Pair = tuple[Cluster, Cluster]


class Head(NamedTuple):
    text: str
    cluster: Cluster | None = None

    @property
    def key(self) -> str:
        """Identifies this row or column from one table to the next, so that it can be animated."""
        return str(self.cluster.id) if self.cluster else self.text


class Cell(NamedTuple):
    """One cell of a table. Its `role` is empty, or one of those below.

    "best" is what a step chooses, and "tie" is as good. "new" has just been worked out. "old" is in
    a row that is being replaced, and "fed" is such a cell that the new row comes from. "faint" is a
    zero or a mirror image, "gone" is a point that has left, and "none" holds nothing.
    """

    text: str
    role: str = ""
    subject: Subject | None = None


class TextTable(NamedTuple):
    columns: Sequence[Head]
    rows: Sequence[Head]
    cells: Sequence[Sequence[Cell]]
    note: str = ""  # A line of text beneath the table.
    is_excerpt: bool = False  # Whether it shows only some of the rows that there are.
    is_to_fill_in: bool = False  # Whether a student writes in its cells.
    kept: Collection[Cluster] = ()  # The rows to keep, where there is no room to read them all.
    kept_note: str = ""  # The note to use when only the `kept` rows are shown.

    def out_of(self, total: int, what: str) -> "TextTable":
        """This table, marked as an excerpt with a note if it has fewer rows than `total`."""
        if len(self.rows) >= total:
            return self
        return self._replace(is_excerpt=True, note=_share(len(self.rows), total, what))

    def keeping(self, kept: Collection[Cluster], what: str) -> "TextTable":
        """This table, with the rows to keep if space runs short. A small table needs none."""
        if self.is_excerpt or len(self.rows) <= EXCERPT:
            return self
        return self._replace(kept=kept, kept_note=_share(len(kept), len(self.rows), what))

    def kept_of(self, heads: Sequence[Head]) -> list[int]:
        return [i for i, head in enumerate(heads) if not head.cluster or head.cluster in self.kept]


def heads(clusters: Sequence[Cluster]) -> list[Head]:
    return [Head(cluster.label, cluster) for cluster in clusters]


def _share(shown: int, total: int, what: str) -> str:
    return f"{shown} of {total:,} {what}" if shown < total else ""
