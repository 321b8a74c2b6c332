"""Taking a quiz: the student's replies, and what may be seen after each."""

from collections.abc import Iterator
from typing import Any

from hclust_teach.engine.tree import Tree
from hclust_teach.player.payload import Payload, packed
from hclust_teach.scene.scene import Beat, Scene
from hclust_teach.widgets.activity import Activity, News
from hclust_teach.widgets.quiz.attempt import Quiz

# The panels that a quiz shows. Its question stands beneath them.
SHOWN = "legend", "points", "matrix", "dendrogram"


class Quizzing(Activity):
    name = "quiz"

    def __init__(self, tree: Tree) -> None:
        self._start, self.tree, self.quiz, self._turn = tree, tree, Quiz(tree), 1
        # A front end shows a remark only beside the texts that it is about.
        self._judged: list[str] = []  # The typed texts that the boxes' verdicts are about.
        self._typed: list[str] = []  # The typed texts that the feedback is about.

    def act(self, action: str, turn: int = 0, reply: Any = None) -> None:
        if turn != self._turn:  # A second click on a question that is already over.
            return
        self._typed = []
        if action == "again":
            self.quiz = Quiz(self._start)
        elif action == "answer":
            self._answer(reply)
        else:
            {"hint": self.quiz.hint, "show": self.quiz.show_me}[action]()
        self.tree, self._turn = self.quiz.tree, self._turn + 1

    def _answer(self, reply: Any) -> None:
        question = self.quiz.question
        self.quiz.answer(reply)
        if question and question.fields and self.quiz.question is question:
            self._typed = reply
            if self.quiz.mood == "wrong":  # Otherwise a box held no number, and none was judged.
                self._judged = reply

    def now(self) -> tuple[Scene, Beat]:
        return self.quiz.view()

    def news(self) -> Iterator[News]:
        quiz, question = self.quiz, self.quiz.question
        scene, beat = self.now()
        verdicts = question.verdicts if question else ()
        state = {
            "turn": self._turn,
            "question": question and f"{quiz.number} {quiz.place}",
            "fields": question.fields if question else (),
            "judged": self._judged if verdicts else [],
            "typed": self._typed,
            "verdicts": [
                {"correct": v.correct, "mistake": v.mistake, "message": v.message} for v in verdicts
            ],
            "byRow": bool(question and question.by_row),
            "canDecline": bool(question and question.can_decline),
            "feedback": quiz.feedback,
            "mood": quiz.mood,
        }
        yield {"_packed": packed(Payload(scene, SHOWN).one_beat(beat) | {"quiz": state})}
