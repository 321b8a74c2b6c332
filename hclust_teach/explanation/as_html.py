"""A document's blocks as HTML, for a notebook or a page."""

import html

from hclust_teach.drawing.marks import Drawing
from hclust_teach.explanation.blocks import Heading, Writer
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import Cell, TextTable

# Cells are marked with tags and inline styles, because an untrusted notebook drops style sheets.
CELL_MARKUP = {
    "best": "<mark><strong>{}</strong></mark>",
    "tie": "<mark>{}</mark>",
    "new": "<strong>{}</strong>",
    "faint": '<span style="opacity: 0.65">{}</span>',
}


class HtmlWriter(Writer[str]):
    def escape(self, text: str) -> str:
        return html.escape(text)

    def heading(self, heading: Heading) -> str:
        return f"<p><strong>{heading.text}</strong></p>"

    def passage(self, passage: Passage) -> str:
        return f"<p>{'<br>&emsp;'.join((passage.words, *passage.working))}</p>"

    def table(self, table: TextTable, given: TextTable) -> str:
        note = f"<caption>{table.note}</caption>" if table.note else ""
        columns = "".join(f'<th scope="col">{head.text}</th>' for head in table.columns)
        rows = "".join(
            f'<tr><th scope="row">{head.text}</th>{"".join(map(_cell, row))}</tr>'
            for head, row in zip(table.rows, table.cells, strict=True)
        )
        top = f"<thead><tr><td></td>{columns}</tr></thead>"
        return f"<table>{note}{top}<tbody>{rows}</tbody></table>"

    def drawing(self, drawing: Drawing, given: Drawing) -> str:
        return f"<p>{drawing.description}</p>"


def _cell(cell: Cell) -> str:
    return f"<td>{CELL_MARKUP.get(cell.role, '{}').format(cell.text)}</td>"
