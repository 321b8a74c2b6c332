"""The assignment, with real nbgrader."""

import csv
import io
import os
import subprocess
import sys
from contextlib import redirect_stdout

import nbformat
import pytest

from hclust_teach.command import main
from hclust_teach.command.lessons import assignment_release, assignment_source, copy_lessons
from tests.support import HERE

NAME, NBGRADER = "write_it_yourself", HERE.parent / ".venv" / "nbgrader"
SECRETS = "BEGIN SOLUTION", "HIDDEN TESTS", "triu_indices", "RandomState(1)"


def test_students_never_get_the_solutions_or_the_hidden_tests(tmp_path, monkeypatch):
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / ".jupyter"))
    copy_lessons(tmp_path / "lab")
    with pytest.raises(SystemExit, match="nbgrader generate_assignment"):
        main(["course", str(tmp_path / "site"), "--lessons", str(assignment_source().parent)])
    main(["course", str(tmp_path / "site"), "--lessons", str(assignment_release().parent)])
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
        modules = f"{NBGRADER}{os.pathsep}{HERE / 'left_out'}"
        environment = {**os.environ, "PYTHONPATH": modules, "PATH": path}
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
    assert ours.cells == theirs.cells, "make lessons"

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


def printed_by(cells):
    with redirect_stdout(io.StringIO()) as printed:
        exec("\n".join(cells), {})
    return printed.getvalue()


def with_our_solutions(right="", wrong=""):
    """The code of the students' version, with the solutions put in and one piece replaced."""
    ours, theirs = (nbformat.read(p, 4).cells for p in (assignment_source(), assignment_release()))
    return [
        solved.source.replace(right, wrong) if cell.metadata.nbgrader.solution else cell.source
        for solved, cell in zip(ours, theirs, strict=True)
        if cell.cell_type == "code"
    ]


def test_the_visible_checks_say_when_they_pass():
    assert printed_by(with_our_solutions()).splitlines() == [
        f"{name} passes these checks."
        for name in ("distance_table", "closest_pair", "new_row", "linkage")
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("(differences**2)", "(differences[:, :, :2] ** 2)", "any number of features"),
        (
            "(differences**2).sum(axis=2)",
            "abs((points**2).sum(1)[:, None] + (points**2).sum(1) - 2 * points @ points.T)",
            "A point is 0 from itself",
        ),
        ("np.triu_indices(len(table), 1)", "np.nonzero(table > 0)", "Equal points are 0 apart"),
        ("np.triu_indices(len(table), 1)", "np.tril_indices(len(table), -1)", "i < j"),
        ("    return int(rows", "    table[1, 0] = 9\n    return int(rows", "changed the table"),
        ("np.minimum(to_a, to_b)", "np.minimum(to_a, to_b, out=to_a)", "changed to_a or to_b"),
        ("np.maximum(to_a, to_b)", "np.maximum(to_a, to_b)[2:]", "as long as"),
        ("size_b * to_b) / (size_a + size_b)", "to_b) / (size_a + 1)", "size_b"),
        ("n + len(merges) - 1", "5 + len(merges)", "equal points"),
    ],
)
def test_the_visible_checks_catch_what_the_task_rules_out(right, wrong, said):
    with pytest.raises(AssertionError, match=said):
        printed_by(with_our_solutions(right, wrong))
