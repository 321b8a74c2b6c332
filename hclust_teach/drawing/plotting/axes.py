"""What the plain figures share. They follow matplotlib's settings, and measure in points."""

import textwrap
from collections.abc import Sequence
from functools import partial
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.colors import same_color
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from hclust_teach.drawing import style
from hclust_teach.drawing.plotting.fonts import Fonts
from hclust_teach.inputs.words import one_line


def font_size(setting: Any = "font.size") -> float:
    return FontProperties(size=mpl.rcParams[setting]).get_size_in_points()


def palette() -> list[Any]:
    """The player's colours, unless the user's style has its own. The last is for a lone point."""
    cycle = mpl.rcParams["axes.prop_cycle"]
    is_usual = cycle == mpl.rcParamsDefault["axes.prop_cycle"] or "color" not in cycle.keys
    own = style.PALETTE if is_usual else cycle.by_key()["color"]
    own = [c for c in own if not same_color(c, mpl.rcParams["text.color"])] or own
    return [*(own[i % len(own)] for i in range(len(style.PALETTE))), style.NEUTRAL]


def extent(part: Any) -> tuple[float, float]:
    """The width and height of an Axes or a Figure."""
    scale = 72 / part.figure.dpi
    return part.bbox.width * scale, part.bbox.height * scale


def checked_ax(ax: Any) -> Axes:
    if not isinstance(ax, Axes):
        hint = f" For a cut, write k={ax}." if isinstance(ax, int) else ""
        raise ValueError(f"ax must be one matplotlib Axes, not {ax!r:.40}.{hint}")
    return ax


def pyplot_ax(size: tuple[float, float]) -> tuple[Axes, bool]:
    """The current Axes if it is empty, or else a new one; and whether we may set its margins."""
    from matplotlib import pyplot

    figure = pyplot.gcf() if pyplot.get_fignums() else None
    if figure and figure.axes and not (figure.gca().has_data() or figure.gca().texts):
        return figure.gca(), False
    if figure is None or figure.axes:
        figure = pyplot.figure(figsize=(size[0] / 72, size[1] / 72))
    return figure.add_subplot(), figure.get_layout_engine() is None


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
    """Under all else that the Axes has."""
    if lines := note_lines(notes, extent(ax)[0]):
        place = {"xy": (0.5, 0), "xycoords": ax.xaxis.label, "xytext": (0, -3)}
        look = {"fontsize": 0.85 * font_size(), "alpha": 0.8, "ha": "center", "va": "top"}
        titled(ax.annotate, "\n".join(lines), textcoords="offset points", **place, **look)
