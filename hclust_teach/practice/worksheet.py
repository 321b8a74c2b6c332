"""An exercise for pencil and paper, and its key."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import singledispatch
from os import PathLike
from pathlib import Path
from typing import Any

from hclust_teach.data.dataset import Dataset
from hclust_teach.data.options import checks_options, known_name, whole_number
from hclust_teach.data.words import one_line
from hclust_teach.engine.split_run import Split
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.document import Block, Document, Heading
from hclust_teach.explanation.explainer import Explainer
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.solution import solution
from hclust_teach.explanation.tables import Cell, Head, TextTable
from hclust_teach.exports.files import whole_or_nothing
from hclust_teach.hierarchy.methods import as_given, method_for
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.practice.exercises import exercise
from hclust_teach.scene.graph_paper import graph_paper
from hclust_teach.scene.marks import Drawing

MOST_POINTS = 10
MERGING = (
    "Circle the smallest entry, merge that pair, and fill in the next table, until one cluster is "
    "left."
)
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

    tree: Hierarchy
    seed: int

    @property
    def data(self) -> Dataset:
        return self.tree.data

    @checks_options
    def save(
        self, path: str | PathLike[str], *, solutions: bool = False, name: str | None = None
    ) -> Path:
        """Write the sheet, or its key, as .pdf, .html, .tex or .md. `name` is the student's."""
        from hclust_teach.exports.save import writer  # Loads matplotlib.

        write = writer(path, "write_document")
        title = (
            f"{self.tree.run.method.title}: {'key to sheet' if solutions else 'sheet'} {self.seed}"
        )
        blocks = list(self._task(solutions))
        if name is not None or not solutions:
            blocks.insert(0, Passage(f"Name: {'_' * 30 if name is None else one_line(str(name))}"))
        with whole_or_nothing(path) as draft:
            write(title, [*blocks, *(self._key() if solutions else self._blanks())], draft)
        return Path(path)

    def _task(self, solutions: bool = False) -> Iterator[Block]:
        data, explainer = self.data, explainer_for(self.tree.run, 2)
        task = _task(self.tree[0], explainer)
        yield Passage(f"{task} Give two decimals, and draw the dendrogram.")
        if data.points is not None:
            yield Passage("The points, under Euclidean distance:")
            yield _whole_numbers(data.features, data.labels, data.points.T)
        elif not solutions or explainer.first_entries:  # Else the key begins with them.
            yield Passage("The distances:")
            yield _whole_numbers(data.labels, data.labels, data.values)

    def _blanks(self) -> Iterator[Block | Drawing]:
        labels, holds = self.data.labels, explainer_for(self.tree.run).first_entries
        if self.data.points is not None or holds:
            yield Heading(f"The first table: {holds}" if holds else "The first table")
            yield _blank(labels, labels, diagonal=True)
        for step in self.tree:
            heading, table = _room_for(step, len(self.data) - step.number)
            yield Heading(f"Step {step.number}: {heading} at ______")
            if step is not self.tree[-1]:
                yield table
        yield Heading("The dendrogram")
        yield graph_paper(self.tree, filled_in=False)

    def _key(self) -> Iterator[Block | Drawing]:
        yield from solution(explainer_for(self.tree.run), self.tree, working=True)
        yield Heading("The dendrogram")
        yield graph_paper(self.tree, filled_in=True)

    def _document(self) -> Document:
        return Document(
            [Heading(f"{self.tree.run.method.title}: sheet {self.seed}"), *self._task()]
        )

    def __repr__(self) -> str:
        return repr(self._document())

    def _repr_html_(self) -> str:
        return self._document()._repr_html_()


@singledispatch
def _task(step: Step, explainer: Explainer) -> str:
    """The instructions for steps like this one."""
    return f"{MERGING} {explainer.paper_rule()}"


@_task.register
def _task_of_splitting(step: Split, explainer: Explainer) -> str:
    return SPLITTING


@singledispatch
def _room_for(step: Step, left: int) -> tuple[str, TextTable]:
    """A heading and a table to fill in, for a step that has `left` to go, itself included."""
    return "merge __________ and __________", _blank([""] * left, [""] * left, diagonal=True)


@_room_for.register
def _room_for_a_split(step: Split, left: int) -> tuple[str, TextTable]:
    columns = ["mean", *(f"diff. {turn}" for turn in range(1, left))]
    return "split __________ into ________ and ________", _blank([""] * (left + 1), columns)


def _whole_numbers(rows: Any, columns: Any, values: Any) -> TextTable:
    cells = [[Cell(f"{value:.0f}") for value in row] for row in values]
    return TextTable([*map(Head, columns)], [*map(Head, rows)], cells)


def _blank(rows: Any, columns: Any, diagonal: bool = False) -> TextTable:
    cells = [
        [Cell("0" if diagonal and i == j else "") for j in range(len(columns))]
        for i in range(len(rows))
    ]
    return TextTable([*map(Head, columns)], [*map(Head, rows)], cells)


@checks_options
def worksheet(
    points: int = 6, method: str = "single", seed: int = 0, *, start: str = "points"
) -> Worksheet:
    """An exercise with small whole numbers and no ties. A seed always gives the same one.

    From four points on, its tree differs from single or complete linkage's, so that a wrong
    rule shows.

    Parameters
    ----------
    points : int
        From 3 to 10.
    start : "points" or "matrix"
        Whether the student is given coordinates or distances.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.worksheet(5, "average", seed=1, start="matrix").data
    Distances between 5 points
    """
    n = whole_number("points", points, 3, MOST_POINTS)
    seed = whole_number("seed", seed, 0, 2**63 - 1)
    given = known_name("start", start, ("points", "matrix"), {"distances": "matrix"})
    if not isinstance(name := as_given(method_for(method)), str):
        raise ValueError('A worksheet takes a method by its name, such as "average".')
    return Worksheet(exercise(n, name, seed, given == "matrix"), seed)
