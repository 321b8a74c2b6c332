"""One try at a question: a tree that is fit for it, and the wording that all kinds share."""

import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from hclust_teach.analysis.measures.cophenetic.number import cophenetic_distances
from hclust_teach.assessment.exams.naming import named, pair_text
from hclust_teach.assessment.exams.parts import MultipleChoice, Option
from hclust_teach.assessment.exercises import Exercise, shuffled
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.drawing.marks import Drawing
from hclust_teach.engine import linkages
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.steps import Merge, Step
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.explanation.blocks import Block, Heading
from hclust_teach.explanation.lines import Passage, counted, sentences
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.solution import given_table, solution
from hclust_teach.scene.printed_tree import exam_tree

USUAL = (linkages.SINGLE, linkages.COMPLETE, linkages.AVERAGE)
VISIBLE = 0.08  # Two trees look different if some pair's heights differ by this share of the axis.
OPTIONS = 4


class Draft:
    """One try at a question, on one tree.

    A `strict` draft needs an answer that no other linkage leads to. A teacher's own data may not
    allow that.
    """

    def __init__(self, exercise: Exercise, source: random.Random, strict: bool) -> None:
        self.tree, self.decimals = exercise
        self.source, self.strict, self.data = source, strict, self.tree.data
        self.explainer = explainer_for(self.tree.run, self.decimals)
        self.merges = isinstance(self.tree[0], Merge)
        self.n, self.words = len(self.data), self.explainer.words

    def shuffled[Item](self, items: Sequence[Item]) -> list[Item]:
        return shuffled(self.source, items)

    @cached_property
    def rivals(self) -> list[Tree]:
        """The trees of a student who takes another of the usual linkages."""
        others = [linkage for linkage in USUAL if linkage is not self.tree.run.method]
        return [tree_of(self.data, linkage) for linkage in self.shuffled(others)]

    def exchanges(self, mistake: Verdict) -> Iterator[tuple[list[int], Verdict, Verdict]]:
        """Yields each order of the rows in which two have changed places, with two verdicts.

        The first is for that exchange alone, and the second for the exchange together with
        `mistake`.
        """
        for i, j in self.shuffled([*combinations(range(self.n), 2)]):
            order = [{i: j, j: i}.get(row, row) for row in range(self.n)]
            said = f"{self.data.names[i]} and {self.data.names[j]} have changed places"
            yield (
                order,
                Verdict(False, "wrong_row", f"{said}. Look again at their rows."),
                Verdict(False, "wrong_row", f"{said}. With them put back: {mistake.message}"),
            )

    # Words

    def introduction(self, with_method: bool = True) -> Iterator[Block]:
        what = "similarities" if self.tree.run.proximity.is_similarity else "distances"
        yield Passage(
            sentences(f"The table holds the {what} between {self.n} points.", self.data.caveats)
        )
        yield given_table(self.explainer)
        if with_method:
            yield Passage(
                sentences(
                    f"They are clustered by {self.explainer.method_in_a_sentence()}.", self._rule()
                )
            )

    def _rule(self) -> str:
        """The method's rule, as the question states it.

        It is empty for the usual linkages, which the student should know. Books differ about the
        others.
        """
        if not self.merges:
            return (
                f"A cluster's diameter is the {self.words.distance} between its "
                f"{self.words.farthest} points. The widest cluster is split next, and its diameter "
                "is the split's height."
            )
        if self.tree.run.method in USUAL:
            return ""
        first = self.explainer.first_entries
        return sentences(
            first and f"Start by making a table of {first}.", self.explainer.paper_rule()
        )

    def in_decimals(self) -> str:
        return f"Give {counted(self.explainer.digits.decimals, 'decimal')}."

    def by_linkage(self, rival: Tree) -> Verdict:
        name = rival.run.method.name
        rule = self.explainer.rule() if self.merges else "DIANA works from the top down."
        ours = f"In {self.explainer.method_in_a_sentence()}, {rule[0].lower()}{rule[1:]}"
        return Verdict(
            False, name, f"That is what {name} linkage gives. {ours if self.merges else rule}"
        )

    def rivals_pairs(self, step: Step) -> Iterator[Option]:
        """Wrong options: the pairs that the rival linkages merge in place of this step's."""
        place, ours = self.tree.upward.index(step), pair_text(step.left, step.right)
        for rival in self.rivals:
            if (theirs := pair_text(rival[place].left, rival[place].right)) != ours:
                yield Option(theirs, self.by_linkage(rival))

    def name(self, cluster: Cluster) -> str:
        """A cluster's name in a verdict.

        A large cluster is listed in full, as the student has no table that names it by its step.
        """
        return str(cluster) if cluster.is_listed else named(cluster)

    def choice(self, prompt: str, options: Sequence[Option]) -> MultipleChoice | None:
        """A multiple choice of the first four different options, shuffled, or None if too few.

        The caller lists the right option first, so that it is always among them.
        """
        different: dict[str, Option] = {}
        for option in options:
            different.setdefault(option.text, option)
        if len(different) < OPTIONS:
            return None
        return MultipleChoice(prompt, self.shuffled([*different.values()][:OPTIONS]))

    # Pictures, and the worked solution

    def top(self, trees: Sequence[Tree]) -> float:
        """The top of an axis that holds these trees and every distance, so it gives no clue."""
        as_distance = self.tree.run.proximity.as_distance
        heights = (as_distance(step.height) for tree in trees for step in tree)
        return max(as_distance(self.tree.run.distances).max(), *heights)

    def picture(self, tree: Tree, top: float, width: float = 380) -> Drawing:
        return exam_tree(tree, explainer_for(tree.run, self.decimals), top, width)

    def worked(self, steps: Sequence[Step], *conclusion: Block) -> list[Block]:
        return [*solution(self.explainer, steps, working=True), Heading("The answer"), *conclusion]


def look_different(one: Tree, other: Tree, top: float) -> bool:
    return bool(
        np.abs(cophenetic_distances(one) - cophenetic_distances(other)).max() >= VISIBLE * top
    )
