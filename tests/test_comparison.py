import pytest
from pypdf import PdfReader

import hclust_teach as hc
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.divergence import Divergence
from tests.support import points

SIX = hc.datasets.six_points()


def test_a_comparison_says_where_and_why_the_methods_part():
    comparison = hc.compare()
    assert comparison.first_difference == 3
    assert (
        "Single linkage joins {p2,p5} and {p3,p6} at 0.148; it puts p4 and {p3,p6} at 0.151"
        in comparison.explain()
    )
    assert hc.compare([0, 1, 5], ["single", "diana"]).first_difference is None
    assert hc.compare(methods=["single", "diana"]).first_difference == 3
    metrics = hc.compare([[0, 0], [3, 0], [-2, 2]], metrics=["l1", "l2"])
    assert "Manhattan distance joins p1 and p2 at 3; it puts p1 and p3 at 4" in metrics.explain()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([["single", "complete"]], r"methods=\['single', 'complete'\]"),
        ([("Ward", "upgma", "complet")], "methods="),
        (["single", "complete"], "methods="),
        ([["euclidean", "cosine"]], "metrics="),
        ([hc.cluster(SIX)], "tree.data"),
        ([[hc.cluster(SIX), hc.cluster([0, 1])]], "Tree 2 has other points"),
        ([[hc.cluster(SIX)] * 2, "ward"], "their own methods"),
    ],
)
def test_a_comparison_points_to_what_was_meant(arguments, message):
    with pytest.raises(ValueError, match=message):
        hc.compare(*arguments)


def test_a_comparison_takes_trees_and_tells_them_apart():
    tree = hc.cluster([0, 1, 2, 3], "complete")
    for comparison in (hc.compare([tree, tree.take_tie(1)]), hc.compare(tree, tree.take_tie(1))):
        assert comparison.first_difference == 1
        assert (
            "Other tie at step 1 joins p2 and p3 at 1; it puts p1 and p2 at 1, a tie"
            in comparison.explain()
        )
    data = points([[0, 0], [10, 1], [30, 0], [50, 1]])
    assert (
        "Standardized joins p1 and p3"
        in hc.compare([hc.cluster(data), hc.cluster(data.standardized())]).explain()
    )
    assert hc.compare(["cat", "hat", "heart"]).trees[0].data.kind == "strings"


def test_a_comparison_saves_like_a_tree(tmp_path):
    comparison = hc.compare(methods=["average", "diana"])
    assert len(PdfReader(comparison.save(tmp_path / "x.pdf")).pages) == 6
    for ending in ("html", "gif", "png"):
        assert comparison.save(tmp_path / f"x.{ending}").stat().st_size > 10_000
    with pytest.raises(ValueError, match=r"one of its \.trees"):
        comparison.save(tmp_path / "x.csv")


def test_the_title_has_what_the_trees_share_and_the_caveats_say_whose_they_are():
    six = hc.datasets.six_points()
    tree, scaled = hc.cluster(six), hc.cluster(six.standardized())
    both = Divergence([*map(Tree, [tree, scaled])])
    assert both.title == "2 trees: Single linkage, Euclidean distance"
    assert both.caveats == f"Tree 2: {scaled.data.caveats}"
    assert (
        Divergence([*map(Tree, [scaled, hc.cluster(scaled.data, "ward")])]).caveats
        == scaled.data.caveats
    )
    other = hc.cluster(six, "average", metric="manhattan")
    assert Divergence([*map(Tree, [tree, other])]).title == "Methods and metrics"
