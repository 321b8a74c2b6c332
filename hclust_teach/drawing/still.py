"""A still picture in HTML."""

import base64
from html import escape

# In a dark notebook, invert a light picture, and turn the hues back so that each cluster keeps its
# colour.
IN_THE_DARK = (
    ':is([data-jp-theme-light="false"], .vscode-dark, [theme="dark"]) .hct-light'
    "{filter:invert(.933) hue-rotate(180deg)}"
)


def png_address(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def still_html(png: bytes, description: str, is_light: bool = True) -> str:
    # Quarto's slides lift an image out of its place, unless it has the class "nostretch".
    classes = "nostretch hct-light" if is_light else "nostretch"
    return (
        f'<img class="{classes}" src="{png_address(png)}" alt="{escape(description)}" '
        f'style="max-width: 100%"><style>{IN_THE_DARK}</style>'
    )
