"""Markup that needs no script: a drawing as SVG, a still picture, and a page."""

from html import escape

from hclust_teach.drawing.marks import Drawing, Lines, Mark, Text
from hclust_teach.drawing.style import STYLES


def drawing_svg(drawing: Drawing) -> str:
    marks = sorted(drawing.marks, key=lambda mark: STYLES[mark.role].layer)
    box = f'viewBox="0 0 {drawing.width} {drawing.height}"'
    box += f' style="max-width:{1.4 * drawing.width:.0f}px"'
    said = f' role="img" aria-label="{escape(drawing.description)}"' if drawing.description else ""
    return f"<svg {box}{said}>{''.join(map(_svg, marks))}</svg>"


def _svg(mark: Mark) -> str:
    role, shape = f'class="hct-{mark.role}"', mark.shape
    if isinstance(shape, Lines):
        paths = ("M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in path) for path in shape.paths)
        return f'<path {role} d="{"".join(paths)}"/>'
    assert isinstance(shape, Text)
    look = f'font-size="{shape.size:.1f}" text-anchor="{shape.anchor}"'
    return f'<text {role} x="{shape.x:.1f}" y="{shape.y:.1f}" {look}>{escape(shape.text)}</text>'


def page(title: str, style: str, body: str, theme: str = "light") -> str:
    return (
        f'<!doctype html>\n<html lang="en" data-hct-theme="{theme}"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>\n'
        f"<style>{style}</style></head>\n<body>\n{body}\n</body></html>\n"
    )
