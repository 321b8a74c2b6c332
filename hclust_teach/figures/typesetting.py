"""Tables and captions as marks. In the player the browser sets these itself."""

from collections.abc import Iterator, Mapping
from itertools import accumulate

from hclust_teach.explanation.lines import Passage, plain
from hclust_teach.explanation.tables import TextTable
from hclust_teach.hierarchy.order import Span
from hclust_teach.scene.marks import Dots, Lines, Mark, Text, box
from hclust_teach.scene.table_fit import CHIP, HEAD_LINE, ROW, fit
from hclust_teach.scene.text import clipped, ems, wrapped

CELL_TEXT = {"best": "best-text", "new": "strong", "faint": "faint"}
LINE = 1.36


def table_marks(
    panel: str,
    table: TextTable,
    spans: Mapping[int, Span],
    width: float,
    height: float,
    largest: float,
) -> Iterator[Mark]:
    """The table, as large as fits, in the middle of the panel."""
    fitted = fit(table)
    high = fitted.height
    # In half points, so that tables of about one size share their lettering.
    em = int(2 * min(largest, (width - 4) / fitted.width, (height - 4) / high)) / 2
    first = (width - fitted.width * em) / 2 + fitted.first_width * em
    top = (height - high * em) / 2 + fitted.head_height * em
    lefts = [first]
    for head, lines, column in zip(table.columns, fitted.columns, fitted.widths, strict=True):
        left, right = lefts[-1], lefts[-1] + column * em
        lefts.append(right)
        for rise, line in enumerate(reversed(lines)):
            y = top - (1 + rise * HEAD_LINE) * em
            yield Mark(panel, "name", Text((left + right) / 2, y, line, em))
        if head.cluster:
            bar = box(left + 1, top - 0.22 * em, right - 1, top - 0.06 * em)
            yield Mark(panel, "chip", bar, spans[head.cluster.id])
        elif head.text:
            yield Mark(panel, "axis", Lines([[(left, top), (right, top)]]))
        else:
            yield Mark(panel, "axis", box(left, top - (fitted.head_height - 0.6) * em, right, top))
    for i, (head, name, row) in enumerate(zip(table.rows, fitted.rows, table.cells, strict=True)):
        above, y = top + i * ROW * em, top + (i + 0.5) * ROW * em
        yield Mark(panel, "name", Text(first - (CHIP + 0.2) * em, y, name, em, "end"))
        if not name:
            yield Mark(
                panel,
                "axis",
                box(first - (fitted.first_width - 0.3) * em, above, first, above + ROW * em),
            )
        if head.cluster:
            yield Mark(
                panel, "chip", Dots([(first - 0.55 * em, y)], 0.3 * em), spans[head.cluster.id]
            )
        for left, right, cell in zip(lefts, lefts[1:], row, strict=False):
            if not table.cells[0][-1].text:  # A table to fill in.
                yield Mark(panel, "axis", box(left, above, right, above + ROW * em))
            if cell.role in ("best", "tie", "new"):
                yield Mark(panel, cell.role, box(left, above, right, above + ROW * em))
            if cell.text:
                text = Text((left + right) / 2, y, cell.text, em)
                yield Mark(panel, CELL_TEXT.get(cell.role, "name"), text)
    if table.note:
        y = top + (len(table.rows) * ROW + 0.8) * em
        yield Mark(panel, "small", Text(width / 2, y, table.note, 0.9 * em))


def caption_marks(
    panel: str, passage: Passage, width: float, height: float, largest: float
) -> Iterator[Mark]:
    """The sentences, and below them as much of the arithmetic as fits in legible type."""
    words, working = plain(passage.words).split(" "), [plain(line) for line in passage.working]
    for em in (largest * share for share in (1, 0.875, 0.8, 0.72, 0.65)):
        room, small = width / em, 0.94 * em
        said = [clipped(line, room) for line in wrapped(words, room)]
        columns = max(1, int((width + 30) // (max(map(ems, working), default=0) * small + 30)))
        columns = columns if len(working) > 3 else 1
        sums = [wrapped(line.split(" "), width / small) for line in working]
        rows = max(0, int((height - 0.3 * em) / (LINE * em)) - len(said))
        if sum(map(len, sums)) <= rows * columns and len(said) * LINE * em <= height:
            break
    else:
        fitting = sum(end < rows * columns for end in accumulate(map(len, sums)))
        sums = [*sums[:fitting], [f"… and {len(sums) - fitting} more"]] if rows else []
    lines = [line for one in sums for line in one]
    for i, line in enumerate(said):
        yield Mark(panel, "name", Text(0, (i + 0.5) * LINE * em, line, em, "start"))
    for i, line in enumerate(lines):
        column, row = divmod(i, min(rows, len(lines)))
        x, y = column * (width + 30) / columns, ((len(said) + row + 0.5) * LINE + 0.3) * em
        yield Mark(panel, "name", Text(x, y, clipped(line, width / small), small, "start"))
