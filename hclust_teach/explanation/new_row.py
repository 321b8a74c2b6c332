"""The table in the middle of a merge: the two old rows, and the new one beneath them."""

from collections.abc import Sequence

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.beats import NewEntry
from hclust_teach.explanation.explainer import Explainer, Subject
from hclust_teach.explanation.tables import Cell, Head, TextTable


def with_new_row(
    explainer: Explainer, old: TextTable, new: Cluster, entries: Sequence[NewEntry] = ()
) -> TextTable:
    """The old table with the new row added. Without `entries`, a student is to fill it in."""
    clusters = [head.cluster for head in old.columns if head.cluster]
    fed = {cell for entry in entries for cell in entry.feeders}
    cells = [list(row) for row in old.cells]
    for part in new.parts:
        row = cells[clusters.index(part)]
        for j, column in enumerate(clusters):
            row[j] = row[j]._replace(role="fed" if (part, column) in fed else "old")

    def new_cell(other: Cluster) -> Cell:
        if other in new.parts:
            return Cell("", "none")
        if not entries:
            return Cell("?", "new")
        subject = Subject(type(explainer).explain_entry, (new, other))
        return Cell(explainer.show(explainer.entry(new, other)), "new", subject)

    # The merged cluster takes the later of its two rows, so this is where it will stay.
    place = clusters.index(new.parts[1]) + 1
    cells.insert(place, [new_cell(other) for other in clusters])
    name = explainer.new_row_name if entries else "new"  # "min" would give the rule away.
    rows = [*old.rows[:place], Head(name, new), *old.rows[place:]]
    return old._replace(rows=rows, cells=cells, kept=old.kept and [*old.kept, new])
