import ipywidgets
import numpy as np
import pandas as pd
import pytest

import hclust_teach as hc


def hear(widget, **message):
    widget._handle_custom_msg(message, [])


def test_the_traits_link_and_the_step_outlasts_the_method():
    widget, slider = hc.explore(), ipywidgets.IntSlider(max=10)
    ipywidgets.link((slider, "value"), (widget, "step"))
    slider.value = 3
    widget.method = "UPGMA"
    widget.metric = "l1"
    assert (widget.step, widget.method, widget.metric) == (3, "average", "manhattan")
    assert (widget.tree.method, widget.tree[0].run.metric.name) == ("average", "manhattan")
    widget.step = 99
    assert slider.value == 5


def test_an_unsuitable_trait_is_refused_and_changes_nothing():
    widget = hc.explore(metric="cosine")
    with pytest.raises(ValueError, match="Euclidean"):
        widget.method = "ward"
    with pytest.raises(ValueError, match="yes-or-no"):
        widget.metric = "jaccard"
    assert (widget.method, widget.metric) == ("single", "cosine")


def refused(widget, menu):
    options = widget._activity.menus()[menu]["options"]
    return {name: option["text"] for name, option in options.items() if option["disabled"]}


def test_what_does_not_suit_stays_in_the_menus_with_its_reason():
    methods = refused(hc.explore(metric="l1"), "method")
    assert list(methods) == ["centroid", "median", "ward", "ward_sse"]
    assert methods["ward"] == "Ward linkage (needs Euclidean distance)"
    assert "not for Ward linkage" in refused(hc.explore(method="ward"), "metric")["manhattan"]
    assert refused(hc.explore(["cat", "heat"]), "metric") == {
        "hamming": "Hamming distance (needs equal lengths)",
        "matching": "matching distance (needs equal lengths and no gaps)",
    }
    assert list(refused(hc.explore([[0, 0], [1, 2], [5, 1]]), "metric")) == [
        "cosine",
        "correlation",
        "spearman",
        "braycurtis",
        "chord",
        "hellinger",
        "jaccard",
    ]


def test_no_edit_is_lost():
    widget = hc.explore()
    for place in ([200, 200], [210, 200]):
        hear(widget, action="move", row=0, place=place)
    hear(widget, action="drop")
    hear(widget, action="add")
    edited = widget.tree.data
    for name in ("moons", ""):
        hear(widget, action="example", name=name)
    assert widget.tree.data is edited
    hear(widget, action="reset")
    sizes = []
    for _ in range(6):
        hear(widget, action="undo")
        sizes.append(len(widget.tree.data))
    assert sizes == [7, 30, 7, 6, 6, 6]
    assert widget.tree.data.points.tolist() == hc.datasets.six_points().points.tolist()


def test_editing_leaves_the_callers_array_alone():
    rows = np.array([[0.0, 0], [1, 0], [5, 5]])
    widget = hc.explore(rows, metric=lambda a, b: abs(a - b).sum())
    hear(widget, action="move", row=0, place=[200, 200])
    hear(widget, action="add")
    hear(widget, action="remove", row=1)
    assert widget.tree.data.labels == ("p1", "p3", "p4")
    assert widget.tree.data.points[0].tolist() != [0, 0] == rows[0].tolist()
    for _ in range(3):
        hear(widget, action="remove", row=0)
    assert len(widget.tree.data) == 2
    widget.reset()
    assert widget.tree.data.points.tolist() == rows.tolist() and callable(widget.metric)


def test_adding_a_point_keeps_the_number_of_clusters():
    widget = hc.explore()
    widget.step = 4
    hear(widget, action="add")
    assert (len(widget.tree.data), widget.step) == (7, 5)


def test_every_example_loads():
    widget = hc.explore(method="ward")
    for name in filter(None, widget._activity.menus()["example"]["options"]):
        hear(widget, action="example", name=name)
        assert widget.tree.data.labels[:5] == getattr(hc.datasets, name)().labels[:5]
        assert widget.tree.method == widget.method


@pytest.mark.parametrize("method", ["complete", "diana"])
def test_the_tie_button_goes_round_every_choice(method):
    widget = hc.explore([[0, 0], [1, 0], [0.5, 0.75**0.5]], method)
    seen = []
    for _ in range(4):
        seen.append((widget.tree[0].left.members, widget.tree[0].right.members))
        hear(widget, action="tie", step=1)
    assert len(set(seen)) == 3 and seen[0] == seen[3]


@pytest.mark.parametrize("make", [hc.explore, hc.quiz])
def test_a_widget_leaves_a_picture_and_a_stable_text(make):
    data, _ = make()._repr_mimebundle_()
    assert data["image/png"].startswith("iVBOR")
    assert data["text/plain"].endswith("Single linkage, Euclidean distance, 6 points")
    assert "application/vnd.jupyter.widget-view+json" in data


@pytest.mark.parametrize("shown", [hc.cluster([0, 1, 5]), hc.compare(), hc.two_phase([0, 1, 5])])
def test_marimo_and_quarto_get_the_player(shown):
    assert shown._repr_html_() == shown._repr_mimebundle_()["text/html"]
    assert '<img class="nostretch' in shown._repr_html_()


PETS = pd.DataFrame({"kg": [30, 10, 20, 12], "cm": [60, 30, 55, 41], "coat": [*"sllw"]})
RANKED = PETS.astype({"coat": pd.CategoricalDtype([*"swl"], ordered=True)})


@pytest.mark.parametrize("table", [PETS, RANKED], ids=["text", "ranks"])
@pytest.mark.parametrize("first", [None, "gower"])
def test_a_metric_from_the_menu_reads_the_table_as_cluster_does(table, first):
    widget = hc.explore(table, "average", metric=first)
    for name in ("gower", "manhattan", "matching", "euclidean"):
        assert name in widget._activity.menus()["metric"]["options"].keys() - refused(
            widget, "metric"
        )
        hear(widget, action="metric", name=name)
        wanted = hc.cluster(table, "average", metric=name)
        assert ("coat" in widget.tree.data.features) == (name in ("gower", "matching"))
        assert repr(widget.tree.data) == repr(wanted.data)
        assert widget.tree.to_scipy().tolist() == wanted.to_scipy().tolist()
    widget.metric = "gower"
    for name in ("moons", ""):
        hear(widget, action="example", name=name)
    assert widget.tree.data.features == ("kg", "cm", "coat")
    widget.metric = None
    assert widget.metric == "euclidean"


def test_a_trees_data_is_read_again_for_another_metric():
    data = hc.cluster(PETS, metric="gower").data.without("3")
    plain, mixed = hc.compare(data, metrics=["euclidean", "gower"]).trees
    assert (plain.data.features, mixed.data.features) == (("kg", "cm"), ("kg", "cm", "coat"))
    assert len(plain.data) == 3 and 'the point "3"' in plain.data.caveats
    assert hc.cluster(plain.data, metric="gower").data.features == mixed.data.features


def test_edited_points_say_that_gower_has_lost_the_text():
    widget = hc.explore(PETS)
    for _ in range(2):
        hear(widget, action="add")
    widget.metric = "gower"
    assert widget.tree.data.caveats.count("even for Gower distance") == 1
    widget.reset()
    assert (widget.tree.data.features, widget.tree.data.caveats) == (("kg", "cm", "coat"), "")


def test_undo_takes_back_each_change_with_its_method_metric_and_tie():
    widget, seen = hc.explore([[0, 0], [1, 0], [2, 0], [3, 0]], "ward"), []

    def shown():
        return widget.method, widget.metric, widget.tree.to_scipy().tolist()

    for change in (
        lambda: hear(widget, action="tie", step=1),
        lambda: hear(widget, action="add"),
        lambda: hear(widget, action="example", name="five_similarities"),
        lambda: hear(widget, action="example", name=""),
        lambda: hear(widget, action="method", name="complete"),
        lambda: setattr(widget, "metric", "sqeuclidean"),
        lambda: widget.take_tie(1),
        widget.reset,
    ):
        seen.append(shown())
        change()
        assert shown() != seen[-1]
    for before in reversed(seen):
        hear(widget, action="undo")
        assert shown() == before


@pytest.mark.parametrize(("method", "step"), [("single", 4), ("diana", 1)])
@pytest.mark.parametrize("edit", ["add", "remove"])
def test_reset_keeps_the_number_of_clusters(method, step, edit):
    widget = hc.explore(method=method)
    widget.step = step
    hear(widget, action=edit)
    hear(widget, action="reset")
    assert widget.step == step
