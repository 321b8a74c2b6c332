"""Questions about whole trees: which tree is this linkage's, and which linkage is this tree's."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, islice

import numpy as np

from hclust_teach.engine import linkages
from hclust_teach.exams.draft import OPTIONS, Draft, look_different, pair_text
from hclust_teach.exams.question import Choice, Option, Question
from hclust_teach.explanation.lines import Passage
from hclust_teach.hierarchy.tree import Hierarchy, cluster
from hclust_teach.practice.verdicts import Verdict

OPTION_WIDTH = 236  # Two of them go side by side on paper.
RARER = (linkages.WEIGHTED, linkages.WARD, linkages.CENTROID, linkages.MEDIAN)


def _with_rows_mixed_up(draft: Draft) -> Iterator[tuple[Hierarchy, Verdict]]:
    for i, j in draft.shuffled([*combinations(range(draft.n), 2)]):
        order = np.arange(draft.n)
        order[[i, j]] = j, i
        a, b = draft.data.names[i], draft.data.names[j]
        said = f"Its heights are right, but {a} and {b} have changed places: the wrong row."
        yield (
            draft.with_table(draft.data.values[np.ix_(order, order)]),
            Verdict(False, "wrong_row", said),
        )


def _wrong_trees(draft: Draft) -> Iterator[tuple[Hierarchy, Verdict]]:
    """One has the right heights, so that the tallest or the lowest is not always the answer."""
    top, mixed_up = draft.top([draft.tree]), _with_rows_mixed_up(draft)
    yield from islice((one for one in mixed_up if look_different(one[0], draft.tree, top)), 1)
    yield from ((rival, draft.by_linkage(rival)) for rival in draft.rivals)
    if not draft.tree.run.proximity.is_similarity and not draft.explainer.first_entries:
        said = (
            "Its heights are halved, as biologists draw them. Here a height is the whole distance."
        )
        yield draft.with_table(draft.data.values / 2), Verdict(False, "halved", said)
    yield from mixed_up


def dendrogram(draft: Draft) -> Question | None:
    tree, top = draft.tree, draft.top([draft.tree, *draft.rivals])
    chosen = [(tree, Verdict(True, None, "Right."))]
    for other, verdict in _wrong_trees(draft):
        if all(look_different(other, one, top) for one, _ in chosen):
            chosen.append((other, verdict))
        if len(chosen) == OPTIONS:
            break
    else:
        return None
    pictures = (draft.picture(one, top, OPTION_WIDTH) for one, _ in chosen)
    options = [
        Option(p.description, verdict, p) for p, (_, verdict) in zip(pictures, chosen, strict=True)
    ]
    part = Choice("Which of these is the dendrogram?", draft.shuffled(options))
    working = partial(draft.worked, tree, draft.picture(tree, top))
    return Question(
        "dendrogram", tree, tree.to_newick(), {}, [*draft.introduction()], [part], working
    )


def _would_give(draft: Draft, other: Hierarchy) -> Verdict:
    """The step at which another linkage's tree is the most unlike the one that is shown."""
    show, name = draft.explainer.show, other.run.method.name
    ours = draft.tree.cophenetic().values
    i, j = np.unravel_index(np.abs(other.cophenetic().values - ours).argmax(), ours.shape)
    points = pair_text(other.run.point(int(i)), other.run.point(int(j)))
    return Verdict(
        False,
        name,
        f"{other.run.method.title} would first join {points} at "
        f"{show(other.cophenetic().values[i, j])}. This tree joins them at {show(ours[i, j])}.",
    )


def linkage(draft: Draft) -> Question | None:
    tree, metric, top = draft.tree, draft.tree.run.metric, draft.top([draft.tree])
    rarer = (m for m in RARER if m is not tree.run.method and not m.objection(draft.data, metric))
    others = [*draft.rivals, *(cluster(draft.data, method) for method in rarer)]
    others = [other for other in others if look_different(other, tree, top)]
    if draft.strict and not all(rival in others for rival in draft.rivals):
        return None
    right = Option(tree.run.method.title, Verdict(True, None, "Right."))
    wrong = [Option(other.run.method.title, _would_give(draft, other)) for other in others]
    if len(wrong) < 2:
        return None
    part = Choice("Which method made it?", draft.shuffled([right, *wrong[: OPTIONS - 1]]))
    task = [
        *draft.introduction(with_method=False),
        Passage("This is their dendrogram."),
        draft.picture(tree, top),
    ]
    working = partial(draft.worked, tree, Passage(f"{right.text} gives these heights."))
    return Question("linkage", tree, tree.run.method.name, {}, task, [part], working)
