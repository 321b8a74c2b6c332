"""A student's own linkage, flexible linkage, and a linkage that is added to the list."""

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import hclust_teach as hc
from hclust_teach.engine.definition import Definition
from hclust_teach.engine.linkages import LINKAGES, Linkage
from hclust_teach.engine.tree import Tree
from hclust_teach.widgets.quiz.attempt import Quiz
from tests.by_hand import assert_adds_up
from tests.support import cells, points, recorded_from_r, right_reply, samples

SIX = hc.datasets.six_points()
OWN = pytest.mark.parametrize("method", [lambda block: np.median(block), hc.flexible()])


@pytest.mark.parametrize(
    ("function", "name"), [(np.min, "single"), (np.max, "complete"), (np.mean, "average")]
)
def test_a_function_gives_the_linkage_that_it_defines(function, name):
    for data in samples(1, 20):
        for step, same in zip(hc.steps(data, function), hc.steps(data, name), strict=True):
            assert (step.left, step.right, step.ties) == (same.left, same.right, same.ties)
            np.testing.assert_allclose(step.after.values, same.after.values, atol=1e-12)


def test_each_entry_is_the_function_of_its_block():
    for data in samples(2, 12):
        square = squareform(pdist(data.points))
        for given, table in (
            (data, square),
            (hc.Dataset.from_similarities(9 - square), 9 - square),
        ):
            for step in hc.steps(given, np.median):
                for x, y, value in cells(step.after):
                    assert value == pytest.approx(np.median(table[np.ix_(x.members, y.members)]))
                best = min if given is data else max
                assert step.height == pytest.approx(best(v for *_, v in cells(step.before)))


def test_an_entry_is_explained_from_its_block():
    tree = hc.cluster(SIX, lambda block: np.median(block))
    assert "d({p2,p5}, {p3,p6}) = f([[0.148, 0.254], [0.284, 0.392]]) = 0.27" in tree[1].explain()
    assert repr(hc.cluster(SIX, np.median)).startswith("Your linkage (median), Euclidean")
    assert hc.check_distance(tree[0], "p5", 0.39).mistake == "complete"
    quiz = Quiz(Tree(tree))
    for _ in range(3):
        quiz.show_me()
    assert "from the first table" in quiz.question.narration.passage.words
    assert len(quiz.question.narration.table.columns) == 6


def test_a_function_cannot_spoil_the_first_table():
    def careless(block):
        largest = block.max()
        block[:] = 0
        return largest

    assert (
        hc.cluster(SIX, careless).to_scipy().tolist()
        == hc.cluster(SIX, "complete").to_scipy().tolist()
    )


@pytest.mark.parametrize(
    ("method", "message"),
    [
        (lambda block: 1 / 0, r"failed on a 2 × 1 block \(ZeroDivisionError"),
        (lambda a, b: 1, "TypeError.*must take a block"),
        (lambda block: None, "gave None"),
        (lambda block: "3", "gave '3'"),
        (lambda block: block.max(axis=0), "gave array"),
        (lambda block: np.nan, "gave nan"),
        (lambda block: block.any(), "one finite number"),
        (hc.flexible, "Call it"),
        ("Flexible", "Call it"),
    ],
)
def test_a_function_that_gives_no_number_is_refused_at_the_call(method, message):
    with pytest.raises(ValueError, match=message):
        hc.steps(SIX, method)


def test_no_entry_may_be_closer_than_a_point_is_to_itself():
    with pytest.raises(ValueError, match=r"gave -0\.\d+ .*closer than a point is to itself \(0\)"):
        hc.cluster(SIX, lambda block: block.max() - 1)
    with pytest.raises(ValueError, match=r"gave 1\.\d+ .*closer than a point is to itself \(1\)"):
        hc.cluster(hc.datasets.five_similarities(), np.sum)
    assert hc.cluster(SIX, lambda block: 0)[4].height == 0


def test_a_function_that_has_since_changed_is_not_worked_again():
    percent = [10]
    tree = hc.cluster(SIX, lambda block: np.percentile(block, percent[0]))
    percent[0] = 90
    assert "d({p3,p6}, p5) = f(a block of 2 × 1) = 0.30" in tree[0].explain()
    assert hc.check_distance(tree[0], "p5", 0.30)
    assert not hc.check_distance(tree[0], "p5", 0.38)


def test_a_function_takes_at_most_500_points():
    with pytest.raises(ValueError, match="takes at most 500 points"):
        hc.steps(np.arange(501), np.max)
    assert len(hc.two_phase(np.arange(600.0), prototypes=9, method=np.max).tree) == 8


def test_flexible_linkage_is_rs():
    for case in (case for case in recorded_from_r() if not case["ties"]):
        for beta, heights in case["flexible"].items():
            tree = hc.cluster(points(case["points"]), hc.flexible(float(beta)))
            np.testing.assert_allclose(sorted(step.height for step in tree), heights, rtol=1e-9)


@pytest.mark.parametrize("beta", [-1, -0.25, 0, 0.3])
def test_flexible_linkage_shows_true_sums(beta):
    for data in (SIX, hc.datasets.five_similarities()):
        assert assert_adds_up(str(hc.cluster(data, hc.flexible(beta)).tables(working=True))) >= 6


@pytest.mark.parametrize("beta", [1, -1.5, "much", float("nan"), True])
def test_an_impossible_beta_is_refused(beta):
    with pytest.raises(ValueError, match="beta must be"):
        hc.flexible(beta)


@OWN
def test_it_goes_wherever_a_named_method_does(method, tmp_path):
    tree = hc.cluster(SIX, method)
    title = repr(tree).split(",")[0]
    for ending in ("html", "md", "tex", "svg"):
        assert title in tree.save(tmp_path / f"x.{ending}").read_text(encoding="utf-8")
    assert repr(hc.cluster(SIX, tree.method)) == repr(tree)
    assert f"{title} joins" in hc.compare(SIX, [method, "single"]).explain()
    quiz = Quiz(Tree(hc.quiz(SIX, method).tree))
    while quiz.question:
        quiz.answer(right_reply(quiz))
        assert quiz.mood == "right"
    widget = hc.explore(SIX, method)
    own = widget._activity.menus()["method"]["chosen"]
    for name in ("ward", own):
        widget._handle_custom_msg({"action": "method", "name": name}, [])
    assert repr(widget.tree) == repr(tree)
    with pytest.raises(ValueError, match="by its name"):
        hc.worksheet(method=method)


def quarter(to_a, to_b, **_):
    return (3 * np.minimum(to_a, to_b) + np.maximum(to_a, to_b)) / 4


def test_a_new_linkage_needs_only_its_entry_in_the_list(monkeypatch, tmp_path):
    formula = "(3 × min({to_a}, {to_b}) + max({to_a}, {to_b})) / 4"
    monkeypatch.setitem(LINKAGES, "quarter", Linkage("quarter", quarter, formula))
    tree = hc.cluster([0, 2, 10], "quarter")
    assert "(3 × min(10, 8) + max(10, 8)) / 4 = 8.5" in tree[0].explain()
    assert "Quarter linkage" in tree.save(tmp_path / "x.html").read_text()
    similar = hc.cluster(hc.datasets.five_similarities(), "quarter")
    assert assert_adds_up(str(similar.tables(working=True))) == 9


@pytest.mark.parametrize(
    ("added", "line"),
    [
        (Linkage("plain", quarter), "plain(10, 8) = 8.5"),
        (Definition(np.median), "median([[10], [8]]) = 9"),
    ],
)
def test_one_with_no_formula_works_and_harms_no_other(added, line, monkeypatch, tmp_path):
    monkeypatch.setitem(LINKAGES, added.name, added)
    assert line in hc.cluster([0, 2, 10], added.name)[0].explain()
    assert hc.check_distance(hc.cluster(SIX)[0], "p5", 0.39).mistake == "complete"
    assert added.title in hc.cluster(SIX).save(tmp_path / "x.html").read_text()


def test_an_update_that_needs_distances_refuses_similarities():
    geometric = Linkage("geometric", lambda to_a, to_b, **_: np.sqrt(to_a * to_b))
    with pytest.raises(ValueError, match="needs distances"):
        hc.cluster(hc.datasets.five_similarities(), geometric)
