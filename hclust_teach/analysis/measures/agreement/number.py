"""How well clusters agree with known classes. All of it comes from their table of counts."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from hclust_teach.analysis.measures.not_defined import NOT_DEFINED
from hclust_teach.inputs.arrays import Floats, Ints
from hclust_teach.inputs.classes import NO_CLASS, Classes

if TYPE_CHECKING:
    from pandas import DataFrame


def pairs_among(counts: Ints) -> Ints:
    return counts * (counts - 1) // 2


class Agreement:
    """The table of classes against clusters, and the measures that come from it.

    Pairs are counted as by Tan, Steinbach and Kumar: f11 share a class and a cluster, f10 only a
    class, f01 only a cluster, and f00 neither.
    """

    def __init__(self, classes: Classes, numbers: Ints) -> None:
        self.names, self.codes = classes
        self.counts = np.zeros((len(classes.names), numbers.max() + 1), np.intp)
        np.add.at(self.counts, (classes.codes, numbers), 1)
        self.class_sizes, self.cluster_sizes = self.counts.sum(axis=1), self.counts.sum(axis=0)
        self.n = len(numbers)
        self.pairs = self.n * (self.n - 1) // 2
        self.same_class = int(pairs_among(self.class_sizes).sum())
        self.same_cluster = int(pairs_among(self.cluster_sizes).sum())
        self.f11 = int(pairs_among(self.counts).sum())
        self.f10, self.f01 = self.same_class - self.f11, self.same_cluster - self.f11
        self.f00 = self.pairs - self.f11 - self.f10 - self.f01

    @property
    def rand(self) -> float:
        return (self.f11 + self.f00) / self.pairs

    @property
    def jaccard(self) -> float:
        either = self.f11 + self.f10 + self.f01
        return self.f11 / either if either else NOT_DEFINED

    @property
    def expected(self) -> float:
        """The f11 that clusters of these sizes get by chance."""
        return self.same_class * self.same_cluster / self.pairs

    @property
    def adjusted_rand(self) -> float:
        # Identical groupings score 1, even where the formula would give 0 / 0.
        if self.f10 == self.f01 == 0:
            return 1.0
        best = (self.same_class + self.same_cluster) / 2
        return (self.f11 - self.expected) / (best - self.expected)

    @property
    def purity(self) -> float:
        return int(self.counts.max(axis=0).sum()) / self.n

    @cached_property
    def entropies(self) -> Floats:
        """For each cluster, the entropy of its classes in bits: -sum(p × log2 p)."""
        shares = self.counts / self.cluster_sizes
        return (shares * np.log2(1 / np.where(shares > 0, shares, 1))).sum(axis=0)

    @property
    def entropy(self) -> float:
        return float(self.cluster_sizes @ self.entropies / self.n)


def crosstab(numbers: Ints, classes: Sequence[Any]) -> "DataFrame":
    import pandas as pd

    known = pd.Series(classes, name="class", dtype=object)
    known = known.where(known.notna(), NO_CLASS)
    table = known.groupby([known, pd.Series(numbers, name="cluster")]).size().unstack(fill_value=0)
    table["All"] = table.sum(axis=1)
    table.loc["All" if "All" not in table.index else "All classes"] = table.sum()
    return table
