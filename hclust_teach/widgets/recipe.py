"""An activity's start as plain data. A saved notebook holds it, so that a course can start it."""

from typing import Any

import numpy as np

from hclust_teach.engine.tree import tree_of
from hclust_teach.inputs.arrays import frozen
from hclust_teach.inputs.dataset import Dataset, Origin, amount_to_measure, first_reading
from hclust_teach.inputs.limits import LIVE_POINTS, LIVE_VALUES
from hclust_teach.inputs.metrics.catalogue import metric_as_given
from hclust_teach.inputs.words import Caveat
from hclust_teach.widgets.activity import Activity
from hclust_teach.widgets.explore.activity import Exploring
from hclust_teach.widgets.quiz.activity import Quizzing

ACTIVITIES = {"explore": Exploring, "quiz": Quizzing}


def recipe(activity: Activity) -> dict[str, Any] | None:
    """The plain data from which `started` rebuilds an activity.

    It is None if the activity needs the notebook: it has the user's own function, or prototypes, or
    is too large for a page.
    """
    tree, data = activity.tree, activity.tree.data
    is_named = isinstance(tree.method, str) and not tree.run.metric.function
    is_small = len(data) <= LIVE_POINTS and amount_to_measure(data) <= LIVE_VALUES
    if not (is_named and is_small and data.origin.weights is None):
        return None
    return {
        "activity": activity.name,
        "method": tree.method,
        "metric": metric_as_given(tree.run.metric),
        "ties": tree.ties_taken(),
        "step": activity.step,
        **_plain(first_reading(data)),
    }


def started(given: dict[str, Any]) -> Activity:
    tree = tree_of(_dataset(given), given["method"], metric=given["metric"])
    for step, which in given["ties"]:
        tree = tree.take_tie(step, which)
    activity = ACTIVITIES[given["activity"]](tree)
    activity.step = given["step"]
    return activity


def _plain(data: Dataset) -> dict[str, Any]:
    return {
        "kind": data.kind,
        "values": data.values if data.kind == "strings" else data.values.tolist(),
        "labels": data.origin.given_labels,
        "features": data.features,
        "classes": data.classes and [None if c is None else str(c) for c in data.classes],
        "categories": [*data.categories.items()],
        "caveats": data.caveats,
        "standardized": data.origin.is_standardized,
        "with_categories": data.origin.with_categories and _plain(data.origin.with_categories),
    }


def _dataset(given: dict[str, Any]) -> Dataset:
    kind, values, mixed = given["kind"], given["values"], given.get("with_categories")
    return Dataset(
        kind,
        tuple(values) if kind == "strings" else frozen(np.array(values, float)),
        features=tuple(given["features"]),
        classes=given["classes"] and tuple(given["classes"]),
        categories={place: tuple(names) for place, names in given["categories"]},
        notes=(Caveat(given["caveats"]),) if given["caveats"] else (),
        origin=Origin(
            given_labels=given["labels"] and tuple(given["labels"]),
            is_standardized=given["standardized"],
            with_categories=mixed and _dataset(mixed),
        ),
    )
