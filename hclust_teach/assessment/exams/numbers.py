"""The band of right answers to a numerical question, and those of the named mistakes."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hclust_teach.assessment.exams.draft import Draft
from hclust_teach.assessment.exams.naming import named
from hclust_teach.assessment.exams.parts import Band, Number
from hclust_teach.assessment.marking.entries import Judge
from hclust_teach.assessment.marking.rounding import FromOwnTables
from hclust_teach.assessment.marking.verdicts import Verdict, parsed
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.digits import Digits
from hclust_teach.explanation.lines import plain


class Slip(NamedTuple):
    values: Sequence[float]  # What a mistake gives: first exactly, then with rounding on the way.
    verdict: Verdict


def band(digits: Digits, values: Sequence[float], verdict: Verdict) -> Band:
    """The band of answers that these values can be rounded to. The first value is the exact one."""
    text = digits.show(values[0])
    slack = digits.unit(text) / 2 * (1 + 1e-6)
    return Band(min(values) - slack, max(values) + slack, text, verdict)


def number(
    draft: Draft, digits: Digits, prompt: str, right: Band, truth: float, slips: Iterable[Slip]
) -> Number | None:
    """A part that asks for a number, or None if a mistake could pass for the right answer."""
    mistakes: dict[str, Band] = {}
    for values, verdict in slips:
        # On this data, the slip gives the right answer.
        if not draft.strict and tied(values[0], truth):
            continue
        wrong = band(digits, values, verdict)
        if wrong.low <= right.high and right.low <= wrong.high:
            return None
        mistakes.setdefault(wrong.text, wrong)
    return Number(prompt, right, [*mistakes.values()])


def entry(
    draft: Draft,
    prompt: str,
    clusters: Sequence[Cluster],
    x: Cluster,
    y: Cluster,
    more: Iterable[Slip] = (),
) -> Number | None:
    """A part that asks for the entry between `x` and `y`, marked as the quiz would mark it."""
    explainer, names = draft.explainer, {s.whole.id: draft.name(s.whole) for s in draft.tree}
    judge = Judge(FromOwnTables(explainer), clusters, names)
    older, newer = sorted((x, y), key=lambda cluster: cluster.id)
    truth, accepted = explainer.entry(x, y), judge.fair.accepted(newer, older)
    if len(accepted) > 1:  # A learning system takes only one range of right answers.
        return None
    if newer.count == 1:
        working, ways = plain(explainer.explain_entry(x, y).passage.working[-1]), []
    else:
        working, ways = (
            explainer.from_table(newer, older),
            [*explainer.wrong_ways(newer, older, clusters)],
        )

    def verdict(value: float) -> Verdict:
        return judge.verdict(newer, older, parsed(explainer.show(value)), working)

    right = Band(*accepted[0], explainer.show(truth), verdict(truth))
    slips = (Slip(way.values, verdict(way.values[0])) for way in ways)
    return number(
        draft,
        explainer.digits,
        prompt,
        right,
        truth,
        (one for some in (slips, more) for one in some),
    )


def height(draft: Draft, prompt: str, step: Step, more: Iterable[Slip] = ()) -> Number | None:
    if draft.merges:
        return entry(draft, prompt, step.before.clusters, step.left, step.right, more)
    explainer, words = draft.explainer, draft.words
    block, show = explainer.block(step.left, step.right), explainer.show
    rule = (
        f"A split's height is the diameter of {named(step.whole)}: the {words.distance} "
        f"between its {words.farthest} points."
    )
    nearest = min(block.ravel().tolist(), key=explainer.proximity.remoteness)
    slips = [
        Slip([step.height / 2], Verdict(False, "halved", f"That is half of it. {rule}")),
        Slip(
            [block.mean()], Verdict(False, "average", f"That is the mean between the parts. {rule}")
        ),
        Slip(
            [nearest],
            Verdict(False, "single", f"That is the {words.smallest} between the parts. {rule}"),
        ),
    ]
    right = band(
        explainer.digits,
        [step.height],
        Verdict(True, None, right_sum=f"{show(step.height)}. {rule}"),
    )
    return number(
        draft,
        explainer.digits,
        prompt,
        right,
        step.height,
        [*slips[: 3 if block.size > 1 else 1], *more],
    )
