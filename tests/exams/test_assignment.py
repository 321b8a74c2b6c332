"""The assignment, with real nbgrader."""

import csv
import os
import subprocess
import sys

import nbformat
import pytest

from hclust_teach.command import main
from hclust_teach.command.lessons import assignment_source, copy_lessons
from tests.support import HERE

NAME, NBGRADER = "write_it_yourself", HERE.parent / ".venv" / "nbgrader"
SECRETS = "BEGIN SOLUTION", "HIDDEN TESTS", "triu_indices", "RandomState"


def test_students_never_get_the_solutions_or_the_hidden_tests(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / ".jupyter"))
    copy_lessons(tmp_path / "lab")
    main(["course", str(tmp_path / "site"), "--lessons", str(assignment_source().parent)])
    assert all(secret in assignment_source().read_text(encoding="utf-8") for secret in SECRETS)
    for path in (tmp_path / "lab" / f"{NAME}.ipynb", tmp_path / "site" / f"{NAME}.html"):
        text = path.read_text(encoding="utf-8")
        assert text.count("YOUR CODE HERE") == 4 and not any(secret in text for secret in SECRETS)


def test_nbgrader_gives_full_marks_to_the_solution_alone(tmp_path, monkeypatch):
    if not NBGRADER.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("`make test` installs nbgrader.")
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / ".jupyter"))

    def nbgrader(*words):
        path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"
        environment = {**os.environ, "PYTHONPATH": str(NBGRADER), "PATH": path}
        command = [sys.executable, "-m", "nbgrader", *words]
        run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert run.returncode == 0, run.stderr

    main(["assignment", str(tmp_path)])
    with pytest.raises(SystemExit, match="is there already"):
        main(["assignment", str(tmp_path)])
    nbgrader("generate_assignment", NAME)
    copy_lessons(tmp_path / "lab")
    ours, theirs = (
        nbformat.read(tmp_path / f / f"{NAME}.ipynb", 4) for f in ("lab", f"release/{NAME}")
    )
    assert [cell.source for cell in ours.cells] == [cell.source for cell in theirs.cells]

    solved = nbformat.read(assignment_source(), 4).cells
    mean = "(size_a * to_a + size_b * to_b) / (size_a + size_b)"
    for student, notebook, change in (
        ("stubs", theirs, None),
        ("right", ours, lambda code: code),
        ("weighted", theirs, lambda code: code.replace(mean, "(to_a + to_b) / 2")),
    ):
        for cell, answer in zip(notebook.cells, solved, strict=True):
            if change and cell.metadata.get("nbgrader", {}).get("solution"):
                cell.source = change(answer.source)
        (folder := tmp_path / "submitted" / student / NAME).mkdir(parents=True)
        nbformat.write(notebook, folder / f"{NAME}.ipynb")
    nbgrader("autograde", NAME)
    nbgrader("export")
    with (tmp_path / "grades.csv").open() as file:
        grades = {
            row["student_id"]: (row["score"], row["max_score"]) for row in csv.DictReader(file)
        }
    assert grades == {
        "right": ("10.0", "10.0"),
        "stubs": ("0.0", "10.0"),
        "weighted": ("4.0", "10.0"),
    }
