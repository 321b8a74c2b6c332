"""The beats of a merge: find the closest pair, update the table, then merge."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import combinations, islice

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.beats import Narration, NewEntry
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, mention, sentences
from hclust_teach.explanation.new_row import with_new_row
from hclust_teach.explanation.proximity_table import (
    in_table_order,
    in_view,
    lines_for,
    proximity_table,
)
from hclust_teach.explanation.tables import EXCERPT, Pair, TextTable

NAMED_TIES = 2
SECOND_WAY = "The points give the same row."


class MergeStory:
    """What there is to say about one merge, with tables of at most `most` clusters."""

    # How many beats print their table: only the first, as the next step prints the new table.
    printed = 1

    def __init__(self, explainer: Explainer, step: Step, most: int) -> None:
        self.explainer, self.step, self.most = explainer, step, most
        self.pair = step.left, step.right
        self.total = len(explainer.data) - step.number + 1  # The clusters before the merge.

    def __len__(self) -> int:
        return 2

    def __getitem__(self, beat: int) -> Narration:
        return (self.find, self.merge)[beat]()

    def on_screen(self) -> list[Callable[[], Narration]]:
        """The player's beats. A screen shows one table, so an Update beat shows how it changes."""
        if 2 < self.total <= self.most:
            return [self.find, self.update, partial(self.merge, after_update=True)]
        return [self.find, self.merge]

    def opening(self) -> Narration:
        """The beat that comes before the first merge. Only the first step's story is asked."""
        explainer, n = self.explainer, self.total
        passage = Passage(
            f"Each of the {n:,} points starts as a cluster of its own. The table holds "
            f"{explainer.table_holds()}. Which two clusters are {explainer.words.closest}?"
        )
        table = proximity_table(explainer, in_view(explainer, 0, self.pair, self.most), n)
        return Narration("Start", passage, self._keeping(table))

    def preface(self) -> list[TextTable]:
        return []

    @cached_property
    def ties(self) -> list[Pair]:
        """All the ties of a whole table; for an excerpt, enough to name a few."""
        ties = self.step.alternatives()
        enough = None if self.total <= self.most else NAMED_TIES + 1
        return [(tie.left, tie.right) for tie in islice(ties, enough)]

    @property
    def _focus(self) -> list[Cluster]:
        return [*self.pair, *(cluster for pair in self.ties[:1] for cluster in pair)]

    @cached_property
    def clusters(self) -> list[Cluster]:
        return in_view(self.explainer, self.step.number - 1, self._focus, self.most)

    def find(self) -> Narration:
        explainer, words = self.explainer, self.explainer.words
        ties = self.ties if self.total <= self.most else self._ties_in_view()
        table = proximity_table(explainer, self.clusters, self.total, self.pair, ties)
        extra, close_call = self._close_call()
        working = explainer.explain_entry(*self.pair, extra)
        height = explainer.show(self.step.height, extra)
        reason = close_call or f"the {words.smallest} entry in the table"
        if self.total == 2:
            reason = "the only entry left"
        said = sentences(
            f"{_both(self.pair)} are {words.closest}: {height} is {reason}.",
            self._tie(),
            working.passage.words if self.step.whole.count > 2 or working.spokes else "",
            explainer.assumption(),
        )
        rivals = tuple(explainer.explain_entry(*pair) for pair in self.ties[:NAMED_TIES])
        passage = Passage(said, working.passage.working)
        return Narration("Find", passage, self._keeping(table), self.pair, working, rivals)

    def update(self) -> Narration:
        explainer, whole = self.explainer, self.step.whole
        old = self._keeping(proximity_table(explainer, self.clusters, self.total))
        others = [cluster for cluster in self.clusters if cluster not in self.pair]
        entries = tuple(
            NewEntry(
                (whole, other),
                explainer.feeders(whole, other),
                explainer.explain_entry(whole, other),
            )
            for other in others
        )
        said = f"Together, as {mention(whole)}, they need a new row. {explainer.update_rule()}"
        passage = Passage(said, tuple(explainer.from_table(whole, other) for other in others))
        table = with_new_row(explainer, old, whole, entries)
        return Narration("Update", passage, table, self.pair, entries=entries)

    def _keeping(self, table: TextTable) -> TextTable:
        return table.keeping(self._kept, "clusters")

    @cached_property
    def _kept(self) -> list[Cluster]:
        """The clusters to show if the whole table won't fit: the pair, a tie, then the first."""
        return [*dict.fromkeys([*self._focus, *self.clusters])][:EXCERPT]

    def merge(self, after_update: bool = False) -> Narration:
        explainer, whole = self.explainer, self.step.whole
        explainer.entries(self.clusters)
        others = [cluster for cluster in self.clusters if cluster not in self.pair]
        if self.total - 1 <= self.most:
            others = [c for c in in_view(explainer, self.step.number, (), self.most) if c != whole]
        table = proximity_table(
            explainer, in_table_order([whole, *others]), self.total - 1, new=[whole]
        )
        table = table.keeping([whole, *self._kept[2:]], "clusters")
        worked = others[: lines_for(explainer, self.most, table)]
        working = [explainer.new_entry(whole, other) for other in worked]
        if others and worked == others:
            working[:0] = explainer.centre_lines(whole)
        rule = explainer.rule() if others else "One cluster is left, so the tree is complete."
        if after_update:
            is_same = working == [explainer.from_table(whole, other) for other in worked]
            rule = (
                "The new row takes the place of their two." if is_same else f"{SECOND_WAY} {rule}"
            )
        said = sentences(
            f"{_both(self.pair)} merge at {self._height()}{' (a tie)' if self.ties else ''}.",
            "" if whole.is_listed else f"Together they are {mention(whole)}.",
            self._inversion(),
            rule,
        )
        return Narration("Merge", Passage(said, tuple(working)), table, (whole,))

    def _ties_in_view(self) -> list[Pair]:
        self.explainer.entries(self.clusters)
        pairs = combinations(self.clusters if self.ties else (), 2)
        return [pair for pair in pairs if tied(self.explainer.entry(*pair), self.step.height)]

    def _close_call(self) -> tuple[int, str]:
        """If rounding hides why the pair won: the decimals that show it, and the runner-up."""
        explainer, height = self.explainer, self.step.height
        pairs = sorted(
            combinations(self.clusters, 2),
            key=lambda pair: explainer.proximity.remoteness(explainer.entry(*pair)),
        )
        for pair in pairs:
            entry = explainer.entry(*pair)
            if pair != self.pair and pair not in self.ties and not tied(entry, height):
                extra = explainer.digits.extra_to_tell_apart(height, entry)
                rival = explainer.show(entry, extra)
                said = f"just {explainer.words.under} the {rival} between {_both(pair)}"
                return extra, said if extra else ""
        return 0, ""

    def _tie(self) -> str:
        if not self.ties:
            return ""
        named = ", and with ".join(_both(pair) for pair in self.ties[:NAMED_TIES])
        more = ", among others" if len(self.ties) > NAMED_TIES else ""
        chosen = self.step.choice
        why = "This pair was chosen." if chosen else "The pair with the lowest rows goes first."
        return f"It is a tie with {named}{more}. {why}"

    def _height(self) -> str:
        return self.explainer.merge_height(self.step, shown_height(self.explainer, self.step))

    def _inversion(self) -> str:
        if (previous := self.step.inverts) is None:
            return ""
        extra = self.explainer.digits.extra_to_tell_apart(previous, self.step.height)
        return (
            f"That is {self.explainer.words.below} the last merge, at "
            f"{self.explainer.show(previous, extra)}: an inversion. It is no error: a merged "
            f"cluster can be {self.explainer.words.closer} another than either of its parts was."
        )


def shown_height(explainer: Explainer, step: Step) -> str:
    """The step's height as text, with enough digits for an inversion to be seen."""
    if step.inverts is None:
        return explainer.show(step.height)
    return explainer.show(
        step.height, explainer.digits.extra_to_tell_apart(step.inverts, step.height)
    )


def _both(pair: Pair) -> str:
    return f"{mention(pair[0])} and {mention(pair[1])}"
