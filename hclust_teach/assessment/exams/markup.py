"""A question's blocks as HTML that a learning system, or a notebook, leaves as it is."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from hclust_teach.assessment.exams.parts import Option
from hclust_teach.drawing.marks import Drawing
from hclust_teach.drawing.plotting.fonts import Fonts
from hclust_teach.drawing.plotting.png import as_png
from hclust_teach.drawing.still import png_address
from hclust_teach.drawing.style import THEMES
from hclust_teach.explanation.blocks import Block, Heading, Writer
from hclust_teach.explanation.document import NO_MATHS
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import Head, TextTable
from hclust_teach.exports.slides.colouring import Colourer
from hclust_teach.exports.slides.pen import Pen

# HTML's special characters, and those that start a blank, a formula or a file's address in Moodle
# or Canvas.
SPECIAL = re.compile(r"""[&<>"'{}\[\]$\\@#~]""")
CELL = "padding: 0.2em 0.7em; border: 1px solid #bbb; text-align: right"
BEST = "<strong>&#91;{}&#93;</strong>"  # The winning cell: bold, in square brackets.
SHARP, SHOWN = 2.5, 1.25  # The pixels in one of a drawing's units: in its file, and on the page.

Store = Callable[[bytes], str]  # Keeps a PNG, and gives its address.


def safe(text: str) -> str:
    return SPECIAL.sub(lambda found: f"&#{ord(found[0])};", text)


def prose(text: str) -> str:
    """A prompt or a verdict as HTML. These stand outside any block."""
    return _unlinked(safe(text))


def _unlinked(markup: str) -> str:
    """Wraps markup in the class within which Moodle makes no links or smileys."""
    lines = markup.replace("\n", "<br>")
    return f'<span class="nolink">{lines}</span>'


def html(blocks: Iterable[Block], store: Store) -> str:
    return "\n".join(map(SystemWriter(store).write, blocks))


def option_html(option: Option, store: Store) -> str:
    if option.picture is None:
        return prose(option.text)
    return _image(option.picture, safe(option.picture.description), store)


class SystemWriter(Writer[str]):
    """Writes HTML for Moodle or Canvas, which keep no style sheet and need pictures as files."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def escape(self, text: str) -> str:
        return safe(text)

    def heading(self, heading: Heading) -> str:
        return f"<p><strong>{_unlinked(heading.text)}</strong></p>"

    def passage(self, passage: Passage) -> str:
        return f"<p>{'<br>&#8195;'.join(map(_unlinked, (passage.words, *passage.working)))}</p>"

    def table(self, table: TextTable, given: TextTable) -> str:
        rows = [[_cell("td", ""), *(_head(head, "col") for head in table.columns)]]
        for head, row in zip(table.rows, table.cells, strict=True):
            texts = (BEST.format(c.text) if c.role == "best" else c.text for c in row)
            rows.append([_head(head, "row"), *(_cell("td", text) for text in texts)])
        lines = "".join(f"<tr>{''.join(row)}</tr>" for row in rows)
        return f'<table style="border-collapse: collapse; margin-bottom: 1em">{lines}</table>'

    def drawing(self, drawing: Drawing, given: Drawing) -> str:
        return f"<p>{_image(given, drawing.description, self._store)}</p>"


def _head(head: Head, scope: str) -> str:
    return _cell("th", _unlinked(head.text), f' scope="{scope}"')


def _cell(tag: str, markup: str, attributes: str = "") -> str:
    return f'<{tag}{attributes} style="{CELL}">{markup}</{tag}>'


def _image(drawing: Drawing, alt: str, store: Store) -> str:
    pen = _pen(round(SHARP * drawing.width), round(SHARP * drawing.height))
    pen.pixels[:] = 255
    pen.draw(0, 0, SHARP, Colourer(None, THEMES["light"]).coloured(drawing.marks, 0, ()))
    return (
        f'<img src="{store(as_png(pen.pixels, pen.paper))}" alt="{alt}" '
        f'width="{round(SHOWN * drawing.width)}" style="max-width: 100%">'
    )


@cache
def _pen(width: int, height: int) -> Pen:
    """One pen for each size of picture. It is reused, as it keeps the letters that it has drawn."""
    return Pen((width, height), THEMES["light"].paper, Fonts())


def in_a_notebook(task: Iterable[Block], prompts: Iterable[tuple[str, dict[str, Option]]]) -> str:
    def asked(prompt: str, options: dict[str, Option]) -> str:
        lines = (f"<br>&#8195;{x}) {option_html(one, png_address)}" for x, one in options.items())
        return f"<p>{prose(prompt)}{''.join(lines)}</p>"

    body = html(task, png_address) + "".join(asked(*prompt) for prompt in prompts)
    return f'<div class="{NO_MATHS}">{body}</div>'
