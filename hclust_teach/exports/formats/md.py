"""The worked solution in Markdown."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from hclust_teach.drawing.marks import Drawing, Lines, Text
from hclust_teach.explanation.blocks import Block, Heading, Writer
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import TextTable
from hclust_teach.exports.options import ExportOptions

MARKED = {"best": "**\\[{}\\]**", "tie": "**({})**", "new": "*{}*"}
LETTER_WIDE, LETTER_HIGH = 7, 12  # A drawing's units for each letter of its picture in text.
CORNERS = {"-", "|"}, {"+", "|"}, {"+", "-"}


def write(options: ExportOptions, path: Path) -> None:
    write_document(*options.solution(), path)


def write_document(title: str, blocks: Sequence[Block], path: Path) -> None:
    writer = MarkdownWriter()
    parts = [f"# {_as_line(writer.escape(title))}", *map(writer.write, blocks)]
    path.write_text("\n\n".join(parts) + "\n", encoding="utf-8")


class MarkdownWriter(Writer[str]):
    def escape(self, text: str) -> str:
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return re.sub(r"[\\`*_\[\]|$~#@]|:(?=//)", r"\\\g<0>", text)

    def heading(self, heading: Heading) -> str:
        return f"## {_as_line(heading.text)}"

    def passage(self, passage: Passage) -> str:
        working = "\n".join(f"- {_as_line(line)}" for line in passage.working)
        return f"{_as_line(passage.words)}\n\n{working}".strip()

    def table(self, table: TextTable, given: TextTable) -> str:
        rows = [["", *(_as_line(head.text) for head in table.columns)]]
        rows.append([":--", *["--:"] * len(table.columns)])
        for head, row in zip(table.rows, table.cells, strict=True):
            cells = (MARKED.get(c.role, "{}").format(c.text) or "&emsp;&emsp;" for c in row)
            rows.append([_as_line(head.text), *cells])
        note = f"\n\n({table.note})" if table.note else ""
        return "\n".join(f"| {' | '.join(row)} |" for row in rows) + note

    def drawing(self, drawing: Drawing, given: Drawing) -> str:
        return _drawing(given)  # A code block has no markup, so the text is not escaped.


def _as_line(text: str) -> str:
    """Escapes the start of a line that Markdown would take for a list or a heading's rule."""
    return re.sub(r"^(?=[-+=])|^\d+(?=[.)] )", r"\g<0>\\", text)


def _drawing(drawing: Drawing) -> str:
    """Draws level and upright lines, and text, in letters: Markdown can't hold a picture."""
    width, height = int(drawing.width / LETTER_WIDE) + 1, int(drawing.height / LETTER_HIGH) + 1
    rows = [[" "] * width for _ in range(height)]
    # The grid lies under the lines, and the text over both.
    for mark in sorted(drawing.marks, key=lambda m: (isinstance(m.shape, Text), m.role != "grid")):
        if isinstance(shape := mark.shape, Text):
            shift = len(shape.text) * {"start": 0, "middle": 0.5, "end": 1}[shape.anchor]
            x = max(0, round(shape.x / LETTER_WIDE - shift + 0.4))
            rows[round(shape.y / LETTER_HIGH)][x : x + len(shape.text)] = shape.text
        elif isinstance(shape, Lines):
            for path in shape.paths:
                corners = [(round(x / LETTER_WIDE), round(y / LETTER_HIGH)) for x, y in path]
                for (x0, y0), (x1, y1) in pairwise(corners):
                    letter = "·" if mark.role == "grid" else "-" if y0 == y1 else "|"
                    start, end = sorted((x0, x1))
                    for y in range(min(y0, y1), max(y0, y1) + 1):
                        for x in range(start, end + 1):
                            rows[y][x] = "+" if {rows[y][x], letter} in CORNERS else letter
    return "```\n" + "\n".join("".join(row).rstrip() for row in rows).strip("\n") + "\n```"
