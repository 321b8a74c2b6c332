"""Moodle XML, with a category for each kind."""

import base64
import re
from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path
from xml.etree.ElementTree import Element

from hclust_teach.assessment.exams.formats import SUBJECT, Contents
from hclust_teach.assessment.exams.formats.elements import add, xml_file
from hclust_teach.assessment.exams.markup import Store, html, option_html, prose, safe
from hclust_teach.assessment.exams.parts import Band, MultipleChoice, Number, Part, parts_of
from hclust_teach.assessment.exams.question import Question
from hclust_teach.inputs.words import one_line


def write(contents: Contents, path: Path) -> None:
    quiz = Element("quiz")
    # Moodle reads a single slash as the start of a subcategory, so slashes are doubled.
    subject = one_line(contents.title or SUBJECT).replace("/", "//")
    for kind, questions in contents.by_kind().items():
        add(
            add(quiz, "question", type="category"),
            "category/text",
            f"$course$/top/{subject}/{kind}",
        )
        for name, question in questions:
            _add_question(quiz, name, question)
    path.write_bytes(xml_file(quiz))


def _add_html(
    parent: Element, tag: str, write: Callable[[Store], str], **attributes: str
) -> Element:
    """Adds a field of HTML to the element, with the files of the pictures that it shows."""
    field = add(parent, tag, format="html", **attributes)
    text = add(field, "text")

    def store(png: bytes) -> str:
        name = f"tree{len(field)}.png"
        add(field, "file", base64.b64encode(png).decode(), name=name, path="/", encoding="base64")
        return f"@@PLUGINFILE@@/{name}"

    text.text = write(store)
    return field


def _add_question(quiz: Element, name: str, question: Question) -> None:
    part, *more = question.parts
    kind = "cloze" if more else "multichoice" if isinstance(part, MultipleChoice) else "numerical"
    element = add(quiz, "question", type=kind)
    add(element, "name/text", name)
    asked = _blanks(question) if more else f"<p>{prose(part.prompt)}</p>"
    _add_html(element, "questiontext", lambda store: f"{html(question.task, store)}\n{asked}")
    _add_html(element, "generalfeedback", lambda store: html(question.working(), store))
    add(element, "defaultgrade", len(question.parts))
    add(element, "penalty", 0.3333333)
    if more:  # The blanks in its text hold their own answers.
        return
    if isinstance(part, Number):
        _add_numbers(element, part)
    else:
        _add_options(element, part)


def _add_options(element: Element, part: MultipleChoice) -> None:
    for name, value in (("single", "true"), ("shuffleanswers", "true"), ("answernumbering", "abc")):
        add(element, name, value)
    for option in part.options:
        fraction = "100" if option.verdict else "0"
        answer = _add_html(element, "answer", partial(option_html, option), fraction=fraction)
        add(add(answer, "feedback", format="html"), "text", prose(option.verdict.message))


def _tolerances(part: Number) -> list[tuple[str, str, Band]]:
    """Each band as Moodle's answer and tolerance, with the right ones first.

    Moodle takes the first that matches, and shows the first right one as the answer.
    """
    spans = [
        (f"{(band.low + band.high) / 2:.10g}", f"{(band.high - band.low) / 2:.10g}", band)
        for band in (part.right, *part.mistakes)
    ]
    is_centred = float(spans[0][0]) == float(part.right.text)
    return spans if is_centred else [(part.right.text, "0", part.right), *spans]


def _add_numbers(element: Element, part: Number) -> None:
    for middle, tolerance, band in _tolerances(part):
        answer = add(element, "answer", fraction="100" if band.verdict else "0")
        add(answer, "text", middle)
        add(add(answer, "feedback", format="html"), "text", prose(band.verdict.message))
        add(answer, "tolerance", tolerance)
    add(element, "unitgradingtype", 0)
    add(element, "showunits", 3)  # 3 is Moodle's code for no units.


def _blanks(question: Question) -> str:
    lines = (
        " ".join(f"{prose(part.prompt)} {_blank(part)}" for part in parts_of(ask))
        for ask in question.asks
    )
    return "\n".join(f"<p>{line}</p>" for line in lines)


def _blank(part: Part) -> str:
    if isinstance(part, MultipleChoice):
        kind, answers = "MULTICHOICE", [(_in_cloze(safe(o.text)), o.verdict) for o in part.options]
    else:
        kind = "NUMERICAL"
        answers = [
            (f"{middle}:{within}", band.verdict) for middle, within, band in _tolerances(part)
        ]
    each = (
        f"{'=' if verdict else '%0%'}{text}#{_in_cloze(prose(verdict.message))}"
        for text, verdict in answers
    )
    return f"{{1:{kind}:{'~'.join(each)}}}"


def _in_cloze(markup: str) -> str:
    """Escapes markup a second time, because Moodle decodes it once as it reads a blank."""
    return re.sub("[=%]", lambda found: f"&#{ord(found[0])};", escape(markup))
