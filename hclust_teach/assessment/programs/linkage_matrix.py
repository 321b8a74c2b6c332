"""A student's linkage matrix, read as far as its cluster numbers make sense."""

from typing import Any, NamedTuple

import numpy as np

from hclust_teach.inputs.arrays import Floats

FORM = "Each row has four numbers: the two clusters, the height, and the new cluster's size."


class Fault(Exception):
    def __init__(self, step: int | None, mistake: str | None, message: str) -> None:
        self.step, self.mistake, self.message = step, mistake, message


class StudentRow(NamedTuple):
    numbers: tuple[int, int]  # The two clusters' numbers, as the student gave them.
    firsts: tuple[int, int]  # The lowest point of each cluster, the lower first.
    height: float
    size: float
    true_size: int


def as_table(given: Any, points: int) -> Floats:
    """The matrix as floats. Raises a `Fault` unless each merge has a row of four finite numbers."""
    try:
        table = np.array([*given] if hasattr(given, "__next__") else given)
        if table.dtype.kind not in "iufO" or given is None:
            raise TypeError
        table = table.astype(float)
    except (TypeError, ValueError, OverflowError):
        hint = " Does your function end in a return?" if given is None else ""
        said = f"This is no table of numbers: {given!r:.60}.{hint} {FORM}"
        raise Fault(None, "malformed", said) from None
    wanted = f"For {points:,} points it needs a row for each merge: ({points - 1}, 4)"
    if table.shape != (points - 1, 4):
        hint = " Transpose it." if table.shape == (4, points - 1) else ""
        merges = len(table) if table.ndim == 2 else 0
        if not hint and merges * (merges + 1) // 2 == points > 1:
            hint = " If the data is a list of distances, pass hc.Dataset.from_distances(data)."
        raise Fault(
            None, "malformed", f"The matrix has the shape {table.shape}. {wanted}.{hint} {FORM}"
        )
    for row, column in np.argwhere(~np.isfinite(table))[:1].tolist():
        said = (
            f"Z[{row}] holds {table[row, column]}. Look for a division by 0, or the root of a "
            "negative number."
        )
        raise Fault(row + 1, "malformed", said)
    return table


def readable_rows(table: Floats) -> tuple[list[StudentRow], Fault | None]:
    """The rows before the first with an impossible cluster number, and that row's fault or None."""
    n, numbers = len(table) + 1, table[:, :2]
    if sorted(numbers.ravel()) == [*range(1, 2 * n - 1)]:
        said = f"The clusters are numbered from 1. The points are 0 to {n - 1}."
        return [], Fault(1, "cluster_numbers", said)
    # For each cluster that is not yet merged: its lowest point and its size.
    live = {number: (number, 1) for number in range(n)}
    merged_in: dict[float, int] = {}
    rows: list[StudentRow] = []
    for i, (a, b, height, size) in enumerate(table.tolist()):
        for number in (a, b):
            if number not in live or a == b:
                return rows, Fault(
                    i + 1, "cluster_numbers", f"Z[{i}] {_why_not(number, a == b, merged_in, n, i)}"
                )
        (first_a, size_a), (first_b, size_b) = live.pop(a), live.pop(b)
        live[n + i], merged_in[a], merged_in[b] = (min(first_a, first_b), size_a + size_b), i, i
        firsts = min(first_a, first_b), max(first_a, first_b)
        rows.append(StudentRow((int(a), int(b)), firsts, height, size, size_a + size_b))
    return rows, None


def _why_not(number: float, is_twice: bool, merged_in: dict[float, int], n: int, row: int) -> str:
    rule = f"The points are 0 to {n - 1}, and the cluster that Z[i] makes is number {n} + i."
    if is_twice:
        return f"merges cluster {number:g} with itself. Leave the diagonal out of the search."
    if number in merged_in:
        earlier = merged_in[number]
        return (
            f"merges cluster {number:g}, which Z[{earlier}] put into cluster {n + earlier}. {rule}"
        )
    if number.is_integer() and number >= n + row:
        return f"merges cluster {number:g}, which has not been made yet. {rule}"
    return f"has {number:g} for a cluster's number. {FORM} {rule}"
