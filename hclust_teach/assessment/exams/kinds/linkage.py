"""The question that asks which method made a tree."""

from functools import partial

import numpy as np

from hclust_teach.analysis.measures.cophenetic.number import cophenetic_distances
from hclust_teach.assessment.exams.draft import OPTIONS, USUAL, Draft, look_different
from hclust_teach.assessment.exams.kind import QuestionKind
from hclust_teach.assessment.exams.naming import pair_text
from hclust_teach.assessment.exams.parts import MultipleChoice, Option
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.engine import linkages
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.explanation.lines import Passage

RARER = (linkages.WEIGHTED, linkages.WARD, linkages.CENTROID, linkages.MEDIAN)


def _would_give(draft: Draft, other: Tree) -> Verdict:
    """The verdict on a wrong linkage. It names the two points whose heights differ the most."""
    show, name = draft.explainer.show, other.run.method.name
    ours = cophenetic_distances(draft.tree)
    i, j = np.unravel_index(np.abs(cophenetic_distances(other) - ours).argmax(), ours.shape)
    points = pair_text(other.run.point(int(i)), other.run.point(int(j)))
    return Verdict(
        False,
        name,
        f"{other.run.method.title} would first join {points} at "
        f"{show(cophenetic_distances(other)[i, j])}. This tree joins them at {show(ours[i, j])}.",
    )


def _question(draft: Draft) -> Question | None:
    tree, metric, top = draft.tree, draft.tree.run.metric, draft.top([draft.tree])
    rarer = (m for m in RARER if m is not tree.run.method and not m.objection(draft.data, metric))
    others = [*draft.rivals, *(tree_of(draft.data, method) for method in rarer)]
    others = [other for other in others if look_different(other, tree, top)]
    if draft.strict and not all(rival in others for rival in draft.rivals):
        return None
    # Unusual linkages go first here, or the only unusual name would be the answer.
    if tree.run.method not in USUAL:
        others = others[::-1]
    right = Option(tree.run.method.title, Verdict(True, None, "Right."))
    wrong = [Option(other.run.method.title, _would_give(draft, other)) for other in others]
    if len(wrong) < 2:
        return None
    part = MultipleChoice("Which method made it?", draft.shuffled([right, *wrong[: OPTIONS - 1]]))
    task = [
        *draft.introduction(with_method=False),
        Passage("This is their dendrogram."),
        draft.picture(tree, top),
    ]
    working = partial(draft.worked, tree, Passage(f"{right.text} gives these heights."))
    return Question("linkage", tree, tree.run.method.name, {}, task, [part], working)


KIND = QuestionKind(_question, points=5)
