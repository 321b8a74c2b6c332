"""DIANA beside R's `cluster::diana`, which is timed inside R. Needs Rscript."""

import io
import subprocess
from functools import partial

import numpy as np

import hclust_teach as hc
from benchmarks.support import best, shapes

R = 'x <- as.matrix(read.table("stdin")); cat(system.time(cluster::diana(x))[["elapsed"]])'


def rows():
    for n in (1000, 2000):
        for name, points in shapes(n).items():
            if name == "100 features" and n > 1000:
                continue  # R takes many minutes.
            np.savetxt(text := io.StringIO(), points)
            peer = subprocess.check_output(["Rscript", "-e", R], input=text.getvalue(), text=True)
            yield f"{n:,} points, {name}", best(partial(hc.cluster, points, "diana")), float(peer)
