"""Whole explanations in print: of a step, of a matrix, and of a tree."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

from hclust_teach.engine.split_run import Split
from hclust_teach.engine.steps import Merge, ProximityMatrix, Step
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.as_text import block_text
from hclust_teach.explanation.beats import Narration
from hclust_teach.explanation.blocks import Block, Heading
from hclust_teach.explanation.document import Document
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, counted
from hclust_teach.explanation.merges import MergeStory
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.splits import SplitStory
from hclust_teach.explanation.tables import IN_PRINT, Cell, Head, TextTable, heads

WORKED_FIRST_TABLE = 10  # Up to this many points, every entry of the first table is worked out.
LISTED_STEPS = 14


STORIES: dict[type, Callable[[Explainer, Any, int], MergeStory | SplitStory]] = {
    Merge: MergeStory,
    Split: SplitStory,
}


def story(explainer: Explainer, step: Step, most: int) -> MergeStory | SplitStory:
    """A step's beats, with tables of at most `most` clusters."""
    return STORIES[type(step)](explainer, step, most)


def _narrations(beats: MergeStory | SplitStory) -> list[Narration]:
    return [beats[beat] for beat in range(len(beats))]


def first_table_worked(explainer: Explainer) -> list[Passage]:
    n = len(explainer.data)
    if explainer.data.kind in ("distances", "similarities") or not 2 < n <= WORKED_FIRST_TABLE:
        return []
    points = (explainer.run.point(row) for row in range(n))
    workings = (explainer.explain_entry(*pair) for pair in combinations(points, 2))
    lines = tuple(line for working in workings for line in working.passage.working)
    return [Passage("The first table comes from the data.", lines)]


def explain(step: Step, decimals: int | None) -> str:
    explainer = explainer_for(step.run, decimals)
    passages = first_table_worked(explainer) if step.number == 1 else []
    passages += [narration.passage for narration in _narrations(story(explainer, step, IN_PRINT))]
    heading = f"Step {step.number} of {len(step.run.data) - 1}"
    return "\n".join([heading, *map(block_text, passages)])


def solution(explainer: Explainer, steps: Sequence[Step], working: bool) -> Iterator[Block]:
    """Each step's tables, with what is read from them."""
    if caveats := explainer.data.caveats:
        yield Passage(caveats)
    for step in steps:
        beats = story(explainer, step, IN_PRINT)
        if step.number == 1:
            yield from beats.preface()
        yield Heading(f"Step {step.number} of {len(explainer.data) - 1}")
        for place, narration in enumerate(_narrations(beats)):
            if place < beats.printed:
                yield narration.table
            if working and step.number == 1 and place == 0:
                yield from first_table_worked(explainer)
            if working or place < beats.printed:
                yield narration.passage if working else Passage(narration.passage.words)
        if step is steps[-1] and beats.printed < len(beats):
            yield Heading(f"After step {step.number}")
            yield narration.table


def tables(tree: Tree, decimals: int | None, working: bool) -> Document:
    explainer = explainer_for(tree.run, decimals)
    return Document([Heading(explainer.title), *solution(explainer, tree, working)])


def matrix_table(explainer: Explainer, matrix: ProximityMatrix) -> TextTable:
    """A proximity matrix as a plain table, with no cell marked or faint."""
    shown = matrix.clusters if len(matrix) <= IN_PRINT else matrix.clusters[:10]
    cells = [
        [Cell(explainer.show(value)) for value in row] for row in matrix.entries(shown).tolist()
    ]
    return TextTable(heads(shown), heads(shown), cells).out_of(len(matrix), "clusters")


def given_table(explainer: Explainer) -> TextTable:
    """The distances between the points, which need not be the method's first table."""
    labels = [*map(Head, explainer.data.names)]
    rows = explainer.run.distances.tolist()
    is_whole = all(value.is_integer() for row in rows for value in row)
    cells = [[Cell(explainer.show(value, trim=is_whole)) for value in row] for row in rows]
    return TextTable(labels, labels, cells)


def matrix_document(matrix: ProximityMatrix) -> Document:
    return Document([matrix_table(explainer_for(matrix.run), matrix)])


def summary(tree: Tree) -> str:
    """The tree in a few lines."""
    explainer = explainer_for(tree.run)
    half = LISTED_STEPS // 2
    steps = tree if len(tree) <= LISTED_STEPS else [*tree[:half], None, *tree[-half:]]
    lines = [
        f"{step.number}. {step.left} and {step.right} at {explainer.show(step.height)}"
        + ("" if step.inverts is None else " (an inversion)")
        if step
        else "…"
        for step in steps
    ]
    count = counted(len(tree), tree.run.method.action)
    title = f"{explainer.title}: {len(tree.data):,} points, {count}"
    return "\n".join(filter(None, [title, tree.data.caveats, *lines]))
