"""The silhouette plot and the Shepard diagram."""

import math

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from hclust_teach.analysis.measures.silhouette.working import INDICES
from hclust_teach.analysis.measures.validity import Validity
from hclust_teach.analysis.plots.finished_tree import FinishedTree
from hclust_teach.drawing.plotting import axes as paper
from hclust_teach.drawing.plotting.axes import extent, font_size
from hclust_teach.drawing.plotting.leaf_names import LeafNames, length_for
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.exports.slides.figure import Slide
from hclust_teach.hierarchy import Hierarchy
from hclust_teach.inputs.limits import check_pairs


def silhouette_plot(validity: Validity, ax: Axes | None) -> Figure:
    scores, tree = validity.silhouettes, FinishedTree(validity.tree, validity.k)
    n, names = len(scores), validity.tree.data.names
    if ax is None:
        width, height = mpl.rcParams["figure.figsize"]
        tall = length_for(n + validity.k, 8) / 72 + 1 if n <= 70 else 0
        ax = Slide((width, max(height, tall)), layout="constrained").add_subplot()
        ax.figure.set_label(f"The silhouettes of {n:,} points in {validity.k} clusters")
    paper.checked_ax(ax)
    gap, palette = (1 + n // 60) * (2 * validity.k <= n), paper.palette()
    pitch = extent(ax)[1] / (n + gap * validity.k)
    half, colours, bars = 0.42 if pitch > 4 else 0.5, [], []
    shown: list[str] = []
    for number, cluster in enumerate(tree.clusters):
        rows = sorted(cluster.members, key=lambda row: -scores[row])
        for y, score in enumerate(scores[rows].tolist(), len(shown)):
            bars.append([(0, y - half), (score, y - half), (score, y + half), (0, y + half)])
        colours += [palette[tree.colour(cluster)]] * len(rows)
        if pitch * (len(rows) + gap) >= font_size():
            mean = np.average(scores[rows], weights=tree.tree.data.sizes[rows])
            label, middle = f"cluster {number}: {mean:z.2f}", len(shown) + (len(rows) - 1) / 2
            ax.text(
                0.99,
                middle,
                label,
                transform=ax.get_yaxis_transform(),
                ha="right",
                va="center",
                size=0.9 * font_size(),
            )
        shown += [*(names[row] for row in rows), *[""] * gap]
    ax.add_collection(
        PolyCollection(bars, facecolors=colours, linewidths=0, antialiaseds=pitch > 4)
    )
    ink, low = mpl.rcParams["text.color"], min(0, scores.min()) - 0.03
    ax.axvline(0, color=ink, linewidth=0.8)
    ax.axvline(validity.silhouette, color=ink, linestyle="--", linewidth=1, alpha=0.7)
    # The clusters' labels stand beyond the longest bar.
    share = min(0.45, 10 * font_size() / extent(ax)[0])
    high = max(1, low + (scores.max() - low) / (1 - share))
    ax.set(xlim=(low, high), ylim=(len(shown) - gap - 0.3, -0.7))
    ax.set_xticks([x for x in np.arange(-4, 5) / 4 if x >= low])
    ax.set_xlabel(f"silhouette (dashed: the mean, {validity.silhouette:z.2f})")
    ax.spines[["left", "top", "right"]].set_visible(False)
    ax.spines["bottom"].set_bounds(low, 1)
    LeafNames(shown, is_across=False).put_on(ax.yaxis)
    paper.add_notes(ax, [f"{explainer_for(tree.tree.run).title}.", *tree.notes])
    return ax.get_figure(root=True)  # type: ignore[return-value]


def shepard(tree: Hierarchy, ax: Axes | None) -> Axes:
    check_pairs(len(tree.data), "A Shepard diagram")
    if ax is None:
        height = 72 * mpl.rcParams["figure.figsize"][1]
        ax, is_ours = paper.pyplot_ax((1.1 * height, height))
        if is_ours:
            ax.figure.set_layout_engine("constrained")  # type: ignore[union-attr]
    paper.checked_ax(ax)
    pairs, finished = np.triu_indices(len(tree.data), 1), FinishedTree(tree)
    x, y = tree.run.distances[pairs], tree.cophenetic().values[pairs]
    crowd = math.log10(len(x))
    size, alpha = (
        np.interp(crowd, (1.5, 3, 5), (36, 9, 2)),
        np.interp(crowd, (1.5, 3, 5), (0.8, 0.4, 0.1)),
    )
    ax.scatter(
        x, y, size, color=paper.palette()[0], alpha=float(alpha), linewidths=0, rasterized=crowd > 4
    )
    # Where the tree keeps a pair's distance, its dot is on this line.
    ends = [x.min(), x.max()]
    ax.plot(ends, ends, color=mpl.rcParams["text.color"], linestyle="--", linewidth=1, alpha=0.6)
    r = tree.cophenetic_correlation()
    said = "is not defined" if math.isnan(r) else INDICES.show(r)
    ax.set_title(f"Cophenetic correlation {said}")
    name = "similarity" if tree.run.proximity.is_similarity else "distance"
    given = name if tree.run.metric.name == "precomputed" else tree.run.metric.title
    paper.titled(ax.set_xlabel, given)
    paper.titled(ax.set_ylabel, f"cophenetic {name}")
    paper.add_notes(ax, [f"{tree.run.method.title}.", *finished.notes])
    return ax
