"""What a document is made of, and the one walk through it that every format's writer takes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from hclust_teach.drawing.marks import Drawing, Mark, Text
from hclust_teach.explanation.lines import Passage, plain
from hclust_teach.explanation.tables import Cell, Head, TextTable


class Heading(NamedTuple):
    text: str
    keeps_together: bool = False  # Whether to keep this heading's section on one page, if it fits.


Block = Heading | Passage | TextTable | Drawing


class Writer[Written](ABC):
    """Writes blocks in one format, with a method for each kind of block.

    Every text has been through `escape` before those methods get it, so none of them can forget to
    escape a user's text. A table or a drawing also comes unescaped, as `given`, for measuring its
    text.
    """

    def escape(self, text: str) -> str:
        """Escapes text, so that this format shows it literally."""
        return text

    @abstractmethod
    def heading(self, heading: Heading) -> Written: ...

    @abstractmethod
    def passage(self, passage: Passage) -> Written: ...

    @abstractmethod
    def table(self, table: TextTable, given: TextTable) -> Written: ...

    @abstractmethod
    def drawing(self, drawing: Drawing, given: Drawing) -> Written: ...

    def write(self, block: Block) -> Written:
        def safe(text: str) -> str:
            return self.escape(plain(text))

        if isinstance(block, Heading):
            return self.heading(block._replace(text=safe(block.text)))
        if isinstance(block, Passage):
            return self.passage(Passage(safe(block.words), tuple(map(safe, block.working))))
        if isinstance(block, TextTable):
            return self.table(_table_with(self.escape, block), block)
        return self.drawing(_drawing_with(self.escape, block), block)


def _table_with(change: Callable[[str], str], table: TextTable) -> TextTable:
    return table._replace(
        columns=[Head(change(text), cluster) for text, cluster in table.columns],
        rows=[Head(change(text), cluster) for text, cluster in table.rows],
        cells=[[Cell(change(cell.text), cell.role) for cell in row] for row in table.cells],
        note=change(table.note),
    )


def _drawing_with(change: Callable[[str], str], drawing: Drawing) -> Drawing:
    def changed(mark: Mark) -> Mark:
        if not isinstance(mark.shape, Text):
            return mark
        return mark._replace(shape=mark.shape._replace(text=change(mark.shape.text)))

    marks = [changed(mark) for mark in drawing.marks]
    return drawing._replace(marks=marks, description=change(drawing.description))


def sections(blocks: Iterable[Block]) -> list[list[Block]]:
    """Groups the blocks into sections, each of which starts at a heading."""
    found: list[list[Block]] = []
    for block in blocks:
        if isinstance(block, Heading) or not found:
            found.append([])
        found[-1].append(block)
    return found


def keeps_together(section: Sequence[Block]) -> bool:
    return isinstance(section[0], Heading) and section[0].keeps_together
