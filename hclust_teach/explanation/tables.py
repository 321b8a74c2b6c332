"""Tables as data, and the proximity matrix as one."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.explainer import Explainer, Subject

ON_SCREEN = 15  # The player shows a whole table up to this many clusters,
IN_PRINT = 30  # and text up to this many. Beyond, both show an excerpt
EXCERPT = 6  # of this many.

Pair = tuple[Cluster, Cluster]


class Head(NamedTuple):
    text: str
    cluster: Cluster | None = None


class Cell(NamedTuple):
    """`role` is "best", "tie", "new", "faint" (a zero or a mirror image) or empty."""

    text: str
    role: str = ""
    subject: Subject | None = None


class TextTable(NamedTuple):
    columns: Sequence[Head]
    rows: Sequence[Head]
    cells: Sequence[Sequence[Cell]]
    note: str = ""  # What is left out, if this is an excerpt.


def heads(clusters: Sequence[Cluster]) -> list[Head]:
    return [Head(cluster.label, cluster) for cluster in clusters]


def excerpt_note(shown: int, total: int, what: str) -> str:
    return f"{shown} of {total:,} {what}" if shown < total else ""


def in_view(
    explainer: Explainer, done: int, focus: Sequence[Cluster], most: int, room: int = EXCERPT
) -> list[Cluster]:
    """The clusters after `done` steps; if over `most`, just `focus` and the nearest to it."""
    run = explainer.run
    if run.method.clusters_after(len(run.data), done) <= most:
        return run.clusters_after(done)
    nearest = (cluster for cluster in run.nearest(done, focus[:2], room) if cluster not in focus)
    return in_order([*dict.fromkeys([*focus, *nearest])][:room])


def lines_for(explainer: Explainer, most: int) -> int | None:
    """How many new entries a caption works out: all, unless it is on screen beside many points."""
    return 2 if most == ON_SCREEN < len(explainer.data) else None


def in_order(clusters: Sequence[Cluster]) -> list[Cluster]:
    return sorted(clusters, key=lambda cluster: cluster.last)


def proximity_table(
    explainer: Explainer,
    clusters: Sequence[Cluster],
    total: int,
    best: Pair | None = None,
    ties: Collection[Pair] = (),
    new: Collection[Cluster] = (),
    extra: int = 0,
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
    return TextTable(labels, labels, cells, excerpt_note(len(clusters), total, "clusters"))
