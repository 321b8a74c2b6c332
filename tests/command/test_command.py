import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader
from scipy.cluster.hierarchy import linkage

import hclust_teach as hc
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
        "w-answers",
    ]
    assert "Name: Lovelace, Ada" in paths[1].read_text() and "sheet 1" in paths[3].read_text()


def test_everyones_answers_are_in_one_table_and_the_sheets_in_one_file(tmp_path):
    (tmp_path / "class.txt").write_text("=Ada\nBo\nCy\n")
    options = ["--method", "average", "--points", "9", "--seed", "5", "--solutions", "--one-file"]
    main(["worksheet", "--students", "class.txt", *options, "-o", "w.pdf"])
    table = pd.read_csv("w-answers.csv")
    assert table["name"].tolist() == ["'=Ada", "Bo", "Cy"]
    for row, seed in zip(table.to_dict("records"), (5, 6, 7), strict=True):
        Z = linkage(hc.worksheet(9, "average", seed).data.points, "average")
        assert [row[f"height {i}"] for i in range(1, 9)] == pytest.approx(Z[:, 2], abs=0.0051)
        assert row["step 1"] == " + ".join("ABCDEFGHI"[int(i)] for i in Z[0, :2])
    for name in ("w.pdf", "w-key.pdf"):
        pages = [page.extract_text() for page in PdfReader(name).pages]
        starts = [i for i, page in enumerate(pages) if "Name:" in page]
        assert len(starts) == 3 and not any(start % 2 for start in starts)
        assert "Name: Bo" in pages[starts[1]] and "sheet 6" in pages[starts[1]]


def test_a_large_class_gets_the_same_sheets_from_several_processes(tmp_path):
    main(["worksheet", "in.csv", "--students", "2", "-o", "own.md"])
    assert "Bath" in (tmp_path / "own-2.md").read_text(encoding="utf-8")
    main(["worksheet", "--students", "50", "--points", "4", "-o", "w.md"])
    alone = hc.worksheet(4, seed=49).save("alone.md")
    assert (tmp_path / "w-50.md").read_bytes() == alone.read_bytes()
    assert pd.read_csv("w-answers.csv")["sheet"].tolist() == list(range(50))


def test_a_sheet_that_would_repeat_gets_a_spare_seed_and_the_others_keep_theirs(tmp_path, capsys):
    (tmp_path / "five.csv").write_text("town,x\nAyr,1\nBath,4\nCork,9\nDerry,21\nEly,50\n")
    data = hc.read("five.csv")

    def handed_out(count):
        main(["worksheet", "five.csv", "--points", "4", "--students", str(count), "-o", "w.md"])
        seeds = pd.read_csv("w-answers.csv")["sheet"].tolist()
        return seeds, [hc.worksheet(4, seed=seed, data=data).data.names for seed in seeds]

    seeds, towns = handed_out(5)
    counted_up = [hc.worksheet(4, seed=seed, data=data).data.names for seed in range(5)]
    assert len(set(towns)) == 5 > len(set(counted_up))
    assert all(seeds[counted_up.index(sample)] == counted_up.index(sample) for sample in counted_up)
    alone = hc.worksheet(4, seed=seeds[4], data=data).save("alone.md")
    assert (tmp_path / "w-5.md").read_bytes() == alone.read_bytes()
    assert "same sheet" not in capsys.readouterr().err
    assert len(set(handed_out(7)[1])) == 5
    assert "Only 5 different sheets were found for 7 students" in capsys.readouterr().err
    main(["worksheet", "five.csv", "--students", "2", "-o", "w.md"])
    assert "Every student has the same sheet" in capsys.readouterr().err


def test_ctrl_c_leaves_only_whole_sheets(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    process = subprocess.Popen(
        [sys.executable, "-m", "hclust_teach", "worksheet", "--students", "100", "--solutions"],
        env={**os.environ, "TMPDIR": str(scratch), "TQDM_DISABLE": "1"},
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A job in the background inherits a SIGINT that is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and len([*tmp_path.glob("*.pdf")]) < 6:
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)  # As a terminal does: to the workers too.
    assert b"Traceback" not in process.communicate(timeout=60)[1] and process.returncode == 130
    assert not [*tmp_path.glob(".*.part"), *scratch.iterdir()]
    assert all(PdfReader(path).pages for path in tmp_path.glob("*.pdf"))


def test_lessons_are_never_copied_over_a_students_work(tmp_path):
    (mine := tmp_path / lessons()[0].name).write_text("my work")
    copy_lessons(tmp_path)
    assert mine.read_text() == "my work"
    assert len(list(tmp_path.glob("*.ipynb"))) == len(lessons()) + 1 == 12


def test_an_interrupted_copy_leaves_no_broken_lesson(tmp_path, monkeypatch):
    def interrupted(path, content):
        path.write_text("half")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "write_bytes", interrupted)
        copy_lessons(tmp_path / "mine")
    assert list((tmp_path / "mine").iterdir()) == []
    (cut_short := tmp_path / "mine" / lessons()[0].name).write_bytes(
        lessons()[0].read_bytes()[:999]
    )
    copy_lessons(tmp_path / "mine")
    assert cut_short.read_bytes() == lessons()[0].read_bytes()


@pytest.fixture
def started(monkeypatch):
    options = []
    monkeypatch.setattr("jupyterlab.labapp.main", options.extend)
    return options


def test_lab_stays_on_this_computer_and_passes_options_on(started, tmp_path):
    main(["lab", "--port", "9000", "--no-browser", "week1"])
    assert {"--ip=127.0.0.1", "--port=9000", "--no-browser"} <= set(started)
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'week1'}" in started


@pytest.mark.parametrize(
    ("folder", "inside", "again"),
    [("hclust-lessons", ".", []), ("week1", ".", []), ("week1", "notes", ["week1"])],
)
def test_lab_makes_no_second_copy_inside_the_first(folder, inside, again, started, tmp_path):
    main(["lab", folder])
    (tmp_path / folder / inside).mkdir(exist_ok=True)
    os.chdir(tmp_path / folder / inside)
    main(["lab", *again])
    assert started.count(f"--ServerApp.root_dir={tmp_path.resolve() / folder}") == 2
    assert len(list(tmp_path.rglob("*.ipynb"))) == len(lessons()) + 1


def test_lab_opens_lesson_one_below_the_users_own_root(started, tmp_path):
    main(["lab", "--notebook-dir", "my work"])
    assert f"--ServerApp.root_dir={tmp_path.resolve() / 'my work'}" in started
    assert f"--LabApp.default_url=/lab/tree/hclust-lessons/{lessons()[0].name}" in started
    with pytest.raises(SystemExit, match="are outside it"):
        main(["lab", "elsewhere", "--notebook-dir", "my work"])
