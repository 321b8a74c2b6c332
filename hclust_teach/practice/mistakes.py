"""Is a student's new table entry right, and if not, which known mistake gives it?"""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import LINKAGES, Linkage
from hclust_teach.engine.steps import Step
from hclust_teach.explanation import entries
from hclust_teach.explanation.lines import plain
from hclust_teach.explanation.narrator import Narrator


@dataclass(frozen=True, repr=False)
class Verdict:
    """`mistake` is a short name, or None if the answer is right or no known mistake gives it."""

    correct: bool
    mistake: str | None
    message: str

    def __repr__(self) -> str:
        return self.message


class Way(NamedTuple):
    """One way to a number, right or wrong."""

    name: str
    values: list[float]  # Exactly, and then from the tables as they are rounded on screen.
    said: str
    written: str | Callable[[str], str]  # The sum; its digits may depend on its result.


def check_distance(step: Step, other: Any, answer: Any, *, part: Any = None) -> Verdict:
    """Check the entry between a step's new cluster and another, and name any mistake.

    An answer is right at the precision shown, even if it was computed from the rounded table.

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
        With `.correct`, `.message` and `.mistake`: another linkage's name, "unsquared",
        "squared", "sum_of_squares", "height", "halved", "wrong_row", or None.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> step = hc.cluster(hc.datasets.six_points(), "single")[0]
    >>> hc.check_distance(step, "p5", 0.39).mistake
    'complete'
    """
    if not isinstance(step, Step):
        raise ValueError(f"step must be a step of a tree, such as tree[0], not {step!r:.40}.")
    made = [step.whole] if step.whole.parts else [step.left, step.right]
    clusters = step.after.clusters
    target = _labelled("other", other, [c for c in clusters if [c] != made])
    made = [cluster for cluster in made if cluster is not target]
    new = made[0] if part is None else _labelled("part", part, made)
    return verdict(Narrator(step.run), new, target, clusters, answer)


def verdict(
    narrator: Narrator, new: Cluster, other: Cluster, clusters: tuple[Cluster, ...], answer: Any
) -> Verdict:
    value, truth = _number(answer), narrator.entry(new, other)
    right = plain(entries.new_entry(narrator, new, other))
    shown = narrator.show(truth)
    slack = narrator.digits.unit(shown) / 2 * (1 + 1e-6)
    if any(abs(value - good) <= slack for good in [truth, *_as_rounded(narrator, new, other)]):
        return Verdict(True, None, f"Right: {right}")
    # An answer with more digits than are shown must match a mistake in those digits too.
    typed = f"{value:.12g}"
    slack = min(slack, 10.0 ** -len(typed.partition(".")[2]) * 0.51)
    near = [
        (abs(value - way.values[0]) > slack, place, way)
        for place, way in enumerate(_wrong_ways(narrator, new, other, clusters))
        if any(abs(value - wrong) <= slack for wrong in way.values)
    ]
    if not near:
        short = (
            len(typed) < len(shown)
            and abs(value - truth) <= 10.0 ** -len(typed.partition(".")[2]) / 2
        )
        advice = f" Give {narrator.digits.decimals} decimals." if short else ""
        return Verdict(False, None, f"{typed} is not right.{advice}\nRight: {right}")
    way = min(near)[2]
    result = narrator.show(way.values[0])
    written = way.written if isinstance(way.written, str) else way.written(result)
    return Verdict(False, way.name, f"{way.said}\nYours: {written} = {result}\nRight: {right}")


def _number(answer: Any) -> float:
    try:
        text = answer if isinstance(answer, Real) else answer.replace(",", ".").replace("−", "-")
        if math.isfinite(value := float(Fraction(str(text)) if "/" in str(text) else text)):
            return value
    except (AttributeError, TypeError, ValueError, ZeroDivisionError):
        pass
    raise ValueError(f"The answer must be a number, such as 0.25, not {answer!r:.40}.")


def _labelled(what: str, label: Any, clusters: list[Cluster]) -> Cluster:
    """A cluster by its label, whose members may be in any order."""

    def names(text: Any) -> list[str]:
        return sorted(name.strip() for name in str(text).strip("{}() ").split(","))

    exact = (c for c in clusters if label in (c, c.label))
    loose = (c for c in clusters if names(label) == names(c.label))
    if found := next(exact, None) or next(loose, None):
        return found
    choices = "; ".join(cluster.label for cluster in clusters[:12]) or "none is left"
    raise ValueError(f'{what} must be the label of another cluster ({choices}), not "{label}".')


def _roundings(narrator: Narrator, values: list[float]) -> Iterator[list[float]]:
    yield values
    for extra in range(3):
        yield [float(narrator.show(value, extra)) for value in values]


def _by_update(narrator: Narrator, linkage: Linkage, new: Cluster, other: Cluster) -> list[float]:
    a, b = new.parts
    sign, sizes = narrator.run.sign, {"size_a": a.size, "size_b": b.size, "size": other.size}
    old = [narrator.entry(a, other), narrator.entry(b, other), narrator.entry(a, b)]
    return [
        sign * linkage.new_entry(*(sign * value for value in values), **sizes)
        for values in _roundings(narrator, old)
    ]


def _pairs(narrator: Narrator, new: Cluster, other: Cluster) -> Any:
    return narrator.run.distances[narrator.rows(new)[:, None], narrator.rows(other)].ravel()


def _as_rounded(narrator: Narrator, new: Cluster, other: Cluster) -> Iterator[float]:
    """The right rule's results from rounded tables."""
    if narrator.linkage:
        yield from _by_update(narrator, narrator.linkage, new, other)
    if (
        entries.basis_of(narrator) == "pairs"
        and new.size * other.size == new.count * other.count <= 100
    ):
        yield from map(np.mean, _roundings(narrator, _pairs(narrator, new, other).tolist()))


def _wrong_ways(
    narrator: Narrator, new: Cluster, other: Cluster, clusters: tuple[Cluster, ...]
) -> Iterator[Way]:
    """The likeliest first, for where two give the same number."""
    own, truth = narrator.linkage, narrator.entry(new, other)
    is_sse = entries.shows_increase(narrator)
    rounded = [truth, *_as_rounded(narrator, new, other)]

    def by_update(name: str, linkage: Linkage, said: str) -> Way:
        values = _by_update(narrator, linkage, new, other)
        return Way(
            name, values, said, lambda r: entries.update_written(narrator, linkage, new, other, r)
        )

    def from_truth(name: str, change: Callable[[float], float], said: str, written: str) -> Way:
        def write(result: str) -> str:
            return written.format(
                *narrator.digits.operands([truth], lambda v: change(v[0]), result)
            )

        return Way(name, [change(value) for value in rounded], said, write)

    if own and own.shown is np.sqrt:
        formula = re.sub("(?<=})²", "", own.formula)[2:-1]
        unsquared = replace(own, formula=formula, shown=np.positive)
        yield by_update(
            "unsquared",
            unsquared,
            "That update works on squared distances: square them first, and then take the root.",
        )
    if own and own.basis == "squares" and is_sse:
        said = "That is Ward's height. This table holds the increase in the sum of squares itself."
        yield from_truth("height", lambda v: math.sqrt(2 * v), said, "√(2 × {})")
    elif own and own.basis == "squares":
        said = "That is the increase in the sum of squares. This table holds √(2 × increase)."
        yield from_truth("sum_of_squares", lambda v: v * v / 2, said, "{}² / 2")
    others = [linkage for linkage in LINKAGES.values() if own and linkage is not own]
    for linkage in others:
        if not linkage.squared:
            yield by_update(linkage.name, linkage, _other_rule(narrator, linkage.name))
    yield from _from_the_points(narrator, new, other)
    if own and own.shown is np.sqrt:
        yield from_truth("squared", lambda v: v * v, "That is still squared: take the root.", "{}²")
    said = "That is half of it, as biologists' trees draw it. The table holds the whole distance."
    yield from_truth("halved", lambda v: v / 2, said, "{} / 2")
    for third in clusters[:30]:
        if third not in (new, other):
            name = plain(narrator.between(new, third))
            said = f"That is the entry for {third}, not for {other}: the wrong row."
            yield Way("wrong_row", [narrator.entry(new, third)], said, name)
    for linkage in others:
        if linkage.shown is np.sqrt and narrator.run.sign > 0 and not is_sse:
            yield by_update(linkage.name, linkage, _other_rule(narrator, linkage.name))


def _from_the_points(narrator: Narrator, new: Cluster, other: Cluster) -> Iterator[Way]:
    """Another linkage's definition, applied to the first table."""
    pairs, sign, words = _pairs(narrator, new, other), narrator.run.sign, narrator.words
    for name, value, what in (
        ("single", sign * (sign * pairs).min(), words.smallest),
        ("complete", sign * (sign * pairs).max(), words.largest),
        ("average", pairs.mean(), "mean"),
    ):
        if LINKAGES[name].basis != entries.basis_of(narrator):
            written = f"the {what} of the {len(pairs)} pairs"
            yield Way(name, [value], _other_rule(narrator, name), written)


def _other_rule(narrator: Narrator, name: str) -> str:
    rule, ours = entries.rule(narrator), narrator.run.method
    here = "In DIANA" if ours == "diana" else f"In {ours} linkage"
    return f"That is the rule for {name} linkage. {here}, {rule[0].lower()}{rule[1:]}"
