"""A question, in a form that every format can write: a task, and parts to answer."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any, NamedTuple

from hclust_teach import later_layers
from hclust_teach.assessment.marking.verdicts import Verdict, parsed
from hclust_teach.drawing.marks import Drawing
from hclust_teach.explanation.document import Block, Document
from hclust_teach.explanation.lines import Passage
from hclust_teach.hierarchy import Hierarchy
from hclust_teach.inputs.checks import is_sequence
from hclust_teach.inputs.dataset import Dataset

Piece = Block | Drawing


class Option(NamedTuple):
    text: str
    verdict: Verdict
    picture: Drawing | None = None  # Shown in place of the text, which then describes it.


class Choice(NamedTuple):
    prompt: str
    options: Sequence[Option]

    @property
    def right(self) -> Option:
        return next(option for option in self.options if option.verdict)

    @property
    def lettered(self) -> dict[str, Option]:
        return dict(zip(ascii_lowercase, self.options, strict=False))

    def verdict(self, reply: Any) -> Verdict:
        capitals = {letter.upper(): option for letter, option in self.lettered.items()}
        known = self.lettered | capitals | {option.text: option for option in self.options}
        if not isinstance(reply, str) or reply not in known:
            raise ValueError(
                f"Answer with a letter from a to {[*self.lettered][-1]}, not {reply!r:.40}."
            )
        return known[reply].verdict


class Band(NamedTuple):
    """The numbers from `low` to `high`, of which `text` is the usual one, and what they get."""

    low: float
    high: float
    text: str
    verdict: Verdict


class Number(NamedTuple):
    prompt: str
    right: Band
    mistakes: Sequence[Band]  # None of them meets `right`. Where two meet, the first counts.

    def verdict(self, reply: Any) -> Verdict:
        answer = parsed(reply)
        bands = (b for b in (self.right, *self.mistakes) if b.low <= answer.value <= b.high)
        unknown = Verdict(False, None, f"{answer.text} is not right.\n{self.right.verdict}")
        return next((band.verdict for band in bands), unknown)


Part = Choice | Number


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
    tree: Hierarchy
    answer: Any
    about: Mapping[str, Any]
    task: Sequence[Piece]
    parts: Sequence[Part]
    working: Callable[[], Sequence[Piece]]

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
        for piece in self.task:
            yield Passage(piece.description) if isinstance(piece, Drawing) else piece
        prompt, options = self.asked
        yield Passage(prompt, tuple(f"{letter}) {one.text}" for letter, one in options.items()))

    def __repr__(self) -> str:
        return repr(Document(self._as_text()))

    def _repr_html_(self) -> str:
        return later_layers.question_html(self)
