"""The questions of a quiz. Each knows its table, its hints, and what a reply comes to."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import singledispatch
from itertools import combinations
from typing import Any, NamedTuple

from hclust_teach.assessment.marking.entries import Judge
from hclust_teach.assessment.marking.pairs import pair_verdict
from hclust_teach.assessment.marking.rounding import FromShownTable
from hclust_teach.assessment.marking.verdicts import Verdict, parsed
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.method import TieBreak
from hclust_teach.engine.proximity import tied
from hclust_teach.engine.split_run import Split
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.beats import Narration
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, mention, plain
from hclust_teach.explanation.merges import MergeStory
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.new_row import with_new_row
from hclust_teach.explanation.proximity_table import proximity_table
from hclust_teach.explanation.splits import SplitStory
from hclust_teach.explanation.tables import ON_SCREEN, TextTable


class Outcome(NamedTuple):
    right: bool
    message: str
    mistakes: tuple[str, ...] = ()
    choice: TieBreak = ()  # Set if the reply broke a tie in another way than the tree does.


class QuizQuestion(ABC):
    """One question of a quiz.

    A reply to it is a clicked cell's (row, column), the typed numbers, or None for "no point".
    """

    name: str
    narration: Narration  # What shows while it is asked.
    hints: tuple[str, ...]
    fields: tuple[str, ...] = ()  # The names of the numbers to type.
    verdicts: tuple[Verdict, ...] = ()  # The verdict on each typed number, at the last try.
    can_decline = False
    by_row = False  # Whether a click anywhere in a row answers with that row.

    def __init__(self, step: Step) -> None:
        self.step, self.explainer = step, explainer_for(step.run)

    @abstractmethod
    def judge(self, reply: Any) -> Outcome: ...

    @abstractmethod
    def solution(self) -> str: ...


def unmarked(table: TextTable) -> TextTable:
    cells = [
        [c._replace(role="faint" if c.role == "faint" else "") for c in row] for row in table.cells
    ]
    return table._replace(cells=cells, kept=())  # An excerpt would give the answer away.


def extra_decimals(explainer: Explainer, step: Step, clusters: Sequence[Cluster]) -> int:
    """How many more decimals the table before a merge needs for the winner to be seen."""
    values = [explainer.entry(*pair) for pair in combinations(clusters, 2)]
    rivals = (value for value in values if not tied(value, step.height))
    return max((explainer.digits.extra_to_tell_apart(step.height, v) for v in rivals), default=0)


class WhichPair(QuizQuestion):
    name = "pair"

    def __init__(self, step: Step) -> None:
        super().__init__(step)
        words = self.explainer.words
        asked = Passage("Which two clusters merge next? Click their cell in the table.")
        clusters = step.before.clusters
        extra = extra_decimals(self.explainer, step, clusters)
        table = proximity_table(self.explainer, clusters, len(clusters), extra=extra)
        self.narration = Narration("Find", asked, table)
        self.hints = (
            f"Every linkage merges the pair with the {words.smallest} entry, off the diagonal.",
            f"Look in the row of {step.left}.",
        )

    def judge(self, reply: Any) -> Outcome:
        step, explainer = self.step, self.explainer
        i, j = sorted(reply)
        pair = step.before.clusters[i], step.before.clusters[j]
        if i == j:
            return Outcome(False, "That cell compares a cluster with itself.", ("diagonal",))
        ties = {(tie.left, tie.right): tie.choice for tie in step.alternatives()}
        verdict = pair_verdict(explainer, step, pair, self.narration.table.cells[i][j].text)
        if not verdict:
            return Outcome(False, verdict.message, (verdict.mistake,) if verdict.mistake else ())
        tie = " That was a tie, and the quiz goes on from your choice." if ties else ""
        return Outcome(True, verdict.message + tie, choice=ties.get(pair, ()))

    def solution(self) -> str:
        return plain(MergeStory(self.explainer, self.step, ON_SCREEN).find().passage.words)


class NewRow(QuizQuestion):
    name = "row"

    def __init__(self, step: Step) -> None:
        super().__init__(step)
        explainer, new = self.explainer, step.whole
        self.others = [cluster for cluster in step.after.clusters if cluster != new]
        self.fields = tuple(plain(explainer.between(new, other)) for other in self.others)
        source, clusters = explainer.source_of_row(step)
        asked = Passage(f"Work out the new row for {new} from {source}.")
        extra = extra_decimals(explainer, step, clusters)
        table = proximity_table(explainer, clusters, len(clusters), extra=extra)
        if step.left in clusters and step.right in clusters:
            table = with_new_row(explainer, table, new)
        self.narration = Narration("Update", asked, table, (step.left, step.right))
        self.sums = [plain(explainer.from_table(new, other)) for other in self.others]
        first_sum, _ = explainer.table_sum(new, self.others[0])
        self.hints = explainer.table_rule(), f"{self.fields[0]} = {first_sum}"
        self._judge = Judge(FromShownTable(explainer, extra), step.after.clusters)

    def judge(self, reply: Any) -> Outcome:
        answers = []
        for name, typed in zip(self.fields, reply, strict=True):
            try:
                answers.append(parsed(typed))
            except ValueError:
                raise ValueError(f"Type a number for {name}, such as 0.25.") from None
        self.verdicts = tuple(
            self._judge.verdict(self.step.whole, *entry)
            for entry in zip(self.others, answers, self.sums, strict=True)
        )
        if all(self.verdicts):
            return Outcome(True, "The whole row is right.")
        wrong = [verdict for verdict in self.verdicts if not verdict]
        said = f"1 box of {len(answers)} to mend. The reason is beside it."
        if len(wrong) > 1:
            said = f"{len(wrong)} boxes of {len(answers)} to mend. The reason is beside each."
        return Outcome(False, said, tuple(v.mistake for v in wrong if v.mistake))

    def solution(self) -> str:
        return "\n".join(self.sums)


class WhichCluster(QuizQuestion):
    name, by_row = "cluster", True

    def __init__(self, step: Split) -> None:
        super().__init__(step)
        self.story = SplitStory(self.explainer, step, ON_SCREEN)
        asked = Passage("Which cluster is split next? Click its row in the table.")
        self.narration = Narration("Find", asked, unmarked(self.story.find().table))
        words = self.explainer.words
        self.hints = (
            f"DIANA splits the cluster whose {words.farthest} points are {words.farthest}.",
        )

    def judge(self, reply: Any) -> Outcome:
        table = self.narration.table
        cluster, diameter = table.rows[reply[0]].cluster, table.cells[reply[0]][-1].text
        assert cluster
        if cluster == self.step.whole or cluster in self.story.as_wide:
            choice = () if cluster == self.step.whole else (cluster.first,)
            return Outcome(True, f"Right: {cluster} is split, at {diameter}.", choice=choice)
        if cluster.count > self.step.whole.count:
            said = f"{cluster} has more points, but it is the diameter that counts."
            return Outcome(False, said, ("most_points",))
        return Outcome(False, f"The diameter of {cluster} is {diameter}. Another cluster is wider.")

    def solution(self) -> str:
        return plain(self.story.find().passage.words)


class WhichPoint(QuizQuestion):
    name, by_row = "point", True

    def __init__(self, step: Split, turn: int) -> None:
        super().__init__(step)
        words = self.explainer.words
        self.story, self.turn = SplitStory(self.explainer, step, ON_SCREEN), turn
        self.round, self.can_decline = self.story.rounds[turn], turn > 0
        self.answer = self.story.round(turn)
        table = unmarked(self.answer.table)
        if turn:  # The student works out the differences.
            table = table._replace(
                columns=table.columns[:-1], cells=[row[:-1] for row in table.cells]
            )
            asked = "Which point moves to the splinter group next, if any? Click its row."
            self.hints = (
                f"A point can move if it is {words.closer} the splinter group than to the rest.",
                "Subtract the second column from the first. The widest margin moves first.",
            )
        else:
            asked = (
                f"Which point of {mention(step.whole)} starts the splinter group? Click its row."
            )
            self.hints = (f"It is the point that is {words.farthest} from the others, on average.",)
        gone = tuple(self.story.moves[:turn])
        self.narration = Narration("Splinter", Passage(asked), table, (step.whole,), splinter=gone)

    def judge(self, reply: Any) -> Outcome:
        round, words = self.round, self.explainer.words
        if reply is None:
            if round.moves is None:
                return Outcome(True, "Right: every other point stays, so the split is complete.")
            said = f"A point is still {words.closer} the splinter group than to the rest."
            return Outcome(False, said, ("stopped_early",))
        point = int(round.points[reply[0]])
        name, row = self.step.run.data.names[point], self.narration.table.cells[reply[0]]
        if point in round.best:
            choice = (self.step.whole.first, *self.story.moves[: self.turn], point)
            return Outcome(
                True, f"Right: {name} leaves.", choice=() if point == round.moves else choice
            )
        if not self.turn:
            return Outcome(
                False, f"The mean for {name} is {row[-1].text}. Another's is {words.larger}."
            )
        closer = self.explainer.proximity.is_closer(
            round.to_splinter[reply[0]], than=round.to_rest[reply[0]]
        )
        numbers = f"{row[0].text} to the rest and {row[1].text} to the splinter group"
        if round.moves is None or not closer:
            return Outcome(False, f"{name} has {numbers}, so it stays.", ("belongs_to_rest",))
        return Outcome(
            False, f"{name} has {numbers}, but another has a wider margin.", ("not_first",)
        )

    def solution(self) -> str:
        return plain("\n".join((self.answer.passage.words, *self.answer.passage.working[-1:])))


@singledispatch
def asked_about(step: Step) -> list[QuizQuestion]:
    """What is asked about one step, in order."""
    return [WhichPair(step), NewRow(step)] if len(step.after) > 1 else [WhichPair(step)]


@asked_about.register
def _about_a_split(step: Split) -> list[QuizQuestion]:
    turns = range(len(step.rounds) if step.whole.count > 2 else 0)
    points: list[QuizQuestion] = [WhichPoint(step, turn) for turn in turns]
    return points if step.number == 1 and points else [WhichCluster(step), *points]
