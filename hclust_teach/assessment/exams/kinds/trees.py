"""Questions about whole trees: which tree is this linkage's, and which linkage is this tree's."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from hclust_teach.analysis.measures.cophenetic.number import cophenetic_distances
from hclust_teach.assessment.exams.draft import OPTIONS, USUAL, Draft, look_different
from hclust_teach.assessment.exams.naming import pair_text
from hclust_teach.assessment.exams.parts import MultipleChoice, Option
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.engine import linkages
from hclust_teach.engine.other_programs import newick
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.explanation.lines import Passage
from hclust_teach.inputs.arrays import frozen

OPTION_WIDTH = 236  # Two of them go side by side on paper.
RARER = (linkages.WEIGHTED, linkages.WARD, linkages.CENTROID, linkages.MEDIAN)


def _with_other_heights(draft: Draft) -> Iterator[tuple[Tree, Verdict]]:
    yield from ((rival, draft.by_linkage(rival)) for rival in draft.rivals)
    if not draft.tree.run.proximity.is_similarity and not draft.explainer.first_entries:
        said = (
            "Its heights are halved, as biologists draw them. Here a height is the whole distance."
        )
        halved = _of_table(draft.tree, draft.data.values / 2)
        yield halved, Verdict(False, "halved", said)


def _of_table(tree: Tree, values: np.ndarray) -> Tree:
    return tree_of(replace(tree.data, values=frozen(values)), tree.method)


def _fours(draft: Draft) -> Iterator[list[tuple[Tree, Verdict]]]:
    """Two trees, and both with the same two points exchanged, so that none stands out."""
    for other, verdict in _with_other_heights(draft):
        for order, for_right, for_other in draft.exchanges(verdict):
            mixed_up = [
                _of_table(t, t.data.values[np.ix_(order, order)]) for t in (draft.tree, other)
            ]
            verdicts = Verdict(True, None, "Right."), verdict, for_right, for_other
            yield [*zip([draft.tree, other, *mixed_up], verdicts, strict=True)]


def dendrogram(draft: Draft) -> Question | None:
    tree, top = draft.tree, draft.top([draft.tree, *draft.rivals])
    for chosen in _fours(draft):
        if all(look_different(a, b, top) for (a, _), (b, _) in combinations(chosen, 2)):
            break
    else:
        return None
    pictures = (draft.picture(one, top, OPTION_WIDTH) for one, _ in chosen)
    options = [
        Option(p.description, verdict, p) for p, (_, verdict) in zip(pictures, chosen, strict=True)
    ]
    part = MultipleChoice("Which of these is the dendrogram?", draft.shuffled(options))
    working = partial(draft.worked, tree, draft.picture(tree, top))
    return Question(
        "dendrogram",
        tree,
        newick(tree.upward, halved=False),
        {},
        [*draft.introduction()],
        [part],
        working,
    )


def _would_give(draft: Draft, other: Tree) -> Verdict:
    """The step at which another linkage's tree is the most unlike the one that is shown."""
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


def linkage(draft: Draft) -> Question | None:
    tree, metric, top = draft.tree, draft.tree.run.metric, draft.top([draft.tree])
    rarer = (m for m in RARER if m is not tree.run.method and not m.objection(draft.data, metric))
    others = [*draft.rivals, *(tree_of(draft.data, method) for method in rarer)]
    others = [other for other in others if look_different(other, tree, top)]
    if draft.strict and not all(rival in others for rival in draft.rivals):
        return None
    if tree.run.method not in USUAL:  # Or else the one unusual name would be the answer.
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
