"""An exam on paper, or its key."""

from collections.abc import Iterator
from pathlib import Path

from hclust_teach.assessment.exams.formats import SUBJECT, Contents
from hclust_teach.assessment.exams.parts import Ask, MultipleChoice, Number, StepParts
from hclust_teach.assessment.exams.question import Question
from hclust_teach.drawing.marks import Drawing, Mark, Text, moved
from hclust_teach.explanation.blocks import Block, Heading
from hclust_teach.explanation.lines import Passage, counted
from hclust_teach.exports.save import writer
from hclust_teach.inputs.words import one_line

WIDE, NARROW = "_" * 20, "_" * 8


def write(contents: Contents, path: Path, ending: str) -> None:
    what = "key to exam" if contents.solutions else "exam"
    title = f"{one_line(contents.title or SUBJECT)}: {what} {contents.seed}"
    blocks: list[Block] = [Passage(f"Name: {'_' * 30}")]
    if contents.solutions:
        answers = (f"{i}. {_answers(question)}" for i, question in enumerate(contents.questions, 1))
        blocks = [Passage("The answers:", tuple(answers))]
    for number, question in enumerate(contents.questions, 1):
        marks = counted(len(question.parts), "mark")
        blocks += [
            Heading(f"Question {number} ({marks})", keeps_together=not contents.solutions),
            *question.task,
            *(block for ask in question.asks for block in _asked(ask)),
        ]
        if contents.solutions:
            blocks += _key(question)
    writer(f"exam{ending}", "write_document")(title, blocks, path)


def _asked(ask: Ask) -> Iterator[Block]:
    if isinstance(ask, StepParts):
        yield Passage(f"{ask.pair.prompt} {WIDE} and {WIDE} {ask.height.prompt} {NARROW}")
    elif isinstance(ask, Number):
        yield Passage(ask.prompt, (f"Answer: {WIDE}",))
    elif ask.right.picture is None:
        yield Passage(ask.prompt, tuple(f"{x}) {one.text}" for x, one in ask.lettered.items()))
    else:
        yield Passage(ask.prompt)
        yield _two_by_two({x: one.picture for x, one in ask.lettered.items() if one.picture})


def _two_by_two(pictures: dict[str, Drawing]) -> Drawing:
    marks: list[Mark] = []
    for place, (letter, picture) in enumerate(pictures.items()):
        left, top = place % 2 * (picture.width + 14), place // 2 * (picture.height + 22)
        marks.append(Mark("name", Text(left, top + 12, f"{letter})", anchor="start")))
        marks += (moved(mark, left, top + 12) for mark in picture.marks)
    described = " ".join(f"{letter}) {picture.description}" for letter, picture in pictures.items())
    return Drawing(marks, 2 * picture.width + 14, 2 * picture.height + 34, described)


def _answers(question: Question) -> str:
    return "; ".join(map(_answer, question.asks))


def _answer(ask: Ask) -> str:
    if isinstance(ask, StepParts):
        return f"{ask.pair.right.text} at {ask.height.right.text}"
    if isinstance(ask, Number):
        low, high, text, _ = ask.right
        digits = len(text) + 2  # Enough to tell the ends from the answer.
        return f"{text} (from {low:.{digits}g} to {high:.{digits}g})"
    letter = next(x for x, one in ask.lettered.items() if one.verdict)
    return f"{letter}) {'' if ask.right.picture else ask.right.text}".strip()


def _wrong_answers(ask: Ask) -> Iterator[str]:
    """Yields the mistake behind each wrong answer. A walkthrough has too many, and gives none."""
    if isinstance(ask, MultipleChoice):
        wrong = ((x, one.verdict) for x, one in ask.lettered.items() if not one.verdict)
        yield from (" ".join([f"{x})", *verdict.diagnosis]) for x, verdict in wrong)
    elif isinstance(ask, Number):
        yield from (" ".join([f"{band.text}:", *band.verdict.diagnosis]) for band in ask.mistakes)


def _key(question: Question) -> Iterator[Block]:
    lines = (
        line if len(question.asks) == 1 else f"Part {number}, {line}"
        for number, ask in enumerate(question.asks, 1)
        for line in _wrong_answers(ask)
    )
    yield Passage(f"Answer: {_answers(question)}", tuple(lines))
    # Only the questions have headings, so that a key can be leafed through.
    yield from (Passage(f"{p.text}:") if isinstance(p, Heading) else p for p in question.working())
