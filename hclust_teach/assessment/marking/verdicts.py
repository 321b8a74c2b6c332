"""Is a student's new table entry right, and if not, why not?"""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

from hclust_teach.assessment.marking.rounding import FairAnswers, FromOwnTables
from hclust_teach.engine.clusters import Cluster, member_names
from hclust_teach.engine.notation import as_label, typed_names
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.digits import last_digit
from hclust_teach.explanation.explainer import Way
from hclust_teach.explanation.lines import counted, plain
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.inputs.options import checks_options

ROUNDED_EARLY = "That is the right rule, but a number was rounded too early. Keep more decimals."
OR_ROUNDED = "Rounding on the way can give this number too. If you did that, keep more decimals."


@dataclass(frozen=True, repr=False)
class Verdict:
    """True only if the answer is correct, so it can stand in an `assert`.

    `mistake` is a short name, or None if the answer is right or no known mistake gives it.
    """

    correct: bool
    mistake: str | None
    message: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return self.message


class Answer(NamedTuple):
    value: float
    text: str
    unit: float  # What one in its last digit is worth.

    def matches(self, value: float, unit: float) -> bool:
        """Whether it is the value, rounded to this unit or to its own further digits."""
        return abs(self.value - value) <= min(unit, self.unit) * 0.501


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
    """Judges entries of the table of these `clusters`."""

    def __init__(self, fair: FairAnswers, clusters: Sequence[Cluster]) -> None:
        self.explainer, self.clusters, self.fair = fair.explainer, clusters, fair

    def verdict(self, new: Cluster, other: Cluster, answer: Answer, working: str) -> Verdict:
        """`working` is the right sum, by the method that was asked for."""
        right = f"Right: {plain(working)}"
        if not self._is_right(new, other, answer):
            mistake, said = self._diagnosis(new, other, answer)
            return Verdict(False, mistake, f"{said}\n{right}")
        shown = self.explainer.show(self.explainer.entry(new, other))
        if abs(answer.value - float(shown)) > self._unit(new, other) * 0.501:
            right += f"\nWith the rounding on the way, {answer.text} is right too."
        return Verdict(True, None, right)

    def _unit(self, new: Cluster, other: Cluster) -> float:
        """What one in the last digit of the entry is worth."""
        return self.explainer.digits.unit(self.explainer.show(self.explainer.entry(new, other)))

    def _is_right(self, new: Cluster, other: Cluster, answer: Answer) -> bool:
        """The worst roundings of all the steps can add up to what a wrong rule gives.

        The wrong rule is then the likelier cause, unless the answer is off by only a last digit.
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

    def _diagnosis(self, new: Cluster, other: Cluster, answer: Answer) -> tuple[str | None, str]:
        explainer, unit = self.explainer, self._unit(new, other)
        ways = self._wrong_ways_to(new, other, answer)
        near = [value for value, _ in explainer.other_ways(new, other)]
        if not ways and any(answer.matches(value, unit) for value in near):
            return "rounding", ROUNDED_EARLY
        is_short = answer.value != 0 and answer.unit > unit
        truth = explainer.entry(new, other)
        if is_short and any(abs(answer.value - v) <= answer.unit / 2 for v in (truth, *near)):
            ways = [way for way in ways if explainer.show(way.values[0]) == answer.text]
            if not ways:
                decimals = counted(round(-math.log10(unit)), "decimal")
                advice = decimals if 1e-9 < unit < 1 else "more digits"
                return "rounding", f"{answer.text} is rounded too far. Give {advice}."
        if not ways:
            return None, f"{answer.text} is not right."
        way = min(ways, key=lambda way: not answer.matches(way.values[0], unit))
        said = (
            f"{way.said} {OR_ROUNDED}" if self.fair.accepts(new, other, answer.value) else way.said
        )
        return way.name, f"{said}\nYours: {way.worked(explainer.show(way.values[0]))}"


def parsed(answer: Any) -> Answer:
    with suppress(AttributeError, OverflowError, TypeError, ValueError, ZeroDivisionError):
        if isinstance(answer, Real):
            value, text = float(answer), f"{float(answer):.12g}"
            unit = min(last_digit(text), 0.01)  # As a number, 0.20 has lost its last zero.
        else:
            text = answer.strip().replace(",", ".").replace("−", "-")
            value = float(Fraction(text) if "/" in text else text)
            unit = last_digit(f"{value:.12g}" if "/" in text else text)
        if math.isfinite(value):
            return Answer(value, text, unit)
    raise ValueError(f"The answer must be a number, such as 0.25, not {answer!r:.40}.")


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
