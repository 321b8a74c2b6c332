"""A table's heads, shortened and wrapped so that the whole table fits its panel."""

import re
from functools import lru_cache
from typing import NamedTuple

from hclust_teach.drawing.text import Names, ems, wrapped
from hclust_teach.engine.clusters import Cluster
from hclust_teach.engine.notation import first_and_count, unbroken_pieces
from hclust_teach.explanation.tables import Head, TextTable

BLANK = 3.2  # Room for a number to be written by hand. These lengths are all in ems.
CHIP = 0.9  # Room for the dot of a row's colour.
HEAD_LINE = 1.15  # The height of one line of a column's head.
NOTE = 1.4  # The height of the note beneath an excerpt.
PHONE = 30  # The widest table that a phone can show.
BOLD = 1.1


class Fit(NamedTuple):
    """A table's texts as they will be shown, and its lengths in ems."""

    columns: list[tuple[str, ...]]  # The lines of each column's head.
    rows: list[str]
    cells: list[list[str]]
    first_width: float
    widths: list[float]
    head_height: float
    row_height: float
    note: str

    @property
    def width(self) -> float:
        return self.first_width + sum(self.widths)

    @property
    def height(self) -> float:
        return self.head_height + self.row_height * len(self.rows) + (NOTE if self.note else 0)

    def em_within(self, width: float, height: float) -> float:
        return min(width / self.width, height / self.height)


def fit(table: TextTable, names: Names) -> Fit:
    count = len(table.columns)
    padding = 0.7 if count <= 5 else 0.45
    numbers = [cell.text for row in table.cells for cell in row if cell.role != "gone"]
    digits = BLANK if table.is_to_fill_in else ems(max(numbers, key=len)) * BOLD
    room = max(digits, min(8, 17 / count), 2.7, names.widest if names.widest < 3.5 else 0)
    row_room = max(7, min(12, int(PHONE - CHIP - count * (room + padding))))
    rows = [_row_head(head, names, row_room) for head in table.rows]
    columns = [_column_head(head, names, room) for head in table.columns]
    cells = [[cell.text for cell in row] for row in table.cells]
    needs = [digits] * count
    if count > 6 and not table.is_to_fill_in:  # One long number must not widen every column.
        needs = [min(digits, ems(max(texts, key=len)) * BOLD) for texts in zip(*cells, strict=True)]
    widths = [
        max(need, *map(ems, lines)) + padding for need, lines in zip(needs, columns, strict=True)
    ]
    for name, row, texts in zip(rows, table.cells, cells, strict=True):
        if row[-1].role == "gone":
            texts[-1], widths[-1] = name, max(widths[-1], ems(name) * BOLD + padding)
    first_width = max(ems(name) or 2 * BLANK for name in rows) + CHIP + padding
    lines = 2 if table.is_to_fill_in else max(map(len, columns))
    row_height = 1.65 if table.is_to_fill_in else 1.5 if len(rows) <= 7 else 1.35
    return Fit(
        columns, rows, cells, first_width, widths, lines * HEAD_LINE + 0.45, row_height, table.note
    )


def excerpt(table: TextTable) -> TextTable:
    """The table's kept rows and columns, to show where the whole would be too small to read."""
    rows, columns = table.kept_of(table.rows), table.kept_of(table.columns)
    return TextTable(
        [table.columns[j] for j in columns],
        [table.rows[i] for i in rows],
        [[table.cells[i][j] for j in columns] for i in rows],
        table.kept_note,
        is_excerpt=True,
    )


def _row_head(head: Head, names: Names, room: float) -> str:
    cluster = head.cluster
    if ems(head.text) <= room or cluster is None or not cluster.is_listed:
        return head.text
    if cluster.count == 1:
        return names.within(room)[cluster.id]
    return " ".join(_first_and_count(cluster, names, room - 2.5))


def _column_head(head: Head, names: Names, room: float) -> tuple[str, ...]:
    """A column's head can be short, because the row of the same place has it in full."""
    cluster, lines = head.cluster, _lines(head.text, room)
    if cluster is None or not cluster.is_listed:
        return lines
    if len(lines) <= 2 and max(map(ems, lines)) <= room + 0.4:
        return lines
    if cluster.count == 1:
        return (names.within(room + 0.4)[cluster.id],)
    return _first_and_count(cluster, names, max(2.7, room - 1))


def _first_and_count(cluster: Cluster, names: Names, room: float) -> tuple[str, str]:
    """A short name for a cluster: its first member, which no other has, and its count."""
    return first_and_count(names.within(room)[cluster.members[0]], cluster.count)


@lru_cache(maxsize=5_000)
def _lines(text: str, room: float) -> tuple[str, ...]:
    pieces = [word for piece in unbroken_pieces(text) for word in re.split("(?<= )", piece)]
    return tuple(line.strip() for line in wrapped(pieces, room + 0.4, ""))
