"""From numbers to a PNG, beside SciPy's `dendrogram` and seaborn's `clustermap`.

Each side clusters by average linkage and draws at its own default size and 100 dots to the inch.
seaborn finds fastcluster installed, and uses it.
"""

import io
from functools import partial

import matplotlib
import numpy as np
import seaborn
from matplotlib import pyplot
from scipy.cluster.hierarchy import dendrogram, linkage

import hclust_teach as hc
from benchmarks.support import best


def to_png(draw, points):
    draw(points).savefig(io.BytesIO(), format="png", dpi=100)
    pyplot.close("all")


def scipys(points):
    dendrogram(linkage(points, "average"))
    return pyplot.gcf()


DENDROGRAMS = lambda points: hc.cluster(points, "average").dendrogram().figure, scipys
HEAT_MAPS = lambda points: hc.cluster(points, "average").heatmap(), seaborn.clustermap


def rows():
    matplotlib.use("agg")
    for what, both, shapes in (
        ("A dendrogram", DENDROGRAMS, [(64, 10), (500, 10), (2000, 10)]),
        ("A heat map", HEAT_MAPS, [(1000, 40), (80, 2000)]),
    ):
        for shape in shapes:
            points = np.random.default_rng(0).normal(size=shape)
            ours, theirs = (best(partial(to_png, draw, points), 5) for draw in both)
            yield f"{what}, {shape[0]:,} x {shape[1]:,}", ours, theirs
