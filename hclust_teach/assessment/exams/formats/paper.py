"""An exam on paper, or its key."""

from collections.abc import Iterator
from pathlib import Path

from hclust_teach.assessment.exams.formats import SUBJECT, Contents
from hclust_teach.assessment.exams.parts import Choice, Number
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
    pieces: list[Block] = [Passage(f"Name: {'_' * 30}")]
    if contents.solutions:
        answers = (f"{i}. {_answer(question)}" for i, question in enumerate(contents.questions, 1))
        pieces = [Passage("The answers:", tuple(answers))]
    for number, question in enumerate(contents.questions, 1):
        marks = counted(len(question.parts), "mark")
        pieces += [
            Heading(f"Question {number} ({marks})", keeps_together=not contents.solutions),
            *question.task,
            *_asked(question),
        ]
        if contents.solutions:
            pieces += _key(question)
    writer(f"exam{ending}", "write_document")(title, pieces, path)


def _asked(question: Question) -> Iterator[Block]:
    part, *more = question.parts
    if more:  # On paper, the pairs are written out, and not chosen.
        lines = (f"{a.prompt} {WIDE} and {WIDE} {b.prompt} {NARROW}" for a, b in question.by_step)
        yield from map(Passage, lines)
    elif isinstance(part, Number):
        yield Passage(part.prompt, (f"Answer: {WIDE}",))
    elif part.right.picture is None:
        yield Passage(part.prompt, tuple(f"{x}) {one.text}" for x, one in part.lettered.items()))
    else:
        yield Passage(part.prompt)
        yield _two_by_two({x: one.picture for x, one in part.lettered.items() if one.picture})


def _two_by_two(pictures: dict[str, Drawing]) -> Drawing:
    marks: list[Mark] = []
    for place, (letter, picture) in enumerate(pictures.items()):
        left, top = place % 2 * (picture.width + 14), place // 2 * (picture.height + 22)
        marks.append(Mark("name", Text(left, top + 12, f"{letter})", anchor="start")))
        marks += (moved(mark, left, top + 12) for mark in picture.marks)
    described = " ".join(f"{letter}) {picture.description}" for letter, picture in pictures.items())
    return Drawing(marks, 2 * picture.width + 14, 2 * picture.height + 34, described)


def _answer(question: Question) -> str:
    part, *more = question.parts
    if more:
        return "; ".join(f"{a.right.text} at {b.right.text}" for a, b in question.by_step)
    if isinstance(part, Number):
        low, high, text, _ = part.right
        digits = len(text) + 2  # Enough to tell the ends from the answer.
        return f"{text} (from {low:.{digits}g} to {high:.{digits}g})"
    letter = next(x for x, one in part.lettered.items() if one.verdict)
    return f"{letter}) {'' if part.right.picture else part.right.text}".strip()


def _key(question: Question) -> Iterator[Block]:
    part, *more = question.parts
    if more:
        wrong = {}
    elif isinstance(part, Choice):
        wrong = {f"{x})": one.verdict for x, one in part.lettered.items() if not one.verdict}
    else:
        wrong = {f"{band.text}:": band.verdict for band in part.mistakes}
    lines = (" ".join([reply, *verdict.diagnosis]) for reply, verdict in wrong.items())
    yield Passage(f"Answer: {_answer(question)}", tuple(lines))
    # Only the questions have headings, so that a key can be leafed through.
    yield from (Passage(f"{p.text}:") if isinstance(p, Heading) else p for p in question.working())
