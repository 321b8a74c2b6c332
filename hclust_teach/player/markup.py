"""Markup that needs no script: a drawing as SVG, a still picture, and a page."""

import base64
from html import escape

from hclust_teach.drawing.marks import Drawing, Lines, Mark, Text
from hclust_teach.drawing.style import STYLES

# Turning the hues back keeps each cluster's colour. The paper becomes a dark notebook's own.
IN_THE_DARK = (
    ':is([data-jp-theme-light="false"], .vscode-dark, [theme="dark"]) .hct-light'
    "{filter:invert(.933) hue-rotate(180deg)}"
)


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


def png_address(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def still_html(png: bytes, description: str, is_light: bool = True) -> str:
    # Quarto's slides lift an image out of its place, unless it has the class "nostretch".
    classes = "nostretch hct-light" if is_light else "nostretch"
    return (
        f'<img class="{classes}" src="{png_address(png)}" alt="{escape(description)}" '
        f'style="max-width: 100%"><style>{IN_THE_DARK}</style>'
    )


def page(title: str, style: str, body: str, theme: str = "light") -> str:
    return (
        f'<!doctype html>\n<html lang="en" data-hct-theme="{theme}"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>\n'
        f"<style>{style}</style></head>\n<body>\n{body}\n</body></html>\n"
    )
