"""Finding each label a place where it covers no other."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from hclust_teach.drawing.marks import XY, Box, Lines, Text
from hclust_teach.drawing.text import ems


def around(centre: XY, width: float, height: float) -> Box:
    x, y = centre
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def text_room(text: str, size: float) -> tuple[float, float]:
    """The width and height that a label needs, even when it is bold."""
    return ems(text) * size * 1.1 + 2, size * 1.2


def text_box(text: Text) -> Box:
    length, thickness = text_room(text.text, text.size)
    shift = {"start": 0.5, "middle": 0, "end": -0.5}[text.anchor] * length
    if text.upright:
        return around((text.x, text.y - shift), thickness, length)
    return around((text.x + shift, text.y), length, thickness)


def clearest_first(places: list[XY], room: tuple[float, float], lines: Iterable[Lines]) -> list[XY]:
    """Sorts a label's places by how many of the lines would cross it, the fewest first.

    The lines must be level or upright.
    """
    stretches = [
        (min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))
        for line in lines
        for (x0, y0), (x1, y1) in pairwise(line.paths[0])
    ]
    return sorted(places, key=lambda place: sum(_meeting(around(place, *room), stretches)))


def _meeting(box: Box, others: Iterable[Box]) -> Iterator[bool]:
    left, top, right, bottom = box
    return (left < c and a < right and top < d and b < bottom for a, b, c, d in others)


class Placer:
    def __init__(self, bounds: Box, taken: Iterable[Box] = ()) -> None:
        self.bounds, self.taken = bounds, list(taken)

    def take(self, candidates: Iterable[XY], width: float, height: float) -> XY | None:
        """Reserves a box at the first candidate centre that is free, and returns that centre.

        It returns None if no candidate is free.
        """
        least_x, least_y, most_x, most_y = self.bounds
        for centre in candidates:
            left, top, right, bottom = box = around(centre, width, height)
            inside = left >= least_x and top >= least_y and right <= most_x and bottom <= most_y
            if inside and not any(_meeting(box, self.taken)):
                self.taken.append(box)
                return centre
        return None
