"""The known mistakes in a new table entry, and the number that each gives."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import NamedTuple

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import LINKAGES, Linkage
from hclust_teach.explanation import entries
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import plain
from hclust_teach.practice.rounding import pairs_between, roundings


class Way(NamedTuple):
    """One wrong way to an entry."""

    name: str
    values: list[float]  # Exactly, and then from the tables as they are rounded on screen.
    said: str
    worked: Callable[[str], str]  # The sum, up to the result that it is given.


def _called(name: str) -> Callable[[str], str]:
    return lambda result: f"{name} = {result}"


def _by_update(explainer: Explainer, linkage: Linkage, new: Cluster, other: Cluster) -> list[float]:
    a, b = new.parts
    sign, sizes = explainer.run.sign, {"size_a": a.size, "size_b": b.size, "size": other.size}
    old = [explainer.entry(a, other), explainer.entry(b, other), explainer.entry(a, b)]
    return [
        sign * linkage.new_entry(*(sign * value for value in values), **sizes)
        for values in roundings(explainer, old)
    ]


def wrong_ways(
    explainer: Explainer, new: Cluster, other: Cluster, clusters: Sequence[Cluster]
) -> Iterator[Way]:
    """The likeliest first, for where two give the same number."""
    own, truth = explainer.linkage, explainer.entry(new, other)
    is_sse = entries.shows_increase(explainer)
    rounded = [value for (value,) in roundings(explainer, [truth])]
    rounded += _by_update(explainer, own, new, other) if own else []

    def by_update(name: str, linkage: Linkage, said: str) -> Way:
        worked = partial(entries.update_written, explainer, linkage, new, other)
        return Way(name, _by_update(explainer, linkage, new, other), said, worked)

    def from_truth(name: str, change: Callable[[float], float], said: str, form: str) -> Way:
        worked = partial(explainer.digits.worked, form, [truth], lambda v: change(v[0]))
        return Way(name, [change(value) for value in rounded], said, worked)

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
            yield by_update(linkage.name, linkage, _other_rule(explainer, linkage.name))
    yield from _from_the_points(explainer, new, other)
    if own and own.shown is np.sqrt:
        yield from_truth("squared", lambda v: v * v, "That is still squared: take the root.", "{}²")
    said = "That is half of it, as biologists' trees draw it. The table holds the whole distance."
    yield from_truth("halved", lambda v: v / 2, said, "{} / 2")
    for third in clusters[:30]:
        if third not in (new, other):
            name = plain(explainer.between(new, third))
            said = f"That is the entry for {third}, not for {other}: the wrong row."
            yield Way("wrong_row", [explainer.entry(new, third)], said, _called(name))
    for linkage in others:
        if linkage.shown is np.sqrt and explainer.run.sign > 0 and not is_sse:
            yield by_update(linkage.name, linkage, _other_rule(explainer, linkage.name))


def _from_the_points(explainer: Explainer, new: Cluster, other: Cluster) -> Iterator[Way]:
    """Another linkage's definition, applied to the first table."""
    pairs, sign, words = pairs_between(explainer, new, other), explainer.run.sign, explainer.words
    for name, value, what in (
        ("single", sign * min(sign * pair for pair in pairs), words.smallest),
        ("complete", sign * max(sign * pair for pair in pairs), words.largest),
        ("average", fmean(pairs), "mean"),
    ):
        if LINKAGES[name].basis != entries.basis_of(explainer):
            written = f"the {what} of the {len(pairs)} pairs"
            yield Way(name, [value], _other_rule(explainer, name), _called(written))


def _other_rule(explainer: Explainer, name: str) -> str:
    rule, ours = entries.rule(explainer), explainer.run.method
    here = "In DIANA" if ours == "diana" else f"In {ours} linkage"
    return f"That is the rule for {name} linkage. {here}, {rule[0].lower()}{rule[1:]}"
