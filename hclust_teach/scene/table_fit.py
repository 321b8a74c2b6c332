"""A table's heads, shortened and wrapped so that the whole table fits its panel."""

import re
from functools import lru_cache
from typing import NamedTuple

from hclust_teach.explanation.tables import Head, TextTable
from hclust_teach.scene.text import clipped, ems, wrapped

BLANK = 3.2  # Room for a number to be written by hand,
CHIP = 0.9  # a row's colour,
ROW = 1.65  # a row's height, and
HEAD_LINE = 1.2  # a line of a column's head, all in ems.


class Fit(NamedTuple):
    """Widths are in ems."""

    columns: list[tuple[str, ...]]  # The lines of each column's head.
    rows: list[str]
    first_width: float
    widths: list[float]
    note_height: float

    @property
    def width(self) -> float:
        return self.first_width + sum(self.widths)

    @property
    def head_height(self) -> float:
        return max(2, *map(len, self.columns)) * HEAD_LINE + 0.5

    @property
    def height(self) -> float:
        return self.head_height + ROW * len(self.rows) + self.note_height


def fit(table: TextTable) -> Fit:
    count = len(table.columns)
    padding = 0.9 if count <= 8 else 0.45
    digits = ems(max([cell.text for row in table.cells for cell in row], key=len)) * 1.12
    digits = digits if table.cells[0][-1].text else BLANK
    room = max(digits, min(10, 20 / count), BLANK if count <= 10 else 0)
    columns = [_head_lines(head.text, len(head.cluster or ()), room) for head in table.columns]
    rows = [_row_head(head, 11 if count <= 3 else 9 if count <= 10 else 7) for head in table.rows]
    widths = [max(digits, *map(ems, lines)) + padding for lines in columns]
    first_width = max(ems(name) or 2 * BLANK for name in rows) + CHIP + padding
    return Fit(columns, rows, first_width, widths, 1.4 if table.note else 0)


def _row_head(head: Head, room: float) -> str:
    """A cluster's label, with as many whole names as fit, and its count."""
    cluster = head.cluster
    if ems(head.text) <= room or cluster is None or cluster.count == 1:
        return clipped(head.text, room)
    end = f",… ({cluster.count})"
    names = wrapped(cluster.first_names(), room - ems(end), ",")[0]
    if ems(names + end) <= room:
        return names + end
    return f"{clipped(names + ',…', room - ems(end) + 1.3, 0)} ({cluster.count})"


@lru_cache(maxsize=5_000)
def _head_lines(text: str, count: int, room: float) -> tuple[str, ...]:
    """A column's head can be brief, because the row of the same place has it in full."""
    lines = [line.strip() for line in wrapped(re.split("(?<=[ ,])(?!…)", text), room, "")]
    if count > 1 and (len(lines) > 2 or max(map(ems, lines)) > room + 0.4):
        lines = [text.split(",")[0] + "…", f"({count})"]
    elif len(lines) > 3:
        lines = [*lines[:2], "…"]
    return tuple(clipped(line, room + 0.4, 0) for line in lines)
