"""A document as users get it: it prints as text, and shows as HTML in a notebook."""

from collections.abc import Iterable

from hclust_teach.explanation.as_html import HtmlWriter
from hclust_teach.explanation.as_text import block_text
from hclust_teach.explanation.blocks import Block

# MathJax would read "$5 to $10" as mathematics.
NO_MATHS = "tex2jax_ignore mathjax_ignore"
# Some notebook programs give table cells no padding.
SPACING = ".hct-tables :is(td, th) { padding: .3em .6em; }"


class Document:
    """Prints as text, and shows as HTML in a notebook."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = list(blocks)

    def __repr__(self) -> str:
        return "\n\n".join(map(block_text, self.blocks))

    def _repr_html_(self) -> str:
        blocks = "\n".join(map(HtmlWriter().write, self.blocks))
        return f'<div class="hct-tables {NO_MATHS}"><style>{SPACING}</style>\n{blocks}\n</div>'
