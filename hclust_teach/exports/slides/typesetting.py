"""Tables and captions as marks. In the player the browser sets these itself."""

import math
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from hclust_teach.drawing.marks import Box, Dots, Lines, Mark, Text, box
from hclust_teach.drawing.plotting.fonts import in_reading_order
from hclust_teach.drawing.text import clipped, ems, wrapped
from hclust_teach.engine.order import Span
from hclust_teach.explanation.lines import Passage, plain
from hclust_teach.explanation.tables import TextTable
from hclust_teach.scene.motion import cell_key
from hclust_teach.scene.table_fit import CHIP, HEAD_LINE, Fit

# For each role of a cell: the role of its text's mark, and that of its background's.
CELLS = {
    "": ("name", "none"),
    "none": ("name", "none"),
    "faint": ("faint", "none"),
    "best": ("best-text", "best"),
    "tie": ("name", "tie"),
    "new": ("strong", "new"),
    "old": ("name", "old"),
    "fed": ("on-highlight", "fed"),
    "gone": ("best-text", "gone"),
}
LINE = 1.3
WORKING = 0.95  # The size of the arithmetic, as a share of the sentences' size.


class SetTable(NamedTuple):
    """A table at its size and in its place."""

    table: TextTable
    fitted: Fit
    em: float
    left: float
    top: float

    def marks(self, spans: Mapping[int, Span]) -> Iterator[Mark]:
        table, fitted, em = self.table, self.fitted, self.em
        widths = (width * em for width in fitted.widths)
        edges = list(accumulate(widths, initial=self.left + fitted.first_width * em))
        top, high = self.top + fitted.head_height * em, fitted.row_height * em
        for j, (head, lines) in enumerate(zip(table.columns, fitted.columns, strict=True)):
            left, right, key = edges[j], edges[j + 1], cell_key(None, head)
            if head.cluster:
                bar = left + 1, top - 0.22 * em, right - 1, top - 0.06 * em
                yield _ground("chip", bar, key)._replace(span=spans[head.cluster.id])
            elif head.text:
                yield Mark("axis", Lines([[(left, top), (right, top)]]), key=key)
            else:
                yield Mark("axis", box(left, self.top + 0.6 * em, right, top))
            for rise, line in enumerate(reversed(lines)):
                y = top - (0.95 + rise * HEAD_LINE) * em
                yield Mark("name", Text((left + right) / 2, y, line, em), key=key)
        for i, (head, name) in enumerate(zip(table.rows, fitted.rows, strict=True)):
            above, y, key = top + i * high, top + (i + 0.5) * high, cell_key(head, None)
            yield Mark("name", Text(edges[0] - (CHIP + 0.2) * em, y, name, em, "end"), key=key)
            if not name:
                yield Mark("axis", box(self.left + 0.3 * em, above, edges[0], above + high))
            if head.cluster:
                chip = Dots([(edges[0] - 0.55 * em, y)], 0.3 * em)
                yield Mark("chip", chip, spans.get(head.cluster.id), key=key)
            for j, (column, cell) in enumerate(zip(table.columns, table.cells[i], strict=True)):
                place, key = (edges[j], above, edges[j + 1], above + high), cell_key(head, column)
                text, ground = CELLS[cell.role]
                if table.is_to_fill_in:
                    yield Mark("axis", box(*place))
                if cell.text:
                    x = (edges[j] + edges[j + 1]) / 2
                    yield Mark(text, Text(x, y, fitted.cells[i][j], em), key=key)
                    yield _ground("none" if ground == "new" else ground, place, key)
                    if ground == "new":  # A new cell's background shows before its number comes.
                        yield _ground(ground, place, f"{key} cell")
        if table.note:
            x, y = self.left + fitted.width * em / 2, top + len(table.rows) * high + 0.8 * em
            yield Mark("small", Text(x, y, table.note, min(em, 20)), key="note")


def _ground(role: str, place: Box, key: str) -> Mark:
    """A cell's background, which grows from its top edge as its text is wiped in."""
    left, top, right, _ = place
    edge = box(left, top, right, top)
    return Mark(role, box(*place), key=key, origin=edge, fate=edge)


def centred(table: TextTable, fitted: Fit, width: float, height: float, largest: float) -> SetTable:
    """The table, centred and as large as fits.

    Its size goes in steps of a half, so that tables of about one size share their lettering.
    """
    em = int(2 * min(largest, fitted.em_within(width, height))) / 2
    left, top = (width - fitted.width * em) / 2, (height - fitted.height * em) / 2
    return SetTable(table, fitted, em, left, top)


class SetCaption(NamedTuple):
    """The sentences in lines, and each line of arithmetic in lines of its own."""

    said: list[str]
    sums: list[list[str]]
    left_out: list[list[str]]  # The sums that there is no room for.
    em: float
    rows: int  # The number of lines in each column of sums.
    pitch: float  # The distance from one column of sums to the next.

    @property
    def lines(self) -> list[tuple[str, str]]:
        """The lines of the sums that show, each with the key of the cue that brings it in."""
        if not self.left_out:
            return [(line, f"line {i}") for i, one in enumerate(self.sums) for line in one]
        more = [f"… and {len(self.left_out)} more"] if self.rows else []
        return [(line, "afterward") for one in (*self.sums, more) for line in one]

    def marks(self) -> Iterator[Mark]:
        for i, line in enumerate(self.said):
            yield Mark("name", Text(0, (i + 0.5) * LINE * self.em, line, self.em, "start"))
        for place, (line, key) in enumerate(self.lines):
            yield self._sum(place, line, key)

    def passing(self) -> Iterator[Mark]:
        """Marks that show each sum in turn during the motion, when they don't all fit at once."""
        for i, lines in enumerate([*self.sums, *self.left_out] if self.left_out else ()):
            for place, line in enumerate(lines[: self.rows]):
                yield self._sum(place, line, f"entry {i}")

    def _sum(self, place: int, line: str, key: str) -> Mark:
        column, row = divmod(place, self.rows)
        y = ((len(self.said) + row + 0.5) * LINE + 0.25) * self.em
        return Mark("name", Text(column * self.pitch, y, line, WORKING * self.em, "start"), key=key)


def _lines(words: list[str], room: float) -> list[str]:
    return [in_reading_order(clipped(line, room)) for line in wrapped(words, room)]


def set_caption(passage: Passage, width: float, height: float, least: float) -> SetCaption:
    """The sentences, and below them as much of the arithmetic as fits in legible type."""
    words, working = plain(passage.words).split(" "), [plain(line) for line in passage.working]
    for em in (size for size in (24, 22, 20, 18, 16) if WORKING * size >= least):
        room, small_room = width / em, width / (WORKING * em)
        said = _lines(words, room)
        sums = [_lines(line.split(" "), small_room) for line in working]
        columns = max(1, int((small_room + 1) // (max(map(ems, working), default=0) + 1)))
        pitch = (width + WORKING * em) / columns
        rows = max(0, int((height - 0.25 * em) / (LINE * em)) - len(said))
        count = sum(map(len, sums))
        if count <= rows * columns and len(said) * LINE * em <= height:
            used = math.ceil(count / max(1, rows)) or 1  # As few columns as will do.
            return SetCaption(said, sums, [], em, math.ceil(count / used), pitch)
    fitting = sum(end < rows * columns for end in accumulate(map(len, sums)))
    return SetCaption(said, sums[:fitting], sums[fitting:], em, rows, pitch)
