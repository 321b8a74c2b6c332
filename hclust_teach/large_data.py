"""Clustering for more rows than a table can hold: k-means first, then a tree of its centres."""

import math
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from hclust_teach.analysis.measures.agreement.number import crosstab
from hclust_teach.engine.prototypes import prototypes_of
from hclust_teach.engine.start import checked_method, start
from hclust_teach.hierarchy import Hierarchy
from hclust_teach.inputs.arrays import Ints, frozen
from hclust_teach.inputs.classes import known_classes
from hclust_teach.inputs.dataset import Cloud, Dataset, kind_in_words, with_origin
from hclust_teach.inputs.limits import PLAYER_POINTS
from hclust_teach.inputs.metrics.catalogue import data_for, metric_for
from hclust_teach.inputs.options import checks_options, whole_number

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

DRAWN_ROWS = 3_000


@dataclass(frozen=True, eq=False, repr=False)
class TwoPhase:
    """A tree of prototypes, and the prototype of each row. In a notebook it shows as the player.

    Attributes
    ----------
    tree : Hierarchy
        The tree whose points are the prototypes.
    prototype : ndarray
        For each original row, its point of the tree.
    data : Dataset
        The original rows.
    """

    data: Dataset
    tree: Hierarchy
    prototype: Ints

    @checks_options
    def cut(self, k: int | None = None, *, height: float | None = None) -> Ints:
        """Each original row's cluster, numbered from 0 by first row."""
        return self.tree.cut(k, height=height)[self.prototype]

    @checks_options
    def crosstab(
        self, k: int | None = None, classes: Any = None, *, height: float | None = None
    ) -> "DataFrame":
        """The original rows' known classes against k clusters, with margins."""
        return crosstab(self.cut(k, height=height), known_classes(self.data, classes))

    def figure(self, k: int | None = None, **options: Any) -> "Figure":
        """The rows and their prototypes in k clusters. The options are `Hierarchy.figure`'s."""
        return self.tree.figure(k=k, **options)

    def __repr__(self) -> str:
        return f"{len(self.data):,} rows as {len(self.tree.data):,} prototypes\n{self.tree!r}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return self.tree._repr_mimebundle_()

    def _repr_html_(self) -> str | None:
        return self.tree._repr_html_()


@checks_options
def two_phase(
    data: Any,
    method: Any = "ward",
    *,
    prototypes: int | None = None,
    metric: Any = None,
    seed: int = 0,
) -> TwoPhase:
    """Reduce the rows to prototypes with k-means, and cluster those.

    A prototype counts for its rows in the methods that use sizes. Rows that lie far from all
    the others get prototypes of their own. Data with no more rows than prototypes is clustered
    directly.

    Parameters
    ----------
    data, method, metric
        As for `cluster`.
    prototypes : int, optional
        By default the square root of the number of rows, kept between 100 and 200.
    seed : int
        For k-means, which starts at random.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> result = hc.two_phase(hc.datasets.blobs(20_000))
    >>> len(result.tree.data), len(result.cut(4))
    (141, 20000)
    """
    dataset = data_for(data, metric)
    measure = metric_for(dataset, metric)
    seed = whole_number("seed", seed, 0, 2**32 - 1)
    n = len(dataset)
    usual = min(max(round(math.sqrt(n)), 100), 200)
    count = whole_number(
        "prototypes", usual if prototypes is None else prototypes, 2, PLAYER_POINTS
    )
    # Check the method before k-means runs, on as many rows as there will be prototypes.
    method = checked_method(replace(dataset, values=dataset.values[:count]), method, measure)
    if n <= count:
        return TwoPhase(dataset, Hierarchy(start(dataset, method, measure, {})), np.arange(n))
    if dataset.points is None:
        raise ValueError(
            f"K-means needs points, and this data is {kind_in_words(dataset)}. Use hc.cluster."
        )
    if measure.name in ("hamming", "jaccard", "matching", "gower"):
        raise ValueError(
            f"Prototypes are means, and {measure.title} does not measure those. "
            'Use metric="manhattan", which counts the differences in yes-or-no features.'
        )
    measure.check(dataset)
    random = np.random.default_rng(seed)
    prototype = prototypes_of(measure.view(dataset), count, random, seed)
    if not prototype.any():  # All rows are equal, and a tree needs two points.
        prototype[-1] = 1
    sizes = np.bincount(prototype).astype(np.float64)
    means = np.column_stack([np.bincount(prototype, x) / sizes for x in dataset.points.T])
    drawn = np.sort(random.choice(n, min(n, DRAWN_ROWS), replace=False))
    reduced = with_origin(
        replace(
            Dataset.from_points(means, features=dataset.features),
            notes=(*dataset.notes, f"Prototypes of {n:,} rows."),
        ),
        weights=frozen(sizes),
        cloud=Cloud(dataset.points[drawn], prototype[drawn]),
        population=dataset,
        file=dataset.origin.file,
        is_standardized=dataset.origin.is_standardized,
    )
    return TwoPhase(dataset, Hierarchy(start(reduced, method, measure, {})), frozen(prototype))
