"""The menus of methods and metrics. A choice that doesn't suit stays, and says what it needs."""

from collections.abc import Mapping
from typing import TypedDict

from hclust_teach.engine.method import Method
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import METRICS, Metric, data_for, metric_as_given


class Option(TypedDict):
    text: str
    disabled: bool


def option(text: str, why_not: str = "") -> Option:
    return {"text": f"{text} ({why_not})" if why_not else text, "disabled": bool(why_not)}


def method_menu(methods: Mapping[str, Method], data: Dataset, metric: Metric) -> dict[str, Option]:
    return {name: option(m.title, m.objection(data, metric)) for name, m in methods.items()}


def metric_menu(data: Dataset, method: Method) -> dict[str, Option]:
    return {
        name: metric_option(metric, data, method)
        for name, metric in METRICS.items()
        if data_for(data, name).kind in metric.kinds
    }


def metric_option(metric: Metric, data: Dataset, method: Method) -> Option:
    data = data_for(data, metric_as_given(metric))
    if method.objection(data, metric):
        return option(metric.title, f"not for {method.title}")
    try:
        metric.check(data)
    except ValueError:
        return option(metric.title, f"needs {metric.needs}")
    return option(metric.title)
