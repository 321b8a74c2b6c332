"""Bottom-up clustering."""

from collections.abc import Iterator

from hclust_teach.engine.linkages import Linkage
from hclust_teach.engine.steps import Merge
from hclust_teach.engine.table import Table


def agglomerate(table: Table, linkage: Linkage) -> Iterator[Merge]:
    """Merge the two closest clusters and update the table, until one cluster is left."""
    while len(table) > 1:
        a, b = table.closest_pair()
        merged = linkage.update(
            to_a=table.rows[a],
            to_b=table.rows[b],
            between=table.rows[a, b],
            size_a=table.sizes[a],
            size_b=table.sizes[b],
            size=table.sizes,
        )
        yield table.merge(a, b, merged)
