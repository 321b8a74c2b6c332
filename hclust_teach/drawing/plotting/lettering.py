"""Titles and notes on a plain figure. They may hold users' text, which must stay text."""

import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hclust_teach.drawing.plotting.axes import extent
from hclust_teach.drawing.plotting.fonts import Fonts
from hclust_teach.drawing.plotting.settings import font_size
from hclust_teach.inputs.words import one_line


def users_text(texts: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
    """The texts as they can be drawn, and the properties that keep them text in any script."""
    fonts = Fonts()
    lettered = [fonts.lettering(text, 10, bold=False) for text in texts if not text.isascii()]
    others = sorted({family for _, font in lettered for family in font.get_family()})
    drawn = (words for words, _ in lettered)
    family = [*mpl.rcParams["font.family"], *others]
    properties = {"parse_math": False, "usetex": False, "fontfamily": family}
    return [text if text.isascii() else next(drawn) for text in texts], properties


def titled(setter: Any, text: str, **options: Any) -> Any:
    """Calls a function such as `set_xlabel` with text that may be a user's."""
    (words,), properties = users_text([text])
    return setter(words, **properties, **options)


def note_lines(notes: Sequence[str], width: float) -> list[str]:
    letters = max(20, int(width / (0.56 * 0.85 * font_size())))
    return textwrap.wrap(one_line(" ".join(notes)), letters)


def add_footnote(figure: Figure, lines: Sequence[str]) -> None:
    look = {"size": 0.85 * font_size(), "alpha": 0.8, "ha": "center", "va": "bottom"}
    titled(partial(figure.text, 0.5, 6 / extent(figure)[1]), "\n".join(lines), **look)


def add_notes(ax: Axes, notes: Sequence[str]) -> None:
    """Write the notes below the Axes, under the label of its x axis."""
    if lines := note_lines(notes, extent(ax)[0]):
        place = {"xy": (0.5, 0), "xycoords": ax.xaxis.label, "xytext": (0, -3)}
        look = {"fontsize": 0.85 * font_size(), "alpha": 0.8, "ha": "center", "va": "top"}
        titled(ax.annotate, "\n".join(lines), textcoords="offset points", **place, **look)
