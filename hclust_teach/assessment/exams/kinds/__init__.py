"""The kinds of question. Each makes one from a draft, or gives None if that doesn't suit."""

from collections.abc import Callable
from typing import NamedTuple

from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.kinds import cuts, measures, steps, trees
from hclust_teach.assessment.exams.question import Question


class Kind(NamedTuple):
    make: Callable[[Draft], Question | None]
    points: int
    needs_merges: bool = False


KINDS = {
    "merge": Kind(steps.merge, 6, needs_merges=True),
    "entry": Kind(steps.entry, 5, needs_merges=True),
    "height": Kind(steps.height, 5),
    "walkthrough": Kind(steps.walkthrough, 5),
    "dendrogram": Kind(trees.dendrogram, 5),
    "linkage": Kind(trees.linkage, 5),
    "cut": Kind(cuts.cut, 6),
    "validity": Kind(measures.validity, 6),
}
