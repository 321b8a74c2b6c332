"""From a fresh process to the first picture, imports included."""

import subprocess
import sys
from functools import partial

from benchmarks.support import best

POINTS = "import numpy as np; points = np.random.default_rng(0).random(({n}, 2))\n"
OURS = "import hclust_teach as hc; hc.cluster(points, 'average')._repr_mimebundle_()"
PEER = """import io, matplotlib.pyplot as plt
from benchmarks.usual import draw
figure, axes = plt.subplots(1, 3, figsize=(12.8, 4.8))
draw(axes, points, 3)
figure.savefig(io.BytesIO())"""


def rows():
    for n in (6, 200):
        commands = ([sys.executable, "-c", POINTS.format(n=n) + code] for code in (OURS, PEER))
        yield f"{n} points", *(best(partial(subprocess.check_call, c), 7) for c in commands)
