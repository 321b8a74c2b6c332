"""`hclust-teach lab`: the lessons, in JupyterLab."""

import os
import re
import shutil
import sys
from argparse import Namespace
from pathlib import Path

import hclust_teach

TAKES_A_VALUE = re.compile(r"--(port|port-retries|ip|browser|config|log-level|[\w-]+-dir|\w+\.\w+)")


def lessons() -> list[Path]:
    """The notebooks: inside the package once it is installed, and beside it in a clone."""
    package = Path(hclust_teach.__file__).parent
    inside, beside = (sorted(f.glob("notebooks/*.ipynb")) for f in (package, package.parent))
    return inside or beside


def copy_lessons(folder: Path) -> None:
    """Copy those that aren't there. A file that is there may hold a student's work."""
    from nbformat import NO_CONVERT, read
    from nbformat.sign import NotebookNotary

    try:
        folder.mkdir(parents=True, exist_ok=True)
        for lesson in lessons():
            if not os.path.lexists(folder / lesson.name):
                shutil.copyfile(lesson, folder / lesson.name)
    except OSError as error:
        raise ValueError(f'The lessons can\'t be copied to "{folder}": {error.strerror}.') from None
    # The package's own notebooks are as trusted as its code, so their saved players work at once.
    notary = NotebookNotary()
    for lesson in lessons():
        notary.sign(read(lesson, NO_CONVERT))
    notary.store.close()


def lab(options: Namespace) -> None:
    from jupyterlab.labapp import main

    folder = Path(options.folder).expanduser().resolve()
    copy_lessons(folder)
    print(f"The lessons are in {folder}. JupyterLab prints its address below.", file=sys.stderr)
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    settings = {
        "--ip": "127.0.0.1",
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/{lessons()[0].name}",
    }
    # Jupyter refuses an option that is given twice, so the user's own replaces ours.
    theirs = {_setting(option) for option in options.jupyter}
    ours = [f"{name}={value}" for name, value in settings.items() if _setting(name) not in theirs]
    main([*ours, *["--allow-root"] * is_root, *options.jupyter])


def with_values(words: list[str]) -> list[str]:
    """`--port 9000` as `--port=9000`, so that the value is not taken for the folder."""
    joined: list[str] = []
    for word in words:
        if joined and TAKES_A_VALUE.fullmatch(joined[-1]) and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def _setting(option: str) -> str:
    return option.split("=")[0].lstrip("-").rpartition(".")[2].replace("notebook-dir", "root_dir")
