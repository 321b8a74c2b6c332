"""Tables as data, and the proximity matrix as one."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.explainer import Explainer, Subject

ON_SCREEN = 15  # The player shows a whole table up to this many clusters.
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


def excerpt_size(explainer: Explainer, most: int) -> int:
    return CROWDS_EXCERPT if most == ON_SCREEN and len(explainer.data) > CROWD else EXCERPT


def in_view(explainer: Explainer, done: int, focus: Sequence[Cluster], most: int) -> list[Cluster]:
    """The clusters after `done` steps; if over `most`, just `focus` and the nearest to it."""
    run, room = explainer.run, excerpt_size(explainer, most)
    if run.method.clusters_after(len(run.data), done) <= most:
        return run.clusters_after(done)
    nearest = (cluster for cluster in run.nearest(done, focus[:2], room) if cluster not in focus)
    return in_table_order([*dict.fromkeys([*focus, *nearest])][:room])


def lines_for(explainer: Explainer, most: int, table: TextTable) -> int | None:
    """How many new entries a caption works out: all, unless it is on screen beside an excerpt."""
    return excerpt_size(explainer, most) // 3 if most == ON_SCREEN and table.is_excerpt else None


def in_table_order(clusters: Sequence[Cluster]) -> list[Cluster]:
    return sorted(clusters, key=lambda cluster: cluster.last)


def proximity_table(
    explainer: Explainer,
    clusters: Sequence[Cluster],
    total: int,
    best: Pair | None = None,
    ties: Collection[Pair] = (),
    new: Collection[Cluster] = (),
    extra: int = 0,
    what: str = "clusters",
) -> TextTable:
    """The table of these clusters, which are some or all of `total`."""
    roles = {(left.id, right.id): "tie" for left, right in ties}
    if best:
        roles[best[0].id, best[1].id] = "best"
    new_ids, show = {cluster.id for cluster in new}, explainer.show
    values = explainer.entries(clusters)
    diagonal = Cell(show(values[0][0]), "faint")
    cells = [[diagonal] * len(clusters) for _ in clusters]
    for i, x in enumerate(clusters):
        for j in range(i + 1, len(clusters)):
            y = clusters[j]
            text, subject = (
                show(values[i][j], extra),
                Subject(type(explainer).explain_entry, (x, y)),
            )
            role = "new" if x.id in new_ids or y.id in new_ids else roles.get((x.id, y.id), "")
            cells[i][j] = Cell(text, role, subject)
            cells[j][i] = Cell(text, "new" if role == "new" else "faint", subject)
    labels = heads(clusters)
    return TextTable(labels, labels, cells).out_of(total, what)
