import json
import math
import re
from decimal import Decimal
from itertools import combinations

import pytest
from pypdf import PdfReader

import hclust_teach as hc
from hclust_teach.player.payload import Payload
from hclust_teach.practice.quiz import Quiz
from tests.by_hand import assert_adds_up, calculate, rounded
from tests.support import HERE, LINKAGES, METHODS, cells, points, right_reply, samples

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


def stated_formula(sheet):
    text = " ".join(repr(sheet).split())
    return re.search(r"cluster Z is (.*?)(, where n counts|\. Give)", text)[1]


@pytest.mark.parametrize(
    ("method", "start"),
    [("weighted", "points")]
    + [(m, "matrix") for m in ("weighted", "centroid", "median", "ward", "ward_sse")],
)
def test_a_student_who_follows_the_sheet_is_right(method, start):
    """With the sheet's own formula, and with two decimals carried from table to table."""
    for n, seed in [(6, 0), (6, 1), (7, 2), (8, 3), (10, 4)]:
        sheet = hc.worksheet(n, method, seed, start=start)
        first = cells(sheet.tree[0].before)
        mine = {frozenset((x, y)): rounded(Decimal(value)) for x, y, value in first}
        for step in sheet.tree:
            x, y = step.left, step.right
            assert min(mine, key=mine.get) == {x, y}
            for z in set(step.after.clusters) - {step.whole}:
                written = stated_formula(sheet)
                for (a, one), (b, two) in combinations(zip("XYZ", (x, y, z), strict=True), 2):
                    written = written.replace(f"d({a},{b})", str(mine[frozenset((one, two))]))
                    written = written.replace(f"n{a}", str(len(one))).replace(
                        f"n{b}", str(len(two))
                    )
                answer = mine[frozenset((step.whole, z))] = rounded(calculate(written))
                assert hc.check_distance(step, z.label, str(answer)), (seed, step, z, written)
                assert not hc.check_distance(step, z.label, float(answer) * 1.03 + 0.02)
            mine = {pair: value for pair, value in mine.items() if not pair & {x, y}}


@pytest.mark.parametrize("method", ["ward", "ward_sse", "centroid"])
def test_the_gap_between_centroids_may_have_two_decimals(method):
    for data in [SIX, *(hc.worksheet(7, method, seed).data for seed in range(8))]:
        for step in hc.cluster(data, method):
            for other in set(step.after.clusters) - {step.whole}:
                a, b = (data.points[list(c.members)] for c in (step.whole, other))
                gap = round(math.dist(a.mean(axis=0), b.mean(axis=0)), 2)
                increase = len(a) * len(b) / (len(a) + len(b)) * gap**2
                answer = {"ward": math.sqrt(2 * increase), "ward_sse": increase, "centroid": gap}
                decimals = 4 if data is SIX and method == "ward_sse" else 2
                assert hc.check_distance(step, other.label, f"{answer[method]:.{decimals}f}")


def test_rounding_too_early_is_called_rounding():
    step = hc.cluster(SIX, "ward")[0]  # The increase is 0.033, and √(2 × 0.03) = 0.245.
    assert hc.check_distance(step, "p1", 0.245).mistake == "rounding"


def test_a_bad_question_is_refused():
    with pytest.raises(ValueError, match="p1; p2; p4; p5"):
        hc.check_distance(hc.cluster(SIX)[0], "p3", 1)
    with pytest.raises(ValueError, match="must be a number"):
        hc.check_distance(hc.cluster(SIX)[0], "p1", "much")


@pytest.mark.parametrize("method", METHODS)
def test_a_quiz_can_be_played_through(method):
    for data in [SIX, *samples(2, 5, largest=6)]:
        quiz = Quiz(hc.cluster(data, method))
        while quiz.question:
            quiz.hint()
            quiz.answer(right_reply(quiz))
            assert quiz.mood == "right", quiz.feedback
        summary = quiz.summary
        assert summary.finished and summary.right_first_time == summary.questions == summary.hints
        assert "right the first time" in quiz.view()[1].passage.words


def test_each_wrong_box_has_its_own_reason_and_counts_once():
    quiz = Quiz(hc.cluster([0, 1, 10, 30, 70]))
    quiz.show_me()
    for reply in [["10", "29.5", "34.5"]] * 3 + [["9", "29.5", "34.5"], ["9", "29", "69"]]:
        question = quiz.question
        quiz.answer(reply)
        if reply[0] == "10":
            assert [v.mistake for v in question.verdicts] == ["complete", "average", "halved"]
            assert quiz.summary.mistakes == {"complete": 1, "average": 1, "halved": 1}
    assert quiz.summary.mistakes == {"complete": 1, "average": 1, "halved": 1}
    assert quiz.summary.records[1].wrong_tries == 2


@pytest.mark.parametrize("method", LINKAGES)
def test_the_quiz_corrects_from_the_old_table_as_it_asks(method):
    quiz = Quiz(hc.cluster([0, 2, 10, 30], method))
    quiz.show_me()
    question = quiz.question
    quiz.answer(["999", "999"])
    assert "from the old table" in question.narration.passage.words
    old = [cell.text for cell in question.narration.table.cells[2][:2]]
    for text in (question.verdicts[0].message, question.hints[1], question.solution()):
        assert all(entry in re.findall(r"[\d.]+", text) for entry in old), text


def test_a_quiz_goes_on_from_the_students_tie():
    quiz = Quiz(hc.cluster([0, 1, 2, 3], "complete"))
    quiz.answer((1, 2))
    assert [step.height for step in quiz.tree] == [1, 2, 3]
    quiz = Quiz(hc.cluster([0, 1, 2], "diana"))
    quiz.answer((2, 0))
    assert quiz.tree[0].splinter.members == (2,)


def test_the_quiz_shows_enough_digits_to_choose():
    quiz = Quiz(hc.cluster(SIX))
    for _ in range(4):
        quiz.show_me()
    assert {"0.148", "0.151"} <= {
        cell.text for row in quiz.question.narration.table.cells for cell in row
    }


@pytest.mark.parametrize("methods", [("single", "complete"), ("average", "weighted")])
def test_the_quizs_picture_does_not_depend_on_the_answers(methods):
    first, second = (
        Payload(q.view()[0], False).one_beat(q.view()[1])
        for q in (Quiz(hc.cluster(SIX, m)) for m in methods)
    )
    assert first["panels"] == second["panels"]
    assert first["beats"] == second["beats"]
    assert "best" not in first["beats"][0]["table"] and not first["notes"] and not first["rows"]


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


def shape(tree):
    return {frozenset(step.whole.members) for step in tree}


@pytest.mark.parametrize("start", ["points", "matrix"])
@pytest.mark.parametrize("method", METHODS)
def test_a_worksheet_is_whole_free_of_ties_and_telling(method, start):
    for n, seed in [(3, 0), (4, 1), (6, 2), (6, 3), (10, 4)]:
        data = hc.worksheet(n, method, seed, start=start).data
        assert (
            len(data) == n
            and (data.values == data.values.round()).all()
            and data.values.max() < 100
        )
        tree = hc.cluster(data, method)
        for step in tree:
            shown = sorted(round(value, 2) for *_, value in cells(step.before))
            assert not step.ties and (method == "diana" or len(shown) < 2 or shown[0] < shown[1])
        rivals = [
            shape(hc.cluster(data, rival)) != shape(tree)
            for rival in {"single", "complete"} - {method}
        ]
        assert n < 4 or (all if n > 5 else any)(rivals)


def test_a_seed_gives_the_sheet_and_key_that_it_always_gave():
    for stored in json.loads((HERE / "stored" / "worksheets_v1.json").read_text()):
        values, key = stored.pop("values"), stored.pop("key")
        sheet = hc.worksheet(**stored)
        assert sheet.data.values.tolist() == values
        assert [[s.left.label, s.right.label, round(s.height, 6)] for s in sheet.tree] == key


def test_dianas_sheet_says_which_point_moves_first():
    assert "the largest difference first" in repr(hc.worksheet(method="diana"))


@pytest.mark.parametrize("ending", ["pdf", "html", "tex", "md"])
@pytest.mark.parametrize("method", ["average", "diana"])
def test_only_the_key_has_the_answers(method, ending, tmp_path):
    sheet = hc.worksheet(method=method)
    for solutions in (False, True):
        path = sheet.save(tmp_path / f"x.{ending}", solutions=solutions)
        text = (
            "".join(p.extract_text() for p in PdfReader(path).pages)
            if ending == "pdf"
            else path.read_text().split("</style>")[-1]
        )
        assert "The dendrogram" in text
        assert (f"{sheet.tree[2].height:.2f}" in text) == solutions
