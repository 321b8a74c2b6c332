"""The menus of methods and metrics. A choice that doesn't suit stays, and says what it needs."""

from typing import TypedDict

from hclust_teach.data.dataset import Dataset
from hclust_teach.data.metrics import METRICS, Metric
from hclust_teach.explanation.explainer import method_title
from hclust_teach.hierarchy.methods import all_methods, suits


class Option(TypedDict):
    text: str
    disabled: bool


def option(text: str, why_not: str = "") -> Option:
    return {"text": f"{text} ({why_not})" if why_not else text, "disabled": bool(why_not)}


def method_menu(data: Dataset, metric: Metric) -> dict[str, Option]:
    return {
        method: option(
            method_title(method), "" if suits(method, data, metric) else "needs Euclidean distance"
        )
        for method in all_methods()
    }


def metric_menu(data: Dataset, method: str) -> dict[str, Option]:
    return {
        name: metric_option(metric, data, method)
        for name, metric in METRICS.items()
        if data.kind in metric.kinds
    }


def metric_option(metric: Metric, data: Dataset, method: str) -> Option:
    if not suits(method, data, metric):
        return option(metric.title, f"not for {method_title(method)}")
    try:
        metric.check(data)
    except ValueError:
        return option(metric.title, f"needs {metric.needs}")
    return option(metric.title)
