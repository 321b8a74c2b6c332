"""Every possible reply to every question gets the verdict, and the reason, that it deserves."""

import re
from itertools import groupby, product

import numpy as np
import pytest
from scipy.spatial.distance import pdist, squareform

import hclust_teach as hc
from hclust_teach.engine.tree import tree_of
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.widgets.quiz.attempt import Quiz
from hclust_teach.widgets.quiz.questions import asked_about
from tests.by_hand import assert_adds_up
from tests.support import LINKAGES, right_reply, samples


def asked(method, name):
    """The questions of that name, each with its first table and 1, or -1 for similarities."""
    for data in samples(3, 15, largest=8):
        square = squareform(pdist(data.points))
        for given, sign in ((data, 1), (hc.Dataset.from_similarities(9 - square), -1)):
            for step in hc.cluster(given, method):
                table = square if sign > 0 else 9 - square
                yield from ((q, table, sign) for q in asked_about(step) if q.name == name)


def test_each_cell_that_can_be_clicked():
    for question, _, sign in asked("average", "pair"):
        table = sign * question.step.before.values
        others = table[~np.eye(len(table), dtype=bool)]
        assert ("smallest" if sign > 0 else "largest") in question.hints[0]
        for i, j in product(range(len(table)), repeat=2):
            outcome = question.judge((i, j))
            assert outcome.right == (i != j and table[i, j] <= others.min() + 1e-9)
            if i == j:
                assert outcome.mistakes == ("diagonal",)
            elif outcome.right:
                assert ("a tie" in outcome.message) == bool(question.step.ties)
            elif outcome.mistakes:
                assert outcome.mistakes == ("farthest_pair",) and table[i, j] == others.max()
                assert f"is the {'largest' if sign > 0 else 'smallest'} entry" in outcome.message
            else:
                assert table[i, j] < others.max() or len(table) < 4
                assert f"a {'smaller' if sign > 0 else 'larger'} entry" in outcome.message


def test_each_cluster_that_can_be_split():
    named = 0
    for question, square, sign in asked("diana", "cluster"):
        clusters = [head.cluster for head in question.narration.table.rows]
        widths = [(sign * square[np.ix_(c.members, c.members)]).max() for c in clusters]
        for row, cluster in enumerate(clusters):
            outcome = question.judge((row, 0))
            assert outcome.right == (widths[row] >= max(widths) - 1e-9)
            is_larger = not outcome.right and len(cluster) > len(question.step.whole)
            assert outcome.mistakes == (("most_points",) if is_larger else ())
            assert bool(outcome.choice) == (outcome.right and cluster != question.step.whole)
            named += is_larger
    assert named


def test_each_point_that_can_leave():
    named = set()
    for question, square, sign in asked("diana", "point"):
        rest = [head.cluster.members[0] for head in question.narration.table.rows]
        gone = [row for row in question.step.whole.members if row not in rest]
        to_rest = np.array([square[i, [j for j in rest if j != i]].mean() for i in rest])
        margins = sign * (to_rest - square[np.ix_(rest, gone)].mean(axis=1) if gone else to_rest)
        all_stay = bool(gone) and margins.max() < 1e-9
        assert question.can_decline == bool(gone)
        for row, margin in enumerate(margins):
            outcome = question.judge((row, 0))
            assert outcome.right == (not all_stay and margin >= margins.max() - 1e-9)
            if gone and not outcome.right:
                assert ("so it stays" in outcome.message) == (margin < 1e-9)
                assert outcome.mistakes == ("belongs_to_rest" if margin < 1e-9 else "not_first",)
                said = float(re.search(r"has (\S+) to the rest", outcome.message)[1])
                assert said == pytest.approx(to_rest[row], abs=0.0051)
            elif not outcome.right:
                assert outcome.message.endswith("larger." if sign > 0 else "smaller.")
            named |= {*outcome.mistakes}
        if gone:
            declined = question.judge(None)
            assert (declined.right, declined.mistakes) == (
                all_stay,
                () if all_stay else ("stopped_early",),
            )
    assert named == {"belongs_to_rest", "not_first"}


def slips(method, a, b, ab, na, nb, n):
    """Each mistake's answer, from the textbook's formulas."""
    ward = lambda a, b, ab: ((na + n) * a + (nb + n) * b - n * ab) / (na + nb + n)  # noqa: E731
    updates = {
        "centroid": lambda a, b, ab: (na * a + nb * b) / (na + nb) - na * nb * ab / (na + nb) ** 2,
        "median": lambda a, b, ab: (a + b) / 2 - ab / 4,
        "ward": ward,
    }
    answers = {name: update(a * a, b * b, ab * ab) ** 0.5 for name, update in updates.items()}
    answers |= {"single": min(a, b), "complete": max(a, b), "weighted": (a + b) / 2}
    answers["average"] = (na * a + nb * b) / (na + nb)
    right = answers.pop(method) if method in answers else ward(a, b, ab)
    answers["halved"] = right / 2
    if method in updates:
        answers |= {"unsquared": updates[method](a, b, ab), "squared": right**2}
    own = {"ward": {"sum_of_squares": right**2 / 2}, "ward_sse": {"height": (2 * right) ** 0.5}}
    return right, answers | own.get(method, {})


@pytest.mark.parametrize("method", LINKAGES)
def test_each_mistake_is_named_for_its_own_wrong_answer(method):
    named = set()
    for seed in range(4):
        for step in hc.cluster(np.random.default_rng(seed).random((7, 2)) * 100, method)[:-1]:
            old, (i, j) = step.before, map(step.before.clusters.index, (step.left, step.right))
            for k, other in enumerate(old.clusters):
                if k in (i, j):
                    continue
                entries = old.values[i, k], old.values[j, k], old.values[i, j]
                right, answers = slips(
                    method, *entries, len(step.left), len(step.right), len(other)
                )
                for name, answer in answers.items():
                    verdict = hc.check_distance(step, other.label, answer)
                    alike = {n for n, value in answers.items() if abs(value - answer) < 1e-6}
                    if abs(answer - right) > 0.002 * right + 0.05:
                        assert verdict.mistake in alike, (name, verdict)
                        assert_adds_up(verdict.message)
                        named.add(verdict.mistake)
    assert named == set(answers)


def new_entries(method):
    """Each new entry, as its step, its other cluster, its three old cells and the three sizes."""
    sheets = (hc.worksheet(7, method, seed).data for seed in range(2))
    for data in (hc.datasets.six_points(), hc.datasets.six_points_as_printed(), *sheets):
        for step in hc.cluster(data, method)[:-1]:
            old, (i, j) = step.before, map(step.before.clusters.index, (step.left, step.right))
            for k, other in enumerate(old.clusters):
                if k not in (i, j):
                    sizes = len(step.left), len(step.right), len(other)
                    yield step, other, [(i, k), (j, k), (i, j)], sizes


@pytest.mark.parametrize("method", LINKAGES)
def test_on_paper_a_wrong_rule_is_right_only_within_a_last_digit(method):
    for step, other, cells, sizes in new_entries(method):
        digits = explainer_for(step.run).digits
        truth, answers = slips(method, *(step.before.values[cell] for cell in cells), *sizes)
        for name, value in answers.items():
            answer = digits.show(value)
            if abs(float(answer) - truth) > 1.001 * digits.unit(answer):
                verdict = hc.check_distance(step, other.label, answer)
                assert not verdict and "right rule" not in verdict.message, (name, step, other)


@pytest.mark.parametrize("method", LINKAGES)
def test_a_quiz_takes_the_true_entry_and_what_its_own_table_gives_and_nothing_else(method):
    for step, row in groupby(new_entries(method), key=lambda entry: entry[0]):
        (_, question), digits = asked_about(step), explainer_for(step.run).digits
        table, unit = question.narration.table, 10.0**-digits.decimals
        rows = dict(zip([head.cluster for head in table.rows], table.cells, strict=True))
        fair = {}
        for _, other, cells, sizes in row:
            shown = [float(rows[step.before.clusters[i]][j].text) for i, j in cells]
            truth, _ = slips(method, *(step.before.values[cell] for cell in cells), *sizes)
            fair[other] = truth, slips(method, *shown, *sizes)[0]
        truths, from_table = np.array([fair[other] for other in question.others]).T
        for units_off in range(-4, 5):
            answers = (np.round(truths / unit) + units_off) * unit
            question.judge([f"{answer:.{digits.decimals}f}" for answer in answers])
            errors = np.minimum(abs(answers - truths), abs(answers - from_table))
            follows = (errors <= 0.500001 * unit).tolist()
            assert [bool(verdict) for verdict in question.verdicts] == follows, (step, answers)


@pytest.mark.parametrize(
    ("method", "answer", "right"), [("ward", "0.36", "0.37"), ("ward_sse", "0.0728", "0.0701")]
)
def test_the_plain_mean_and_a_copied_entry_are_not_wards(method, answer, right):
    step = hc.cluster(hc.datasets.six_points(), method)[3]
    _, question = asked_about(step)
    assert question.judge([right]).right and not question.judge([answer]).right
    assert not hc.check_distance(step, question.others[0].label, answer)


def test_a_quiz_takes_what_an_own_linkage_makes_of_the_first_table_as_shown():
    def total(block):
        return block.sum()

    data = hc.Dataset.from_distances([0.1, 0.304 + 1e-11, 0.404 + 1e-11])
    _, question = asked_about(hc.cluster(data, total)[0])
    answers = ("0.69", "0.70", "0.71", "0.72")
    assert [question.judge([one]).right for one in answers] == [False, True, True, False]


def test_the_summary_counts_what_happened():
    quiz = Quiz(tree_of([0, 1, 5, 20]))
    quiz.answer((0, 0))
    for _ in range(5):
        quiz.hint()
    assert quiz.feedback.count("\n") == 1
    quiz.answer(right_reply(quiz))
    quiz.answer(["", "x"])
    assert (quiz.feedback, quiz.mood) == ("Type a number for d({p1,p2}, p3), such as 0.25.", "")
    quiz.answer(right_reply(quiz))
    quiz.show_me()
    assert repr(quiz.summary) == (
        "1 of 3 right the first time, with 2 hints and 1 answer shown. "
        "Mistakes to watch for: diagonal (1)."
    )
    assert [(r.step, r.question) for r in quiz.summary.records] == [
        (1, "pair"),
        (1, "row"),
        (2, "pair"),
    ]


def test_the_new_row_is_asked_as_the_update_beat_shows_it_but_with_no_answer():
    for question, *_ in asked("single", "row"):
        table, step = question.narration.table, question.step
        roles = {
            head.cluster: {cell.role for cell in row}
            for head, row in zip(table.rows, table.cells, strict=True)
        }
        assert roles[step.left] == roles[step.right] == {"old"}  # No winner is marked.
        new_row = table.cells[list(roles).index(step.right) + 1]
        assert {cell.text for cell in new_row} == {"?", ""} and not table.kept
        assert question.narration.name == "Update" and "min" not in [h.text for h in table.rows]
