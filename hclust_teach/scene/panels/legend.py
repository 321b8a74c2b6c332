"""The legend of the known classes."""

from collections.abc import Iterator

from hclust_teach.drawing.marks import SMALL, Mark, Text, box
from hclust_teach.drawing.symbols import symbol
from hclust_teach.drawing.text import Names, ems
from hclust_teach.explanation.lines import series
from hclust_teach.inputs.classes import Classes
from hclust_teach.scene.panel import Panel
from hclust_teach.scene.scene import Picture, Room
from hclust_teach.scene.timeline import Timeline

LINE, CELL, AFTER = 15, 12, 11  # The height of a line, a class's square, and the gap after a name.
MOST_LINES = 4


class LegendPicture(Picture):
    """Each class's square and name, centred, in as few lines as will do."""

    keeps_shape = True

    def __init__(self, classes: Classes, width: float) -> None:
        self.description = f"The known classes: {series(classes.names)}"
        names = Names(classes.names)
        for longest in (12, 8, 6, 4.5, 3.5):
            self._names = names.within(longest)
            lines = self._lines(width)
            if len(lines) <= MOST_LINES:
                break
        self.width, self.height, self.frame = width, LINE * len(lines), (0, 0, 1, 1)
        self.marks = [m for i, line in enumerate(lines) for m in self._line(line, LINE * (i + 0.5))]

    def _length(self, code: int) -> float:
        return CELL + 3 + SMALL * ems(self._names[code]) + AFTER

    def _lines(self, width: float) -> list[list[int]]:
        lines: list[list[int]] = [[]]
        for code in range(len(self._names)):
            if lines[-1] and sum(map(self._length, [*lines[-1], code])) > width:
                lines.append([])
            lines[-1].append(code)
        return lines

    def _line(self, codes: list[int], y: float) -> Iterator[Mark]:
        x = (self.width + AFTER - sum(map(self._length, codes))) / 2
        for code in codes:
            yield Mark(f"class-{code}", box(x, y - CELL / 2, x + CELL, y + CELL / 2))
            yield Mark("symbol", symbol(code, [(x + CELL / 2, y)], 0.27 * CELL))
            yield Mark("name", Text(x + CELL + 3, y, self._names[code], anchor="start"))
            x += self._length(code)


def _picture(timeline: Timeline, room: Room) -> LegendPicture:
    assert timeline.classes
    return LegendPicture(timeline.classes, room.width)


PANEL = Panel(
    "Classes",
    _picture,
    is_in=lambda timeline: timeline.classes is not None,
    beside=None,
    comes_with=("points", "dendrogram"),
    forms=lambda scene, rooms: list(rooms),
)
