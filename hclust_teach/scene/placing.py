"""Finding each label a place where it covers no other."""

from collections.abc import Iterable

from hclust_teach.scene.marks import XY
from hclust_teach.scene.text import ems

Box = tuple[float, float, float, float]  # Left, top, right, bottom.


def around(centre: XY, width: float, height: float) -> Box:
    x, y = centre
    return x - width / 2, y - height / 2, x + width / 2, y + height / 2


def text_room(text: str, size: float) -> tuple[float, float]:
    """The width and height that a label needs, even when it is bold."""
    return ems(text) * size * 1.1 + 2, size * 1.2


class Placer:
    def __init__(self, bounds: Box) -> None:
        self.bounds = bounds
        self.taken: list[Box] = []

    def find(self, candidates: Iterable[XY], width: float, height: float) -> XY | None:
        """The first of the candidate centres that is free."""
        least_x, least_y, most_x, most_y = self.bounds
        for centre in candidates:
            left, top, right, bottom = around(centre, width, height)
            inside = left >= least_x and top >= least_y and right <= most_x and bottom <= most_y
            if inside and not any(
                left < other[2] and other[0] < right and top < other[3] and other[1] < bottom
                for other in self.taken
            ):
                return centre
        return None

    def take(self, candidates: Iterable[XY], width: float, height: float) -> XY | None:
        """As `find`, and the place is no longer free."""
        centre = self.find(candidates, width, height)
        if centre is not None:
            self.taken.append(around(centre, width, height))
        return centre
