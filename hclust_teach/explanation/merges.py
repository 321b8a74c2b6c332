"""The two beats of a merge: find the closest pair, then merge it."""

from functools import cached_property
from itertools import combinations, islice

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.run import tied
from hclust_teach.engine.steps import Step
from hclust_teach.explanation import entries
from hclust_teach.explanation.beats import Telling
from hclust_teach.explanation.lines import Passage, mention, sentences
from hclust_teach.explanation.narrator import Narrator
from hclust_teach.explanation.tables import Pair, in_order, in_view, lines_for, proximity_table

NAMED_TIES = 2


def is_inversion(step: Step) -> bool:
    """Whether a merge is lower than the one before it."""
    heights = step.run.heights
    return bool(step.whole.parts) and (
        step.number > 1 and step.run.sign * (step.height - heights[step.number - 2]) < 0
    )


def opening(narrator: Narrator, most: int) -> Telling:
    """The beat before the first merge."""
    n, words = len(narrator.data), narrator.words
    what = f"the {words.distance} between each pair"
    if entries.shows_increase(narrator):
        what = "how much each pair's merge would add to the sum of squares"
    passage = Passage(
        f"Each of the {n:,} points starts as a cluster of its own. The table holds {what}. "
        f"Which two clusters are {words.closest}?"
    )
    return Telling(
        "Start",
        passage,
        proximity_table(narrator, in_view(narrator, 0, narrator.run.clusters[n].parts, most), n),
    )


class MergeStory:
    """What there is to say about one merge, with tables of at most `most` clusters."""

    def __init__(self, narrator: Narrator, step: Step, most: int) -> None:
        self.narrator, self.step, self.most = narrator, step, most
        self.pair = step.left, step.right
        self.total = len(narrator.data) - step.number + 1  # The clusters before the merge.

    def __len__(self) -> int:
        return 2

    def __getitem__(self, beat: int) -> Telling:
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
        return in_view(self.narrator, self.step.number - 1, focus, self.most)

    def find(self) -> Telling:
        narrator, words = self.narrator, self.narrator.words
        ties = self.ties if self.total <= self.most else self._ties_in_view()
        table = proximity_table(narrator, self.clusters, self.total, self.pair, ties)
        extra, close_call = self._close_call()
        working = entries.explain_entry(narrator, *self.pair, extra)
        height = narrator.show(self.step.height, extra)
        reason = close_call or f"the {words.smallest} entry in the table"
        if self.total == 2:
            reason = "the only entry left"
        said = sentences(
            f"{_both(self.pair)} are {words.closest}: {height} is {reason}.",
            self._tie(),
            working.passage.words if self.step.whole.count > 2 or working.spokes else "",
            self._taken_as_euclidean(),
        )
        rivals = tuple(entries.explain_entry(narrator, *pair) for pair in self.ties[:NAMED_TIES])
        passage = Passage(said, working.passage.working)
        return Telling("Find", passage, table, self.pair, working, rivals)

    def merge(self) -> Telling:
        narrator, whole = self.narrator, self.step.whole
        narrator.entries(self.clusters)
        others = [cluster for cluster in self.clusters if cluster not in self.pair]
        if self.total - 1 <= self.most:
            others = [c for c in in_view(narrator, self.step.number, (), self.most) if c != whole]
        table = proximity_table(narrator, in_order([whole, *others]), self.total - 1, new=[whole])
        worked = others[: lines_for(narrator, self.most)]
        working = [entries.new_entry(narrator, whole, other) for other in worked]
        has_centre = entries.basis_of(narrator) in ("centroids", "midpoints", "squares")
        if has_centre and others and worked == others and narrator.data.points is not None:
            working.insert(0, entries.centre_line(narrator, whole))
        said = sentences(
            f"{_both(self.pair)} merge at {self._height()}{' (a tie)' if self.ties else ''}.",
            self._inversion(),
            entries.rule(narrator) if others else "One cluster is left, so the tree is complete.",
        )
        return Telling("Merge", Passage(said, tuple(working)), table, (whole,))

    def _ties_in_view(self) -> list[Pair]:
        self.narrator.entries(self.clusters)
        pairs = combinations(self.clusters if self.ties else (), 2)
        return [pair for pair in pairs if tied(self.narrator.entry(*pair), self.step.height)]

    def _close_call(self) -> tuple[int, str]:
        """If rounding hides why the pair won: the decimals that show it, and the runner-up."""
        narrator, height, sign = self.narrator, self.step.height, self.step.run.sign
        scored = (
            (sign * narrator.entry(*pair), place, pair)
            for place, pair in enumerate(combinations(self.clusters, 2))
        )
        for score, _, pair in sorted(scored):
            if pair != self.pair and pair not in self.ties and not tied(sign * score, height):
                extra = narrator.digits.extra_to_tell_apart(height, sign * score)
                rival = narrator.show(sign * score, extra)
                said = f"just {narrator.words.under} the {rival} between {_both(pair)}"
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
        linkage = self.narrator.linkage
        given = self.narrator.data.points is None and linkage and linkage.squared
        return "The given distances are taken as Euclidean." if given else ""

    def _height(self) -> str:
        narrator, extra = self.narrator, 0
        if is_inversion(self.step):
            extra = narrator.digits.extra_to_tell_apart(*self._last_two_heights())
        height = narrator.show(self.step.height, extra)
        if entries.basis_of(narrator) != "squares":
            return height
        increase, _ = entries.increase_of(narrator, *self.pair, height)
        return f"{height}, adding {increase} to the sum of squares"

    def _last_two_heights(self) -> tuple[float, float]:
        return self.step.run.heights[self.step.number - 2], self.step.height

    def _inversion(self) -> str:
        if not is_inversion(self.step):
            return ""
        previous, height = self._last_two_heights()
        shown = self.narrator.show(
            previous, self.narrator.digits.extra_to_tell_apart(previous, height)
        )
        return (
            f"That is below the last merge, at {shown}: an inversion. It is no error: the centre "
            "of a merged cluster can be nearer to another than either part was."
        )


def _both(pair: Pair) -> str:
    return f"{mention(pair[0])} and {mention(pair[1])}"
