"""Documents to print, as pages. Nothing here needs matplotlib."""

from collections.abc import Sequence
from html import escape

from hclust_teach.drawing.marks import Drawing
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.document import Block, Heading, block_html, sections
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.solution import solution
from hclust_teach.player.assets import edition, source, style_sheet
from hclust_teach.player.markup import drawing_svg, page
from hclust_teach.scene.printed_tree import printed_tree


def worked_solution(
    tree: Tree, decimals: int | None, first: int, last: int
) -> tuple[str, list[Block | Drawing]]:
    """The title and the blocks, from one step to another."""
    explainer = explainer_for(tree.run, decimals)
    blocks = solution(explainer, tree[max(first - 1, 0) : last], working=True)
    drawing = printed_tree(tree, explainer, last)
    return explainer.title, [*blocks, Heading("The dendrogram"), drawing]


def document_page(title: str, blocks: Sequence[Block | Drawing]) -> str:
    parts = map(_section, sections(blocks))
    style = style_sheet() + source("exports/printed.css")
    return page(title, style, "\n".join([f"<h1>{escape(title)}</h1>", *parts]))


def _section(blocks: list[Block | Drawing]) -> str:
    html = "\n".join(_drawing(b) if isinstance(b, Drawing) else block_html(b) for b in blocks)
    is_whole = isinstance(blocks[0], Heading) and blocks[0].keeps_together
    return f"<section>{html}</section>" if is_whole else html


def _drawing(drawing: Drawing) -> str:
    return f'<div class="hct-drawing hct-{edition()}">{drawing_svg(drawing)}</div>'
