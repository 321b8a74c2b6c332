"""The usual way to show a step: a scatter, a heat map and SciPy's dendrogram."""

from scipy.cluster.hierarchy import dendrogram, fcluster, linkage
from scipy.spatial.distance import pdist, squareform


def draw(axes, points, step, method="average", matrix=None):
    matrix = linkage(points, method) if matrix is None else matrix
    axes[0].scatter(*points.T, c=fcluster(matrix, len(points) - step, "maxclust"), cmap="tab10")
    order = dendrogram(matrix, ax=axes[2], color_threshold=matrix[step - 1, 2])["leaves"]
    axes[1].imshow(squareform(pdist(points[order])))
    axes[1].set_title(f"Step {step}")
