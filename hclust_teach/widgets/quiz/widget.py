"""`hc.quiz`: the quiz, as a widget."""

from typing import Any

from hclust_teach import datasets
from hclust_teach.engine.tree import tree_of
from hclust_teach.hierarchy import Hierarchy
from hclust_teach.inputs.metrics.catalogue import data_for
from hclust_teach.inputs.options import checks_options
from hclust_teach.player.assets import script
from hclust_teach.widgets.base import PlayerWidget
from hclust_teach.widgets.quiz.activity import Quizzing
from hclust_teach.widgets.quiz.attempt import Summary, check_quiz_size


class QuizWidget(PlayerWidget):
    """The widget that `quiz` returns."""

    _esm = script("widgets/quiz/widget.js")
    _invitation = "take the quiz"
    _activity: Quizzing

    @property
    def summary(self) -> Summary:
        """How the student has done so far."""
        return self._activity.quiz.summary

    @property
    def tree(self) -> Hierarchy:
        """The tree, with the student's choices at ties."""
        return Hierarchy(self._activity.tree)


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
    return QuizWidget(Quizzing(tree_of(dataset, method, metric=metric)))
