"""Is a student's new table entry right, and if not, why not?"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from hclust_teach.assessment.marking.rounding import FairAnswers, FromOwnTables
from hclust_teach.assessment.marking.verdicts import Answer, Verdict, parsed
from hclust_teach.engine.clusters import Cluster, member_names
from hclust_teach.engine.notation import as_label, typed_names
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.explainer import Way
from hclust_teach.explanation.lines import counted, plain, sentences
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.inputs.options import checks_options

ROUNDED_EARLY = "That is the right rule, but a number was rounded too early. Keep more decimals."


OR_ROUNDED = "Rounding on the way can give this number too. If you did that, keep more decimals."


@checks_options
def check_distance(step: Step, other: Any, answer: Any, *, part: Any = None) -> Verdict:
    """Check the entry between a step's new cluster and another, and name any mistake.

    An answer is right at the precision shown. So is one that follows, by the right rule, from
    the rounded tables or from earlier answers that were right, unless a wrong rule gives it too
    and it is off by more than one in the last digit.

    Parameters
    ----------
    other : str
        The label of another cluster in `step.after`.
    answer : float or str
        A decimal comma is fine, and so is a fraction such as "26/3".
    part : str, optional
        For a split, the label of the new cluster that is meant; by default `step.left`.

    Returns
    -------
    Verdict
        True only if it is `.correct`. It has a `.message`, and `.mistake`: another linkage's
        name, "unsquared", "squared", "sum_of_squares", "height", "halved", "wrong_row",
        "rounding", or None.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> step = hc.cluster(hc.datasets.six_points(), "single")[0]
    >>> assert hc.check_distance(step, "p5", 0.28)
    >>> hc.check_distance(step, "p5", 0.39).mistake
    'complete'
    """
    if not isinstance(step, Step):
        raise ValueError(f"step must be a step of a tree, such as tree[0], not {step!r:.40}.")
    made = list(step.made)
    clusters = step.after.clusters
    target = _labelled("other", other, [c for c in clusters if [c] != made])
    made = [cluster for cluster in made if cluster is not target]
    new = made[0] if part is None else _labelled("part", part, made)
    explainer = explainer_for(step.run)
    right = explainer.new_entry(new, target)
    return Judge(FromOwnTables(explainer), clusters).verdict(new, target, parsed(answer), right)


class Judge:
    """Judges entries of the table of `clusters`. `names` renames clusters in messages, by id."""

    def __init__(
        self, fair: FairAnswers, clusters: Sequence[Cluster], names: Mapping[int, str] | None = None
    ) -> None:
        self.explainer, self.clusters, self.fair = fair.explainer, clusters, fair
        self._worded = partial(plain, names=names)

    def verdict(self, new: Cluster, other: Cluster, answer: Answer, working: str) -> Verdict:
        """The verdict on an answer. `working` is the right sum, by the method asked for."""
        right_sum = self._worded(working)
        if not self._is_right(new, other, answer):
            return replace(self._diagnosis(new, other, answer), right_sum=right_sum)
        shown = self.explainer.show(self.explainer.entry(new, other))
        differs = abs(answer.value - float(shown)) > self._unit(new, other) * 0.501
        reason = f"With the rounding on the way, {answer.text} is right too." if differs else ""
        return Verdict(True, None, reason, right_sum=right_sum)

    def _unit(self, new: Cluster, other: Cluster) -> float:
        """What one in the last digit of the entry is worth."""
        return self.explainer.digits.unit(self.explainer.show(self.explainer.entry(new, other)))

    def _is_right(self, new: Cluster, other: Cluster, answer: Answer) -> bool:
        """Whether an answer is accepted.

        The worst roundings of all the steps can add up to what a wrong rule gives. The wrong rule
        is then the likelier cause, unless the answer is off by only a last digit.
        """
        if not self.fair.accepts(new, other, answer.value):
            return False
        error = abs(answer.value - self.explainer.entry(new, other))
        is_near = error <= self._unit(new, other) * (1 + 1e-6)
        return self.fair.is_certain or is_near or not self._wrong_ways_to(new, other, answer)

    def _wrong_ways_to(self, new: Cluster, other: Cluster, answer: Answer) -> list[Way]:
        """The mistakes that give this answer. A rule that gives the true entry is no mistake."""
        truth, unit = self.explainer.entry(new, other), self._unit(new, other)
        return [
            way
            for way in self.explainer.wrong_ways(new, other, self.clusters)
            if not tied(way.values[0], truth) and any(answer.matches(v, unit) for v in way.values)
        ]

    def _diagnosis(self, new: Cluster, other: Cluster, answer: Answer) -> Verdict:
        explainer, unit = self.explainer, self._unit(new, other)
        ways = self._wrong_ways_to(new, other, answer)
        near = [value for value, _ in explainer.other_ways(new, other)]
        if not ways and any(answer.matches(value, unit) for value in near):
            return Verdict(False, "rounding", ROUNDED_EARLY)
        is_short = answer.value != 0 and answer.unit > unit
        truth = explainer.entry(new, other)
        if is_short and any(abs(answer.value - v) <= answer.unit / 2 for v in (truth, *near)):
            ways = [way for way in ways if explainer.show(way.values[0]) == answer.text]
            if not ways:
                decimals = counted(round(-math.log10(unit)), "decimal")
                advice = decimals if 1e-9 < unit < 1 else "more digits"
                return Verdict(
                    False, "rounding", f"{answer.text} is rounded too far. Give {advice}."
                )
        if not ways:
            return Verdict(False, None, f"{answer.text} is not right.")
        way = min(ways, key=lambda way: not answer.matches(way.values[0], unit))
        reason = sentences(
            way.said, OR_ROUNDED if self.fair.accepts(new, other, answer.value) else ""
        )
        your_sum = way.worked(explainer.show(way.values[0]))
        return Verdict(False, way.name, self._worded(reason), self._worded(your_sum))


def _labelled(what: str, label: Any, clusters: list[Cluster]) -> Cluster:
    """A cluster by its label, whose members may be in any order."""

    exact = (c for c in clusters if label in (c, c.label))
    loose = (
        c for c in clusters if typed_names(str(label)) == typed_names(as_label(member_names(c)))
    )
    if found := next(exact, None) or next(loose, None):
        return found
    choices = "; ".join(cluster.label for cluster in clusters[:12]) or "none is left"
    raise ValueError(f'{what} must be the label of another cluster ({choices}), not "{label}".')
