"""The Shepard diagram: each pair's cophenetic distance against its real one."""

import math

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes

from hclust_teach.analysis.measures.cophenetic.number import (
    cophenetic_correlation,
    cophenetic_distances,
)
from hclust_teach.drawing.plotting.axes import checked_ax, pyplot_ax
from hclust_teach.drawing.plotting.lettering import add_notes, titled
from hclust_teach.drawing.plotting.settings import cluster_palette
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.digits import INDICES
from hclust_teach.explanation.lines import notes_on
from hclust_teach.inputs.limits import check_pairs


def shepard(tree: Tree, ax: Axes | None) -> Axes:
    check_pairs(len(tree.data), "A Shepard diagram")
    if ax is None:
        height = 72 * mpl.rcParams["figure.figsize"][1]
        ax, is_ours = pyplot_ax((1.1 * height, height))
        if is_ours:
            ax.figure.set_layout_engine("constrained")  # type: ignore[union-attr]
    checked_ax(ax)
    pairs = np.triu_indices(len(tree.data), 1)
    x, y = tree.run.distances[pairs], cophenetic_distances(tree)[pairs]
    crowd = math.log10(len(x))
    size, alpha = (
        np.interp(crowd, (1.5, 3, 5), (36, 9, 2)),
        np.interp(crowd, (1.5, 3, 5), (0.8, 0.4, 0.1)),
    )
    ax.scatter(
        x,
        y,
        size,
        color=cluster_palette()[0],
        alpha=float(alpha),
        linewidths=0,
        rasterized=crowd > 4,
    )
    # Where the tree keeps a pair's distance, its dot is on this line.
    ends = [x.min(), x.max()]
    ax.plot(ends, ends, color=mpl.rcParams["text.color"], linestyle="--", linewidth=1, alpha=0.6)
    r = cophenetic_correlation(tree)
    said = "is not defined" if math.isnan(r) else INDICES.show(r)
    ax.set_title(f"Cophenetic correlation {said}")
    name = "similarity" if tree.run.proximity.is_similarity else "distance"
    given = name if tree.run.metric.name == "precomputed" else tree.run.metric.title
    titled(ax.set_xlabel, given)
    titled(ax.set_ylabel, f"cophenetic {name}")
    add_notes(ax, [f"{tree.run.method.title}.", *notes_on(tree.data)])
    return ax
