"""What try.html does, without the browser."""

import base64
import json
import re
from html import unescape

import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform

import hclust_teach as hc
from hclust_teach.assessment.marking.numerical import check_number
from hclust_teach.inputs.metrics.catalogue import METRICS
from hclust_teach.widgets.explore.editing import EXAMPLES
from hclust_teach.widgets.recipe import recipe, started
from tests.website.support import Page, unpacked

ROWS = np.random.default_rng(0).random((201, 2))
PETS = "name,kg,cm,coat\nRex,30,60,short\nBo,10,30,long\nLu,20,55,long\nMo,12,41,short"


def as_text(rows):
    return "\n".join(",".join(map(repr, row)) for row in np.asarray(rows).tolist())


def assert_its_link_shows_the_same(page):
    other = Page(page.state["address"])
    assert other.latest["notice"] == "" and other.state == page.state | {"isNew": False}
    assert other.tree.data.labels == page.tree.data.labels
    assert (
        hc.Hierarchy(other.tree).to_scipy().tolist() == hc.Hierarchy(page.tree).to_scipy().tolist()
    )


@pytest.mark.parametrize("rows", [ROWS[:200], squareform(pdist(ROWS[:200]))], ids=["xy", "matrix"])
def test_two_hundred_points_give_scipys_tree(rows):
    page = Page("method=average&view=quiz")
    assert page.read(as_text(rows)) == ""
    assert np.allclose(hc.Hierarchy(page.tree).to_scipy(), linkage(ROWS[:200], "average"))
    assert page.latest["instead"].startswith(
        "A quiz takes at most 15 points, and this data has 200"
    )


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x,y\n1,2\n3,oops\n4,5", 'Row 2 has "oops" for "y"'),
        (" \n", "The box is empty"),
        (as_text(ROWS), "at most 200 points, but the data has 201"),
        (
            as_text(np.random.default_rng(0).random((101, 100))),
            "10,000 numbers or letters, but the data has 10,100",
        ),
        ("1," * 20_000, "but a line has more"),
        ("1\n" * 500_001, "at most 1 MB"),
        (__file__, "At least two points"),
    ],
    ids=range(7),
)
def test_bad_input_gets_a_message_and_changes_nothing(text, said):
    page = Page()
    tree = page.tree
    assert said in page.read(text) and page.tree is tree


@pytest.mark.parametrize("text", ["cat hat heat", "cat, hat, heat", "cat\nhat\nheat\n"])
def test_words_are_read_on_one_line_or_many(text):
    page = Page("method=ward")
    assert page.read(text) == "" and page.tree.data.labels == ("cat", "hat", "heat")
    assert page.state["menus"]["method"]["chosen"] == "average"
    assert page.state["summary"].endswith("did not suit this data, and has been changed.")


def test_the_options_answer_the_readers_questions_and_go_in_the_link():
    page, text = Page(), "sample,a,b\n3,1,10\n9,2,50\n4,4,20"
    assert "could be the labels or a feature" in page.read(text)
    assert page.read(text, labels="sample", standardize="True") == ""
    assert 'Labels from "sample".\nStandardized' in page.state["summary"]
    assert_its_link_shows_the_same(page)
    assert (
        page.read(text, labels="False", transpose="False") == ""
        and len(page.tree.data.features) == 3
    )


def test_a_file_is_decoded_into_the_box_even_if_it_is_faulty():
    page, text = Page(), "town;x;y\r\nZürich;1,5;2\r\nGenève;;3\r\nBern;2;4\r\n"

    def dropped(raw):
        return page.ask(action="file", base64=base64.b64encode(raw).decode())

    assert "Genève" in dropped(text.encode("utf-16"))
    assert page.latest["fill"]["text"] == text.replace("\r", "")
    assert "can't open a workbook" in dropped(b"PK\x03\x04")


def test_every_example_reads_back_as_itself_with_no_options():
    page = Page("view=solution")
    for name in EXAMPLES:
        assert page.ask(action="example", name=name) == "" and page.latest["fill"]["options"] == {}
        assert page.tree.data.labels[:5] == getattr(hc.datasets, name)().labels[:5]


@pytest.mark.parametrize("text", ["year,x,y\n1990,0,0\n1991,1,0\n1992,5,2", "0,0\n0,1\n7,3\n2,9"])
def test_the_link_and_the_box_follow_the_points(text):
    page = Page("method=complete&metric=manhattan")
    page.read(text)
    for message in ({"action": "move", "place": [200, 100]}, {"action": "drop"}, {"action": "add"}):
        assert page.edit(**message) == ""
    assert page.state["entry"]["text"] != text
    assert_its_link_shows_the_same(page)
    for _ in range(2):
        page.edit(action="undo")
    assert page.state["entry"]["text"] == text


@pytest.mark.parametrize("method", ["complete", "diana"])
def test_the_link_holds_the_ties(method):
    page = Page(f"data=0,0%0A1,0%0A0,1%0A1,1%0A2,0%0A2,1&method={method}")
    usual = hc.Hierarchy(page.tree).to_scipy().tolist()
    for step in (1, 1, 2):
        page.edit(action="tie", step=step)
    assert hc.Hierarchy(page.tree).to_scipy().tolist() != usual
    assert_its_link_shows_the_same(page)


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("method=wart", 'There is no method "wart"'),
        ("view=<b>", "view"),
        ("ties=1.0", "a tie that its data does not have"),
        ("ties=__import__", "ties in this link"),
        ("data=1%0A2&skip=x", "skip"),
        ("data=1%0A2&transpose=perhaps", "transpose"),
        ("data=" + "1" * 1_100_000, "longer than 1 MB"),
    ],
    ids=range(7),
)
def test_a_bad_link_is_refused_with_its_reason(address, said):
    assert said in Page(address).latest["notice"]


def test_the_views_follow_the_method():
    page = Page("method=diana&view=compare")
    heads = [f["description"] for f in unpacked(page.latest["comparison"])["forms"]]
    assert {"Single linkage", "DIANA (top-down)"} <= {*heads} and "Ward linkage" not in heads
    page.ask(action="view", name="solution")
    page.ask(action="method", name="complete")
    assert "= max(0.22, 0.23) = 0.23" in unescape(page.latest["solution"])


def test_each_practice_problem_is_new_and_suits_the_method():
    page, seen = Page("method=average&metric=manhattan"), set()
    for _ in range(3):
        page.ask(action="practice")
        seen.add(page.latest["fill"]["text"])
        assert page.latest["start"]["name"] == "quiz" and not any(step.ties for step in page.tree)
        assert (
            unpacked(page.latest["start"]["packed"])["title"]
            == "Average linkage, Manhattan distance"
        )
    assert len(seen) == 3


def test_a_quiz_goes_on_after_a_look_at_another_view():
    page = Page("view=quiz")
    page.edit(action="show", turn=1)
    for name in ("steps", "quiz"):
        page.ask(action="view", name=name)
    assert unpacked(page.latest["start"]["packed"])["quiz"]["fields"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: hc.explore(hc.datasets.moons(20).standardized(), "ward"),
        lambda: hc.quiz(hc.datasets.five_similarities(), "diana"),
        lambda: hc.explore(["cat", "<b>", "heat"]),
        lambda: hc.explore([[1, "a"], [None, "b"], [4, "a"]], metric="gower"),
        lambda: hc.explore(hc.read(PETS)),
        lambda: hc.explore(hc.read(PETS), metric="gower"),
    ],
    ids=range(6),
)
def test_a_saved_widget_starts_again_as_it_was(make):
    widget = make()
    again = started(json.loads(json.dumps(recipe(widget._activity))))
    assert [*again.news()][-1]["_packed"] == widget._packed
    if "kg" in again.tree.data.features:
        assert "coat" in again.tree_with(metric="gower").data.features


def test_a_widget_that_needs_its_notebook_saves_no_recipe():
    for widget in (hc.explore(method=hc.flexible()), hc.quiz(metric=lambda a, b: 1)):
        assert recipe(widget._activity) is None


def test_every_metric_is_in_the_menu():
    assert {*Page().state["menus"]["metric"]["options"]} == {*METRICS} - {"levenshtein"}


@pytest.mark.parametrize(
    ("right", "fine", "wrong", "said"),
    [
        ("7.07", ["7.07", "7,071", "7.0711"], "7.1", "Give more decimals"),
        ("0.75", ["3/4", " .75 ", "0,750"], "0.76", "Not yet"),
        ("19900", ["19,900", "19 900", "1.99e4"], "19900.004", "Not yet"),
        ("0.002", ["0.00201"], "0", "more decimals"),
        ("0", ["0.0", "-0"], "none", "Type a number"),
    ],
)
def test_an_exercises_number(right, fine, wrong, said):
    assert all(check_number(typed, right) for typed in fine)
    assert not (verdict := check_number(wrong, right)) and re.search(said, verdict.message)


def test_a_link_keeps_its_exercise_while_its_data_is_mended():
    page = Page("data=x,y%0A1,2%0A3,oops%0A5,6&method=complete&metric=manhattan&view=quiz")
    assert "oops" in page.latest["notice"] and page.read("x,y\n1,2\n3,3\n5,6") == ""
    assert page.state["address"].endswith("&method=complete&metric=manhattan&view=quiz")


def test_the_solution_follows_the_tie_that_was_taken_in_the_quiz():
    page = Page("data=0%0A1%0A2%0A3&method=complete&view=quiz")
    page.edit(action="answer", turn=1, reply=[1, 2])
    assert "ties=1.0" in page.state["address"]
    page.ask(action="view", name="solution")
    assert "p2 and p3 merge at 1" in page.latest["solution"]


def test_the_menu_the_box_and_the_link_read_text_columns_alike():
    page = Page()
    page.read(PETS)
    for name in ("gower", "euclidean", "matching", "manhattan", "gower"):
        assert page.ask(action="metric", name=name) == ""
        assert ("Categories: coat" in page.state["summary"]) == (name in ("gower", "matching"))
        assert page.state["entry"]["text"] == PETS
        assert_its_link_shows_the_same(page)
    page.read(PETS.replace("Rex", "Max"))
    assert page.tree.data.features == ("kg", "cm", "coat")
    page.ask(action="metric", name="euclidean")
    page.edit(action="add")
    page.ask(action="metric", name="gower")
    assert_its_link_shows_the_same(page)
    for _ in range(3):
        page.edit(action="undo")
    assert page.tree.data.features == ("kg", "cm", "coat")
    assert_its_link_shows_the_same(page)
