"""QTI 1.2 as Canvas takes it: a quiz that draws one question of each kind."""

import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from hclust_teach.assessment.exams.formats import SUBJECT, Contents
from hclust_teach.assessment.exams.formats.elements import add, xml_file
from hclust_teach.assessment.exams.markup import Store, html, option_html, prose
from hclust_teach.assessment.exams.parts import MultipleChoice, Number, Option, Part, StepParts
from hclust_teach.assessment.exams.question import Question
from hclust_teach.assessment.marking.verdicts import Verdict
from hclust_teach.inputs.words import one_line

QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
PACKAGE = "http://www.imsglobal.org/xsd/imscp_v1p1"
MOST_IN_A_MENU = 12


def write(contents: Contents, path: Path) -> None:
    package = Package(contents)
    with ZipFile(path, "w") as file:
        for name, content in package.files().items():
            file.writestr(ZipInfo(name), content, ZIP_DEFLATED)


class Package:
    def __init__(self, contents: Contents) -> None:
        self.contents, self.pictures = contents, dict[str, bytes]()
        # Canvas treats a bank with a known identifier as an update, so each bank needs its own.
        self.id = f"hct{zlib.crc32(repr((contents.title, list(contents.questions))).encode()):08x}"

    def files(self) -> dict[str, bytes]:
        quiz = xml_file(self._quiz())
        return {"imsmanifest.xml": xml_file(self._manifest()), "quiz.xml": quiz, **self.pictures}

    def _store(self, png: bytes) -> str:
        name = f"pictures/{self.id}-{len(self.pictures) + 1}.png"
        self.pictures[name] = png
        return name

    def _manifest(self) -> Element:
        manifest = Element("manifest", xmlns=PACKAGE, identifier=f"{self.id}_manifest")
        add(manifest, "organizations")
        resources = add(manifest, "resources")
        quiz = add(
            resources, "resource", identifier=self.id, type="imsqti_xmlv1p2", href="quiz.xml"
        )
        add(quiz, "file", href="quiz.xml")
        for number, name in enumerate(self.pictures):
            picture = add(
                resources,
                "resource",
                identifier=f"{self.id}_p{number}",
                type="webcontent",
                href=name,
            )
            add(picture, "file", href=name)
        return manifest

    def _quiz(self) -> Element:
        root = Element("questestinterop", xmlns=QTI)
        title = one_line(self.contents.title or SUBJECT)
        sections = add(
            add(root, "assessment", ident=self.id, title=title), "section", ident="root_section"
        )
        for kind, questions in self.contents.by_kind().items():
            group = add(sections, "section", ident=f"{self.id}_{kind}", title=kind)
            selection = add(group, "selection_ordering/selection")
            add(selection, "selection_number", 1)
            add(selection, "selection_extension/points_per_item", len(questions[0][1].parts))
            for number, (name, question) in enumerate(questions, 1):
                item = add(group, "item", ident=f"{self.id}_{kind}_{number}", title=name)
                ItemWriter(item, question, self._store)
        return root


class ItemWriter:
    """Writes one question into its element."""

    def __init__(self, item: Element, question: Question, store: Store) -> None:
        self.item, self.store, (part, *more) = item, store, question.parts
        kind = (
            "multiple_dropdowns"
            if more
            else "multiple_choice"
            if isinstance(part, MultipleChoice)
            else "numerical"
        )
        fields = add(item, "itemmetadata/qtimetadata")
        for label, entry in (
            ("question_type", f"{kind}_question"),
            ("points_possible", len(question.parts)),
        ):
            field = add(fields, "qtimetadatafield")
            add(field, "fieldlabel", label)
            add(field, "fieldentry", entry)
        self.shown, self.rules = add(item, "presentation"), add(item, "resprocessing")
        add(
            self.rules,
            "outcomes/decvar",
            maxvalue="100",
            minvalue="0",
            varname="SCORE",
            vartype="Decimal",
        )
        asked = _blanks(question) if more else f"<p>{prose(part.prompt)}</p>"
        _add_text(self.shown, f"<div>{html(question.task, store)}{asked}</div>")
        always = add(self.rules, "respcondition", **{"continue": "Yes"})
        add(always, "conditionvar/other")
        self._say(always, "general_fb", html(question.working(), store))
        if more:
            self._menus(question)
        elif isinstance(part, MultipleChoice):
            self._options(part)
        else:
            self._number(part)

    def _say(self, rule: Element, ident: str, text: str) -> None:
        add(rule, "displayfeedback", feedbacktype="Response", linkrefid=ident)
        _add_text(add(add(self.item, "itemfeedback", ident=ident), "flow_mat"), text)

    def _rule(self, response: str, ident: str, goes_on: bool) -> Element:
        rule = add(self.rules, "respcondition", **{"continue": "Yes" if goes_on else "No"})
        add(rule, "conditionvar/varequal", ident, respident=response)
        return rule

    def _options(self, part: MultipleChoice) -> None:
        labels = add(
            add(self.shown, "response_lid", ident="response1", rcardinality="Single"),
            "render_choice",
        )
        for number, option in enumerate(part.options, 101):
            _add_text(
                add(labels, "response_label", ident=str(number)), option_html(option, self.store)
            )
            self._say(
                self._rule("response1", str(number), True),
                f"{number}_fb",
                prose(option.verdict.message),
            )
        right = self._rule("response1", str(101 + part.options.index(part.right)), False)
        add(right, "setvar", 100, action="Set", varname="SCORE")

    def _number(self, part: Number) -> None:
        """Writes a box for a number.

        Canvas marks every listed number right, so all the mistakes go into one feedback for any
        wrong answer.
        """
        box = add(self.shown, "response_str", ident="response1", rcardinality="Single")
        add(add(box, "render_fib", fibtype="Decimal"), "response_label", ident="answer1")
        right = add(self.rules, "respcondition", **{"continue": "No"})
        within = add(right, "conditionvar")
        add(within, "vargte", f"{part.right.low:.7g}", respident="response1")
        add(within, "varlte", f"{part.right.high:.7g}", respident="response1")
        add(right, "setvar", 100, action="Set", varname="SCORE")
        wrong = add(self.rules, "respcondition", **{"continue": "Yes"})
        add(wrong, "conditionvar/other")
        said = (f"If you got {band.text}: {band.verdict.reason}" for band in part.mistakes)
        self._say(wrong, "general_incorrect_fb", "".join(f"<p>{prose(line)}</p>" for line in said))

    def _menus(self, question: Question) -> None:
        blanks = (blank for line in _named_blanks(question) for blank in line.items())
        for place, (name, part) in enumerate(blanks):
            response = f"response_{name}"
            menu = add(self.shown, "response_lid", ident=response)
            add(menu, "material/mattext", name)
            labels = add(menu, "render_choice")
            for number, option in enumerate(_menu(part, question), 100 * (place + 1)):
                add(
                    add(labels, "response_label", ident=str(number)),
                    "material/mattext",
                    option.text,
                    texttype="text/plain",
                )
                if option.verdict:
                    share = f"{100 / len(question.parts):.2f}"
                    add(
                        self._rule(response, str(number), True),
                        "setvar",
                        share,
                        action="Add",
                        varname="SCORE",
                    )


def _add_text(parent: Element, text: str) -> None:
    add(parent, "material/mattext", text, texttype="text/html")


def _named_blanks(question: Question) -> Iterator[dict[str, Part]]:
    """For each line, its parts by the names that tie their menus to the text."""
    for number, ask in enumerate(question.asks, 1):
        if isinstance(ask, StepParts):
            yield {f"hct_pair_{number}": ask.pair, f"hct_height_{number}": ask.height}
        else:
            yield {f"hct_part_{number}": ask}


def _blanks(question: Question) -> str:
    lines = (
        " ".join(f"{prose(part.prompt)} [{name}]" for name, part in line.items())
        for line in _named_blanks(question)
    )
    return "".join(f"<p>{line}</p>" for line in lines)


def _menu(part: Part, question: Question) -> list[Option]:
    """A part's options in a menu.

    Canvas has no blank with a tolerance, so a number is chosen from one list for the whole
    question.
    """
    if isinstance(part, MultipleChoice):
        return list(part.options)
    numbers = [other for other in question.parts if isinstance(other, Number)]
    wrong = [
        band.text for turn in range(4) for one in numbers for band in one.mistakes[turn : turn + 1]
    ]
    wrong = [text for text in wrong if not any(one.verdict(text) for one in numbers)]
    texts = [*dict.fromkeys([*(one.right.text for one in numbers), *wrong])][:MOST_IN_A_MENU]
    return [
        Option(text, Verdict(text == part.right.text, None, ""))
        for text in sorted(texts, key=float)
    ]
