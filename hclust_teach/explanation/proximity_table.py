"""The proximity matrix as a table: which clusters it shows, and the role of each cell."""

from collections.abc import Collection, Sequence

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.explainer import Explainer, Subject
from hclust_teach.explanation.tables import (
    CROWD,
    CROWDS_EXCERPT,
    EXCERPT,
    ON_SCREEN,
    Cell,
    Pair,
    TextTable,
    heads,
)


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
