"""Documents to print, as pages. Nothing here needs matplotlib."""

from collections.abc import Sequence
from html import escape

from hclust_teach.drawing.marks import Drawing, Lines, Mark, Text
from hclust_teach.drawing.style import STYLES
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.as_html import HtmlWriter
from hclust_teach.explanation.blocks import Block, Heading, keeps_together, sections
from hclust_teach.explanation.methods import explainer_for
from hclust_teach.explanation.solution import solution
from hclust_teach.player.assets import asset_text, edition, style_sheet
from hclust_teach.player.markup import page
from hclust_teach.scene.printed_tree import printed_tree


def worked_solution(
    tree: Tree, decimals: int | None, first: int, last: int
) -> tuple[str, list[Block]]:
    """The title and the blocks of a worked solution, from step `first` to step `last`."""
    explainer = explainer_for(tree.run, decimals)
    blocks = solution(explainer, tree[max(first - 1, 0) : last], working=True)
    drawing = printed_tree(tree, explainer, last)
    return explainer.title, [*blocks, Heading("The dendrogram"), drawing]


def document_page(title: str, blocks: Sequence[Block]) -> str:
    parts = map(_section, sections(blocks))
    style = style_sheet() + asset_text("exports/printed.css")
    return page(title, style, "\n".join([f"<h1>{escape(title)}</h1>", *parts]))


def _section(blocks: list[Block]) -> str:
    html = "\n".join(map(PageWriter().write, blocks))
    return f"<section>{html}</section>" if keeps_together(blocks) else html


class PageWriter(HtmlWriter):
    """A page has the player's style sheet, and so can show a drawing's marks."""

    def drawing(self, drawing: Drawing, given: Drawing) -> str:
        return f'<div class="hct-drawing hct-{edition()}">{_drawing_svg(drawing)}</div>'


def _drawing_svg(drawing: Drawing) -> str:
    marks = sorted(drawing.marks, key=lambda mark: STYLES[mark.role].layer)
    box = f'viewBox="0 0 {drawing.width} {drawing.height}"'
    box += f' style="max-width:{1.4 * drawing.width:.0f}px"'
    said = f' role="img" aria-label="{drawing.description}"' if drawing.description else ""
    return f"<svg {box}{said}>{''.join(map(_svg, marks))}</svg>"


def _svg(mark: Mark) -> str:
    role, shape = f'class="hct-{mark.role}"', mark.shape
    if isinstance(shape, Lines):
        paths = ("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in path) for path in shape.paths)
        return f'<path {role} d="{"".join(paths)}"/>'
    assert isinstance(shape, Text)
    look = f'font-size="{shape.size:.1f}" text-anchor="{shape.anchor}"'
    return f'<text {role} x="{shape.x:.1f}" y="{shape.y:.1f}" {look}>{shape.text}</text>'
