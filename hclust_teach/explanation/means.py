"""The mean over the pairs between two sets of points."""

from collections.abc import Sequence
from statistics import fmean

from hclust_teach.explanation.explainer import Explainer
from hclust_teach.inputs.arrays import Ints

LISTED_PAIRS = 9  # A minimum, maximum or sum lists at most this many distances.
DRAWN_PAIRS = 56  # The most pairs to draw: 7 × 8, enough for any two clusters among 15 points.


def mean_over(explainer: Explainer, rows: Ints, columns: Ints, result: str, extra: int = 0) -> str:
    """The mean distance between two sets of points, written out up to `= result`."""
    block, sizes = explainer.run.distances[rows[:, None], columns], explainer.data.sizes
    if block.size == 1:
        return result
    if block.size <= LISTED_PAIRS and explainer.data.origin.weights is None:
        form = f"({' + '.join(['{}'] * block.size)}) / {block.size}"
        return explainer.digits.worked(form, block.ravel().tolist(), fmean, result, extra)
    total, pairs = (
        sizes[rows] @ block @ sizes[columns],
        int(sizes[rows].sum() * sizes[columns].sum()),
    )
    form = f"sum / pairs = {{}} / {pairs}"
    return explainer.digits.worked(form, [float(total)], lambda x: x[0] / pairs, result)


def drawn_pairs(rows: Ints, columns: Ints) -> Sequence[tuple[int, int]]:
    """All the pairs, or an even spread of them where there are too many to see."""
    xs, ys = rows.tolist(), columns.tolist()
    if len(xs) * len(ys) <= DRAWN_PAIRS:
        return [(i, j) for i in xs for j in ys]
    count = DRAWN_PAIRS // 3
    return [(xs[k * len(xs) // count], ys[k * 7 % count * len(ys) // count]) for k in range(count)]
