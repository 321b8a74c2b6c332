"""A question, in a form that every format can write: a task, and parts to answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hclust_teach.assessment.exams.parts import (
    Ask,
    Option,
    Part,
    StepParts,
    options_of,
    parts_of,
)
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
    asks: Sequence[Ask]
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
    def parts(self) -> list[Part]:
        return [part for ask in self.asks for part in parts_of(ask)]

    def _prompts(self) -> list[tuple[str, dict[str, Option]]]:
        """Each prompt with its options. A walkthrough's list of pairs shows only once."""
        steps = [ask for ask in self.asks if isinstance(ask, StepParts)]
        others = [ask for ask in self.asks if not isinstance(ask, StepParts)]
        return [options_of(ask) for ask in (*others, *steps[:1])]

    def check(self, reply: Any) -> Verdict | list[Verdict]:
        """The verdict on a number or an option's letter. Several parts take and give a list."""
        if len(self.parts) == 1:
            return self.parts[0].verdict(reply)
        if not is_sequence(reply) or len(reply := list(reply)) != len(self.parts):
            is_by_step = all(isinstance(ask, StepParts) for ask in self.asks)
            each = "each step's pair and height" if is_by_step else "one for each part"
            raise ValueError(f"Give a list of {len(self.parts)} answers: {each}.")
        return [part.verdict(one) for part, one in zip(self.parts, reply, strict=True)]

    def solution(self) -> Document:
        """The worked solution."""
        return Document(block for block in self.working() if not isinstance(block, Drawing))

    def _as_text(self) -> Iterator[Block]:
        yield from self.task
        for prompt, options in self._prompts():
            yield Passage(prompt, tuple(f"{letter}) {one.text}" for letter, one in options.items()))

    def __repr__(self) -> str:
        return repr(Document(self._as_text()))

    def _repr_html_(self) -> str:
        from hclust_teach.assessment.exams.markup import in_a_notebook  # Loads matplotlib.

        return in_a_notebook(self.task, self._prompts())
