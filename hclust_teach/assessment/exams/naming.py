"""Clusters as a question names them: with all their members, whatever their number."""

from collections.abc import Sequence

from hclust_teach.engine.clusters import Cluster, names_by_row
from hclust_teach.engine.notation import bracketed, spelled_out


def named(cluster: Cluster) -> str:
    """A cluster's name, with all its members in the table's order, so that it gives no clue."""
    return cluster.label if cluster.count == 1 else _as_a_set(cluster)


def by_first_row(clusters: Sequence[Cluster]) -> list[Cluster]:
    return sorted(clusters, key=lambda cluster: cluster.first)


def pair_text(left: Cluster, right: Cluster) -> str:
    return " and ".join(map(named, by_first_row([left, right])))


def partition_text(clusters: Sequence[Cluster]) -> str:
    return ", ".join(map(_as_a_set, by_first_row(clusters)))


def as_answer(clusters: Sequence[Cluster]) -> tuple[tuple[str, ...], ...]:
    """Clusters as `Question.answer` holds them."""
    return tuple(map(names_by_row, by_first_row(clusters)))


def _as_a_set(cluster: Cluster) -> str:
    return bracketed(spelled_out(names_by_row(cluster)))
