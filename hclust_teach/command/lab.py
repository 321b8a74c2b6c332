"""`hclust-teach lab`: the lessons, in JupyterLab."""

import os
import re
import sys
from argparse import Namespace
from itertools import pairwise
from pathlib import Path
from urllib.parse import quote

from hclust_teach.command.lessons import copy_lessons, folder_for, lessons

TAKES_A_VALUE = re.compile(r"--(port|port-retries|ip|browser|config|log-level|[\w-]+-dir|\w+\.\w+)")
NAMES_THE_ROOT = re.compile(r"--(?:notebook-dir|\w+\.(?:root|notebook)_dir)=(.*)", re.DOTALL)


def lab(options: Namespace) -> None:
    from jupyterlab import labapp

    from hclust_teach.command.server import LessonServer

    root, theirs = None, []
    for option in options.jupyter:
        if found := NAMES_THE_ROOT.fullmatch(option):
            root = Path(found[1]).expanduser().resolve()
        else:
            theirs.append(option)
    folder = folder_for(options.folder, root or Path.cwd())
    root = root or folder
    if not folder.is_relative_to(root):
        raise ValueError(
            f'Jupyter would show "{root}", and the lessons in "{folder}" are outside it. Leave '
            "--notebook-dir out, or choose a folder inside it."
        )
    copy_lessons(folder)
    print(f"The lessons are in {folder}. JupyterLab prints its address below.", file=sys.stderr)
    first = (folder / lessons()[0].name).relative_to(root)
    settings = {
        "--ip": "127.0.0.1",
        "--ServerApp.root_dir": str(root),
        "--LabApp.default_url": f"/lab/tree/{quote(first.as_posix())}",
    }
    # Jupyter refuses an option that is given twice, so the user's own replaces ours.
    given = set(map(_setting, theirs))
    ours = [f"{name}={value}" for name, value in settings.items() if _setting(name) not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        ours.append("--allow-root")
    labapp.LabApp.serverapp_class = LessonServer
    labapp.main([*ours, *theirs])


def divided(words: list[str]) -> tuple[list[str], list[str]]:
    """Splits the words into our own arguments and Jupyter's options.

    The 9000 of `--port 9000` is a value for Jupyter, not the folder.
    """
    ours: list[str] = []
    theirs: list[str] = []
    for before, word in pairwise(["", *words]):
        if TAKES_A_VALUE.fullmatch(before) and not word.startswith("--"):
            theirs[-1] += f"={word}"
        else:
            (theirs if word.startswith("-") and word not in ("-h", "--help") else ours).append(word)
    return ours, theirs


def _setting(option: str) -> str:
    return option.split("=")[0].lstrip("-").rpartition(".")[2]
