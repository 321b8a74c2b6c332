"""The files, read back by the rules of the programs that import them."""

import base64
import html
import io
import re
import shutil
import subprocess
import warnings
from dataclasses import replace
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import hclust_teach as hc
from hclust_teach.assessment.exams.bank import Bank
from hclust_teach.assessment.exams.parts import MultipleChoice
from hclust_teach.command import main
from tests.support import points

ODD = ["<b>x", "a}~b#c", "{1:NUMERICAL:=1}", "$$x$$ \\(y\\)", "=50% [z]", "O'Neil & Co"]
BANKS = {
    "made": hc.questions(16, seed=3),
    "odd": hc.questions(8, data=points(10 * np.random.default_rng(4).random((6, 2)), ODD), seed=1),
}
each_bank = pytest.mark.parametrize("bank", BANKS.values(), ids=BANKS)


def by_kind(bank):
    kinds = list(dict.fromkeys(question.kind for question in bank))
    return sorted(bank, key=lambda question: kinds.index(question.kind))


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def trials(part):
    edges = (end + hair for end in (part.right.low, part.right.high) for hair in (-1e-4, 1e-4))
    return [*edges, *(float(band.text) for band in (part.right, *part.mistakes))]


def assert_marks_numbers(part, answers):
    """Moodle takes the first answer within whose tolerance a number is."""
    for reply in trials(part):
        found = next((a for a in answers if abs(reply - a[0]) <= a[1]), (0, 0, False, ""))
        assert found[2] == bool(part.verdict(reply))
        assert not found[3] or text_of(found[3]) == part.verdict(reply).message.replace("\n", "")
    assert answers[0][0] == float(part.right.text)  # The one that it shows as right.


@each_bank
def test_moodle_marks_as_we_do(bank, tmp_path):
    quiz = ElementTree.parse(bank.save(tmp_path / "x.xml", title="A/B")).getroot()
    categories = [one.text for one in quiz.findall("question/category/text")]
    assert len(categories) == 8 and categories[0] == "$course$/top/A//B/merge"
    elements = [one for one in quiz if one.get("type") != "category"]
    for question, element in zip(by_kind(bank), elements, strict=True):
        asked, part = element.findtext("questiontext/text"), question.parts[0]
        blanks = re.findall(r"\{1:(\w+):(.*?)\}", asked)
        assert "{" not in re.sub(r"\{1:(\w+):(.*?)\}", "", asked) and "$" not in asked
        assert "<b>" not in asked and text_of(element.findtext("generalfeedback/text"))
        answers = element.findall("answer")
        if element.get("type") == "cloze":
            for part, (kind, inside) in zip(question.parts, blanks, strict=True):
                each = [
                    re.fullmatch(r"(=|%0%)(.*?)(?<!&)(?<!&amp;)#(.*)", x) for x in inside.split("~")
                ]
                rows = [(x[1] == "=", html.unescape(x[2]), html.unescape(x[3])) for x in each]
                assert all(said.startswith('<span class="nolink">') for *_, said in rows)
                if kind == "MULTICHOICE":
                    assert [(a, text_of(b)) for a, b, _ in rows] == [
                        (bool(o.verdict), o.text) for o in part.options
                    ]
                else:
                    assert_marks_numbers(
                        part, [(*map(float, b.split(":")), a, c) for a, b, c in rows]
                    )
        elif isinstance(part, MultipleChoice):
            for option, answer in zip(part.options, answers, strict=True):
                assert (answer.get("fraction") == "100") == bool(option.verdict)
                assert text_of(answer.findtext("feedback/text")) == option.verdict.message
                assert option.picture or text_of(answer.findtext("text")) == option.text
        else:
            fields = [
                [a.findtext(x) for x in ("text", "tolerance", "feedback/text")] for a in answers
            ]
            rights = [a.get("fraction") == "100" for a in answers]
            assert_marks_numbers(
                part,
                [(float(a), float(b), r, c) for (a, b, c), r in zip(fields, rights, strict=True)],
            )
    for field in quiz.iterfind(".//text/.."):
        files = {file.get("name"): base64.b64decode(file.text) for file in field.findall("file")}
        assert re.findall(r'"@@PLUGINFILE@@/(.*?)"', field.findtext("text")) == list(files)
        assert all(
            np.asarray(Image.open(io.BytesIO(png)).convert("L")).min() < 99
            for png in files.values()
        )
    assert len(quiz.findall(".//file")) >= 5


@each_bank
def test_canvas_finds_one_right_answer_for_each_part(bank, tmp_path):
    package = ZipFile(bank.save(tmp_path / "x.zip"))
    manifest, quiz = (
        ElementTree.fromstring(package.read(n)) for n in ("imsmanifest.xml", "quiz.xml")
    )
    listed = {file.get("href") for file in manifest.iterfind(".//{*}file")}
    shown = set(re.findall(r'src="(.*?)"', "".join(quiz.itertext())))
    assert listed == {"quiz.xml", *shown} == set(package.namelist()) - {"imsmanifest.xml"} and shown
    assert [one.text for one in quiz.iterfind(".//{*}selection_number")] == ["1"] * 8
    for question, item in zip(by_kind(bank), quiz.iterfind(".//{*}item"), strict=True):
        scoring = [
            rule
            for rule in item.iterfind(".//{*}respcondition")
            if rule.find("{*}setvar") is not None
        ]
        assert sum(float(rule.findtext("{*}setvar")) for rule in scoring) == pytest.approx(
            100, abs=0.1
        )
        assert {x.get("linkrefid") for x in item.iterfind(".//{*}displayfeedback")} == {
            x.get("ident") for x in item.iterfind("{*}itemfeedback")
        }
        labels = {
            x.get("ident"): x.find(".//{*}mattext") for x in item.iterfind(".//{*}response_label")
        }
        for part, rule in zip(question.parts, scoring, strict=True):
            if (label := labels.get(rule.findtext(".//{*}varequal"))) is not None:
                text = label.text if label.get("texttype") == "text/plain" else text_of(label.text)
                assert text == part.right.text or part.right.text in html.unescape(label.text)
            else:
                # Canvas takes every range as right, whatever its score.
                (low,), (high,) = (
                    [float(x.text) for x in item.iterfind(f".//{{*}}{tag}")]
                    for tag in ("vargte", "varlte")
                )
                assert all((low <= x <= high) == bool(part.verdict(x)) for x in trials(part))
        blanks = re.findall(r"\[(.*?)\]", item.findtext(".//{*}mattext"))
        menus = [menu.get("ident") for menu in item.iterfind(".//{*}response_lid")]
        assert [f"response_{blank}" for blank in blanks] == menus * (len(menus) > 1)


def test_two_banks_share_no_identifier_and_one_bank_is_always_the_same_file(tmp_path):
    one, same, other = (
        hc.questions(2, seed=s).save(tmp_path / f"{i}.zip") for i, s in enumerate((0, 0, 1))
    )
    assert one.read_bytes() == same.read_bytes()
    items = [
        set(re.findall(rb'<item ident="(.*?)"', ZipFile(p).read("quiz.xml"))) for p in (one, other)
    ]
    assert items[0] and not items[0] & items[1]


@pytest.mark.parametrize("ending", ["pdf", "html", "tex", "md"])
def test_only_the_key_has_the_answers(ending, tmp_path):
    bank = hc.questions(8, methods="average", seed=2)
    for solutions in (False, True):
        path = bank.save(tmp_path / f"x.{ending}", solutions=solutions)
        text = (
            "".join(p.extract_text() for p in PdfReader(path).pages)
            if ending == "pdf"
            else path.read_text(encoding="utf-8")
        )
        assert "Question 8" in text
        assert (
            (f"{bank[2].parts[0].right.text} (from" in text)
            == ("linkage gives" in text)
            == solutions
        )


def test_no_page_divides_a_question(tmp_path):
    pages = [
        page.extract_text() for page in PdfReader(BANKS["made"].save(tmp_path / "x.pdf")).pages
    ]
    assert len(pages) > 4
    for page in pages:
        endings = len(re.findall(r"Answer:|\bc\)|Step 4:", page))
        assert page.count("Question") == endings > 0


def test_the_axis_of_a_tree_in_markdown_can_be_read(tmp_path):
    bank = hc.questions(6, "linkage")
    drawn = bank.save(tmp_path / "x.md").read_text().split("```")[1::2]
    for question, letters in zip(bank, drawn, strict=True):
        ticks = [mark.shape.text for mark in question.task[-1].marks if mark.role == "small"]
        assert len(ticks) > 2 and set(ticks) <= set(letters.replace("·", " ").split())


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="It needs pdflatex.")
def test_a_key_with_odd_labels_compiles(tmp_path):
    with warnings.catch_warnings(action="ignore"):
        BANKS["odd"].save(tmp_path / "x.tex", solutions=True)
    subprocess.run(
        ["pdflatex", "-halt-on-error", "x.tex"], cwd=tmp_path, check=True, capture_output=True
    )


@pytest.mark.parametrize(
    ("ending", "written"),
    [("tex", [r"R\&D", r"50\%\textbar{}x"]), ("md", ["R&amp;D", r"50%\|x"])],
)
def test_a_class_stays_text_in_an_exams_table(ending, written, tmp_path):
    data = hc.Dataset.from_points(hc.datasets.six_points().points, classes=["R&D", "50%|x"] * 3)
    bank = hc.questions(12, "validity", data=data)
    text = bank.save(tmp_path / f"x.{ending}", solutions=True).read_text(encoding="utf-8")
    assert all(name in text for name in written) and not re.search(r"R&D|50%\|", text)


@pytest.mark.parametrize("ending", ["md", "tex", "html", "pdf", "xml", "zip"])
def test_every_part_of_a_question_reaches_every_format(ending, tmp_path):
    first, *others = hc.questions(3, ["entry", "merge", "height"])
    asks = [
        question.asks[0]._replace(prompt=f"Part{letter}")
        for letter, question in zip("XYZ", (first, *others), strict=True)
    ]
    question = replace(first, asks=asks)
    path = Bank([question], 0).save(tmp_path / f"x.{ending}", solutions=True)
    if ending == "pdf":
        text = "".join(page.extract_text() for page in PdfReader(path).pages)
    else:
        text = (ZipFile(path).read("quiz.xml") if ending == "zip" else path.read_bytes()).decode()
    for shown in (text, repr(question), question._repr_html_()):
        assert re.findall("Part([XYZ])", shown) == [*"XYZ"]
    assert all(question.check([ask.right.text for ask in asks]))


def test_the_command_writes_an_exam_and_its_key_and_spares_its_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.md").write_text(text := "town,x\nAyr,1\nBath,4\nCork,9\nDerry,20\nEly,47\n")
    main(["questions", "in.md", "-n", "2", "--kinds", "entry,cut", "--solutions", "-o", "exam.md"])
    assert "Ayr" in (tmp_path / "exam.md").read_text() and (tmp_path / "exam-key.md").exists()
    with pytest.raises(SystemExit, match="is the input file"):
        main(["questions", "in.md", "-o", "in.md"])
    with pytest.raises(SystemExit, match=r"\.xml for Moodle"):
        main(["questions", "-o", "x.gift"])
    assert (tmp_path / "in.md").read_text() == text
