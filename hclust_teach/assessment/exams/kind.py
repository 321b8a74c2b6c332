"""What a kind of question declares. The kinds themselves are in kinds/."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.question import Question


class QuestionKind(NamedTuple):
    make: Callable[[Draft], Question | None]  # None if the draft gives no fair question.
    points: int  # How many points each question's table has.
    needs_merges: bool = False


def kind_named(name: str) -> QuestionKind:
    return import_module(f"hclust_teach.assessment.exams.kinds.{name}").KIND
