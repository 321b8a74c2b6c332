"""What nbval does not check about the lessons."""

import doctest
import json
import re
import subprocess
import sys

import nbformat
import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.command.lessons import lessons
from hclust_teach.player.assets import script
from tests.support import HERE

each_lesson = pytest.mark.parametrize("path", lessons(), ids=lambda path: path.stem)


@each_lesson
def test_the_folded_answers_are_right(path):
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", text, re.S))
    test = doctest.DocTestParser().get_doctest(examples, {"hc": hc, "np": np}, path.stem, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted and not failed


@each_lesson
def test_a_lesson_is_saved_small_and_with_todays_player(path):
    notebook = nbformat.read(path, 4)
    assert path.stat().st_size < 1.5e6
    # nbval compares nothing in a cell that was saved without being run.
    assert all(cell.get("execution_count", True) for cell in notebook.cells)
    assert "widget" not in json.dumps(notebook.metadata) and "widget-view" not in path.read_text(
        encoding="utf-8"
    )
    assert "NBVAL" not in path.read_text(encoding="utf-8")
    outputs = [
        output.get("data", {}).get("text/html", "")
        for cell in notebook.cells
        for output in cell.get("outputs", ())
    ]
    players = [html for html in outputs if "hct-output" in html]
    assert players and all(script("exports/notebook.js") in html for html in players), (
        "make lessons"
    )


def test_nbval_fails_on_a_changed_number(tmp_path):
    notebook = nbformat.read(lessons()[0], 4)
    notebook.cells = notebook.cells[:14]
    text = nbformat.writes(notebook)
    for changed in ("<td>0.37</td>", "and {p3,p6} at 0.15"):  # In two cells: a table and a text.
        assert changed in text
        text = text.replace(changed, changed.replace("0.", "1."))
    (tmp_path / "x.ipynb").write_text(text, encoding="utf-8")
    options = ["--nbval", "--nbval-current-env", "--nbval-sanitize-with", HERE / "pictures.cfg"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *options], cwd=tmp_path, capture_output=True
    )
    assert b"2 failed" in run.stdout


def test_the_animals_lesson_runs_on_animals_with_attributes(sample_files):
    cells = [
        cell.source for cell in nbformat.read(lessons()[6], 4).cells if cell.cell_type == "code"
    ]
    folder, names = str(sample_files / "animals_with_attributes"), {}
    exec("\n".join(cells).replace("FOLDER = None", f"FOLDER = {folder!r}"), names)
    assert len(names["jaccard"].data) == 50


@each_lesson
def test_a_checked_answer_is_one_that_its_explanation_gives(path):
    text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
    for answers, said in re.findall(r'<details data-answers="(.*?)">(.*?)</details>', text, re.S):
        given = {float(x) for x in re.findall(r"\d+(?:\.\d+)?", said)}
        wanted = {float(x) for group in answers.split(";") for x in group.split(":")[-1].split()}
        assert wanted <= given
