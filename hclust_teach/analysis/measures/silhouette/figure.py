"""The silhouette plot: a bar for each point, cluster by cluster."""

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from hclust_teach.analysis.measures.silhouette.number import Silhouettes
from hclust_teach.drawing.colours import colours
from hclust_teach.drawing.plotting.axes import checked_ax, extent
from hclust_teach.drawing.plotting.figure import ShowingFigure
from hclust_teach.drawing.plotting.leaf_names import LeafNames, length_for
from hclust_teach.drawing.plotting.lettering import add_notes
from hclust_teach.drawing.plotting.settings import cluster_palette, font_size
from hclust_teach.drawing.projection import projection
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.lines import notes_on
from hclust_teach.explanation.methods import explainer_for


def silhouette_plot(tree: Tree, found: Silhouettes, ax: Axes | None) -> Figure:
    scores, k, n, names = found.scores, found.k, len(tree.data), tree.data.names
    in_palette = colours(tree, lambda: projection(tree.run).points, k)
    if ax is None:
        width, height = mpl.rcParams["figure.figsize"]
        tall = length_for(n + k, 8) / 72 + 1 if n <= 70 else 0
        ax = ShowingFigure((width, max(height, tall)), layout="constrained").add_subplot()
        ax.figure.set_label(f"The silhouettes of {n:,} points in {k} clusters")
    checked_ax(ax)
    gap, palette = (1 + n // 60) * (2 * k <= n), cluster_palette()
    pitch = extent(ax)[1] / (n + gap * k)
    half, paints, bars = 0.42 if pitch > 4 else 0.5, [], []
    shown: list[str] = []
    for number, cluster in enumerate(tree.clusters(k)):
        rows = sorted(cluster.members, key=lambda row: -scores[row])
        for y, score in enumerate(scores[rows].tolist(), len(shown)):
            bars.append([(0, y - half), (score, y - half), (score, y + half), (0, y + half)])
        paints += [palette[in_palette[cluster.id] if cluster.count > 1 else -1]] * len(rows)
        if pitch * (len(rows) + gap) >= font_size():
            mean = np.average(scores[rows], weights=tree.data.sizes[rows])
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
    ax.add_collection(PolyCollection(bars, facecolors=paints, linewidths=0, antialiaseds=pitch > 4))
    ink, low = mpl.rcParams["text.color"], min(0, scores.min()) - 0.03
    ax.axvline(0, color=ink, linewidth=0.8)
    ax.axvline(found.mean, color=ink, linestyle="--", linewidth=1, alpha=0.7)
    # The clusters' labels stand beyond the longest bar.
    share = min(0.45, 10 * font_size() / extent(ax)[0])
    high = max(1, low + (scores.max() - low) / (1 - share))
    ax.set(xlim=(low, high), ylim=(len(shown) - gap - 0.3, -0.7))
    ax.set_xticks([x for x in np.arange(-4, 5) / 4 if x >= low])
    ax.set_xlabel(f"silhouette (dashed: the mean, {found.mean:z.2f})")
    ax.spines[["left", "top", "right"]].set_visible(False)
    ax.spines["bottom"].set_bounds(low, 1)
    LeafNames(shown, is_across=False).put_on(ax.yaxis)
    add_notes(ax, [f"{explainer_for(tree.run).title}.", *notes_on(tree.data)])
    return ax.get_figure(root=True)  # type: ignore[return-value]
