"""Questions about cuts: which partition one gives, or which none can."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.kind import QuestionKind
from hclust_teach.assessment.exams.naming import as_answer, named, partition_text
from hclust_teach.assessment.exams.parts import Option
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.engine.clusters import Cluster
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.lines import Passage

APART = 0.05  # Heights that differ by this share of the axis can be told apart.

Wrong = tuple[Sequence[Cluster], Verdict]


def _question(draft: Draft) -> Question | None:
    """One of three questions about cuts. None if an inversion leaves it unclear what a cut is."""
    if any(step.inverts is not None for step in draft.tree):
        return None
    return draft.shuffled([_by_count, _by_height, _impossible])[0](draft)


def _by_count(draft: Draft) -> Question | None:
    k = draft.shuffled([2, 3])[0]
    prompt = f"The tree is cut into {k} clusters. Which are they?"
    # With any other number of clusters, an option would rule itself out.
    others = [(clusters, why) for clusters, why in _out_of_turn(draft) if len(clusters) == k]
    return _which(draft, prompt, k, {"k": k}, others)


def _by_height(draft: Draft) -> Question | None:
    tree, k, show = draft.tree, draft.shuffled([2, 3, 3, 4])[0], draft.explainer.show
    if k >= draft.n:
        return None
    below, above = (tree.upward[draft.n - k + i].height for i in (-1, 0))
    roundings = (
        round((below + above) / 2, d) for d in range(-3, draft.explainer.digits.decimals + 2)
    )
    height = next(
        (h for h in roundings if abs(h - (below + above) / 2) <= abs(above - below) / 5), None
    )
    if height is None:
        return None
    others: list[Wrong] = []
    for count in (count for count in (k - 1, k + 1, k + 2) if 1 < count < draft.n):
        said = (
            f"That is the cut into {count} clusters. The steps on either side of {height:g} "
            f"are at {show(below)} and {show(above)}."
        )
        others.append((tree.clusters(count), Verdict(False, "wrong_step", said)))
    prompt = f"The tree is cut at height {height:g}. Which clusters does that give?"
    return _which(draft, prompt, k, {"height": height}, others)


def _which(draft: Draft, prompt: str, k: int, about: dict, others: list[Wrong]) -> Question | None:
    tree, clusters = draft.tree, draft.tree.clusters(k)
    by_rivals: list[Wrong] = [(r.clusters(**about), draft.by_linkage(r)) for r in draft.rivals]
    by_rivals = [wrong for wrong in by_rivals if as_answer(wrong[0]) != as_answer(clusters)]
    if draft.strict and not by_rivals:
        return None
    parts = (draft.choice(prompt, four) for four in _fours(draft, clusters, by_rivals + others))
    if not (part := next(filter(None, parts), None)):
        return None
    steps = tree[: tree.steps_for(k) + ("height" in about)]
    working = partial(draft.worked, steps, Passage(f"That leaves {part.right.text}."))
    return Question(
        "cut", tree, as_answer(clusters), about, [*draft.introduction()], [part], working
    )


def _out_of_turn(draft: Draft) -> Iterator[Wrong]:
    """Yields partitions that no cut gives, because a branch is opened before a higher one."""
    tree, show = draft.tree, draft.explainer.show
    made = {step.whole.id: step for step in tree}
    for k in range(2, draft.n - 1):
        highest = tree.upward[draft.n - k - 1]
        for whole in (c for c in tree.clusters(k) if c.count > 1 and c != highest.whole):
            step = made[whole.id]
            said = (
                f"A cut that parts {named(step.left)} from {named(step.right)}, at "
                f"{show(step.height)}, also opens {named(highest.whole)}, whose bracket is at "
                f"{show(highest.height)}."
            )
            rest = [cluster for cluster in tree.clusters(k) if cluster != whole]
            yield [*rest, step.left, step.right], Verdict(False, "out_of_turn", said)


def _fours(draft: Draft, right: Sequence[Cluster], wrongs: list[Wrong]) -> Iterator[list[Option]]:
    """Yields sets of four options: the right partition, a wrong one, and a variant of each.

    Both variants exchange the same two points, so that no option stands out.
    """
    for wrong, verdict in wrongs:
        for order, for_right, for_wrong in draft.exchanges(verdict):
            mixed_up = (
                [Cluster(draft.data, -1, sorted(order[row] for row in c.members)) for c in clusters]
                for clusters in (right, wrong)
            )
            texts = map(partition_text, [right, wrong, *mixed_up])
            yield [
                *map(Option, texts, [Verdict(True, None, "Right."), verdict, for_right, for_wrong])
            ]


def _impossible(draft: Draft) -> Question | None:
    tree, show = draft.tree, draft.explainer.show
    heights = [tree.run.proximity.as_distance(step.height) for step in tree.upward]
    top, odd_ones = heights[-1], draft.shuffled([*_out_of_turn(draft)])
    if draft.n < 5 or not odd_ones or np.diff(heights).min() < APART * top:
        return None
    clusters, why = odd_ones[0]
    options = [Option(partition_text(clusters), Verdict(True, None, f"Right. {why.message}"))]
    for k in draft.shuffled(range(2, draft.n)):
        below, above = (show(tree.upward[draft.n - k + i].height) for i in (-1, 0))
        text = partition_text(tree.clusters(k))
        said = f"A cut between {below} and {above} gives {text}."
        options.append(Option(text, Verdict(False, "possible_cut", said)))
    part = draft.choice(
        "Cut this tree at any one height. Which of these can you never get?", options
    )
    task: list[Block] = [
        Passage(f"This is the dendrogram of {draft.n} points. {draft.data.caveats}".strip()),
        draft.picture(tree, top),
    ]
    working = [
        Passage(
            f"No cut gives {options[0].text}. {why.message}",
            tuple(option.verdict.message for option in options[1:]),
        )
    ]
    return part and Question(
        "cut", tree, as_answer(clusters), {"impossible": True}, task, [part], lambda: working
    )


KIND = QuestionKind(_question, points=6)
