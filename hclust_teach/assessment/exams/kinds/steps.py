"""Questions about the steps: a merge, an entry, a height, or all the steps in turn."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from hclust_teach.assessment.exams import numbers
from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.naming import by_first_row, named, pair_text
from hclust_teach.assessment.exams.numbers import Slip
from hclust_teach.assessment.exams.parts import MultipleChoice, Option, StepParts
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.pairs import pair_verdict
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.engine.clusters import names_by_row
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.lines import Passage, plain


def _pair(step: Step) -> tuple[tuple[str, ...], ...]:
    return tuple(map(names_by_row, by_first_row([step.left, step.right])))


def _by_rivals(draft: Draft, step: Step) -> Iterator[Option]:
    """What the other linkages do where they are left with as many clusters."""
    place = draft.tree.upward.index(step)
    for rival in draft.rivals:
        if _pair(theirs := rival[place]) != _pair(step):
            yield Option(pair_text(theirs.left, theirs.right), draft.by_linkage(rival))


def merge(draft: Draft) -> Question | None:
    explainer = draft.explainer
    for step in draft.shuffled(draft.tree[1:-1]):
        by_rivals = list(_by_rivals(draft, step))
        if draft.strict and not by_rivals:
            continue
        pairs = sorted(
            combinations(step.before.clusters, 2),
            key=lambda pair: explainer.proximity.remoteness(explainer.entry(*pair)),
        )
        right, runner_up, *others = (
            Option(
                pair_text(*p),
                pair_verdict(explainer, step, p, explainer.show(explainer.entry(*p)), draft.name),
            )
            for p in pairs
        )
        before = draft.tree[step.number - 2]
        said = f"That is step {before.number}."
        earlier = Option(pair_text(before.left, before.right), Verdict(False, "wrong_step", said))
        prompt = f"Which two clusters merge at step {step.number}? Step 1 is the first merge."
        if part := draft.choice(
            prompt, [right, *by_rivals, runner_up, others[-1], earlier, *others]
        ):
            working = partial(draft.worked, draft.tree[: step.number], Passage(f"{right.text}."))
            task = [*draft.introduction()]
            return Question(
                "merge", draft.tree, _pair(step), {"step": step.number}, task, [part], working
            )
    return None


def entry(draft: Draft) -> Question | None:
    cells = [(s, other) for s in draft.tree[:-1] for other in s.after.clusters if other != s.whole]
    # The first step's entries take too little work, and are the last resort.
    for step, other in sorted(draft.shuffled(cells), key=lambda cell: cell[0].number == 1):
        prompt = (
            f"Step {step.number} makes the cluster {named(step.whole)}. In the updated table, what "
            f"is its entry for {named(other)}? {draft.in_decimals()}"
        )
        if part := numbers.entry(draft, prompt, step.after.clusters, step.whole, other):
            line = Passage(plain(draft.explainer.from_table(step.whole, other)))
            about = {
                "step": step.number,
                "clusters": (names_by_row(step.whole), names_by_row(other)),
            }
            value, task = draft.explainer.entry(step.whole, other), [*draft.introduction()]
            working = partial(draft.worked, draft.tree[: step.number], line)
            return Question("entry", draft.tree, value, about, task, [part], working)
    return None


def _rivals_heights(draft: Draft, step: Step) -> list[Slip]:
    return [
        Slip([rival[step.number - 1].height], draft.by_linkage(rival)) for rival in draft.rivals
    ]


def height(draft: Draft) -> Question | None:
    action = draft.tree.run.method.action
    steps = draft.shuffled([step for step in draft.tree if step.whole.count > 2])
    farthest = max(draft.data.values.flat, key=draft.explainer.proximity.remoteness)
    # The table's largest entry takes no work to find, and is the last resort.
    for step in sorted(steps, key=lambda step: step.height == farthest):
        # After a tie, another linkage has more heights than the one that we keep clear of.
        if draft.strict and any(s.ties for rival in draft.rivals for s in rival[: step.number]):
            continue
        prompt = (
            f"At what height is step {step.number}? Step 1 is the first {action}. "
            f"{draft.in_decimals()}"
        )
        rivals = _rivals_heights(draft, step) if draft.merges else []
        if part := numbers.height(draft, prompt, step, rivals):
            said = Passage(
                f"The {action} of {pair_text(step.left, step.right)} is at {part.right.text}."
            )
            working, task = (
                partial(draft.worked, draft.tree[: step.number], said),
                [*draft.introduction()],
            )
            return Question(
                "height", draft.tree, step.height, {"step": step.number}, task, [part], working
            )
    return None


def walkthrough(draft: Draft) -> Question | None:
    """Every step offers the same pairs, or the later ones would give the earlier ones away."""
    tree, texts = draft.tree, [pair_text(step.left, step.right) for step in draft.tree]
    by_rivals = [{o.text: o.verdict for o in _by_rivals(draft, step)} for step in tree]
    offered = {*texts, *(text for some in by_rivals for text in some)}
    if draft.strict and len(offered) == len(texts):
        return None
    first_table = [
        pair_text(*pair) for pair in combinations(map(tree.run.point, range(draft.n)), 2)
    ]
    spare = [text for text in draft.shuffled(first_table) if text not in offered]
    steps = (step for one in (tree, *draft.rivals) for step in one)
    sizes = {pair_text(step.left, step.right): step.whole.count for step in steps}
    listed = sorted(
        [*offered, *spare[: max(0, len(texts) + 3 - len(offered))]],
        key=lambda text: (sizes.get(text, 2), text),
    )
    asks: list[StepParts] = []
    draft.strict = False  # On its first steps, a linkage always has the heights of some other.
    for step, right, theirs in zip(tree, texts, by_rivals, strict=True):
        verdicts = {text: Verdict(False, None, "No step has that pair.") for text in listed}
        for number, text in enumerate(texts, 1):
            verdicts[text] = Verdict(False, "wrong_step", f"That is step {number}.")
        verdicts |= theirs | {right: Verdict(True, None, "Right.")}
        what = "merge" if draft.merges else "split into"
        options = [*map(Option, verdicts, verdicts.values())]
        if not (at := numbers.height(draft, "at height", step)):
            return None
        asks.append(StepParts(MultipleChoice(f"Step {step.number}: {what}", options), at))
    answer = tuple((*_pair(step), step.height) for step in tree)
    task = [
        *draft.introduction(),
        Passage(f"Give each step's pair of clusters, and its height. {draft.in_decimals()}"),
    ]

    def working() -> list[Block]:
        return draft.worked(tree, draft.picture(tree, draft.top([tree])))

    return Question("walkthrough", tree, answer, {}, task, asks, working)
