"""`hclust-teach course`, on a teacher's own notebooks."""

import base64
import io
import json
import mimetypes
import re
from contextlib import closing
from http.client import HTTPConnection
from http.server import ThreadingHTTPServer
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from PIL import Image

from hclust_teach.command import main
from hclust_teach.command.lessons import assignment_release
from hclust_teach.website.builder.live_pages import answer_form
from hclust_teach.widgets.base import HOW_TO_START
from tests.support import HERE

Image.new("RGB", (600, 40), "red").save(file := io.BytesIO(), "png")
PNG = file.getvalue()


@pytest.fixture(autouse=True)
def in_a_folder_of_lessons(tmp_path, monkeypatch):
    (tmp_path / "lessons").mkdir()
    monkeypatch.chdir(tmp_path / "lessons")


def lesson(name, *cells):
    cells = [v4.new_markdown_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    nbformat.write(v4.new_notebook(cells=cells), f"{name}.ipynb")


def showing(data):
    return v4.new_code_cell("x", outputs=[v4.new_output("display_data", data)])


def built(name="a", folder="site"):
    main(["course", folder, "--lessons", "."])
    return BeautifulSoup(Path(folder, f"{name}.html").read_text(encoding="utf-8"), "html.parser")


def test_pasted_images_and_plots_show():
    pasted = v4.new_markdown_cell("![a](attachment:a%20b.png) <img src='attachment:a b.png'>")
    pasted.attachments = {"a b.png": {"image/png": base64.b64encode(PNG).decode()}}
    svg = '<svg xmlns="http://www.w3.org/2000/svg"/>'
    lesson("a", pasted, showing({"image/svg+xml": svg, "text/plain": "<Figure>"}))
    page = built()
    images = [base64.b64decode(image["src"].split(",")[1]) for image in page.select("img")]
    assert images == [PNG, PNG, svg.encode()] and "<Figure>" not in page.get_text()


def test_linked_files_are_copied_but_from_outside_only_images(capsys):
    Path("my data").mkdir()
    for name in ("my data/x.png", "my data/é.csv", "../up.png", "../marks.csv", "unlinked.csv"):
        Path(name).write_bytes(PNG)
    links = '![](my%20data/x.png) <a href="my data/é.csv">it</a> ![](../up.png) [m](../marks.csv)'
    lesson("a", f"{links} [gone](gone.pdf) [web](https://example.org/b.ipynb)")
    page = built()
    copied = sorted(path.as_posix() for path in Path("site/files").rglob("*.*"))
    assert copied == ["site/files/my data/x.png", "site/files/my data/é.csv"]
    first, outside = (image["src"] for image in page.select("img"))
    assert first == "files/my%20data/x.png" and outside.startswith("data:image/png")
    assert page.find("a", string="it")["href"] == "files/my%20data/%C3%A9.csv"
    assert page.find("a", string="web")["href"] == "https://example.org/b.ipynb"
    said = capsys.readouterr().err
    assert '"../marks.csv", which is outside' in said and '"gone.pdf", which is not a file' in said


def test_formulas_are_set_and_code_and_outputs_keep_their_dollars():
    align = "\\begin{align}a &= 1 \\\\ b &= 2\\end{align}"
    text = f"$x_1 < \\frac{{a}}{{b}}$ and `$y$`\n\n$$\\sum_i d_i$$\n\n{align}"
    lesson("a", text, showing({"text/latex": "$\\sqrt{2}$"}), showing({"text/plain": "$5 to $6"}))
    page = built().main
    assert [m["display"] for m in page.select("math")] == ["inline", "block", "block", "inline"]
    assert page.select_one("mfrac").get_text() == "ab" and len(page.select("mtr")) == 2
    assert page.select_one("msqrt") and "\\" not in page.get_text()
    assert "$y$" in page.get_text() and "$5 to $6" in page.get_text()


def test_lessons_link_to_each_other_to_their_parts_and_to_their_notebooks():
    lesson("a", "# First\n\n[on](./b%20c.ipynb#Part-two)")
    lesson("b c", "# Second <b>\n\n## Part two")
    page = built()
    assert page.find("a", string="on")["href"] == "b%20c.html#Part-two"
    assert built("b c").find(id="Part-two").get_text() == "Part two"
    assert page.select_one("[rel=next]")["href"] == "b%20c.html"
    download = Path("site", page.select_one("[download]")["href"])
    assert nbformat.read(download, 4) == nbformat.read("a.ipynb", 4)


@pytest.mark.parametrize("name", ["index", "Index", "try"])
def test_a_lesson_named_as_a_page_of_the_site_keeps_its_own(name):
    lesson(name, "# Welcome\nMy own words")
    lesson("b", f"[back]({name}.ipynb)")
    assert built(f"{name}.ipynb").h1.get_text() == "Welcome"
    for page in ("index", "b"):
        assert built(page).find("a", href=f"{name}.ipynb.html")


def graded(cell, **roles):
    cell.metadata.nbgrader = {"grade_id": "x", "points": 1, **roles}
    return cell


def released_cell():
    return nbformat.read(assignment_release(), 4).cells[3]


@pytest.mark.parametrize(
    "cell",
    [
        v4.new_code_cell("### BEGIN SOLUTION\nsecret = 1\n### END SOLUTION"),
        v4.new_code_cell("# === BEGIN HIDDEN TESTS\nsecret\n# === END HIDDEN TESTS"),
        v4.new_markdown_cell("=== BEGIN MARK SCHEME ===\nsecret\n=== END MARK SCHEME ==="),
        graded(v4.new_code_cell("# YOUR CODE HERE\nsecret = 1"), solution=True),
        graded(v4.new_code_cell("# A mark of the teacher's own\nsecret"), grade=True),
        nbformat.from_dict({**released_cell(), "source": "# YOUR CODE HERE\nsecret = 1"}),
    ],
    ids=["solution", "tests", "scheme", "unmarked", "own marks", "answered after release"],
)
def test_an_nbgrader_source_is_refused_as_a_lesson_and_behind_a_link(cell):
    Path("source").mkdir()
    lesson("source/b", "Text", cell)
    lesson("a", "[task](source/b.ipynb)")
    for folder in (".", "source"):
        with pytest.raises(SystemExit, match=r'Cell 2 of ".*b\.ipynb".*nbgrader generate_assign'):
            main(["course", "site", "--lessons", folder])
    assert not Path("site").exists()


def test_a_release_is_published_without_the_images_of_its_removed_answers():
    answer = v4.new_markdown_cell("![](attachment:a%20b.png) YOUR ANSWER HERE")
    image = {"image/png": base64.b64encode(PNG).decode()}
    answer.attachments = {"a b.png": image, "secret.png": image}
    lesson("a", released_cell(), answer)
    assert "To do this assignment, download the notebook." in built().get_text()
    assert [*nbformat.read("site/download/a.ipynb", 4).cells[1].attachments] == ["a b.png"]


def test_the_assignment_that_an_earlier_lab_handed_out_is_published_until_it_is_answered():
    stored = (HERE / "stored" / "assignment_v1.json").read_text(encoding="utf-8")
    Path("a.ipynb").write_text(stored, encoding="utf-8")
    assert "YOUR CODE HERE" in built().get_text()
    Path("a.ipynb").write_text(stored.replace("    raise NotImplementedError()", "    secret"))
    with pytest.raises(SystemExit, match="nbgrader generate_assignment"):
        built()


def test_a_removed_lesson_goes_and_nobody_elses_file_does():
    Path("x.png").write_bytes(PNG)
    for name in "abc":
        lesson(name, "![](x.png)" if name == "b" else "Text")
    built()
    Path("site/mine.html").write_bytes(Path("site/b.html").read_bytes())
    Path("site/download/c.ipynb").write_text("worked in")
    for name in "bc":
        Path(f"{name}.ipynb").unlink()
    built()
    left = {path.name for path in Path("site").rglob("[!.]*")}
    assert left == {"index.html", "a.html", "mine.html", "download", "a.ipynb", "c.ipynb"}


@pytest.mark.parametrize("name", ["index.html", "download/a.ipynb"])
def test_the_course_does_not_replace_other_files(name):
    lesson("a", "Text")
    Path("download").mkdir()
    Path(name).write_text("my own")
    with pytest.raises(SystemExit, match="is not a file of the course"):
        built(folder=".")
    assert Path(name).read_text() == "my own" and not Path("a.html").exists()


def test_a_page_that_was_edited_by_hand_is_kept_and_named():
    lesson("a", "Text")
    built()
    edited = Path("site/a.html").read_bytes().replace(b">Text<", b">My own words<")
    Path("site/a.html").write_bytes(edited)
    with pytest.raises(SystemExit, match=r'a\.html" has been changed since the course wrote it'):
        built()
    assert Path("site/a.html").read_bytes() == edited


def test_a_folder_that_an_earlier_release_built_is_built_again():
    Path("site/download").mkdir(parents=True)
    for name, text in json.loads((HERE / "stored" / "course_v1.json").read_bytes()).items():
        Path("site", name).write_bytes(text.encode())
    lesson("a", "# New")
    assert built().h1.get_text() == "New" and not list(Path("site").rglob("b.*"))


@pytest.mark.parametrize(
    "text",
    [
        "",
        '{"cells": [',
        "[]",
        '{"nbformat": 4, "nbformat_minor": 2, "metadata": {}, "cells": [{"cell_type": "code"}]}',
        nbformat.writes(v4.new_notebook(cells=[v4.new_markdown_cell("![](attachment:lost.png)")])),
    ],
    ids=range(5),
)
def test_a_malformed_notebook_is_named_and_nothing_is_written(text):
    lesson("a", "Text")
    Path("broken.ipynb").write_text(text)
    with pytest.raises(SystemExit, match=r'"broken\.ipynb" can\'t be'):
        built()
    assert not Path("site").exists()


def test_an_answer_that_is_no_number_is_refused():
    assert answer_form("Mean: 2.5; 1 3").count("<input") == 3
    with pytest.raises(ValueError, match='data-answers has "Mean: two"'):
        answer_form("Mean: two")


def test_own_commands_hold_in_later_formulas_and_an_unknown_one_is_named(capsys):
    defined = r"$\newcommand{\d}{{z}} \DeclareMathOperator*{\am}{arg\,min} \d$"
    later = r"$\am_i \d$ $\nonesuch$"
    lesson("a", defined, later, r"$$\begin{array}{c|c} 1 & 2 \end{array}$$")
    page = built().main
    assert page.select("math")[1].get_text().replace("\u2009", "") == "argminiz"
    assert ["style" in cell.attrs for cell in page.select("mtd")] == [True, False]
    assert r'The formula "\nonesuch" can' in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "ending"),
    [
        (f"{HOW_TO_START} to take the quiz.", " to take the quiz."),
        ("Run this cell in Jupyter to take the quiz.", "."),  # As earlier releases saved it.
    ],
)
def test_a_widgets_picture_gives_advice_that_works_on_a_page(words, ending):
    still = f'<div class="hct-still"><p><strong>This is only a picture. {words}</strong></p></div>'
    lesson("a", showing({"text/html": still}))
    said = built().select_one(".hct-still > p")
    assert said.text.endswith(f"picture. Download the notebook, and run it in Jupyter{ending}")
    assert said.a["href"] == "download/a.ipynb"


def test_an_answers_box_asks_for_the_whole_keyboard_since_a_number_pad_may_have_no_minus():
    assert "inputmode" not in answer_form("-2.5")


def test_the_site_is_served_to_this_computer_with_scripts_as_scripts(monkeypatch, capsys):
    def answer_one_request(server):
        address = re.search(r"http://\S+", capsys.readouterr().out)[0]
        assert address == f"http://127.0.0.1:{server.server_port}/"
        assert server.socket.getsockname()[0] == "127.0.0.1"
        with closing(HTTPConnection(*server.server_address)) as connection:
            connection.request("GET", "/files/x.js")
            server.handle_request()
            assert "javascript" in connection.getresponse().headers["Content-Type"]
        raise KeyboardInterrupt

    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")  # As Windows' registry may say.
    monkeypatch.setattr(ThreadingHTTPServer, "serve_forever", answer_one_request)
    Path("x.js").write_text("1")
    lesson("a", "[script](x.js)")
    with pytest.raises(SystemExit, match="130"):
        main(["course", "site", "--lessons", ".", "--serve"])
