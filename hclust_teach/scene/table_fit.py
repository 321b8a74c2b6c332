"""A table's heads, shortened and wrapped so that the whole table fits its panel."""

import re
from functools import lru_cache
from typing import NamedTuple

from hclust_teach.explanation.tables import Table
from hclust_teach.scene.text import clipped, ems, wrapped

CHIP = 0.9  # Room for a row's colour,
ROW = 1.65  # a row's height, and
HEAD_LINE = 1.2  # a line of a column's head, all in ems.


class Fit(NamedTuple):
    """Widths are in ems."""

    columns: list[tuple[str, ...]]  # The lines of each column's head.
    rows: list[str]
    first_width: float
    widths: list[float]

    @property
    def width(self) -> float:
        return self.first_width + sum(self.widths)

    @property
    def head_height(self) -> float:
        return max(2, *map(len, self.columns)) * HEAD_LINE + 0.5

    @property
    def height(self) -> float:
        return self.head_height + ROW * len(self.rows)


def fit(table: Table) -> Fit:
    count = len(table.columns)
    padding = 0.9 if count <= 8 else 0.45
    digits = ems(max([cell.text for row in table.cells for cell in row], key=len)) * 1.08
    room = max(digits, min(9, 19 / count))
    columns = [_head_lines(head.text, room) for head in table.columns]
    rows = [clipped(head.text, 9 if count <= 10 else 7, 4) for head in table.rows]
    widths = [max(digits, *map(ems, lines)) + padding for lines in columns]
    return Fit(columns, rows, max(map(ems, rows)) + CHIP + padding, widths)


@lru_cache(maxsize=5_000)
def _head_lines(text: str, room: float) -> tuple[str, ...]:
    """A column's head can be brief, because the row of the same place has it in full."""
    lines = [line.strip() for line in wrapped(re.split("(?<=[ ,])(?!…)", text), room, "")]
    if len(lines) > 3:
        lines = [*lines[:2], lines[-1] if lines[-1].startswith("(") else "…"]
    return tuple(clipped(line, room + 0.4, 0) for line in lines)
