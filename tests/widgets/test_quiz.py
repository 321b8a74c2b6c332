import re

import pytest

import hclust_teach as hc
from hclust_teach.engine.tree import tree_of
from hclust_teach.player.payload import Payload
from hclust_teach.widgets.quiz.attempt import Quiz
from tests.support import LINKAGES, METHODS, right_reply, samples

SIX = hc.datasets.six_points()


@pytest.mark.parametrize("method", METHODS)
def test_a_quiz_can_be_played_through(method):
    for data in [SIX, *samples(2, 5, largest=6)]:
        quiz = Quiz(tree_of(data, method))
        while quiz.question:
            quiz.hint()
            quiz.answer(right_reply(quiz))
            assert quiz.mood == "right", quiz.feedback
        summary = quiz.summary
        assert summary.finished and summary.right_first_time == summary.questions == summary.hints
        assert "right the first time" in quiz.view()[1].passage.words


def test_each_wrong_box_has_its_own_reason_and_counts_once():
    quiz = Quiz(tree_of([0, 1, 10, 30, 70]))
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
    quiz = Quiz(tree_of([0, 2, 10, 30], method))
    quiz.show_me()
    question = quiz.question
    quiz.answer(["999", "999"])
    assert "from the old table" in question.narration.passage.words
    old = [row[2].text for row in question.narration.table.cells[:2]]
    for text in (question.verdicts[0].message, question.hints[1], question.solution()):
        assert all(entry in re.findall(r"[\d.]+", text) for entry in old), text


def test_a_quiz_goes_on_from_the_students_tie():
    quiz = Quiz(tree_of([0, 1, 2, 3], "complete"))
    quiz.answer((1, 2))
    assert [step.height for step in quiz.tree] == [1, 2, 3]
    quiz = Quiz(tree_of([0, 1, 2], "diana"))
    quiz.answer((2, 0))
    assert quiz.tree[0].splinter.members == (2,)


def test_the_quiz_shows_enough_digits_to_choose():
    quiz = Quiz(tree_of(SIX))
    for _ in range(4):
        quiz.show_me()
    assert {"0.148", "0.151"} <= {
        cell.text for row in quiz.question.narration.table.cells for cell in row
    }


@pytest.mark.parametrize("methods", [("single", "complete"), ("average", "weighted")])
def test_the_quizs_picture_does_not_depend_on_the_answers(methods):
    first, second = (
        Payload(q.view()[0]).one_beat(q.view()[1]) for q in (Quiz(tree_of(SIX, m)) for m in methods)
    )
    assert first["forms"] == second["forms"] and first["clusters"] == second["clusters"]
    assert first["beats"] == second["beats"]
    assert not {"best", "kept"} & set(re.findall(r"\w+", str(first["beats"])))
    assert not first["notes"] and not first["rows"]
