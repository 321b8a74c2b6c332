import os
import subprocess
import sys

import pytest
from PIL import Image

from hclust_teach.command import main
from hclust_teach.command.lessons import copy_lessons, lessons


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / ".jupyter"))
    (tmp_path / "in.csv").write_text("town,x\nAyr,1\nBath,4\nCork,9\n")


def test_tables_print_in_any_locale():
    command = [sys.executable, "-m", "hclust_teach", "tables", "--method", "complete", "--working"]
    run = subprocess.run(
        command, capture_output=True, env={**os.environ, "PYTHONIOENCODING": "ascii"}
    )
    assert run.returncode == 0
    assert "p1,p2,p5" in run.stdout.decode() and "√" in run.stdout.decode()


def test_how_a_file_was_read_goes_to_standard_error(capsys):
    main(["tables", "in.csv"])
    out, err = capsys.readouterr()
    assert "Ayr,Bath" in out and 'Labels from "town"' in err and "Labels" not in out


def test_export_takes_an_example_and_options():
    main(["export", "italian-cities", "-o", "x.png", "--size", "640x360", "--steps", "2"])
    assert Image.open("x.png").size == (640, 360)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("export in.csv -o ./in.csv", "is the input file"),
        ("export -o x.doc", "must end in one of"),
        ("tables moon", 'Did you mean "moons"'),
        ("tables gone.csv", "No such file"),
        ("tables in.csv --features y", 'no column "y"'),
        ("tables --method ward --metric l1", "needs Euclidean"),
        ("worksheet --points 40", "points must be from 3 to 10"),
    ],
)
def test_a_fault_is_one_message(arguments, message, tmp_path):
    with pytest.raises(SystemExit, match=message):
        main(arguments.split())
    assert [path.read_text()[:4] for path in tmp_path.iterdir()] == ["town"]


def test_one_worksheet_for_each_student(tmp_path):
    (tmp_path / "class.txt").write_text("Lovelace, Ada\n../x\n")
    main(["worksheet", "--students", "class.txt", "--solutions", "-o", "w.md"])
    paths = sorted(tmp_path.glob("w-*"))
    assert [path.stem for path in paths] == [
        "w-1-Lovelace-Ada-key",
        "w-1-Lovelace-Ada",
        "w-2-x-key",
        "w-2-x",
    ]
    assert "Name: Lovelace, Ada" in paths[1].read_text() and "sheet 1" in paths[3].read_text()


def test_lessons_are_never_copied_over_a_students_work(tmp_path):
    (mine := tmp_path / lessons()[0].name).write_text("my work")
    copy_lessons(tmp_path)
    assert mine.read_text() == "my work"
    assert len(list(tmp_path.glob("*.ipynb"))) == len(lessons()) == 9


def test_lab_stays_on_this_computer_and_passes_options_on(tmp_path, monkeypatch):
    started = []
    monkeypatch.setattr("jupyterlab.labapp.main", started.extend)
    main(["lab", "--port", "9000", "--no-browser", "week1"])
    assert {"--ip=127.0.0.1", "--port=9000", "--no-browser"} <= set(started)
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'week1'}" in started


def test_the_course_does_not_replace_other_pages(tmp_path):
    (tmp_path / "index.html").write_text("my home page")
    with pytest.raises(SystemExit, match="not a page of the course"):
        main(["course", "."])
