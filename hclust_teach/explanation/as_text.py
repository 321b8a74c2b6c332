"""A document's blocks as plain text, for a terminal."""

import unicodedata
from collections.abc import Iterator

from hclust_teach.drawing.marks import Drawing
from hclust_teach.explanation.blocks import Block, Heading, Writer
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import TextTable


class TextWriter(Writer[str]):
    def heading(self, heading: Heading) -> str:
        return heading.text

    def passage(self, passage: Passage) -> str:
        return "\n  ".join((passage.words, *passage.working))

    def table(self, table: TextTable, given: TextTable) -> str:
        return "\n".join(_table_lines(table))

    def drawing(self, drawing: Drawing, given: Drawing) -> str:
        return drawing.description


def block_text(block: Block) -> str:
    return TextWriter().write(block)


def _table_lines(table: TextTable) -> Iterator[str]:
    # The best cell stands in square brackets and a tied one in round, with the digits aligned.
    marked = any(cell.role in ("best", "tie") for row in table.cells for cell in row)
    forms, usual = {"best": "[{}]", "tie": "({})"}, "{} " if marked else "{}"
    grid = [["", *(usual.format(head.text) for head in table.columns)]]
    for head, row in zip(table.rows, table.cells, strict=True):
        grid.append([head.text, *(forms.get(cell.role, usual).format(cell.text) for cell in row)])
    widths = [max(map(columns_taken, column)) for column in zip(*grid, strict=True)]
    for first, *others in grid:
        pads = [" " * (w - columns_taken(t)) for w, t in zip(widths, [first, *others], strict=True)]
        yield "  ".join([first + pads[0], *map(str.__add__, pads[1:], others)]).rstrip()
    if table.note:
        yield f"({table.note})"


def columns_taken(text: str) -> int:
    """How wide text is in a terminal."""
    if text.isascii():
        return len(text)
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(unicodedata.combining(letter) > 0 for letter in text)
