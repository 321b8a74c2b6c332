"""The beats of a split: find the widest cluster, move its points one by one, then split it."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.splinter import Round
from hclust_teach.engine.split_run import Split, SplitRun
from hclust_teach.explanation.beats import Narration
from hclust_teach.explanation.digits import filled_in
from hclust_teach.explanation.explainer import Explainer, Subject, Working
from hclust_teach.explanation.lines import Passage, counted, mention, sentences, series
from hclust_teach.explanation.means import drawn_pairs, mean_over
from hclust_teach.explanation.proximity_table import (
    excerpt_size,
    in_table_order,
    in_view,
    lines_for,
    proximity_table,
)
from hclust_teach.explanation.tables import EXCERPT, Cell, Head, TextTable, heads

EVERY_MOVE = 200  # With more points than this, the moves of one split share one beat.
SPLINTER = Head("splinter group")


def explain_diameter(
    explainer: Explainer, run: SplitRun, cluster: Cluster, extra: int = 0
) -> Working:
    words = explainer.words
    i, j = run.widest_pair(cluster)
    what = (
        f"The diameter of {mention(cluster)} is the {words.distance} between its "
        f"{words.farthest} points."
    )
    name = explainer.between(run.point(i), run.point(j))
    line = f"diameter = {name} = {explainer.show(run.distances[i, j], extra)}"
    return Working(Passage(what, (line,)), (cluster,), [(i, j)])


def explain_mean(
    explainer: Explainer, story: "SplitStory", turn: int, place: int, extra: int = 0
) -> Working:
    """One row of a round's table: a point's mean distances, and their difference."""
    round, words = story.rounds[turn], explainer.words
    point = round.points[place : place + 1]
    rest, gone = np.delete(round.points, place), np.array(story.moves[:turn])
    name, cluster = explainer.point(point[0]), explainer.run.point(point[0])
    if turn == 0:
        result = explainer.show(round.to_rest[place], extra)
        line = f"{name} to the others = {mean_over(explainer, point, rest, result, extra)}"
        passage = Passage(f"The mean {words.distance} from {name} to the others.", (line,))
        return Working(passage, (cluster,), drawn_pairs(point, rest))
    to_rest, to_splinter, difference = _subtraction(explainer, round, place, extra)
    lines = (
        f"{name} to the rest = {mean_over(explainer, point, rest, to_rest)}",
        f"{name} to the splinter group = {mean_over(explainer, point, gone, to_splinter)}",
        filled_in("difference = {} − {} = {}", (to_rest, to_splinter, difference)),
    )
    what = f"The mean {words.distance} from {name} to the rest, and to the splinter group."
    pairs, others = drawn_pairs(point, gone), drawn_pairs(point, rest)
    return Working(Passage(what, lines), (cluster,), pairs, others)


def _subtraction(explainer: Explainer, round: Round, place: int, extra: int) -> list[str]:
    """A point's two means and their difference, with enough digits for the subtraction to work."""
    means, difference = explainer.digits.operands(
        [round.to_rest.item(place), round.to_splinter.item(place)],
        lambda means: means[0] - means[1],
        explainer.show(round.difference.item(place), extra),
        extra,
    )
    return [*means, difference]


class SplitStory:
    """What there is to say about one split, with tables of at most `most` rows."""

    def __init__(self, explainer: Explainer, step: Split, most: int) -> None:
        self.explainer, self.step, self.most = explainer, step, most
        self.moves, self.room = step.moves, excerpt_size(explainer, most)
        # Each round moves one point, except a last round in which none moves. A cluster's last
        # point never moves, and a cluster of two needs no rounds.
        turns = range(min(len(self.moves) + 1, step.whole.count - 1) if step.whole.count > 2 else 0)
        self.every_move = len(explainer.data) <= EVERY_MOVE
        self.turns = turns if self.every_move else turns[:1]
        self.beats = self._beats(self.round)
        self.printed = len(self.beats)  # How many beats print their table: all of them.

    def __len__(self) -> int:
        return len(self.beats)

    def __getitem__(self, beat: int) -> Narration:
        return self.beats[beat]()

    def on_screen(self) -> list[Callable[[], Narration]]:
        return self._beats(self._crossing)

    def _beats(self, round: Callable[[int], Narration]) -> list[Callable[[], Narration]]:
        return [self.find, *(partial(round, turn) for turn in self.turns), self.split]

    def opening(self) -> Narration:
        """The beat before the first split."""
        explainer, n, words = self.explainer, len(self.explainer.data), self.explainer.words
        said = f"All {n:,} points start in one cluster. The table holds {explainer.table_holds()}."
        if n <= self.most:
            said += f" Which point is {words.farthest} from the others, on average?"
        points = [explainer.run.point(row) for row in range(n if n <= self.most else EXCERPT)]
        table = proximity_table(explainer, points, n, what="points")
        table = table.keeping(points[:EXCERPT], "points")
        return Narration("Start", Passage(said), table)

    def preface(self) -> list[TextTable]:
        """The table of distances to print before the first split, since no step prints it."""
        return [self.opening().table]

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        return self.step.rounds

    @cached_property
    def as_wide(self) -> list[Cluster]:
        return [c for c in self.step.run.as_wide(self.step.number) if c is not self.step.whole]

    def find(self) -> Narration:
        explainer, step, run = self.explainer, self.step, self.step.run
        widest = run.widest_first(step.number)
        shown = widest if len(widest) <= self.most else [*{step.whole, *widest[: self.room - 1]}]
        clusters, narrower = in_table_order(shown), map(run.diameter, widest)
        rival = next((width for width in narrower if not tied(width, step.height)), None)
        extra = 0 if rival is None else explainer.digits.extra_to_tell_apart(step.height, rival)
        roles = {cluster.id: "tie" for cluster in self.as_wide} | {step.whole.id: "best"}
        cells = [
            [
                Cell(str(cluster.size), "faint"),
                Cell(
                    explainer.show(run.diameter(cluster), extra),
                    roles.get(cluster.id, ""),
                    Subject(explain_diameter, (run, cluster)),
                ),
            ]
            for cluster in clusters
        ]
        table = TextTable([Head("points"), Head("diameter")], heads(clusters), cells)
        table = table.out_of(len(widest), "clusters that can be split")
        table = table.keeping({step.whole, *widest[: EXCERPT - 1]}, "clusters")
        working = explain_diameter(explainer, run, step.whole, extra)
        which = "the only cluster that can be split" if len(widest) == 1 else "the widest cluster"
        said = sentences(
            f"{mention(step.whole)} is {which}. Its diameter, the {explainer.words.distance} "
            f"between its {explainer.words.farthest} points, is "
            f"{explainer.show(step.height, extra)}.",
            self._tie(
                [mention(cluster) for cluster in self.as_wide[:4]],
                all(step.whole.first < cluster.first for cluster in self.as_wide[:1]),
            ),
        )
        rivals = tuple(explain_diameter(explainer, run, cluster) for cluster in self.as_wide[:2])
        passage = Passage(said, working.passage.working)
        return Narration("Find", passage, table, (step.whole,), working, rivals)

    def round(self, turn: int) -> Narration:
        explainer, words, round = self.explainer, self.explainer.words, self.rounds[turn]
        ranking = np.argsort(-explainer.proximity.remoteness(round.difference), kind="stable")
        place = int(ranking[0] if round.moves is None else round.points.searchsorted(round.moves))
        extra = self._extra(round, turn, ranking)
        working = explain_mean(explainer, self, turn, place, extra)
        name = explainer.point(round.points[place])
        others = [point for point in round.best[:5].tolist() if point != round.moves]
        tie = self._tie([explainer.point(point) for point in others], round.moves in round.best[:1])
        if turn == 0:
            title = "Splinter"
            said = (
                f"On average, {name} is {words.farthest} from the others, so it starts the "
                "splinter group."
            )
        elif round.moves is None:
            title = "No move"
            said = (
                f"No point is {words.closer} the splinter group than to the rest, so the moves "
                f"end. {name} comes nearest to leaving."
            )
        else:
            title = "Move"
            said = (
                f"On average, {name} is {words.closer} the splinter group than to the rest, and "
                "by the widest margin. It moves over."
            )
        follow = len(self.moves) - 1
        if follow and not self.every_move:
            said += f" Then {counted(follow, 'more point')} will follow, one at a time."
        passage = Passage(sentences(said, tie), working.passage.working)
        table = self._round_table(turn, ranking, place, extra)
        gone = tuple(self.moves[: turn + 1] if self.every_move else self.moves)
        return Narration(title, passage, table, (self.step.whole,), working, splinter=gone)

    def _crossing(self, turn: int) -> Narration:
        """A round, with a column for the splinter group, into which the leaving point crosses."""
        narration, round, run = self.round(turn), self.rounds[turn], self.explainer.run
        table = narration.table
        rows = {
            head.cluster.id: row
            for head, row in zip(table.rows, table.cells, strict=True)
            if head.cluster
        }
        gone = self.moves[:turn] if self.step.whole.count <= self.most else ()
        rows |= {row: [Cell("", "none")] * len(table.columns) for row in gone}
        points = [run.point(row) for row in sorted(rows)]
        left = {*gone, round.moves}
        cells = [
            [*rows[p.id], Cell(p.label, "gone") if p.id in left else Cell("", "none")]
            for p in points
        ]
        table = table._replace(columns=[*table.columns, SPLINTER], rows=heads(points), cells=cells)
        ranking = np.argsort(-self.explainer.proximity.remoteness(round.difference), kind="stable")
        kept = {*round.points[ranking[: EXCERPT - 1]].tolist(), *self.moves[turn : turn + 1]}
        table = table.keeping([*map(run.point, kept)], "points")
        leaving = None if round.moves is None else run.point(round.moves)
        return narration._replace(table=table, leaving=leaving)

    def _extra(self, round: Round, turn: int, ranking: np.ndarray) -> int:
        """The decimals that tell the best difference from the next, and from zero."""
        best, digits = round.difference[ranking[0]], self.explainer.digits
        rivals = (
            round.difference[ranking[len(round.best) :][:1]].tolist() if len(round.best) else []
        )
        if turn and not tied(round.to_rest[ranking[0]], round.to_splinter[ranking[0]]):
            rivals.append(0.0)
        extra = max((digits.extra_to_tell_apart(best, rival) for rival in rivals), default=0)
        # A tiny difference gets one more decimal, so that it does not show as a single digit.
        return extra + (extra > 0 and abs(best) < 10.0**-digits.decimals)

    def _round_table(self, turn: int, ranking: np.ndarray, place: int, extra: int) -> TextTable:
        explainer, round = self.explainer, self.rounds[turn]
        whole = len(ranking) <= self.most
        places = sorted({place, *(ranking if whole else ranking[: self.room - 1]).tolist()})
        points = [explainer.run.point(row) for row in round.points[places].tolist()]
        columns = ["to the rest", "to the splinter group", "difference"] if turn else ["mean"]
        best, cells = set(round.best.tolist()), []
        for k, point in zip(places, points, strict=True):
            subject = Subject(explain_mean, (self, turn, k))
            if turn:
                *first, last = _subtraction(explainer, round, k, extra)
            else:
                first, last = [], explainer.show(round.to_rest[k], extra)
            role = "best" if point.id == round.moves else "tie" if point.id in best else ""
            cells.append([*(Cell(text, "", subject) for text in first), Cell(last, role, subject)])
        table = TextTable([Head(name) for name in columns], heads(points), cells)
        table = table.out_of(len(ranking), "points")
        if turn or not whole:
            return table
        inside = proximity_table(explainer, points, len(points))
        rows = [
            [*(cell._replace(role="") if cell.subject else cell for cell in row), *mean]
            for row, mean in zip(inside.cells, cells, strict=True)
        ]
        return TextTable([*inside.columns, *table.columns], inside.rows, rows)

    def split(self) -> Narration:
        explainer, step = self.explainer, self.step
        parts = step.left, step.right
        clusters = in_view(explainer, step.number, parts, self.most)
        table = proximity_table(explainer, clusters, step.number + 1, new=parts)
        table = table.keeping([*dict.fromkeys([*parts, *clusters])][:EXCERPT], "clusters")
        others = [cluster for cluster in clusters if cluster not in parts]
        pairs = [parts, *((part, other) for part in parts for other in others)]
        working = [
            explainer.new_entry(*pair) for pair in pairs[: lines_for(explainer, self.most, table)]
        ]
        is_last = step.number == len(explainer.data) - 1
        moves_tied = step.whole.count > 2 and any(len(round.best) > 1 for round in self.rounds)
        said = sentences(
            f"{mention(step.whole)} splits into {mention(step.left)} and {mention(step.right)} at "
            f"{explainer.show(step.height)}{' (a tie)' if self.as_wide or moves_tied else ''}.",
            f"The table holds the mean {explainer.words.distance} between each pair of clusters.",
            "Every point is alone, so the tree is complete." if is_last else "",
        )
        return Narration("Split", Passage(said, tuple(working)), table, parts)

    def _tie(self, names: list[str], by_rule: bool) -> str:
        if not names:
            return ""
        named = series([*names[:3], "others"] if len(names) > 3 else names)
        why = "The lowest row goes first." if by_rule else "This one was chosen."
        return f"It is a tie with {named}. {why}"
