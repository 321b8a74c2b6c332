"""`hc.steps`: finds the method, checks that it suits the data and the metric, and starts it."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from hclust_teach.engine.definition import Definition
from hclust_teach.engine.divide import DIANA
from hclust_teach.engine.linkages import LINKAGES, flexible
from hclust_teach.engine.method import Method, TieBreak
from hclust_teach.engine.steps import Step
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.limits import check_size
from hclust_teach.inputs.metrics.catalogue import METRICS, Metric, data_for, metric_for
from hclust_teach.inputs.options import checks_options, known_name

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
OTHER_METHODS = ("kmeans", "kmedians", "kmedoids", "mean", "medoid", "minimax", "gaverage")


def named_methods() -> dict[str, Method]:
    return {**LINKAGES, DIANA.name: DIANA}


def methods_beside(method: Method) -> dict[str, Method]:
    """The named methods and this one, for a menu."""
    return {**named_methods(), method.name: method}


def method_for(given: Any) -> Method:
    """The method for whatever may be passed as `method`."""
    if isinstance(given, Method):
        return given
    name = given.casefold() if isinstance(given, str) else None
    if given is flexible or name == "flexible":
        raise ValueError("Flexible linkage needs its beta. Call it: method=hc.flexible(-0.25).")
    if callable(given):
        return Definition(given)
    if name == "ward.d":
        raise ValueError(
            "R's ward.D applies Ward's update to unsquared distances, which is not Ward's "
            'method. Use "ward", which is R\'s ward.D2, or "ward_sse" for the sum of squares.'
        )
    return named_methods()[known_name("method", given, named_methods(), SPELLINGS, OTHER_METHODS)]


def method_as_given(method: Method) -> str | Method:
    """The method's name if that is enough to ask for it again, and otherwise the method itself."""
    return method.name if named_methods().get(method.name) is method else method


def suitable_metrics(data: Dataset, method: Method) -> list[str]:
    """The built-in metrics that are defined on this data and go with the method."""
    names = []
    for metric in METRICS.values():
        reading = data_for(data, metric.name)
        if reading.kind in metric.kinds and not method.objection(reading, metric):
            with suppress(ValueError):
                metric.check(reading)
                names.append(metric.name)
    return names


def checked_method(data: Dataset, given: Any, metric: Metric) -> Method:
    method = method_for(given)
    if objection := method.objection(data, metric):
        others = [name for name, m in named_methods().items() if not m.objection(data, metric)]
        raise ValueError(
            f"{method.title} {objection}, and this is {metric.title} between {len(data):,} points. "
            f"Change that, or use one of: {', '.join(others)}."
        )
    return method


def start(
    data: Dataset, method: Any, metric: Metric, choices: Mapping[int, TieBreak]
) -> Iterator[Step]:
    """Check everything and measure the points; the steps are taken as they are asked for."""
    check_size(len(data))
    method = checked_method(data, method, metric)
    metric.check(data)
    return method.steps(data, metric, choices)


@checks_options
def steps(data: Any, method: Any = "single", *, metric: Any = None) -> Iterator[Step]:
    """Yield each merge, or each split, as it is made.

    Parameters
    ----------
    data : Dataset, DataFrame, array or list
        A bare table is read as points, one to a row. A flat list is points on a line.
    method : str, function or `flexible(beta)`
        single, complete, average, weighted, centroid, median, ward, ward_sse or diana. A function
        gets the block of the first table between two clusters' points, and returns a number.
    metric : str or function of two rows, optional
        Euclidean for points and Levenshtein for strings, unless given.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> next(hc.steps(hc.datasets.six_points(), "single"))
    Merge 1: p3 and p6 at height 0.10992
    """
    dataset = data_for(data, metric)
    return start(dataset, method, metric_for(dataset, metric), {})
