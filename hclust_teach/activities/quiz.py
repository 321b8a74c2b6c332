"""The quiz as a widget."""

from dataclasses import asdict
from typing import Any

import traitlets

from hclust_teach import datasets
from hclust_teach.data.metrics import data_for
from hclust_teach.data.options import checks_options
from hclust_teach.hierarchy.tree import Hierarchy, cluster
from hclust_teach.player.assets import script
from hclust_teach.player.payload import Payload, packed
from hclust_teach.practice.quiz import Quiz, Summary, check_quiz_size
from hclust_teach.scene.scene import Beat, Scene
from hclust_teach.widgets.base import PlayerWidget

PANELS = "legend", "points", "matrix", "dendrogram"  # The question stands beneath them.


class QuizWidget(PlayerWidget):
    """See `quiz`."""

    _packed = traitlets.Unicode().tag(sync=True)
    _esm = script("widgets", "quiz.js")
    _invitation = "take the quiz"

    def __init__(self, tree: Hierarchy) -> None:
        super().__init__()
        self._start, self._quiz, self._turn = tree, Quiz(tree), 0
        self._show()

    @property
    def summary(self) -> Summary:
        """How the student has done so far."""
        return self._quiz.summary

    @property
    def tree(self) -> Hierarchy:
        """The tree, with the student's choices at ties."""
        return self._quiz.tree

    def _act(self, action: str, turn: int = 0, reply: Any = None) -> None:
        if turn != self._turn:  # A second click on a question that is already over.
            return
        if action == "again":
            self._quiz = Quiz(self._start)
        elif action == "answer":
            self._quiz.answer(reply)
        else:
            {"hint": self._quiz.hint, "show": self._quiz.show_me}[action]()
        self._show()

    def _now(self) -> tuple[Scene, Beat]:
        return self._quiz.view()

    def _show(self) -> None:
        quiz, question = self._quiz, self._quiz.question
        scene, beat = self._now()
        self._turn += 1
        state = {
            "turn": self._turn,
            "question": question and f"{quiz.number} {quiz.place}",
            "fields": question.fields if question else (),
            "verdicts": [asdict(verdict) for verdict in (question.verdicts if question else ())],
            "byRow": bool(question and question.by_row),
            "canDecline": bool(question and question.can_decline),
            "feedback": quiz.feedback,
            "mood": quiz.mood,
        }
        self._packed = packed(Payload(scene, PANELS).one_beat(beat) | {"quiz": state})

    def __repr__(self) -> str:
        return f"Quiz: {self._now()[0].title}, {len(self.tree.data)} points"


@checks_options
def quiz(data: Any = None, method: Any = "single", *, metric: Any = None) -> QuizWidget:
    """A widget in which the student takes each step, and is told what went wrong.

    Its `.summary` has `.finished`, `.questions`, `.right_first_time`, `.hints`, `.shown`,
    `.mistakes` (a count for each name) and `.records` (one for each question).

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.quiz(method="average").summary.finished
    False
    """
    dataset = datasets.six_points() if data is None else data_for(data, metric)
    check_quiz_size(len(dataset))
    return QuizWidget(cluster(dataset, method, metric=metric))
