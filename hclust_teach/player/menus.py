"""The menus of methods and metrics. A choice that doesn't suit stays, and says what it needs."""

from collections.abc import Mapping
from typing import TypedDict

from hclust_teach.engine.method import Method
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import METRICS, Metric, data_for, metric_as_given


class MenuItem(TypedDict):
    text: str
    disabled: bool


def menu_item(text: str, why_not: str = "") -> MenuItem:
    return {"text": f"{text} ({why_not})" if why_not else text, "disabled": bool(why_not)}


def method_menu(
    methods: Mapping[str, Method], data: Dataset, metric: Metric
) -> dict[str, MenuItem]:
    return {name: menu_item(m.title, m.objection(data, metric)) for name, m in methods.items()}


def metric_menu(data: Dataset, method: Method) -> dict[str, MenuItem]:
    return {
        name: metric_option(metric, data, method)
        for name, metric in METRICS.items()
        if data_for(data, name).kind in metric.kinds
    }


def metric_option(metric: Metric, data: Dataset, method: Method) -> MenuItem:
    data = data_for(data, metric_as_given(metric))
    if method.objection(data, metric):
        return menu_item(metric.title, f"not for {method.title}")
    try:
        metric.check(data)
    except ValueError:
        return menu_item(metric.title, f"needs {metric.needs}")
    return menu_item(metric.title)
