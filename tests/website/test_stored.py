"""Recipes and addresses as release 0.2.0 wrote them, each with the tree that it showed there."""

import json

import pytest

import hclust_teach as hc
from hclust_teach.widgets.recipe import started
from tests.support import HERE
from tests.website.support import Page

STORED = json.loads((HERE / "stored" / "live_v2.json").read_text(encoding="utf-8"))


def shown_by(tree):
    return {
        "tree": hc.Hierarchy(tree).to_newick(),
        "method": tree.method,
        "metric": tree.run.metric.name,
        "caveats": tree.data.caveats,
        "classes": tree.data.classes and list(tree.data.classes),
    }


@pytest.mark.parametrize("stored", STORED["recipes"])
def test_a_saved_widgets_recipe_starts_as_it_did(stored):
    activity, recipe = started(stored["recipe"]), stored["recipe"]
    assert shown_by(activity.tree) == stored["shows"]
    assert (activity.name, activity.step) == (recipe["activity"], recipe["step"])


@pytest.mark.parametrize("stored", STORED["addresses"])
def test_a_shared_address_opens_what_it_did(stored):
    page = Page(stored["address"])
    assert (shown_by(page.tree), page.state["view"]) == (stored["shows"], stored["view"])
