"""Ask pip what it would replace, if it installed the product beside Colab's packages.

python -m tools.check_colab

Colab has imported many of its packages before the first cell, so one that is replaced breaks until
a restart. Constraints would not show that: they make pip keep a version that it would replace.
So each package is there as its metadata alone, which is all that pip looks at.
"""

import json
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from packaging.utils import canonicalize_name

CLONE = Path(__file__).resolve().parent.parent
LINES = (CLONE / "tests" / "recorded" / "colab.txt").read_text(encoding="utf-8").splitlines()
PINS = dict(line.split("==") for line in LINES if not line.startswith("#"))
REPLACED = {"chardet"}  # Colab's misreads short UTF-8 files. `hc.read` asks for the restart.


def would_install(folder):
    venv.create(folder)
    (packages,) = folder.glob("lib/python*/site-packages")
    for name, version in PINS.items():
        (about := packages / f"{name.replace('-', '_')}-{version}.dist-info").mkdir()
        (about / "METADATA").write_text(
            f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        )
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    asked = ["install", "--quiet", "--dry-run", "--report", "-", f"{CLONE}[video]"]
    report = json.loads(subprocess.check_output([*pip, *asked]))
    return {canonicalize_name(package["metadata"]["name"]) for package in report["install"]}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        replaced = would_install(Path(name)) & PINS.keys()
    if others := sorted(replaced - REPLACED):
        sys.exit(
            f"On Colab, pip would replace {', '.join(others)}. Limit what asks for newer ones."
        )
    print(f"Beside Colab's packages, pip replaces only {', '.join(replaced)}.")
