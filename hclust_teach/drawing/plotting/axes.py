"""Finding the Axes to draw on, and measuring it in points."""

from typing import Any

from matplotlib.axes import Axes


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
