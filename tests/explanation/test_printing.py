"""The shape of what is printed."""

import re
from dataclasses import replace

import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.inputs.dataset import with_origin
from tests.support import points

SIX = hc.datasets.six_points()


def test_columns_line_up_under_wide_letters_and_accents():
    data = points([[0], [10], [300], [4000]], ["東京", "Zoe\u0301", "a", "Aberystwyth"])
    table = str(hc.cluster(data)[0].before).replace("東京", "wide").replace("\u0301", "")
    ends = [[word.end() for word in re.finditer(r"\S+", line)][-4:] for line in table.splitlines()]
    assert len(ends) == 5
    assert all(row == ends[0] for row in ends)


def test_the_first_table_is_worked_out_once_in_the_first_step():
    steps = re.split(r"Step \d of 5", str(hc.cluster(SIX).tables(working=True)))[1:]
    assert [step.count("The first table comes from the data.") for step in steps] == [1, 0, 0, 0, 0]
    assert "comes from the data" not in str(hc.cluster(SIX).tables())


def test_a_long_tree_lists_its_first_seven_steps_and_its_last():
    lines = repr(hc.cluster(np.arange(21.0) ** 2)).splitlines()[1:]
    numbers = [line.partition(".")[0] for line in lines]
    assert numbers == [*map(str, range(1, 8)), "…", *map(str, range(14, 21))]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (SIX, "The distance between two points."),
        (hc.datasets.six_points_matrix(), "The distance between two points, as given."),
        (hc.datasets.five_similarities(), "The similarity between two points, as given."),
    ],
)
def test_an_entry_is_called_given_only_if_it_was(data, said):
    step = hc.cluster(data)[0]
    assert explainer_for(step.run).explain_entry(step.left, step.right).passage.words == said


def test_a_step_names_its_kind():
    assert repr(hc.cluster([0, 2])[0]) == "Merge 1: p1 and p2 at height 2"
    assert repr(hc.cluster([0, 2], "diana")[0]) == "Split 1: p1 and p2 at height 2"


@pytest.mark.parametrize(
    ("metric", "line"),
    [
        ("euclidean", "√((12 − 24)² + (11 − 22)² + …) = √(650) = 25.50"),
        ("manhattan", "|12 − 24| + |11 − 22| + … = 78"),
    ],
)
def test_a_sum_over_many_features_is_begun_and_then_totalled(metric, line):
    row = np.arange(1, 13)
    assert f"d(p1, p2) = {line}\n" in hc.cluster([row, 2 * row], metric=metric)[0].explain()


def test_a_tie_between_pairs_says_whether_the_rule_or_the_student_chose():
    tree = hc.cluster([0, 1, 2, 3], "complete")
    assert "The pair with the lowest rows goes first." in tree[0].explain()
    assert "This pair was chosen." in tree.take_tie(1)[0].explain()


@pytest.mark.parametrize("method", ["single", "ward"])
def test_a_long_sum_shows_the_one_fact_in_which_two_points_differ(method):
    animals = hc.datasets.animals()
    rows = [animals.labels.index(name) for name in ("dog", "wolf")]
    pair = with_origin(
        replace(animals, values=animals.values[rows], classes=None), given_labels=("dog", "wolf")
    )
    (fact,) = np.flatnonzero(pair.values[0] != pair.values[1])
    said = hc.cluster(pair, method)[0].explain()
    assert f"of 26 features, they differ only in {animals.features[fact]}\n" in said
    assert "= √((1 − 0)²) = 1" in said


def test_a_large_cluster_is_named_for_the_step_that_made_it():
    merges, splits = (hc.cluster(hc.datasets.animals(), method) for method in ("ward", "diana"))
    assert (merges[35].whole.label, merges[-1].whole.label) == ("C36 (16)", "C41 (42)")
    assert "Together they are C36 (16)." in merges[35].explain()
    left, right = splits[0].left, splits[0].right
    assert f"C0 (42) splits into C1a ({len(left)}) and C1b ({len(right)}) at" in splits[0].explain()
    for tree in (merges, splits):
        assert len({cluster.label for step in tree for cluster in (step.left, step.right)}) == 82
