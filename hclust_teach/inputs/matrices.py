"""Distances and similarities as books print them, made square."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.checks import (
    bad_value,
    column_name,
    floats,
    is_sequence,
    row_name,
    rows_of,
)
from hclust_teach.inputs.limits import LARGEST_VALUE, SMALLEST_SPREAD, check_size

Labels = Sequence[str] | None

NOISE = 1e-12  # Rounding error that is forgiven, relative to the largest entry.


class LooksLikeSimilarities(ValueError):
    def __init__(self) -> None:
        super().__init__(
            "The diagonal holds ones, or the largest value, so these look like similarities, not "
            "distances. Use hc.Dataset.from_similarities, or kind='similarities' for a file."
        )


def looks_like_distances(table: Floats) -> bool:
    """Whether three rows or more have a zero diagonal, and are symmetric or fill just one half."""
    if not len(table) == table.shape[1] >= 3:
        return False
    noise, lower = NOISE * np.abs(table).max(), np.tri(len(table), k=-1, dtype=bool)
    if np.abs(table.diagonal()).max() > noise:
        return False
    is_triangle = any((t[lower] > 0).all() and not t.T[lower].any() for t in (table, table.T))
    return bool(is_triangle or not _lopsided(table, noise).any())


def square_matrix(matrix: Any, labels: Labels, similarities: bool) -> Floats:
    """The whole, checked matrix, from a square, either triangle, or SciPy's condensed form."""
    rows = rows_of(matrix)
    if len(rows) and is_sequence(rows[0]):
        check_size(max(len(rows), 2))
        table = _from_rows(rows, labels, similarities)
    else:
        table = _from_condensed(rows)
    check_size(len(table))
    if labels is not None and len(labels) != len(table):
        raise ValueError(f"{len(table)} labels are needed, but {len(labels)} were given.")
    if np.isnan(table.diagonal()).all():
        top = max(1.0, np.nan_to_num(table).max()) if similarities else 0.0
        np.fill_diagonal(table, top)
    return _checked(table, labels, similarities)


def _numbers(rows: Any, labels: Labels) -> Floats:
    return floats(rows, lambda i, j: (row_name(i, labels), column_name(j, labels)))


def _from_condensed(entries: Any) -> Floats:
    n = (1 + math.isqrt(1 + 8 * len(entries))) // 2
    if n * (n - 1) // 2 != len(entries):
        raise ValueError(
            f"A flat list holds one entry for each pair of points: {n * (n - 1) // 2} for {n} "
            f"points, or {n * (n + 1) // 2} for {n + 1}. This one has {len(entries)}."
        )
    check_size(n)
    table = np.full((n, n), np.nan)
    upper = ~np.tri(n, dtype=bool)
    table[upper] = table.T[upper] = _numbers(entries, None)[:, 0]
    return table


def _from_rows(rows: Any, labels: Labels, similarities: bool) -> Floats:
    table = _numbers(_padded(rows, labels), labels)
    if len(table) != table.shape[1]:
        raise ValueError(
            f"A matrix must be square or a triangle, but this has {len(table)} rows and "
            f"{table.shape[1]} columns. For rows of features, use hc.Dataset.from_points."
        )
    lower = np.tri(len(table), k=-1, dtype=bool)
    for half, other in ((table, table.T), (table.T, table)):
        if np.isnan(other[lower]).all():
            return _mirrored(half, _lacks_diagonal(half, labels, similarities))
        if not other[lower].any():  # The other half is zeros, as np.tril and np.triu leave it.
            return _mirrored(half, lacks_diagonal=False)
    return table


def _padded(rows: Any, labels: Labels) -> Any:
    """Ragged rows, with NaN in the half that they leave out."""
    if isinstance(rows, np.ndarray) and rows.ndim > 1:
        return rows
    rows = [list(row) if is_sequence(row) else [row] for row in rows]
    lengths = [len(row) for row in rows]
    if len(set(lengths)) == 1:
        return rows
    n = len(rows)
    shortest = min(*lengths, 1)
    growing = list(range(shortest, shortest + n))
    if lengths == growing:
        return [row + [np.nan] * (n - len(row)) for row in rows]
    if lengths == growing[::-1]:
        return [[np.nan] * (n - len(row)) + row for row in rows]
    shapes = ([n] * n, growing, growing[::-1])
    shape = max(shapes, key=lambda shape: np.sum(np.equal(shape, lengths)))
    odd = next(i for i in range(n) if lengths[i] != shape[i])
    raise ValueError(
        f"{row_name(odd, labels if labels and len(labels) == n else None)} has {lengths[odd]} "
        f"values where {shape[odd]} are expected. Give a whole square or a whole triangle."
    )


def _lacks_diagonal(lower: Floats, labels: Labels, similarities: bool) -> bool:
    """Whether a triangle's longest edge holds entries between different points."""
    edge = lower.diagonal()
    if np.isnan(edge).all():
        return False
    if labels is not None and len(labels) - len(lower) in (0, 1):
        return len(labels) > len(lower)
    if len(edge) == 1:
        return bool(edge[0])
    if similarities:
        return not (edge == np.nanmax(lower)).all()
    if (edge == 1).all() and np.nanmax(lower) == 1 > np.nanmin(lower):
        raise LooksLikeSimilarities
    return bool(np.mean(np.abs(edge) <= NOISE * np.nanmax(np.abs(lower))) <= 0.5)


def _mirrored(lower: Floats, lacks_diagonal: bool) -> Floats:
    if lacks_diagonal:
        lower = np.pad(lower, ((1, 0), (0, 1)), constant_values=np.nan)
    return np.where(np.tri(len(lower), dtype=bool), lower, lower.T)


def _lopsided(table: Floats, noise: float) -> Any:
    return np.abs(table - table.T) > noise + 1e-9 * np.abs(table)


def _checked(table: Floats, labels: Labels, similarities: bool) -> Floats:
    def refuse(wrong: Any, problem: str) -> None:
        if wrong.any():
            i, j = (wrong.argmax(),) * 2 if wrong.ndim == 1 else np.argwhere(wrong)[0].tolist()
            row, column = row_name(i, labels), column_name(j, labels)
            if not problem:
                raise ValueError(bad_value(table[i, j], row, column))
            problem = problem.format(mirror=f"{table[j, i]:.12g}")
            raise ValueError(f"{row} has {table[i, j]:.12g} for {column}, {problem}")

    refuse(~(np.abs(table) <= LARGEST_VALUE), "")
    largest = np.abs(table).max()
    if 0 < largest < SMALLEST_SPREAD:
        raise ValueError("The entries are so small that their squares vanish. Use smaller units.")
    noise, diagonal = NOISE * largest, table.diagonal()
    if similarities:
        top = diagonal.max()
        if not diagonal.any() and table.max() > 0:
            raise ValueError(
                "The diagonal holds zeros, so these look like distances, not similarities. "
                "Use hc.Dataset.from_distances, or put ones on the diagonal."
            )
        refuse(diagonal < top - noise, f"but the diagonal must hold one value, here {top:g}.")
        refuse(table > top + noise, f"more than a point's similarity to itself, {top:g}.")
    else:
        top = np.float64(0)
        if np.allclose(diagonal, 1) or (largest > 0 and (diagonal == largest).all()):
            raise LooksLikeSimilarities
        refuse(np.abs(diagonal) > noise, "but a point's distance to itself must be 0.")
        refuse(table < -noise, "but a distance cannot be negative. Correct it.")
    refuse(_lopsided(table, noise), "but the mirror cell has {mirror}. Make the two equal.")
    table = (table + table.T) / 2
    np.fill_diagonal(table, top)
    return np.minimum(table, top, out=table) if similarities else np.maximum(table, 0, out=table)
