"""Large exports, beside release 0.1.0 from this clone's history."""

import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.support import best

RELEASE = "b3b7c24"
ROOT = Path(__file__).resolve().parents[1]
SAVE = """
import os, time
import hclust_teach as hc
points = hc.datasets.blobs({n}).points
start = time.perf_counter()
path = hc.cluster(points, "average").save(r"{path}")
print(time.perf_counter() - start, os.path.getsize(path) / 1e6)
"""


def saving(package, n, path):
    """The seconds and the megabytes, in a fresh process that finds the package in that folder."""
    command = [sys.executable, "-c", SAVE.format(n=n, path=path)]
    return map(float, subprocess.check_output(command, cwd=package).split())


def class_set(package, folder):
    """The seconds for the command to write 200 sheets and their keys."""
    options = ["--method", "average", "--students", "200", "--solutions", "-o", f"{folder}/w.pdf"]
    command = [sys.executable, "-m", "hclust_teach", "worksheet", *options]
    return best(partial(subprocess.run, command, cwd=package, check=True, capture_output=True), 1)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "hclust_teach"], cwd=ROOT)
        subprocess.run(["tar", "x", "-C", folder], input=archive, check=True)
        yield "200 worksheets with keys", class_set(ROOT, folder), class_set(folder, folder)
        for n, ending in ((50, "pdf"), (2000, "html")):
            path = Path(folder, f"x.{ending}")
            (ours, size), (old, old_size) = (saving(package, n, path) for package in (ROOT, folder))
            yield f".{ending}, {n:,} points ({size:.1f} MB, against {old_size:.1f})", ours, old
