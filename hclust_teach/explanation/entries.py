"""One entry of a proximity matrix, worked out in its linkage's own terms."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

import numpy as np

from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.linkages import Linkage, half
from hclust_teach.explanation.explainer import Explainer, Working
from hclust_teach.explanation.first_table import (
    MOST_TERMS,
    point_distance,
    root_of_squares,
    vector,
)
from hclust_teach.explanation.lines import Passage, counted, mention

LISTED_PAIRS = 9  # A minimum, maximum or sum lists at most this many distances.
DRAWN_PAIRS = 56  # All the pairs between any two clusters of 15 points.


def basis_of(explainer: Explainer) -> str:
    """What an entry measures. DIANA's tables hold averages over the pairs."""
    return explainer.linkage.basis if explainer.linkage else "pairs"


def shows_increase(explainer: Explainer) -> bool:
    """Whether the entries are increases in the sum of squares, and not distances."""
    return explainer.linkage is not None and explainer.linkage.shown is half


def rule(explainer: Explainer) -> str:
    """How the linkage makes a new row."""
    by_size = explainer.data.weights is not None and basis_of(explainer) in (
        "pairs",
        "centroids",
        "squares",
    )
    return _rule(explainer) + " A prototype counts for all of its rows." * by_size


def _rule(explainer: Explainer) -> str:
    words, basis = explainer.words, basis_of(explainer)
    increase = "nA × nB / (nA + nB) × gap², where the gap is between the centroids"
    if explainer.data.points is None and explainer.linkage and explainer.linkage.squared:
        return "The new row follows from the old ones, taking the given distances as Euclidean."
    return {
        "nearest": f"Each new entry is the {words.smaller} of the two that it replaces.",
        "farthest": f"Each new entry is the {words.larger} of the two that it replaces.",
        "pairs": f"Each new entry is the mean {words.distance} over all pairs of points.",
        "centroids": "Each new entry is the distance between two centroids.",
        "midpoints": "Each new entry is the distance between two centres. The new centre is "
        "halfway between the two old ones, whatever their sizes.",
        "squares": f"Each new entry is an increase in the sum of squares: {increase}."
        if shows_increase(explainer)
        else f"Each new entry is √(2 × increase). The increase is {increase}.",
        "table": "Each new entry comes from the two that it replaces.",
    }[basis]


def new_entry(explainer: Explainer, x: Cluster, y: Cluster) -> str:
    """One line for the entry between the newly made cluster `x` and another."""
    basis, result = basis_of(explainer), explainer.show(explainer.entry(x, y))
    points = explainer.data.points
    if basis == "pairs" and (_listable(explainer, x, y) or not explainer.linkage):
        return (
            f"{explainer.between(x, y)} = {mean_over(explainer, *_rows(explainer, x, y), result)}"
        )
    if basis == "squares" and points is not None:
        return ", so ".join(_ward(explainer, x, y, result)[1:])
    if basis in ("centroids", "midpoints") and points is not None and points.shape[1] <= MOST_TERMS:
        return _between_centres(explainer, x, y, result)
    return _from_table(explainer, x, y, result)


def explain_entry(explainer: Explainer, x: Cluster, y: Cluster, extra: int = 0) -> Working:
    """An entry in full, from the points themselves where the linkage allows."""
    if (x.count > 1 or y.count > 1) == (x.id < y.id):
        x, y = y, x  # The newer cluster comes first; of two points, the earlier.
    words, basis, both = explainer.words, basis_of(explainer), (x, y)
    result = explainer.show(explainer.entry(x, y), extra)
    has_points = explainer.data.points is not None
    if x.count == 1 and basis != "squares":
        lines = point_distance(explainer, x.id, y.id, extra)
        what = f"The {words.distance} between two points"
        given = explainer.data.kind in ("distances", "similarities")
        passage = Passage(f"{what}, as given." if given else f"{what}.", tuple(lines))
        return Working(passage, both, [(x.id, y.id)])
    if basis in ("nearest", "farthest"):
        return _extreme_pair(explainer, x, y, result, extra)
    if basis == "pairs":
        rows = _rows(explainer, x, y)
        line = f"{explainer.between(x, y)} = {mean_over(explainer, *rows, result, extra)}"
        what = f"The mean {words.distance} over {counted(x.size * y.size, 'pair')} of points."
        return Working(Passage(what, (line,)), both, drawn_pairs(*rows))
    if basis == "squares":
        what = "the increase in the sum of squares if they merge"
        what = f"This is {what}." if shows_increase(explainer) else f"This is √(2 × {what})."
        return Working(Passage(what, _ward_in_full(explainer, x, y, result)), both, spokes=True)
    if basis != "table" and has_points:
        name = "centroid" if basis == "centroids" else "centre"
        lines = [centre_line(explainer, c) for c in both if c.count > 1]
        lines.append(_between_centres(explainer, x, y, result))
        passage = Passage(f"The distance between the two {name}s.", tuple(lines))
        return Working(passage, both, centres=True)
    a, b = x.parts
    what = f"It comes from the entries for {mention(a)} and {mention(b)}."
    passage = Passage(what, (_from_table(explainer, x, y, result),))
    if basis == "table":
        return Working(passage, both, drawn_pairs(*_rows(explainer, x, y)))
    return Working(passage, both, centres=True)


def centre_line(explainer: Explainer, cluster: Cluster) -> str:
    name = "centre" if basis_of(explainer) == "midpoints" else "centroid"
    return f"{name} of {mention(cluster)} = {vector(explainer, explainer.centres[cluster])}"


def update_written(
    explainer: Explainer, linkage: Linkage, x: Cluster, y: Cluster, result: str
) -> str:
    """A linkage's update with this table's numbers filled in, up to `= result`."""
    a, b = x.parts
    sizes, sign = {"size_a": a.size, "size_b": b.size, "size": y.size}, explainer.run.sign
    return explainer.digits.worked(
        _formula(explainer, linkage).format(to_a="{0}", to_b="{1}", between="{2}", **sizes),
        [explainer.entry(a, y), explainer.entry(b, y), explainer.entry(a, b)],
        lambda entries: sign * linkage.new_entry(*(sign * entry for entry in entries), **sizes),
        result,
    )


def _formula(explainer: Explainer, linkage: Linkage) -> str:
    """Among similarities, min and max change places."""
    return re.sub("min|max", lambda word: getattr(explainer.words, word[0]), linkage.formula)


def table_rule(explainer: Explainer) -> str:
    """How the linkage makes a new row from the old table alone."""
    assert explainer.linkage
    if basis_of(explainer) in ("nearest", "farthest"):
        return rule(explainer)
    d = explainer.words.symbol
    formula = _formula(explainer, explainer.linkage).format(
        to_a=f"{d}(X,Z)", to_b=f"{d}(Y,Z)", between=f"{d}(X,Y)", size_a="nX", size_b="nY", size="nZ"
    )
    sizes = ", where n counts a cluster's points" if "nX" in formula else ""
    return f"When X and Y merge, their entry for another cluster Z is {formula}{sizes}."


def entry_from_table(explainer: Explainer, x: Cluster, y: Cluster) -> str:
    """As `new_entry`, but always from the old table."""
    return _from_table(explainer, x, y, explainer.show(explainer.entry(x, y)))


def _from_table(explainer: Explainer, x: Cluster, y: Cluster, result: str) -> str:
    assert explainer.linkage
    return (
        f"{explainer.between(x, y)} = {update_written(explainer, explainer.linkage, x, y, result)}"
    )


def _rows(explainer: Explainer, x: Cluster, y: Cluster) -> tuple[np.ndarray, np.ndarray]:
    return explainer.rows(x), explainer.rows(y)


def _listable(explainer: Explainer, x: Cluster, y: Cluster) -> bool:
    return x.count * y.count <= LISTED_PAIRS and explainer.data.weights is None


def mean_over(
    explainer: Explainer, rows: np.ndarray, columns: np.ndarray, result: str, extra: int = 0
) -> str:
    """The mean distance between two sets of points, written out up to `= result`."""
    block, weights = explainer.run.distances[rows[:, None], columns], explainer.data.weights
    if block.size == 1:
        return result
    if block.size <= LISTED_PAIRS and weights is None:
        form = f"({' + '.join(['{}'] * block.size)}) / {block.size}"
        return explainer.digits.worked(form, block.ravel().tolist(), fmean, result, extra)
    if weights is None:
        total, pairs = block.sum(), block.size
    else:
        total = weights[rows] @ block @ weights[columns]
        pairs = int(weights[rows].sum() * weights[columns].sum())
    form = f"sum / pairs = {{}} / {pairs}"
    return explainer.digits.worked(form, [total], lambda x: x[0] / pairs, result)


def drawn_pairs(rows: np.ndarray, columns: np.ndarray) -> Sequence[tuple[int, int]]:
    """All the pairs, or an even spread of them where there are too many to see."""
    xs, ys = rows.tolist(), columns.tolist()
    if len(xs) * len(ys) <= DRAWN_PAIRS:
        return [(i, j) for i in xs for j in ys]
    count = DRAWN_PAIRS // 3
    return [(xs[k * len(xs) // count], ys[k * 7 % count * len(ys) // count]) for k in range(count)]


def _extreme_pair(explainer: Explainer, x: Cluster, y: Cluster, result: str, extra: int) -> Working:
    words, nearest = explainer.words, basis_of(explainer) == "nearest"
    rows, columns = _rows(explainer, x, y)
    block = explainer.run.distances[rows[:, None], columns]
    place = int(block.argmin() if nearest == (explainer.run.sign > 0) else block.argmax())
    i, j = int(rows[place // len(columns)]), int(columns[place % len(columns)])
    if block.size <= LISTED_PAIRS:
        terms = ", ".join(explainer.show(value, extra) for value in block.ravel().tolist())
        written = f"{words.min if nearest else words.max}({terms})"
    else:
        written = explainer.between(explainer.run.clusters[i], explainer.run.clusters[j])
    what = (
        f"Of their {block.size:,} pairs of points, {explainer.point(i)} and {explainer.point(j)} "
        f"are {words.closest if nearest else words.farthest}."
    )
    line = f"{explainer.between(x, y)} = {written} = {result}"
    return Working(Passage(what, (line,)), (x, y), [(i, j)])


def _between_centres(explainer: Explainer, x: Cluster, y: Cluster, result: str) -> str:
    written = root_of_squares(explainer, explainer.centres[x], explainer.centres[y], result)
    return f"{explainer.between(x, y)} = {written}"


def increase_of(explainer: Explainer, x: Cluster, y: Cluster, result: str) -> tuple[str, str]:
    """Ward's increase in the sum of squares, with enough digits to give the entry; and that."""
    if shows_increase(explainer):
        return result, result
    increase = explainer.entry(x, y) ** 2 / 2
    digits = explainer.digits
    extra = -digits.decimals if increase >= 1000 and not digits.trim else int(increase < 10)
    (shown,), result = digits.operands([increase], lambda v: math.sqrt(2 * v[0]), result, extra)
    return shown, result


def _ward(explainer: Explainer, x: Cluster, y: Cluster, result: str) -> list[str]:
    """The gap between the centroids, the increase that follows, and then the entry."""
    factor, entry = x.size * y.size / (x.size + y.size), explainer.entry(x, y)
    gap = math.sqrt((entry if shows_increase(explainer) else entry**2 / 2) / factor)
    increase, result = increase_of(explainer, x, y, result)
    (shown,), product = explainer.digits.operands([gap], lambda v: factor * v[0] ** 2, increase)
    written = f"{x.size} × {y.size} / {x.size + y.size} × {shown}² = {product}"
    if shows_increase(explainer):
        return [shown, f"{explainer.between(x, y)} = {written}"]
    height = f"{explainer.between(x, y)} = √(2 × {increase}) = {result}"
    return [shown, f"increase = {written}", height]


def _ward_in_full(explainer: Explainer, x: Cluster, y: Cluster, result: str) -> tuple[str, ...]:
    gap, *lines = _ward(explainer, x, y, result)
    points = explainer.data.points
    if points is None:
        return tuple(lines) if x.count == 1 else (_from_table(explainer, x, y, result),)
    written = root_of_squares(explainer, explainer.centres[x], explainer.centres[y], gap)
    lines.insert(0, f"gap between the centroids = {written}")
    if x.count > 1:
        (increase, _), (rows, others) = increase_of(explainer, x, y, result), _rows(explainer, x, y)
        sums = [
            _sum_of_squares(explainer, r) for r in (np.concatenate((rows, others)), rows, others)
        ]
        form = "check: sums of squares, after less before = {} − {} − {}"
        lines.append(explainer.digits.worked(form, sums, lambda v: v[0] - v[1] - v[2], increase))
    return tuple(lines)


def _sum_of_squares(explainer: Explainer, rows: np.ndarray) -> float:
    if len(rows) == 1:
        return 0.0
    points, weights = explainer.data.values[rows], explainer.data.sizes[rows]
    return float((weights @ (points - weights @ points / weights.sum()) ** 2).sum())
