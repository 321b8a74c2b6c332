"""The plain figures follow the user's matplotlib settings, and measure in points."""

from typing import Any

import matplotlib as mpl
from matplotlib.colors import same_color
from matplotlib.font_manager import FontProperties

from hclust_teach.drawing import style


def font_size(setting: Any = "font.size") -> float:
    return FontProperties(size=mpl.rcParams[setting]).get_size_in_points()


def cluster_palette() -> list[Any]:
    """The player's colours, unless the user's style has its own. The last is for a lone point."""
    cycle = mpl.rcParams["axes.prop_cycle"]
    is_usual = cycle == mpl.rcParamsDefault["axes.prop_cycle"] or "color" not in cycle.keys
    own = style.PALETTE if is_usual else cycle.by_key()["color"]
    own = [c for c in own if not same_color(c, mpl.rcParams["text.color"])] or own
    return [*(own[i % len(own)] for i in range(len(style.PALETTE))), style.NEUTRAL]
