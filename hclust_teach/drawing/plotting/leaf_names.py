"""Names along a plain figure's axis: all of them at the largest size that fits, or else none."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any

from matplotlib.ticker import FuncFormatter, Locator

from hclust_teach.drawing.plotting.axes import extent
from hclust_teach.drawing.plotting.lettering import users_text
from hclust_teach.drawing.plotting.settings import font_size
from hclust_teach.drawing.text import Names

SMALLEST, LEGIBLE = 4.5, 6  # Sizes of text, in points.
LINE = 1.2  # From one name to the next, in ems.
LONGEST = 22  # In ems. A longer name is shortened.
WIDEST = 16 * 72  # The most, in points, that an axis grows to make room for its names.


def length_for(count: int, size: float) -> float:
    """The length of an axis that shows this many names well; 0 if that would be too long."""
    length = count * LINE * min(size, font_size("ytick.labelsize"))
    return min(length, WIDEST) if count * LINE * LEGIBLE <= WIDEST else 0


class LeafNames(Locator):
    """Puts a name at each tick 0, 1, 2, ..., and refits them after a resize or a zoom."""

    def __init__(self, names: Sequence[str], is_across: bool) -> None:
        self.is_across, self._whole, self._names = is_across, names, Names([*dict.fromkeys(names)])
        self._usual = font_size("xtick.labelsize" if is_across else "ytick.labelsize")
        self.widest = min(self._names.widest, LONGEST)
        self._latest: dict[str, Any] = {}

    def lettering(self, pitch: float) -> tuple[float, bool]:
        """The size of names this far apart, or 0 if they don't fit; and whether they are turned."""
        level = min(self._usual, pitch / (self.widest + 0.5))
        if self.is_across and level >= 0.8 * self._usual:
            return level, False
        size = min(self._usual, pitch / LINE)
        return size if size >= SMALLEST else 0, self.is_across

    def along(self, length: float) -> tuple[float, bool]:
        return self.lettering(length / len(self._whole))

    def depth(self, length: float) -> float:
        """The room that the names take, beside an axis of this length."""
        size, is_turned = self.along(length)
        return size and 5 + size * (self.widest if is_turned or not self.is_across else LINE)

    def shorten(self, length: float, depth: float) -> None:
        """Shorten the names to take at most `depth` points, beside an axis of this length."""
        if self.depth(length) > depth:
            self.widest = max(4, self.widest * (depth - 5) / (self.depth(length) - 5))

    def put_on(self, axis: Any) -> None:
        self._axis = axis
        axis.set_major_locator(self)
        axis.set_major_formatter(FuncFormatter(self._name))
        axis.set_tick_params(
            which="both", length=0, pad=3, tick1On=False, tick2On=False, gridOn=False
        )
        self()

    @cached_property
    def _lettered(self) -> tuple[list[str], dict[str, Any]]:
        short = dict(zip(self._names.whole, self._names.within(self.widest), strict=True))
        return users_text([short[name] for name in self._whole])

    def _name(self, place: float, _: Any = None) -> str:
        names = self._lettered[0]
        return names[round(place)] if 0 <= round(place) < len(names) else ""

    def __call__(self) -> list[float]:
        low, high = sorted(self._axis.get_view_interval())
        length = extent(self._axis.axes)[0 if self.is_across else 1]
        size, is_turned = self.lettering(length / (high - low))
        if not size:
            return []
        self._letter({"labelsize": size, "rotation": 90 if is_turned else 0})
        places = [float(i) for i in range(len(self._whole)) if low <= i <= high]
        self._add_ticks(len(places))
        return places

    def _add_ticks(self, count: int) -> None:
        """Add ticks, up to `count`, by copying the first. Matplotlib's own way is slow."""
        ticks = self._axis.majorTicks
        for label in (label for tick in ticks for label in (tick.label1, tick.label2)):
            # A label that was made before these names still lacks their text settings.
            if label.get_parse_math():
                label.update(self._lettered[1])
        for _ in range(len(ticks), count):
            ticks.append(tick := copy(ticks[0]))
            for part in ("tick1line", "tick2line", "gridline", "label1", "label2"):
                setattr(tick, part, copy(getattr(tick, part)))
            for label in (tick.label1, tick.label2):
                # Setting the font copies it, so that the labels don't share one.
                label.set_fontproperties(label.get_fontproperties())

    def _letter(self, wanted: dict[str, Any]) -> None:
        """Apply these tick settings, except any that the user has changed since we set it."""
        now = self._axis.get_tick_params()
        for name, value in wanted.items():
            is_ours = name not in self._latest or now.get(name) == self._latest[name]
            if is_ours and self._latest.get(name) != value:
                self._axis.set_tick_params(**{name: value})
                self._latest[name] = value
