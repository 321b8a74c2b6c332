"""A question, in a form that every format can write: a task, and parts to answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hclust_teach.assessment.exams.parts import Choice, Option, Part
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.drawing.marks import Drawing
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.document import Document
from hclust_teach.explanation.lines import Passage
from hclust_teach.hierarchy import Hierarchy
from hclust_teach.inputs.checks import is_sequence
from hclust_teach.inputs.dataset import Dataset


@dataclass(frozen=True, repr=False, eq=False)
class Question:
    """One question. It prints as the student sees it.

    Attributes
    ----------
    kind : str
    data : Dataset
        The table as it is printed.
    method : str
    answer
        A number, a method's name, a tree in Newick format, or clusters as tuples of names.
    about : dict
        What is asked about, such as the `step` or `k`.
    tree : Hierarchy
    """

    kind: str
    _tree: Tree
    answer: Any
    about: Mapping[str, Any]
    task: Sequence[Block]
    parts: Sequence[Part]
    working: Callable[[], Sequence[Block]]

    @cached_property
    def tree(self) -> Hierarchy:
        return Hierarchy(self._tree)

    @property
    def data(self) -> Dataset:
        return self.tree.data

    @property
    def method(self) -> Any:
        return self.tree.method

    @property
    def by_step(self) -> list[tuple[Part, Part]]:
        """A walkthrough's parts: each step's pair, and its height."""
        return list(zip(self.parts[::2], self.parts[1::2], strict=False))

    @property
    def asked(self) -> tuple[str, dict[str, Option]]:
        """The prompt and the options. A walkthrough's steps all have the same."""
        part = self.parts[0]
        prompt = "The pairs to choose from:" if self.by_step else part.prompt
        return prompt, part.lettered if isinstance(part, Choice) else {}

    def check(self, reply: Any) -> Verdict | list[Verdict]:
        """The verdict on a number or an option's letter. A walkthrough takes and gives a list."""
        if len(self.parts) == 1:
            return self.parts[0].verdict(reply)
        if not is_sequence(reply) or len(reply := list(reply)) != len(self.parts):
            raise ValueError(
                f"Give a list of {len(self.parts)} answers: each step's pair and height."
            )
        return [part.verdict(one) for part, one in zip(self.parts, reply, strict=True)]

    def solution(self) -> Document:
        """The worked solution."""
        return Document(piece for piece in self.working() if not isinstance(piece, Drawing))

    def _as_text(self) -> Iterator[Block]:
        yield from self.task
        prompt, options = self.asked
        yield Passage(prompt, tuple(f"{letter}) {one.text}" for letter, one in options.items()))

    def __repr__(self) -> str:
        return repr(Document(self._as_text()))

    def _repr_html_(self) -> str:
        from hclust_teach.assessment.exams.markup import in_a_notebook  # Loads matplotlib.

        return in_a_notebook(self.task, *self.asked)
