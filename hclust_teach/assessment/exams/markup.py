"""A question's pieces as HTML that a learning system leaves as it is."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from hclust_teach.assessment.exams.parts import Option, Piece
from hclust_teach.drawing.marks import Drawing
from hclust_teach.drawing.plotting.fonts import Fonts
from hclust_teach.drawing.plotting.png import as_png
from hclust_teach.drawing.still import png_address
from hclust_teach.drawing.style import THEMES
from hclust_teach.explanation.document import NO_MATHS, Heading
from hclust_teach.explanation.lines import Passage, plain
from hclust_teach.explanation.tables import TextTable
from hclust_teach.exports.slides.colouring import Colourer
from hclust_teach.exports.slides.pen import Pen

# Besides HTML's own: what starts a blank, a formula or a file's place in Moodle or Canvas.
SPECIAL = re.compile(r"""[&<>"'{}\[\]$\\@#~]""")
CELL = "padding: 0.2em 0.7em; border: 1px solid #bbb; text-align: right"
SHARP, SHOWN = 2.5, 1.25  # The pixels in one of a drawing's units: in its file, and on the page.

Store = Callable[[bytes], str]  # Keeps a PNG, and gives its address.


def safe(text: str) -> str:
    return SPECIAL.sub(lambda found: f"&#{ord(found[0])};", plain(text))


def words(text: str) -> str:
    """Moodle makes no links or smileys within this class."""
    lines = safe(text).replace("\n", "<br>")
    return f'<span class="nolink">{lines}</span>'


def html(pieces: Iterable[Piece], store: Store) -> str:
    return "\n".join(_piece(piece, store) for piece in pieces)


def option_html(option: Option, store: Store) -> str:
    return words(option.text) if option.picture is None else _image(option.picture, store)


def _piece(piece: Piece, store: Store) -> str:
    if isinstance(piece, Heading):
        return f"<p><strong>{words(piece.text)}</strong></p>"
    if isinstance(piece, Passage):
        return f"<p>{'<br>&#8195;'.join(map(words, (piece.words, *piece.working)))}</p>"
    return _table(piece) if isinstance(piece, TextTable) else f"<p>{_image(piece, store)}</p>"


def _table(table: TextTable) -> str:
    def cell(tag: str, text: str, scope: str = "") -> str:
        heads = f' scope="{scope}"' if scope else ""
        return f'<{tag}{heads} style="{CELL}">{text}</{tag}>'

    rows = [[cell("td", ""), *(cell("th", words(head.text), "col") for head in table.columns)]]
    for head, row in zip(table.rows, table.cells, strict=True):
        texts = (
            f"<strong>{safe(f'[{c.text}]')}</strong>" if c.role == "best" else safe(c.text)
            for c in row
        )
        rows.append([cell("th", words(head.text), "row"), *(cell("td", text) for text in texts)])
    lines = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
    return f'<table style="border-collapse: collapse; margin-bottom: 1em">{lines}</table>'


def _image(drawing: Drawing, store: Store) -> str:
    pen = _pen(round(SHARP * drawing.width), round(SHARP * drawing.height))
    pen.pixels[:] = 255
    pen.draw(0, 0, SHARP, Colourer(None, THEMES["light"]).coloured(drawing.marks, 0, ()))
    return (
        f'<img src="{store(as_png(pen.pixels, pen.paper))}" alt="{safe(drawing.description)}" '
        f'width="{round(SHOWN * drawing.width)}" style="max-width: 100%">'
    )


@cache
def _pen(width: int, height: int) -> Pen:
    """A pen keeps the letters that it has drawn."""
    return Pen((width, height), THEMES["light"].paper, Fonts())


def in_a_notebook(pieces: Iterable[Piece], prompt: str, options: dict[str, Option]) -> str:
    lines = (f"<br>&#8195;{x}) {option_html(one, png_address)}" for x, one in options.items())
    task = html(pieces, png_address)
    return f'<div class="{NO_MATHS}">{task}<p>{words(prompt)}{"".join(lines)}</p></div>'


def add(parent: Element, tag: str, text: object = None, **attributes: str) -> Element:
    """A new element of an XML file. A tag such as "a/b" is one inside another."""
    *outer, last = tag.split("/")
    for name in outer:
        parent = SubElement(parent, name)
    child = SubElement(parent, last, attributes)
    child.text = None if text is None else str(text)
    return child


def xml_file(root: Element) -> bytes:
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True)
