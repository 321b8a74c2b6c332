"""A lesson's page: it starts the saved quizzes and points, and checks answers to exercises."""

import json
from collections.abc import Iterator, Sequence

from hclust_teach.assessment.marking.numerical import check_number
from hclust_teach.website.in_browser.host import Host, Post
from hclust_teach.widgets.recipe import started


class LessonHost(Host):
    def act(
        self,
        to: str,
        place: dict[str, int],
        action: str,
        recipe: str = "",
        answers: Sequence[tuple[str, str]] = (),
    ) -> Iterator[Post]:
        """Starts an activity, or marks `answers`: pairs of a typed and a right number."""
        if action == "start":
            yield from self.start(to, started(json.loads(recipe)))
        else:
            verdicts = (check_number(*pair) for pair in answers)
            yield to, {"verdicts": [(v.correct, v.message) for v in verdicts]}
