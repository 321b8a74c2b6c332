"""Numbers that judge a tree or a cut."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from hclust_teach.engine.order import LeafOrder
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.steps import Step
from hclust_teach.inputs.arrays import Floats, Ints

if TYPE_CHECKING:
    from pandas import DataFrame


class NotDefined(float):
    """A NaN that says what it means."""

    def __repr__(self) -> str:
        return "not defined"

    def __format__(self, _: str) -> str:
        return repr(self)

    def __round__(self, _: Any = None) -> Any:
        return self


NOT_DEFINED = NotDefined("nan")


def cophenetic_correlation(upward: Sequence[Step], order: LeafOrder) -> float:
    # All the pairs between a step's two parts are joined at that step's height.
    distances = upward[0].run.distances
    unit = np.abs(distances).max() or 1.0
    blocks = (distances[order.rows(s.left)[:, None], order.rows(s.right)] / unit for s in upward)
    pairs, means, variances = np.array([(b.size, b.mean(), b.var()) for b in blocks]).T
    heights = np.array([step.height for step in upward])
    if tied(heights.min(), heights.max()):
        return NOT_DEFINED
    covariance = np.cov(means, heights / np.abs(heights).max(), aweights=pairs, ddof=0)
    variance = covariance[0, 0] + np.average(variances, weights=pairs)
    if variance <= 1e-24:
        return NOT_DEFINED
    return float(np.clip(covariance[0, 1] / math.sqrt(variance * covariance[1, 1]), -1, 1))


def coefficient(linkage_matrix: Floats) -> float:
    """The mean of 1 - (the height at which a point is last alone) / (the tree's height)."""
    n, heights = len(linkage_matrix) + 1, linkage_matrix[:, 2]
    points_joining = (linkage_matrix[:, :2] < n).sum(axis=1)
    top = heights.max()
    return float(1 - points_joining @ heights / n / top) if top > 0 else NOT_DEFINED


def crosstab(numbers: Ints, classes: Sequence[Any]) -> "DataFrame":
    import pandas as pd

    known = pd.Series(classes, name="class", dtype=object)
    known = known.where(known.notna(), "(none)")
    table = known.groupby([known, pd.Series(numbers, name="cluster")]).size().unstack(fill_value=0)
    table["All"] = table.sum(axis=1)
    table.loc["All" if "All" not in table.index else "All classes"] = table.sum()
    return table
