"""Headings, passages and tables in order, shown as text or as HTML."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from html import escape
from typing import NamedTuple, TypeVar

from hclust_teach.explanation.lines import Passage, plain
from hclust_teach.explanation.tables import Cell, Head, TextTable

# MathJax would read "$5 to $10" as mathematics.
NO_MATHS = "tex2jax_ignore mathjax_ignore"
SPACING = ".hct-tables :is(td, th) { padding: .3em .6em; }"  # Some hosts give cells none.


class Heading(NamedTuple):
    text: str
    keeps_together: bool = False  # All up to the next heading goes on one page, if it can.


Block = Heading | Passage | TextTable
Item = TypeVar("Item")


def sections(blocks: Iterable[Item]) -> list[list[Item]]:
    """A heading starts a new one."""
    found: list[list[Item]] = []
    for block in blocks:
        if isinstance(block, Heading) or not found:
            found.append([])
        found[-1].append(block)
    return found


class Document:
    """Prints as text, and shows as HTML in a notebook."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = list(blocks)

    def __repr__(self) -> str:
        return "\n\n".join(map(block_text, self.blocks))

    def _repr_html_(self) -> str:
        blocks = "\n".join(map(block_html, self.blocks))
        return f'<div class="hct-tables {NO_MATHS}"><style>{SPACING}</style>\n{blocks}\n</div>'


def block_text(block: Block) -> str:
    if isinstance(block, Heading):
        return plain(block.text)
    if isinstance(block, Passage):
        return plain("\n  ".join((block.words, *block.working)))
    return "\n".join(_table_lines(block))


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


def block_html(block: Block) -> str:
    if isinstance(block, Heading):
        return f"<p><strong>{escape(plain(block.text))}</strong></p>"
    if isinstance(block, Passage):
        lines = "".join(f"<br>&emsp;{escape(plain(line))}" for line in block.working)
        return f"<p>{escape(plain(block.words))}{lines}</p>"
    return table_html(block, _head_html, _cell_html)


def table_html(
    table: TextTable,
    head: Callable[[Head, str], str],
    cell: Callable[[Cell], str],
) -> str:
    """A real table, whose heads and cells are written by the two functions."""
    note = f"<caption>{escape(table.note)}</caption>" if table.note else ""
    columns = "".join([head(column, "col") for column in table.columns])
    rows = "".join(
        f"<tr>{head(name, 'row')}{''.join([cell(entry) for entry in row])}</tr>"
        for name, row in zip(table.rows, table.cells, strict=True)
    )
    return f"<table>{note}<thead><tr><td></td>{columns}</tr></thead><tbody>{rows}</tbody></table>"


def _head_html(head: Head, scope: str) -> str:
    return f'<th scope="{scope}">{escape(head.text)}</th>'


def _cell_html(cell: Cell) -> str:
    # Tags and inline styles, because an untrusted notebook drops style sheets.
    text = {
        "best": "<mark><strong>{}</strong></mark>",
        "tie": "<mark>{}</mark>",
        "new": "<strong>{}</strong>",
        "faint": '<span style="opacity: 0.65">{}</span>',
    }.get(cell.role, "{}")
    return f"<td>{text.format(escape(cell.text))}</td>"
