"""The parts of a question that a student answers."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from hclust_teach.assessment.marking.verdicts import Verdict, parsed
from hclust_teach.drawing.marks import Drawing


class Option(NamedTuple):
    text: str
    verdict: Verdict
    picture: Drawing | None = None  # Shown in place of the text, which then describes it.


class MultipleChoice(NamedTuple):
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
    """The answers from `low` to `high`, and their verdict. `text` is the usual one of them."""

    low: float
    high: float
    text: str
    verdict: Verdict


class Number(NamedTuple):
    prompt: str
    right: Band
    mistakes: Sequence[Band]  # No band overlaps `right`. Where two overlap, the first counts.

    def verdict(self, reply: Any) -> Verdict:
        answer = parsed(reply)
        bands = (b for b in (self.right, *self.mistakes) if b.low <= answer.value <= b.high)
        unknown = Verdict(
            False, None, f"{answer.text} is not right.", right_sum=self.right.verdict.right_sum
        )
        return next((band.verdict for band in bands), unknown)


Part = MultipleChoice | Number  # Each is worth a mark.


class StepParts(NamedTuple):
    """One step of a walkthrough: two parts on one line. On paper, the pair is written out."""

    pair: MultipleChoice
    height: Number


Ask = Part | StepParts  # What stands on one line of a question.


def parts_of(ask: Ask) -> tuple[Part, ...]:
    return (ask.pair, ask.height) if isinstance(ask, StepParts) else (ask,)


def options_of(ask: Ask) -> tuple[str, dict[str, Option]]:
    """An ask's prompt, and its options by letter. All steps of a walkthrough share one list."""
    if isinstance(ask, StepParts):
        return "The pairs to choose from:", ask.pair.lettered
    return ask.prompt, ask.lettered if isinstance(ask, MultipleChoice) else {}
