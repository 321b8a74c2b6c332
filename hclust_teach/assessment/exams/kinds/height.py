"""The question that asks for the height of a merge or a split."""

from functools import partial

from hclust_teach.assessment.exams import numbers
from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.kind import QuestionKind
from hclust_teach.assessment.exams.naming import pair_text
from hclust_teach.assessment.exams.numbers import Slip
from hclust_teach.assessment.exams.question import Question
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.lines import Passage


def _rivals_heights(draft: Draft, step: Step) -> list[Slip]:
    return [
        Slip([rival[step.number - 1].height], draft.by_linkage(rival)) for rival in draft.rivals
    ]


def _question(draft: Draft) -> Question | None:
    action = draft.tree.run.method.action
    steps = draft.shuffled([step for step in draft.tree if step.whole.count > 2])
    farthest = max(draft.data.values.flat, key=draft.explainer.proximity.remoteness)
    # The table's largest entry takes no work to find, and is the last resort.
    for step in sorted(steps, key=lambda step: step.height == farthest):
        # After a tie, a rival linkage could reach several heights, and only one of them is checked
        # to differ from the answer.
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


KIND = QuestionKind(_question, points=5)
