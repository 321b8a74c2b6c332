"""The question that asks for an entry of the updated table."""

from functools import partial

from hclust_teach.assessment.exams import numbers
from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.kind import QuestionKind
from hclust_teach.assessment.exams.naming import named
from hclust_teach.assessment.exams.question import Question
from hclust_teach.engine.clusters import names_by_row
from hclust_teach.explanation.lines import Passage, plain


def _question(draft: Draft) -> Question | None:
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


KIND = QuestionKind(_question, points=5, needs_merges=True)
