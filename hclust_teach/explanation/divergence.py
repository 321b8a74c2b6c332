"""Where several trees of the same points part ways, and why. Step s leaves n - s clusters."""

from collections.abc import Iterator, Sequence

from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.lines import Passage, counted, series
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.inputs.words import one_line


class Divergence:
    def __init__(self, trees: Sequence[Tree], decimals: int | None = None) -> None:
        self.trees, self.n = trees, len(trees[0].data)
        self.explainers = [explainer_for(tree.run, decimals) for tree in trees]
        names, self.title = _names_and_title(trees)
        self.names = _told_apart(names, trees)
        self.caveats = _caveats(trees)
        self.camps = list(self._camps())
        self.first = next((s for s, camps in enumerate(self.camps) if len(set(camps)) > 1), None)

    def _camps(self) -> Iterator[list[int]]:
        """After each step, for each tree, the first tree that has the same clusters."""
        partitions: list[set[frozenset[int]]] = [set() for _ in self.trees]
        yield [0] * len(self.trees)
        for steps in zip(*(tree.upward for tree in self.trees), strict=True):
            for partition, step in zip(partitions, steps, strict=True):
                partition -= {frozenset(step.left.members), frozenset(step.right.members)}
                partition.add(frozenset(step.whole.members))
            yield [partitions.index(partition) for partition in partitions]

    def passage(self, done: int) -> Passage:
        clusters, camps = counted(self.n - done, "cluster"), self.camps[done]
        if done == self.first:
            said = (
                f"Here they part, at step {done}: from the same {self.n - done + 1} clusters, "
                "they join different pairs."
            )
            return Passage(said, tuple(self._reason(i, done) for i in range(len(self.trees))))
        if self.first is None:
            return Passage(
                "They have the same clusters at every step. Only the heights can differ."
            )
        if done < self.first:
            return Passage(f"They all have the same {clusters} so far.")
        if done == self.n - 1:
            reasons = tuple(self._reason(i, self.first) for i in range(len(self.trees)))
            return Passage(
                f"The trees are complete. They first parted at step {self.first}:", reasons
            )
        if len(set(camps)) == 1:
            return Passage(f"They parted at step {self.first}, but agree again on {clusters}.")
        if len(set(camps)) == len(camps):
            return Passage(f"They parted at step {self.first}, and their {clusters} differ.")
        groups = (
            series([name for name, own in zip(self.names, camps, strict=True) if own == camp])
            + (" agree." if camps.count(camp) > 1 else " stands alone.")
            for camp in dict.fromkeys(camps)
        )
        said = (
            f"They parted at step {self.first}, and have {len(set(camps))} ways to make {clusters}."
        )
        return Passage(said, tuple(groups))

    def _reason(self, i: int, done: int) -> str:
        """Why one tree took its pair, and not the pair of a tree that disagrees."""
        camps = self.camps[done]
        rival = next(t for t, camp in zip(self.trees, camps, strict=True) if camp != camps[i])
        own, theirs = self.trees[i].upward[done - 1], rival.upward[done - 1]
        return f"{self.names[i]} {self.explainers[i].why_not(own, theirs)}."


def _names_and_title(trees: Sequence[Tree]) -> tuple[list[str], str]:
    """A name for each tree, from what sets it apart, and a title from what they share."""
    methods = [one_line(tree.run.method.title) for tree in trees]
    metrics = [one_line(tree.run.metric.title) for tree in trees]
    if len(set(methods)) == len(set(metrics)) == 1:
        return methods, f"{len(trees)} trees: {methods[0]}, {metrics[0]}"
    if len(set(metrics)) == 1:
        return methods, f"{len(set(methods))} methods, {metrics[0]}"
    if len(set(methods)) == 1:
        names = [name[0].upper() + name[1:] for name in metrics]
        return names, f"{methods[0]}, {len(set(metrics))} metrics"
    return [
        f"{tree.run.method.name}, {tree.run.metric.name}" for tree in trees
    ], "Methods and metrics"


def _told_apart(names: list[str], trees: Sequence[Tree]) -> list[str]:
    """Trees that bear one name are named for their ties or their scale, or else numbered."""
    if len(set(names)) == len(names):
        return names
    details = [_detail(tree) for tree in trees]
    if len(set(names)) > 1:
        details = [f"{name} ({said.lower()})" for name, said in zip(names, details, strict=True)]
    if len(set(details)) == len(details):
        return details
    return [f"Tree {number}: {name}" for number, name in enumerate(names, 1)]


def _detail(tree: Tree) -> str:
    if chosen := sorted(tree.run.choices):
        return f"Other tie at step {series(list(map(str, chosen)))}"
    return "Standardized" if tree.data.origin.is_standardized else "As given"


def _caveats(trees: Sequence[Tree]) -> str:
    each = [tree.data.caveats for tree in trees]
    if len(set(each)) == 1:
        return each[0]
    return " ".join(f"Tree {number}: {said}" for number, said in enumerate(each, 1) if said)
