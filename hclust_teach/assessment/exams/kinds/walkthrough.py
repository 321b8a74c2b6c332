"""The question that asks for every step's pair and height, in turn."""

from itertools import combinations

from hclust_teach.assessment.exams import numbers
from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.kind import QuestionKind
from hclust_teach.assessment.exams.naming import as_answer, pair_text
from hclust_teach.assessment.exams.parts import MultipleChoice, Option, StepParts
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.lines import Passage


def _question(draft: Draft) -> Question | None:
    """A walkthrough. Every step offers the same pairs, so that none gives another away."""
    tree, texts = draft.tree, [pair_text(step.left, step.right) for step in draft.tree]
    by_rivals = [{o.text: o.verdict for o in draft.rivals_pairs(step)} for step in tree]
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
    draft.strict = False  # In its first steps, a linkage always shares its heights with some other.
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
    answer = tuple((*as_answer([step.left, step.right]), step.height) for step in tree)
    task = [
        *draft.introduction(),
        Passage(f"Give each step's pair of clusters, and its height. {draft.in_decimals()}"),
    ]

    def working() -> list[Block]:
        return draft.worked(tree, draft.picture(tree, draft.top([tree])))

    return Question("walkthrough", tree, answer, {}, task, asks, working)


KIND = QuestionKind(_question, points=5)
