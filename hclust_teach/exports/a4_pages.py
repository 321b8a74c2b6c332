"""A document's blocks, set on A4 pages."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from hclust_teach.drawing.marks import Drawing, Mark, Text, moved
from hclust_teach.drawing.plotting.fonts import in_reading_order
from hclust_teach.drawing.text import Names, wrapped
from hclust_teach.explanation.blocks import Block, Heading, Writer, keeps_together, sections
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import Head, TextTable
from hclust_teach.exports.slides.typesetting import LINE, SetTable
from hclust_teach.scene.layouts import Place
from hclust_teach.scene.table_fit import fit

A4 = 595, 842  # In points.
TEXT = Place(50, 50, A4[0] - 100, A4[1] - 105)  # Also fits US Letter.
EM = 9.5


class Strip(NamedTuple):
    """A part of a document that a page may not divide."""

    marks: Sequence[Mark]
    height: float
    keeps_with_next: bool = False


def pages(title: str, blocks: Sequence[Block]) -> list[list[Mark]]:
    strips, writer = _lines(title, 15, is_heading=True), StripWriter()
    for section in sections(blocks):
        own = [strip for block in section for strip in writer.write(block)]
        fits = keeps_together(section) and _stacked(own).height <= TEXT.height
        strips += [_stacked(own)] if fits else own
    sheets: list[list[Mark]] = [[]]
    top = 0.0
    for strip, following in zip(strips, [*strips[1:], None], strict=True):
        needed = strip.height + (following.height if strip.keeps_with_next and following else 0)
        if top + needed > TEXT.height and strip.marks:
            sheets.append([])
            top = 0
        sheets[-1] += [moved(mark, 0, top) for mark in strip.marks]
        top += strip.height
    return sheets


def _stacked(strips: list[Strip]) -> Strip:
    *tops, height = accumulate((strip.height for strip in strips), initial=0.0)
    marks = [moved(m, 0, top) for strip, top in zip(strips, tops, strict=True) for m in strip.marks]
    return Strip(marks, height)


SPACE = Strip((), 9)  # The gap after each block but a heading.


class StripWriter(Writer[list[Strip]]):
    def heading(self, heading: Heading) -> list[Strip]:
        return _lines(heading.text, 11, is_heading=True)

    def passage(self, passage: Passage) -> list[Strip]:
        sums = (strip for line in passage.working for strip in _lines(line, 0.92 * EM, indent=14))
        return [*_lines(passage.words, EM), *sums, SPACE]

    def table(self, table: TextTable, given: TextTable) -> list[Strip]:
        return [_table(table), SPACE]

    def drawing(self, drawing: Drawing, given: Drawing) -> list[Strip]:
        return [Strip(drawing.marks, drawing.height), SPACE]


def _lines(text: str, em: float, indent: float = 0, is_heading: bool = False) -> list[Strip]:
    role, wider, higher = ("strong", 1.14, 1.3) if is_heading else ("name", 1, 1)
    room, height = (TEXT.width - indent) / em / wider, LINE * em * higher
    return [
        Strip([Mark(role, Text(indent, height / 2, line, em, "start"))], height, is_heading)
        for line in map(in_reading_order, wrapped(text.split(" "), room))
    ]


def _table(table: TextTable) -> Strip:
    columns, rows = ([Head(head.text) for head in heads] for heads in (table.columns, table.rows))
    table = table._replace(columns=columns, rows=rows)
    fitted = fit(table, Names(()))
    em = min(12 if table.is_to_fill_in else EM, (TEXT.width - 4) / fitted.width)
    return Strip(list(SetTable(table, fitted, em, 2, 2).marks({})), fitted.height * em + 4.1)
