"""A quiz in progress: where the student is, and how they have done."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.lines import Passage, counted
from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.scene.scene import Beat
from hclust_teach.scene.tree_scene import TreeScene
from hclust_teach.widgets.quiz.questions import QuizQuestion, asked_about


@dataclass
class Record:
    """How one question went."""

    step: int
    question: str  # "pair", "row", "cluster" or "point"
    wrong_tries: int = 0
    mistakes: list[str] = field(default_factory=list)
    hints: int = 0
    shown: bool = False


@dataclass(frozen=True, repr=False)
class Summary:
    """How the student did in the questions that are finished."""

    records: tuple[Record, ...]
    finished: bool
    open_mistakes: tuple[str, ...] = ()  # The mistakes made in the question that is still open.

    @property
    def questions(self) -> int:
        return len(self.records)

    @property
    def right_first_time(self) -> int:
        return sum(not record.wrong_tries and not record.shown for record in self.records)

    @property
    def hints(self) -> int:
        return sum(record.hints for record in self.records)

    @property
    def shown(self) -> int:
        return sum(record.shown for record in self.records)

    @property
    def mistakes(self) -> dict[str, int]:
        behind = (name for record in self.records for name in record.mistakes)
        return dict(Counter([*behind, *self.open_mistakes]))

    def __repr__(self) -> str:
        named = ", ".join(f"{name.replace('_', ' ')} ({n})" for name, n in self.mistakes.items())
        return (
            f"{self.right_first_time} of {self.questions} right the first time, with "
            f"{counted(self.hints, 'hint')} and {counted(self.shown, 'answer')} shown."
        ) + (f" Mistakes to watch for: {named}." if named else "")


def check_quiz_size(points: int) -> None:
    if points > ON_SCREEN:
        raise ValueError(
            f"A quiz takes at most {ON_SCREEN} points, but the data has {points:,}. "
            "Use fewer, or make an exercise with hc.worksheet().data."
        )


class Quiz:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.records: list[Record] = []
        self.feedback, self.mood = "", ""  # The mood is "right", "wrong" or "".
        self._go_to(1, 0)

    def _go_to(self, number: int, place: int) -> None:
        self.number, self.place = number, place
        self.question: QuizQuestion | None = None
        self._tried: list[Any] = []
        if number <= len(self.tree):
            asked = asked_about(self.tree[number - 1])
            if place == len(asked):
                return self._go_to(number + 1, 0)
            self.question, self.record = asked[place], Record(number, asked[place].name)

    def _next(self) -> None:
        self.records.append(self.record)
        self._go_to(self.number, self.place + 1)

    def answer(self, reply: Any) -> None:
        if not self.question:
            return
        try:
            outcome = self.question.judge(reply)
        except ValueError as unreadable:  # An unreadable answer does not count as a wrong try.
            self.feedback, self.mood = str(unreadable), ""
            return
        self.feedback, self.mood = outcome.message, "right" if outcome.right else "wrong"
        if outcome.choice:
            self.tree = self.tree.choosing(self.number, outcome.choice)
        if outcome.right:
            self._next()
        else:
            # Checking the same answer again is no new try, and a mistake counts once a question.
            self.record.wrong_tries += reply not in self._tried
            self.record.mistakes = list(dict.fromkeys([*self.record.mistakes, *outcome.mistakes]))
            self._tried.append(reply)

    def hint(self) -> None:
        if self.question:
            hints = self.question.hints
            self.record.hints = min(self.record.hints + 1, len(hints))
            self.feedback, self.mood = "\n".join(hints[: self.record.hints]), ""

    def show_me(self) -> None:
        if self.question:
            self.feedback, self.mood, self.record.shown = self.question.solution(), "", True
            self._next()

    @property
    def summary(self) -> Summary:
        if not self.question:
            return Summary(tuple(self.records), finished=True)
        return Summary(tuple(self.records), False, tuple(self.record.mistakes))

    def view(self) -> tuple[TreeScene, Beat]:
        """The scene and the beat to show. They hold no step that has not been answered."""
        if not self.question:
            scene = TreeScene(self.tree, known=len(self.tree))
            last = scene.beat(len(scene) - 1)
            return scene, last._replace(heading="Finished", passage=Passage(repr(self.summary)))
        scene = TreeScene(self.tree, known=self.number - 1)
        heading = f"Step {self.number} of {len(self.tree)} · {self.question.narration.name}"
        return scene, scene.staged(self.question.narration, self.number - 1, heading)
