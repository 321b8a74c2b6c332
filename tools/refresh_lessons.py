"""Run the lessons and save their outputs: `python tools/refresh_lessons.py [NOTEBOOK ...]`.

Saved players hold the script that they were made with, so run this after changing the player.
nbgrader then makes the students' version of the assignment from its source.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from hclust_teach.command.lessons import assignment_release, assignment_source, lessons

WIDGET = "application/vnd.jupyter.widget-view+json"
NBGRADER = Path(__file__).resolve().parent.parent / ".venv" / "nbgrader"  # See the Makefile.


def refresh(path: Path) -> None:
    notebook, start = nbformat.read(path, 4), time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        options = {"store_widget_state": False, "record_timing": False, "coalesce_streams": True}
        NotebookClient(notebook, resources={"metadata": {"path": folder}}, **options).execute()
    for cell in notebook.cells:
        for output in cell.get("outputs", ()):
            # A widget has no life without its kernel. What remains is the picture before it.
            output.get("data", {}).pop(WIDGET, None)
    notebook.metadata = {
        "kernelspec": notebook.metadata.kernelspec,
        "language_info": {"name": "python"},
    }
    nbformat.write(notebook, path)
    print(f"{path.name}: {time.perf_counter() - start:.1f} s, {path.stat().st_size / 1e6:.2f} MB")


def release_assignment() -> None:
    source = assignment_source()
    with tempfile.TemporaryDirectory() as course:
        (folder := Path(course, "source", source.stem)).mkdir(parents=True)
        shutil.copy(source, folder)
        subprocess.run(
            [sys.executable, "-m", "nbgrader", "generate_assignment", source.stem, "--no-db"],
            cwd=course,
            env={**os.environ, "PYTHONPATH": str(NBGRADER)},
            check=True,
        )
        released = nbformat.read(Path(course, "release", source.stem, source.name), 4)
    nbformat.write(released, assignment_release())


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or [*lessons(), assignment_source()]):
        refresh(path)
    release_assignment()
