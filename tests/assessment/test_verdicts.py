import math

import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.explanation.methods import explainer_for
from tests.by_hand import assert_adds_up
from tests.support import LINKAGES, cells, points, samples

SIX = hc.datasets.six_points()
FIVE = [(0, 0), (1, 2), (3, 4), (4, 1), (2, 2)]


@pytest.mark.parametrize(
    ("rows", "method", "number", "other", "answer", "mistake"),
    [
        (SIX, "single", 1, "p5", 0.39, "complete"),
        (SIX, "complete", 1, "p5", "0,28", "single"),
        (SIX, "single", 1, "p5", 0.34, "average"),
        (SIX, "single", 1, "p2", 0.28, "wrong_row"),
        (SIX, "single", 1, "p5", 0.77, None),
        ([0, 1, 3, 10], "average", 2, "p4", 8.25, "weighted"),
        ([0, 1, 3, 10], "weighted", 2, "p4", 8.667, "average"),
        ([0, 2, 10], "ward", 1, "p3", 11.333, "unsquared"),
        (FIVE, "ward", 1, "p1", 3.043, "unsquared"),
        ([0, 2, 10], "centroid", 1, "p3", 8.5, "unsquared"),
        ([0, 2, 10], "ward", 1, "p3", 54, "sum_of_squares"),
        ([0, 2, 10], "ward", 1, "p3", 108, "squared"),
        ([0, 2, 10], "ward_sse", 1, "p3", 10.392, "height"),
        (hc.datasets.five_bacteria(), "average", 1, "c", 12.75, "halved"),
        (hc.datasets.five_similarities(), "single", 1, "p3", 0.64, "complete"),
        (hc.datasets.five_objects(), "diana", 1, "c,d,e", 10, "complete"),
    ],
)
def test_a_mistake_is_named(rows, method, number, other, answer, mistake):
    verdict = hc.check_distance(hc.cluster(rows, method)[number - 1], other, answer)
    assert (verdict.correct, verdict.mistake) == (False, mistake)
    assert "Right: " in verdict.message and ("Yours: " in verdict.message) == bool(mistake)
    assert_adds_up(verdict.message)


def test_the_students_sum_stands_beside_the_right_one():
    assert hc.check_distance(hc.cluster(SIX)[0], "p5", 0.39).message.splitlines()[1:] == [
        "Yours: max(0.28, 0.39) = 0.39",
        "Right: d({p3,p6}, p5) = min(0.28, 0.39) = 0.28",
    ]


@pytest.mark.parametrize("method", LINKAGES)
def test_the_right_answer_is_accepted_and_a_wild_one_is_not_diagnosed(method):
    for data in samples(1, 6, largest=7):
        for step in hc.cluster(points(data.points * 10), method)[:-1]:
            for x, y, value in cells(step.after):
                if step.whole in (x, y):
                    other = (x if y == step.whole else y).label
                    assert hc.check_distance(step, other, f"{value:.4f}").correct
                    wild = hc.check_distance(step, other, -1 - value)
                    assert (wild.correct, wild.mistake) == (False, None)


def test_an_answer_from_the_rounded_table_is_right():
    step = hc.cluster(hc.Dataset.from_distances([0.1, 0.22 + 1 / 204, 0.23 + 1 / 204]), "average")[
        0
    ]
    assert [hc.check_distance(step, "p3", a).correct for a in (0.21, 0.22, 0.23, 0.24)] == [
        False,
        True,
        True,
        False,
    ]


def test_a_verdict_is_true_only_when_it_is_correct():
    step = hc.cluster(SIX)[0]
    assert hc.check_distance(step, "p5", 0.28)
    assert not any(hc.check_distance(step, "p5", answer) for answer in (999, 0.39, "0.3", 0))


def test_an_answer_that_differs_by_rounding_is_told_why_it_counts():
    step = hc.worksheet(6, "weighted", 0).tree[1]
    messages = [
        hc.check_distance(step, c.label, 6.64).message
        for c in step.after.clusters
        if c != step.whole
    ]
    assert any(
        message.endswith("= 6.63\nWith the rounding on the way, 6.64 is right too.")
        for message in messages
    )


def test_zero_is_not_right_for_a_small_distance():
    step = hc.cluster([0, 0.001, 0.003, 5, 9, 20], "complete")[0]
    answers = (0, "0.00", 0.002, 0.003)
    assert [hc.check_distance(step, "p3", a).correct for a in answers] == [False] * 3 + [True]


def test_only_an_answer_with_too_few_decimals_is_told_so():
    step = hc.cluster(SIX)[0]
    short = hc.check_distance(step, "p1", "0.2")
    assert (short.mistake, "Give 2 decimals" in short.message) == ("rounding", True)
    assert hc.check_distance(step, "p1", "0.20").message.startswith("0.20 is not right.\n")
    assert "decimals" not in hc.check_distance(step, "p1", 0.20).message
    assert hc.check_distance(step, "p1", "0.9").message.startswith("0.9 is not right.\n")


@pytest.mark.parametrize("method", ["ward", "ward_sse", "centroid"])
def test_the_gap_between_centroids_may_have_two_decimals(method):
    also_a_wrong_rules = 0
    for data in [SIX, *(hc.worksheet(7, method, seed).data for seed in range(8))]:
        for step in hc.cluster(data, method):
            for other in set(step.after.clusters) - {step.whole}:
                a, b = (data.points[list(c.members)] for c in (step.whole, other))
                gap = round(math.dist(a.mean(axis=0), b.mean(axis=0)), 2)
                increase = len(a) * len(b) / (len(a) + len(b)) * gap**2
                answer = {"ward": math.sqrt(2 * increase), "ward_sse": increase, "centroid": gap}
                decimals = 4 if data is SIX and method == "ward_sse" else 2
                verdict = hc.check_distance(step, other.label, f"{answer[method]:.{decimals}f}")
                if not verdict:
                    assert "Rounding on the way can give this number too" in verdict.message
                    also_a_wrong_rules += 1
    assert also_a_wrong_rules <= (2 if method == "ward_sse" else 0)


@pytest.mark.parametrize(("method", "function"), [("average", np.mean), (np.median, np.median)])
def test_an_entry_may_be_worked_from_the_first_table_as_it_is_printed(method, function):
    for data in samples(5, 60, largest=7):
        steps = list(hc.steps(data, method))
        explainer, first = explainer_for(steps[0].run), steps[0].before.values
        for step in steps:
            for other in set(step.after.clusters) - {step.whole}:
                block = first[np.ix_(step.whole.members, other.members)].ravel().tolist()
                answer = explainer.show(float(function([float(explainer.show(v)) for v in block])))
                assert hc.check_distance(step, other.label, answer)


@pytest.mark.parametrize("method", ["centroid", "median", "ward"])
def test_each_slip_with_squares_is_told_in_words(method):
    step = hc.cluster(SIX, method)[0]
    explainer, other = explainer_for(step.run), step.after.clusters[0]
    ways = {way.name: way for way in explainer.wrong_ways(step.whole, other, ())}
    assert "square them first" in ways["unsquared"].said
    assert "take the root" in ways["squared"].said


def test_rounding_too_early_is_called_rounding():
    step = hc.cluster(SIX, "ward")[0]  # The increase is 0.033, and √(2 × 0.03) = 0.245.
    assert hc.check_distance(step, "p1", 0.245).mistake == "rounding"


def test_a_bad_question_is_refused():
    with pytest.raises(ValueError, match="p1; p2; p4; p5"):
        hc.check_distance(hc.cluster(SIX)[0], "p3", 1)
    with pytest.raises(ValueError, match="must be a number"):
        hc.check_distance(hc.cluster(SIX)[0], "p1", "much")


def test_the_larger_entry_is_not_called_the_right_rule():
    step = hc.cluster(hc.datasets.six_points_as_printed(), "ward")[0]
    old, named = step.before, []
    for other in set(step.after.clusters) - {step.whole}:
        row = old.values[old.clusters.index(other)]
        larger = max(row[old.clusters.index(part)] for part in (step.left, step.right))
        verdict = hc.check_distance(step, other.label, f"{larger:.2f}")
        assert "right rule" not in verdict.message
        named.append(verdict.mistake)
    assert "complete" in named
