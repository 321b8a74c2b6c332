"""What DIANA needs to know about a cluster: its diameter and its points' total distances."""

from dataclasses import dataclass, replace

import numpy as np

from hclust_teach.inputs.arrays import Floats, Ints

BLOCK = 64  # Rows read at a time, so that no second square is needed.


@dataclass
class Group:
    """A cluster that is waiting to be split."""

    square: Floats  # The distances between all points.
    sizes: Floats  # How many rows each point stands for.
    rows: Ints
    totals: Floats  # Each point's total distance to the others of the group.
    reach: Floats  # For each point, an upper bound on its distance to any other of the group.
    diameter: float
    surveyed: float  # The diameter when the totals were last added up afresh.

    @classmethod
    def survey(cls, square: Floats, sizes: Floats, rows: Ints) -> "Group":
        """The group of these rows, measured from scratch."""
        weights, totals, reach = sizes.take(rows), np.empty(len(rows)), np.empty(len(rows))
        for start in range(0, len(rows), BLOCK):
            some = slice(start, start + BLOCK)
            # Whole rows are quicker to fetch than single entries, unless few entries are wanted.
            many = 8 * len(rows) > len(square)
            block = square[rows[some]].take(rows, 1) if many else square[rows[some, None], rows]
            np.dot(block, weights, out=totals[some])
            np.maximum.reduce(block, 1, out=reach[some])
        if own := square.item(0):  # The diagonal is not zero for similarities.
            totals -= own * weights
        diameter = reach.item(reach.argmax())
        return cls(square, sizes, rows, totals, reach, diameter, diameter)

    def widest_pair(self) -> tuple[int, int]:
        """Two points that are a diameter apart."""
        place = int(self.reach.argmax())
        distances = self.square[self.rows[place]].take(self.rows)
        distances[place] = -np.inf
        return int(self.rows[place]), int(self.rows[distances.argmax()])

    def part(self, keep: np.ndarray, rows: Ints) -> "Group":
        """The group of these `rows`, which are the ones marked in `keep`.

        Where points leave a few at a time, a survey after each split would take n^3 time in
        all. So a large part subtracts those that left, unless they were so far away that
        the subtraction would lose digits.
        """
        if len(rows) > max(64, 0.8 * len(self.rows)):
            reach = self.reach[keep]
            # A reach is only an upper bound. Measure the highest one exactly, and repeat until the
            # highest is already exact: that is the diameter.
            while True:
                top = reach.argmax()
                bound, reach[top] = reach[top], self.square[rows[top]].take(rows).max()
                if reach[top] >= bound:
                    break
            if abs(bound) >= abs(self.surveyed) / 2:
                gone = self.rows[~keep]
                totals = self.totals[keep] - self.sizes[gone] @ self.square[gone[:, None], rows]
                return replace(self, rows=rows, totals=totals, reach=reach, diameter=float(bound))
        return Group.survey(self.square, self.sizes, rows)
