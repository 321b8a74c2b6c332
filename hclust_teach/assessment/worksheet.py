"""An exercise for pencil and paper, and its key."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, singledispatch
from os import PathLike
from pathlib import Path
from typing import Any

from hclust_teach.assessment.exercises import exercise
from hclust_teach.assessment.own_data import as_matrix, can_be_printed, own_exercise
from hclust_teach.engine.clusters import names_by_row
from hclust_teach.engine.notation import as_label
from hclust_teach.engine.split_run import Split
from hclust_teach.engine.start import checked_method, method_as_given, method_for
from hclust_teach.engine.steps import Step
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.blocks import Block, Heading
from hclust_teach.explanation.document import Document
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage, counted, sentences
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.solution import given_table, solution
from hclust_teach.explanation.tables import Cell, Head, TextTable
from hclust_teach.exports.files import refuse_to_overwrite, whole_or_nothing
from hclust_teach.hierarchy import Hierarchy
from hclust_teach.inputs.checks import is_sequence
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import data_for, metric_for
from hclust_teach.inputs.options import checks_options, known_name, whole_number
from hclust_teach.inputs.words import one_line
from hclust_teach.scene.graph_paper import graph_paper

USUAL_POINTS, MOST_POINTS = 6, 10
MERGING = (
    "Circle the {smallest} entry, merge that pair, and fill in the next table, until one cluster "
    "is left."
)
TIES = "In a tie, take what comes first in the first table."
SPLITTING = (
    "Split the cluster with the largest diameter, until every point is alone. The diameter is the "
    "distance between a cluster's farthest points, and is the height of its split. Start the "
    "splinter group with the point whose mean distance to the others is largest. Then, for each "
    "other point, find the difference: its mean distance to the rest, less that to the splinter "
    "group. Move one point at a time, the largest difference first, and find the differences "
    "again. Stop when none is above 0, or only one point is left."
)


@dataclass(frozen=True, repr=False)
class Worksheet:
    """An exercise. `data` is its `Dataset`, and `tree` its solution."""

    _tree: Tree
    seed: int
    decimals: int | None = None  # The decimals to work with, or None for the usual number.

    @cached_property
    def tree(self) -> Hierarchy:
        return Hierarchy(self._tree)

    @property
    def data(self) -> Dataset:
        return self._tree.data

    @checks_options
    def save(
        self, path: str | PathLike[str], *, solutions: bool = False, name: str | None = None
    ) -> Path:
        """Write the sheet, or its key, as .pdf, .html, .tex or .md. `name` is the student's."""
        from hclust_teach.exports.save import writer  # Loads matplotlib.

        write = writer(path, "write_document")
        refuse_to_overwrite(self.data.origin.file, path)
        with whole_or_nothing(path) as draft:
            write(*self.document(solutions, name), draft)
        return Path(path)

    def document(self, solutions: bool, name: str | None) -> tuple[str, list[Block]]:
        """The title and the blocks of the sheet, or of its key."""
        title = (
            f"{self._tree.run.method.title}: {'key to sheet' if solutions else 'sheet'} {self.seed}"
        )
        blocks = list(self._task(solutions))
        if name is not None or not solutions:
            blocks.insert(0, Passage(f"Name: {'_' * 30 if name is None else one_line(str(name))}"))
        return title, [*blocks, *(self._key() if solutions else self._blanks())]

    def answers(self) -> list[str]:
        """Each step's two clusters and its height, in turn."""

        def pair(step: Step) -> str:
            return " + ".join(as_label(names_by_row(part)) for part in (step.left, step.right))

        steps = ((pair(step), self._explainer.show(step.height)) for step in self._tree)
        return [cell for step in steps for cell in step]

    @cached_property
    def _explainer(self) -> Explainer:
        return explainer_for(self._tree.run, self.decimals)

    def _task(self, solutions: bool = False) -> Iterator[Block]:
        data, explainer, decimals = self.data, self._explainer, self._explainer.digits.decimals
        task = _task(self._tree[0], explainer)
        tie = TIES if any(next(step.alternatives(), None) for step in self._tree) else ""
        digits = "two decimals" if decimals == 2 else counted(decimals, "decimal")
        yield Passage(sentences(task, tie, f"Give {digits}, and draw the dendrogram."))
        if data.points is not None:
            yield Passage(
                sentences(data.caveats, f"The points, under {self._tree.run.metric.title}:")
            )
            cells = [[Cell(f"{value:.12g}") for value in row] for row in data.points.T]
            yield TextTable(
                [*map(Head, data.names)], [Head(one_line(x)) for x in data.features], cells
            )
        # A key leaves the given table out if its own first table is the same.
        elif not solutions or explainer.first_entries:
            yield Passage(sentences(data.caveats, f"The {data.kind}:"))
            yield given_table(explainer)

    def _blanks(self) -> Iterator[Block]:
        labels, holds = self.data.names, self._explainer.first_entries
        if self.data.points is not None or holds:
            yield Heading(f"The first table: {holds}" if holds else "The first table")
            yield _blank(labels, labels, _diagonal(self._tree[0]))
        for step in self._tree:
            heading, table = _room_for(step, len(self.data) - step.number)
            yield Heading(f"Step {step.number}: {heading} at ______")
            if step is not self._tree[-1]:
                yield table
        yield Heading("The dendrogram")
        yield graph_paper(self._tree, filled_in=False)

    def _key(self) -> Iterator[Block]:
        yield from solution(self._explainer, self._tree, working=True)
        yield Heading("The dendrogram")
        yield graph_paper(self._tree, filled_in=True)

    def _document(self) -> Document:
        return Document(
            [Heading(f"{self._tree.run.method.title}: sheet {self.seed}"), *self._task()]
        )

    def __repr__(self) -> str:
        return repr(self._document())

    def _repr_html_(self) -> str:
        return self._document()._repr_html_()


@singledispatch
def _task(step: Step, explainer: Explainer) -> str:
    """The instructions for steps like this one."""
    return f"{MERGING.format(smallest=explainer.words.smallest)} {explainer.paper_rule()}"


@_task.register
def _task_of_splitting(step: Split, explainer: Explainer) -> str:
    return SPLITTING


@singledispatch
def _room_for(step: Step, left: int) -> tuple[str, TextTable]:
    """A heading and a table to fill in. `left` counts the steps to go, this one included."""
    return "merge __________ and __________", _blank([""] * left, [""] * left, _diagonal(step))


@_room_for.register
def _room_for_a_split(step: Split, left: int) -> tuple[str, TextTable]:
    columns = ["mean", *(f"diff. {turn}" for turn in range(1, left))]
    return "split __________ into ________ and ________", _blank([""] * (left + 1), columns)


def _diagonal(step: Step) -> str:
    return f"{step.run.proximity.to_itself:g}"


def _blank(rows: Any, columns: Any, diagonal: str = "") -> TextTable:
    cells = [
        [Cell(diagonal if i == j else "") for j in range(len(columns))] for i in range(len(rows))
    ]
    return TextTable([*map(Head, columns)], [*map(Head, rows)], cells, is_to_fill_in=True)


@checks_options
def worksheet(
    points: Any = None,
    method: str = "single",
    seed: int = 0,
    *,
    start: str = "points",
    data: Any = None,
    metric: Any = None,
) -> Worksheet:
    """An exercise with small whole numbers and no ties. A seed always gives the same one.

    From four points on, its tree differs from single or complete linkage's, so that a wrong
    rule shows.

    Parameters
    ----------
    points : int
        From 3 to 10; by default 6. Your own data can stand here too.
    start : "points" or "matrix"
        Whether the student is given coordinates or distances.
    data : optional
        Your own data. Up to ten points are taken whole, unless `points` is fewer. Otherwise the
        seed draws a sample that has no ties.
    metric : str, optional

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.worksheet(5, "average", seed=1, start="matrix").data
    Distances between 5 points
    """
    if data is None and (is_sequence(points) or isinstance(points, Dataset)):
        points, data = None, points
    seed = whole_number("seed", seed, 0, 2**63 - 1)
    given = known_name("start", start, ("points", "matrix"), {"distances": "matrix"})
    if not isinstance(name := method_as_given(method_for(method)), str):
        raise ValueError('A worksheet takes a method by its name, such as "average".')
    dataset = Dataset.from_points([0, 1]) if data is None else data_for(data, metric)
    measure = metric_for(dataset, metric)
    chosen = checked_method(dataset, name, measure)
    if data is None:
        n = whole_number("points", USUAL_POINTS if points is None else points, 3, MOST_POINTS)
        tree = exercise(n, name, seed, given == "matrix", measure)
        if given == "matrix" and tree.data.points is not None:
            tree = as_matrix(tree, explainer_for(tree.run).digits.decimals + 1)
        return Worksheet(tree, seed)
    measure.check(dataset)
    usual = len(dataset) if len(dataset) <= MOST_POINTS else USUAL_POINTS
    n = whole_number(
        "points", usual if points is None else points, 3, min(len(dataset), MOST_POINTS)
    )
    from_matrix = given == "matrix" or not can_be_printed(dataset)
    tree, decimals = own_exercise(dataset, n, chosen, measure, seed, from_matrix)
    return Worksheet(tree, seed, decimals)
