import math
import re

import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.explanation.entries import explain_entry
from hclust_teach.explanation.lines import plain
from hclust_teach.explanation.narrator import Narrator
from tests.support import AWKWARD, METHODS, awkward, cells, points, samples

SIX = hc.datasets.six_points()
NUMBER = r"-?\d+(?:\.\d+)?(?:e[-+]\d+)?"


def sums_in(text):
    """Each written sum, as a student's calculator gives it, with the result that is shown."""
    for clause in re.split(r"\n|, so |; ", text):
        *sides, result = clause.strip().split(" = ")
        for side in sides if re.fullmatch(NUMBER, result) else ():
            python = side.translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "√": "sqrt"}))
            python = re.sub(r"\|([^|]+)\|", r"abs(\1)", python)
            if re.fullmatch(r"(sqrt|abs|min|max|[-+*/(), .\de])+", python):
                yield eval(python, {"sqrt": math.sqrt}), result, clause


def assert_adds_up(text):
    count = 0
    for value, result, clause in sums_in(text):
        mantissa, _, power = result.partition("e")
        last_digit = 10.0 ** (int(power or 0) - len(mantissa.partition(".")[2]))
        assert abs(value - float(result)) <= last_digit * 1.0001, clause
        count += 1
    return count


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
            narrator = Narrator(tree.run)
            for step in tree:
                count += assert_adds_up(step.explain())
                for x, y, _ in cells(step.after):
                    count += assert_adds_up(
                        plain("\n".join(explain_entry(narrator, x, y).passage.working))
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
