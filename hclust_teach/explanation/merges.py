"""The two beats of a merge: find the closest pair, then merge it."""

from functools import cached_property
from itertools import combinations, islice

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.run import tied
from hclust_teach.engine.steps import Step
from hclust_teach.explanation import entries
from hclust_teach.explanation.beats import Narration
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, mention, sentences
from hclust_teach.explanation.tables import Pair, in_order, in_view, lines_for, proximity_table

NAMED_TIES = 2


def is_inversion(step: Step) -> bool:
    """Whether a merge is lower than the one before it."""
    heights = step.run.heights
    return bool(step.whole.parts) and (
        step.number > 1 and step.run.sign * (step.height - heights[step.number - 2]) < 0
    )


def opening(explainer: Explainer, most: int) -> Narration:
    """The beat before the first merge."""
    n, words = len(explainer.data), explainer.words
    what = f"the {words.distance} between each pair"
    if entries.shows_increase(explainer):
        what = "how much each pair's merge would add to the sum of squares"
    passage = Passage(
        f"Each of the {n:,} points starts as a cluster of its own. The table holds {what}. "
        f"Which two clusters are {words.closest}?"
    )
    return Narration(
        "Start",
        passage,
        proximity_table(explainer, in_view(explainer, 0, explainer.run.clusters[n].parts, most), n),
    )


class MergeStory:
    """What there is to say about one merge, with tables of at most `most` clusters."""

    def __init__(self, explainer: Explainer, step: Step, most: int) -> None:
        self.explainer, self.step, self.most = explainer, step, most
        self.pair = step.left, step.right
        self.total = len(explainer.data) - step.number + 1  # The clusters before the merge.

    def __len__(self) -> int:
        return 2

    def __getitem__(self, beat: int) -> Narration:
        return (self.find, self.merge)[beat]()

    @cached_property
    def ties(self) -> list[Pair]:
        """All the ties of a whole table; for an excerpt, enough to name a few."""
        ties = self.step.run.ties(self.step.number)
        enough = None if self.total <= self.most else NAMED_TIES + 1
        return [(tie.left, tie.right) for tie in islice(ties, enough)]

    @cached_property
    def clusters(self) -> list[Cluster]:
        focus = [*self.pair, *(cluster for pair in self.ties[:1] for cluster in pair)]
        return in_view(self.explainer, self.step.number - 1, focus, self.most)

    def find(self) -> Narration:
        explainer, words = self.explainer, self.explainer.words
        ties = self.ties if self.total <= self.most else self._ties_in_view()
        table = proximity_table(explainer, self.clusters, self.total, self.pair, ties)
        extra, close_call = self._close_call()
        working = entries.explain_entry(explainer, *self.pair, extra)
        height = explainer.show(self.step.height, extra)
        reason = close_call or f"the {words.smallest} entry in the table"
        if self.total == 2:
            reason = "the only entry left"
        said = sentences(
            f"{_both(self.pair)} are {words.closest}: {height} is {reason}.",
            self._tie(),
            working.passage.words if self.step.whole.count > 2 or working.spokes else "",
            self._taken_as_euclidean(),
        )
        rivals = tuple(entries.explain_entry(explainer, *pair) for pair in self.ties[:NAMED_TIES])
        passage = Passage(said, working.passage.working)
        return Narration("Find", passage, table, self.pair, working, rivals)

    def merge(self) -> Narration:
        explainer, whole = self.explainer, self.step.whole
        explainer.entries(self.clusters)
        others = [cluster for cluster in self.clusters if cluster not in self.pair]
        if self.total - 1 <= self.most:
            others = [c for c in in_view(explainer, self.step.number, (), self.most) if c != whole]
        table = proximity_table(explainer, in_order([whole, *others]), self.total - 1, new=[whole])
        worked = others[: lines_for(explainer, self.most)]
        working = [entries.new_entry(explainer, whole, other) for other in worked]
        has_centre = entries.basis_of(explainer) in ("centroids", "midpoints", "squares")
        if has_centre and others and worked == others and explainer.data.points is not None:
            working.insert(0, entries.centre_line(explainer, whole))
        said = sentences(
            f"{_both(self.pair)} merge at {self._height()}{' (a tie)' if self.ties else ''}.",
            self._inversion(),
            entries.rule(explainer) if others else "One cluster is left, so the tree is complete.",
        )
        return Narration("Merge", Passage(said, tuple(working)), table, (whole,))

    def _ties_in_view(self) -> list[Pair]:
        self.explainer.entries(self.clusters)
        pairs = combinations(self.clusters if self.ties else (), 2)
        return [pair for pair in pairs if tied(self.explainer.entry(*pair), self.step.height)]

    def _close_call(self) -> tuple[int, str]:
        """If rounding hides why the pair won: the decimals that show it, and the runner-up."""
        explainer, height, sign = self.explainer, self.step.height, self.step.run.sign
        scored = (
            (sign * explainer.entry(*pair), place, pair)
            for place, pair in enumerate(combinations(self.clusters, 2))
        )
        for score, _, pair in sorted(scored):
            if pair != self.pair and pair not in self.ties and not tied(sign * score, height):
                extra = explainer.digits.extra_to_tell_apart(height, sign * score)
                rival = explainer.show(sign * score, extra)
                said = f"just {explainer.words.under} the {rival} between {_both(pair)}"
                return extra, said if extra else ""
        return 0, ""

    def _tie(self) -> str:
        if not self.ties:
            return ""
        named = ", and with ".join(_both(pair) for pair in self.ties[:NAMED_TIES])
        more = ", among others" if len(self.ties) > NAMED_TIES else ""
        chosen = self.step.number in self.step.run.choices
        why = "This pair was chosen." if chosen else "The pair with the lowest rows goes first."
        return f"It is a tie with {named}{more}. {why}"

    def _taken_as_euclidean(self) -> str:
        linkage = self.explainer.linkage
        given = self.explainer.data.points is None and linkage and linkage.squared
        return "The given distances are taken as Euclidean." if given else ""

    def _height(self) -> str:
        explainer, extra = self.explainer, 0
        if is_inversion(self.step):
            extra = explainer.digits.extra_to_tell_apart(*self._last_two_heights())
        height = explainer.show(self.step.height, extra)
        if entries.basis_of(explainer) != "squares":
            return height
        increase, _ = entries.increase_of(explainer, *self.pair, height)
        return f"{height}, adding {increase} to the sum of squares"

    def _last_two_heights(self) -> tuple[float, float]:
        return self.step.run.heights[self.step.number - 2], self.step.height

    def _inversion(self) -> str:
        if not is_inversion(self.step):
            return ""
        previous, height = self._last_two_heights()
        shown = self.explainer.show(
            previous, self.explainer.digits.extra_to_tell_apart(previous, height)
        )
        return (
            f"That is below the last merge, at {shown}: an inversion. It is no error: the centre "
            "of a merged cluster can be nearer to another than either part was."
        )


def _both(pair: Pair) -> str:
    return f"{mention(pair[0])} and {mention(pair[1])}"
