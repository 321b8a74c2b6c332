"""The question that asks which pair merges at a step."""

from functools import partial
from itertools import combinations

from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.kind import QuestionKind
from hclust_teach.assessment.exams.naming import as_answer, pair_text
from hclust_teach.assessment.exams.parts import Option
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.pairs import pair_verdict
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.explanation.lines import Passage


def _question(draft: Draft) -> Question | None:
    explainer = draft.explainer
    for step in draft.shuffled(draft.tree[1:-1]):
        by_rivals = list(draft.rivals_pairs(step))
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
                "merge",
                draft.tree,
                as_answer([step.left, step.right]),
                {"step": step.number},
                task,
                [part],
                working,
            )
    return None


KIND = QuestionKind(_question, points=6, needs_merges=True)
