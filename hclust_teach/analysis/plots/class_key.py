"""The strip of known classes beside a plain figure's leaves, and its legend."""

import math
from collections.abc import Sequence
from typing import Any

from matplotlib.lines import Line2D
from matplotlib.path import Path

from hclust_teach.drawing import style
from hclust_teach.drawing.plotting.lettering import users_text
from hclust_teach.drawing.plotting.settings import font_size
from hclust_teach.drawing.symbols import SYMBOLS
from hclust_teach.drawing.text import Names, ems


def symbol_look(code: int, size: float) -> dict[str, Any]:
    """A Line2D's properties for a class's symbol, on a cell of the strip that is this wide."""
    corners = [(x, -y) for x, y in SYMBOLS[code]]
    reach = max(abs(length) for xy in corners for length in xy)
    return {
        "marker": Path([*corners, corners[0]], closed=True),
        "markersize": 0.52 * size * reach,
        "markeredgewidth": 0,
        "markerfacecolor": style.ON_HIGHLIGHT,
        "linestyle": "",
    }


class ClassKey:
    """A legend in as many columns as `width` holds."""

    def __init__(self, names: Sequence[str], width: float) -> None:
        self.size = font_size("legend.fontsize") * (0.9 if len(names) <= 6 else 0.8)
        self.names = Names(names).within(12)
        each = self.size * (max(map(ems, self.names)) + 2.4)
        rows = math.ceil(len(names) / max(1, int(width / each)))
        self.columns = math.ceil(len(names) / rows)
        self.width, self.height = self.columns * each, self.size * (1.5 * rows + 0.4)

    def add_to(self, owner: Any, **place: Any) -> None:
        side = 1.1 * self.size
        cell: dict[str, Any] = {
            "marker": "s",
            "markersize": side,
            "markeredgewidth": 0,
            "linestyle": "",
        }
        handles = [
            (
                Line2D([], [], color=style.CLASS_COLOURS[code], **cell),
                Line2D([], [], **symbol_look(code, side)),
            )
            for code in range(len(self.names))
        ]
        legend = owner.legend(
            handles,
            ["x"] * len(handles),  # A label that starts with "_" would be left out.
            ncols=self.columns,
            fontsize=self.size,
            frameon=False,
            handlelength=1,
            handletextpad=0.4,
            columnspacing=1,
            labelspacing=0.3,
            borderpad=0,
            borderaxespad=0.2,
            numpoints=1,
            **place,
        )
        names, properties = users_text(self.names)
        for text, name in zip(legend.get_texts(), names, strict=True):
            text.set(text=name, **properties)
