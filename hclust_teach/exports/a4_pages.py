"""A document's blocks, set on A4 pages."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from hclust_teach.drawing.marks import Drawing, Mark, Text, moved
from hclust_teach.drawing.plotting.fonts import in_reading_order
from hclust_teach.drawing.text import Names, wrapped
from hclust_teach.explanation.document import Block, Heading, sections
from hclust_teach.explanation.lines import Passage, plain
from hclust_teach.explanation.tables import Head, TextTable
from hclust_teach.exports.slides.typesetting import LINE, SetTable
from hclust_teach.scene.layouts import Place
from hclust_teach.scene.table_fit import fit

A4 = 595, 842  # In points.
TEXT = Place(50, 50, A4[0] - 100, A4[1] - 105)  # Also fits US Letter.
EM = 9.5


def pages(title: str, blocks: Sequence[Block | Drawing]) -> list[list[Mark]]:
    pieces = list(_lines(title, "strong", 15))
    for section in sections(blocks):
        own = [piece for block in section for piece in _pieces(block)]
        is_whole = isinstance(section[0], Heading) and section[0].keeps_together
        pieces += [_stacked(own)] if is_whole and _stacked(own).height <= TEXT.height else own
    sheets: list[list[Mark]] = [[]]
    top = 0.0
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        is_heading = bool(piece.marks) and all(m.role == "strong" for m in piece.marks)
        needed = piece.height + (following.height if is_heading and following else 0)
        if top + needed > TEXT.height and piece.marks:
            sheets.append([])
            top = 0
        sheets[-1] += [moved(mark, 0, top) for mark in piece.marks]
        top += piece.height
    return sheets


def _stacked(pieces: list[Drawing]) -> Drawing:
    *tops, height = accumulate((piece.height for piece in pieces), initial=0.0)
    marks = [moved(m, 0, top) for piece, top in zip(pieces, tops, strict=True) for m in piece.marks]
    return Drawing(marks, 0, height)


def _pieces(block: Block | Drawing) -> Iterator[Drawing]:
    """The parts of a block that a page may not divide."""
    if isinstance(block, Heading):
        yield from _lines(block.text, "strong", 11)
        return
    if isinstance(block, Passage):
        yield from _lines(block.words, "name", EM)
        for line in block.working:
            yield from _lines(line, "name", 0.92 * EM, indent=14)
    else:
        yield _table(block) if isinstance(block, TextTable) else block
    yield Drawing((), 0, 9)


def _lines(text: str, role: str, em: float, indent: float = 0) -> Iterator[Drawing]:
    room = (TEXT.width - indent) / em / (1.14 if role == "strong" else 1)
    for line in map(in_reading_order, wrapped(plain(text).split(" "), room)):
        height = LINE * em * (1.3 if role == "strong" else 1)
        yield Drawing([Mark(role, Text(indent, height / 2, line, em, "start"))], 0, height)


def _table(table: TextTable) -> Drawing:
    columns, rows = ([Head(head.text) for head in heads] for heads in (table.columns, table.rows))
    table = table._replace(columns=columns, rows=rows)
    fitted = fit(table, Names(()))
    em = min(12 if table.is_to_fill_in else EM, (TEXT.width - 4) / fitted.width)
    width, height = fitted.width * em + 4.1, fitted.height * em + 4.1
    return Drawing(list(SetTable(table, fitted, em, 2, 2).marks({})), width, height)
