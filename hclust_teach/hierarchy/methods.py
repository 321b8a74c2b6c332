"""Which methods and metrics go together, and the checked way into the engine."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from hclust_teach.data.dataset import Dataset, as_dataset
from hclust_teach.data.limits import check_size
from hclust_teach.data.metrics import METRICS, Metric, metric_for
from hclust_teach.data.options import checks_options, known_name
from hclust_teach.engine.agglomerate import agglomerate
from hclust_teach.engine.divide import divide
from hclust_teach.engine.linkages import LINKAGES
from hclust_teach.engine.merge_run import MergeRun
from hclust_teach.engine.run import Choice
from hclust_teach.engine.split_run import SplitRun
from hclust_teach.engine.steps import Step
from hclust_teach.engine.table import Table

SPELLINGS = {
    "min": "single",
    "nearest": "single",
    "max": "complete",
    "farthest": "complete",
    "upgma": "average",
    "group average": "average",
    "wpgma": "weighted",
    "mcquitty": "weighted",
    "upgmc": "centroid",
    "wpgmc": "median",
    "ward.D2": "ward",
    "divisive": "diana",
}


def all_methods() -> list[str]:
    return [*LINKAGES, "diana"]


def method_named(typed: Any) -> str:
    if isinstance(typed, str) and typed.casefold() == "ward.d":
        raise ValueError(
            "R's ward.D applies Ward's update to unsquared distances, which is not Ward's "
            'method. Use "ward", which is R\'s ward.D2, or "ward_sse" for the sum of squares.'
        )
    return known_name("method", typed, all_methods(), SPELLINGS)


def suits(method: str, data: Dataset, metric: Metric) -> bool:
    """Whether the method makes sense. Those that use centres need Euclidean distances."""
    euclidean = metric is METRICS["euclidean"] or data.kind == "distances"
    return euclidean or method not in LINKAGES or not LINKAGES[method].squared


def suitable_methods(data: Dataset, metric: Metric) -> list[str]:
    return [method for method in all_methods() if suits(method, data, metric)]


def suitable_metrics(data: Dataset, method: str) -> list[str]:
    """The built-in metrics that are defined on this data and go with the method."""
    names = []
    for metric in METRICS.values():
        if data.kind in metric.kinds and suits(method, data, metric):
            with suppress(ValueError):
                metric.check(data)
                names.append(metric.name)
    return names


def checked_method(data: Dataset, typed: Any, metric: Metric) -> str:
    method = method_named(typed)
    if not suits(method, data, metric):
        raise ValueError(
            f'The method "{method}" works with the centres of clusters, so it needs Euclidean '
            f"distance, not {metric.title}. Use Euclidean distance between points, or one of: "
            f"{', '.join(suitable_methods(data, metric))}."
        )
    return method


def start(
    data: Dataset, method: Any, metric: Metric, choices: Mapping[int, Choice]
) -> Iterator[Step]:
    """Check everything and measure the points; the steps are taken as they are asked for."""
    check_size(len(data))
    method = checked_method(data, method, metric)
    metric.check(data)
    if method == "diana":
        return divide(SplitRun(data, metric, choices))
    linkage = LINKAGES[method]
    return agglomerate(Table(MergeRun(data, linkage, metric, choices)), linkage)


@checks_options
def steps(data: Any, method: str = "single", *, metric: Any = None) -> Iterator[Step]:
    """Yield each merge, or each split, as it is made.

    Parameters
    ----------
    data : Dataset, DataFrame, array or list
        A bare table is read as points, one to a row. A flat list is points on a line.
    method : str
        single, complete, average, weighted, centroid, median, ward, ward_sse or diana.
    metric : str or function of two rows, optional
        Euclidean for points and Levenshtein for strings, unless given.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> next(hc.steps(hc.datasets.six_points(), "single"))
    Merge 1: p3 and p6 at height 0.10992
    """
    dataset = as_dataset(data)
    return start(dataset, method, metric_for(dataset, metric), {})
