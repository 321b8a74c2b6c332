"""What is said alike of every method: the entry between two points, and the common mistakes."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from hclust_teach.engine import linkages
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import Linkage
from hclust_teach.explanation.explainer import Explainer, Way, Working
from hclust_teach.explanation.first_table import point_distance
from hclust_teach.explanation.lines import Passage, mention

USUAL = (linkages.SINGLE, linkages.COMPLETE, linkages.AVERAGE, linkages.WEIGHTED)
RARER = (linkages.CENTROID, linkages.MEDIAN, linkages.WARD)


class Shared(Explainer):
    def explain_entry(self, x: Cluster, y: Cluster, extra: int = 0) -> Working:
        older, newer = sorted((x, y), key=lambda cluster: cluster.id)
        if x.count == y.count == 1:
            return self._of_points(older, newer, extra)
        return self._of_clusters(newer, older, extra)

    def _of_points(self, x: Cluster, y: Cluster, extra: int) -> Working:
        what = f"The {self.words.distance} between two points"
        is_given = self.data.kind in ("distances", "similarities")
        lines = tuple(point_distance(self, x.id, y.id, extra))
        passage = Passage(f"{what}, as given." if is_given else f"{what}.", lines)
        return Working(passage, (x, y), [(x.id, y.id)])

    @abstractmethod
    def _of_clusters(self, newer: Cluster, older: Cluster, extra: int) -> Working: ...

    def _by_size(self, rule: str) -> str:
        if self.data.origin.weights is None:
            return rule
        return f"{rule} A prototype counts for all of its rows."

    def _formula(self, linkage: Linkage) -> str:
        """The linkage's formula for this table: among similarities, min and max change places."""
        return re.sub(r"\b(min|max)\b", lambda word: getattr(self.words, word[0]), linkage.formula)

    def _updated(
        self, linkage: Linkage, new: Cluster, other: Cluster, old: Sequence[float]
    ) -> float:
        """What a linkage makes of these three old entries."""
        (a, b), remoteness = new.parts, self.proximity.remoteness
        sizes = {"size_a": a.size, "size_b": b.size, "size": other.size}
        return remoteness(linkage.new_entry(*map(remoteness, old), **sizes))

    def _old_entries(self, new: Cluster, other: Cluster) -> list[float]:
        a, b = new.parts
        return [self.entry(a, other), self.entry(b, other), self.entry(a, b)]

    def _update_sum(
        self, linkage: Linkage, new: Cluster, other: Cluster, result: str
    ) -> tuple[str, str]:
        """A linkage's update with this table's numbers filled in, and its result."""
        sizes = {"size_a": new.parts[0].size, "size_b": new.parts[1].size, "size": other.size}
        form = self._formula(linkage).format(to_a="{0}", to_b="{1}", between="{2}", **sizes)
        compute = partial(self._updated, linkage, new, other)
        return self.digits.both_sides(form, self._old_entries(new, other), compute, result)

    def wrong_ways(
        self, new: Cluster, other: Cluster, clusters: Sequence[Cluster]
    ) -> Iterator[Way]:
        yield from self._own_slips(new, other)
        yield from self._other_linkages(USUAL, new, other)
        yield from self._other_definitions(new, other)
        said = (
            "That is half of it, as biologists' trees draw it. The table holds the whole distance."
        )
        yield self._changed("halved", new, other, lambda entry: entry / 2, "{} / 2", said)
        for third in clusters[:30]:
            if third not in (new, other):
                which = f"for {mention(third)}, not for {mention(other)}"
                said = f"That is the entry {which}: the wrong row."
                called = _called(self.between(new, third))
                yield Way("wrong_row", [self.entry(new, third)], said, called)
        if not self.proximity.is_similarity:
            yield from self._other_linkages(RARER, new, other)

    def _own_slips(self, new: Cluster, other: Cluster) -> Iterator[Way]:
        """The mistakes that only this method invites."""
        return iter(())

    def _by_update(
        self, linkage: Linkage, new: Cluster, other: Cluster, name: str, said: str
    ) -> Way:
        tables = self.roundings(self._old_entries(new, other))
        values = [self._updated(linkage, new, other, old) for old in tables]
        sides = partial(self._update_sum, linkage, new, other)
        return Way(name, values, said, lambda result: " = ".join(sides(result)))

    def _other_linkages(
        self, some: Sequence[Linkage], new: Cluster, other: Cluster
    ) -> Iterator[Way]:
        for linkage in some:
            if new.parts and linkage is not self.run.method:
                yield self._by_update(linkage, new, other, linkage.name, self._not_ours(linkage))

    def _other_definitions(self, new: Cluster, other: Cluster) -> Iterator[Way]:
        """The mistakes of applying another linkage's definition to the first table."""
        pairs, remoteness = self.block(new, other).ravel().tolist(), self.proximity.remoteness
        for linkage, value, what in (
            (linkages.SINGLE, min(pairs, key=remoteness), self.words.smallest),
            (linkages.COMPLETE, max(pairs, key=remoteness), self.words.largest),
            (linkages.AVERAGE, sum(pairs) / len(pairs), "mean"),
        ):
            if linkage is not self.run.method:
                called = _called(f"the {what} of the {len(pairs)} pairs")
                yield Way(linkage.name, [value], self._not_ours(linkage), called)

    def _changed(
        self,
        name: str,
        x: Cluster,
        y: Cluster,
        change: Callable[[float], float],
        form: str,
        said: str,
    ) -> Way:
        """A mistake that applies `change` to the right entry, such as halving it."""
        truth = self.entry(x, y)
        worked = partial(self.digits.worked, form, [truth], lambda values: change(values[0]))
        return Way(name, [change(value) for (value,) in self.roundings([truth])], said, worked)

    def _not_ours(self, linkage: Linkage) -> str:
        ours, rule = self.method_in_a_sentence(), _lower(self.rule())
        return f"That is the rule for {linkage.name} linkage. In {ours}, {rule}"


def _called(name: str) -> Callable[[str], str]:
    return lambda result: f"{name} = {result}"


def _lower(sentence: str) -> str:
    return sentence[0].lower() + sentence[1:]
