"""The question that asks which of four trees comes from a table."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import combinations

import numpy as np

from hclust_teach.assessment.exams.draft import Draft, look_different
from hclust_teach.assessment.exams.kind import QuestionKind
from hclust_teach.assessment.exams.parts import MultipleChoice, Option
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.engine.other_programs import newick
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.inputs.arrays import frozen

OPTION_WIDTH = 236  # The width of an option's picture. Two go side by side on paper.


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
    """Yields sets of four options: the right tree, a wrong one, and a variant of each.

    Both variants exchange the same two points, so that no option stands out.
    """
    for other, verdict in _with_other_heights(draft):
        for order, for_right, for_other in draft.exchanges(verdict):
            mixed_up = [
                _of_table(t, t.data.values[np.ix_(order, order)]) for t in (draft.tree, other)
            ]
            verdicts = Verdict(True, None, "Right."), verdict, for_right, for_other
            yield [*zip([draft.tree, other, *mixed_up], verdicts, strict=True)]


def _question(draft: Draft) -> Question | None:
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


KIND = QuestionKind(_question, points=5)
