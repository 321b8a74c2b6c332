import re

import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.explanation.digits import Digits
from hclust_teach.explanation.lines import plain
from hclust_teach.explanation.methods import explainer_for
from tests.by_hand import assert_adds_up
from tests.support import AWKWARD, METHODS, awkward, cells, points, samples

SIX = hc.datasets.six_points()


@pytest.mark.parametrize("method", METHODS)
def test_shown_arithmetic_adds_up(method):
    count = 0
    for data, scale in zip(
        samples(1, 18, largest=9), [1, 10, 1000, 0.01, 1e-12, 1e13] * 3, strict=True
    ):
        for given in (
            points(data.points * scale),
            hc.Dataset.from_distances(first_table(data) * scale),
        ):
            tree = hc.cluster(given, method)
            explainer = explainer_for(tree[0].run)
            for step in tree:
                count += assert_adds_up(step.explain())
                for x, y, _ in cells(step.after):
                    count += assert_adds_up(
                        plain("\n".join(explainer.explain_entry(x, y).passage.working))
                    )
    assert count > 500


def first_table(data):
    return next(hc.steps(data)).before.values


@pytest.mark.parametrize(
    "metric",
    ["sqeuclidean", "manhattan", "chebyshev", "mahalanobis", "cosine", "correlation", "jaccard"],
)
def test_each_metric_works_out_the_first_table(metric):
    rows = np.random.default_rng(2).normal(size=(7, 3))
    rows = (
        [[1, 0, 1], [1, 1, 0], [0, 1, 1], [1, 1, 1], [1, 0, 0], [0, 0, 1], [0, 1, 0]]
        if metric == "jaccard"
        else rows
    )
    assert assert_adds_up(hc.cluster(rows, metric=metric)[0].explain()) >= 21


def test_counts_of_edits_and_differences():
    assert "kitten → sitten → sittin → sitting" in hc.cluster(["kitten", "sitting"])[0].explain()
    text = hc.cluster([[1, 0, 1], [1, 1, 0]], metric="hamming")[0].explain()
    assert "differ in 2 of 3 places: y, z (SciPy gives the fraction, 2/3)" in text


@pytest.mark.parametrize(
    ("method", "number", "expected"),
    [
        ("single", 1, "d(p3, p6) = √((0.3457 − 0.4548)² + (0.3156 − 0.3022)²) = 0.11"),
        ("single", 1, "d({p3,p6}, p1) = min(0.22, 0.23) = 0.22"),
        ("single", 3, "0.148 is just under the 0.151 between p4 and {p3,p6}"),
        ("single", 3, "min(0.148, 0.254, 0.284, 0.392) = 0.148"),
        ("average", 2, "d({p2,p5}, {p3,p6}) = (0.15 + 0.25 + 0.28 + 0.39) / 4 = 0.27"),
        ("centroid", 1, "centroid of {p3,p6} = (0.4003, 0.3089)"),
        ("centroid", 5, "merge at 0.2460. That is below the last merge, at 0.2463: an inversion"),
        ("ward", 3, "merge at 0.21, adding 0.022 to the sum of squares"),
        ("diana", 1, "p5 is farthest from the others"),
    ],
)
def test_each_linkage_speaks_in_its_own_terms(method, number, expected):
    assert expected in hc.cluster(SIX, method)[number - 1].explain()


@pytest.mark.parametrize("method", METHODS)
def test_a_tie_is_always_said(method):
    for data in [*samples(3, 12, largest=8), points(np.arange(40) % 7)]:
        for step in hc.steps(data, method):
            said = "It is a tie" in step.explain()
            assert said == bool(step.ties) or (said and method == "diana")


def test_similarities_stay_similarities():
    text = hc.cluster(hc.datasets.five_similarities())[0].explain()
    assert "most similar: 0.98 is the largest entry" in text
    assert "s({p2,p5}, p3) = max(0.64, 0.85) = 0.85" in text


def test_given_distances_are_said_to_be_taken_as_euclidean():
    assert "taken as Euclidean" in hc.cluster(hc.datasets.five_bacteria(), "ward")[0].explain()


def test_tables_keep_labels_as_text():
    tables = hc.cluster(awkward()).tables(working=True)
    html = tables._repr_html_()
    assert all(label in str(tables) for label in AWKWARD)
    assert "<b>" not in html and "</script>" not in html
    assert "&lt;/script&gt;" in html and "mathjax_ignore" in html
    assert html.count("<mark><strong>") == len(AWKWARD) - 1


def test_a_large_trees_tables_are_excerpts_until_they_are_small():
    text = str(hc.cluster(hc.datasets.moons(100)).tables())
    assert "(6 of 100 clusters)" in text and "(6 of 31 clusters)" in text
    assert "of 30 clusters" not in text


def test_the_hand_check_is_exact():
    assert assert_adds_up("(10.63 + 9.90) / 2 = 10.27") == 1
    with pytest.raises(AssertionError):
        assert_adds_up("(10.63 + 9.90) / 2 = 10.26")


@pytest.mark.parametrize("start", ["points", "matrix"])
@pytest.mark.parametrize("method", METHODS)
def test_every_line_of_a_key_gives_its_result(method, start):
    trees = (hc.worksheet(6, method, seed, start=start).tree for seed in range(12))
    assert sum(assert_adds_up(str(tree.tables(working=True))) for tree in trees) > 100


def test_thirds_that_add_up_to_a_half_get_a_longer_result():
    line = Digits().worked("3 × {} + {}", [4 / 3, 0.625], lambda v: 3 * v[0] + v[1], "4.63")
    assert line == "3 × 1.3333 + 0.6250 = 4.625"


def test_each_row_of_a_splits_table_subtracts():
    text = "\n".join(str(hc.cluster(data, "diana").tables()) for data in samples(4, 15))
    rounds = re.findall(r"difference *\n((?:p.*\n)+)", text)
    rows = [re.findall(r"-?[\d.]+", line)[1:] for table in rounds for line in table.splitlines()]
    assert assert_adds_up("\n".join("{} − {} = {}".format(*row) for row in rows)) > 100


def test_a_small_distance_never_shows_as_zero():
    assert (
        "max(0.003, 0.002) = 0.003"
        in hc.cluster([0, 0.001, 0.003, 5, 9, 20], "complete")[0].explain()
    )
    assert (
        "max(3e-09, 2e-09) = 3e-09"
        in hc.cluster([0, 1e-9, 3e-9, 5, 9, 20, 31], "complete")[0].explain()
    )
    assert "at 0.0001\n" in repr(hc.cluster([0.0001, *range(40)]))


def test_given_numbers_keep_their_digits():
    assert "0.125" in str(hc.cluster(hc.Dataset.from_distances([0.125, 0.5, 0.731]))[0].before)
    assert "0.731" in str(hc.cluster(hc.Dataset.from_similarities([0.125, 0.5, 0.731]))[0].before)
    many = hc.Dataset.from_distances(np.arange(190) + 1000.125)
    assert "1000.125" in str(hc.cluster(many)[0].before)
    assert "|0.123456 − 2.5|" in hc.cluster([0.123456, 2.5])[0].explain()
