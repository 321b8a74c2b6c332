"""Marks with their colours settled, and those that look alike joined into one path."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from hclust_teach.drawing import style
from hclust_teach.drawing.marks import XY, Dots, Lines, Mark, Shading, Text
from hclust_teach.drawing.style import LIT, STYLES, Paint, Style, Theme
from hclust_teach.engine.order import Span
from hclust_teach.scene.scene import Scene

Colour = tuple[float, float, float, float]
CIRCLE = Path.unit_circle()


class ColouredMark(NamedTuple):
    role: str
    look: Style
    stroke: Colour | None
    fill: Colour | None
    shape: Path | Text | Shading
    wiped: float = 1  # How much of a text shows, from its top.


class Colourer:
    """Colours one scene's marks, beat after beat."""

    def __init__(self, scene: Scene | None, theme: Theme, lasting: Iterable[Mark] = ()) -> None:
        """Without a scene, only marks that belong to no cluster can be coloured."""
        self._paints = {
            name: to_rgb(c) for name, c in (style.FIXED_PAINTS | theme._asdict()).items()
        }
        self._palette = [to_rgb(colour) for colour in (*style.PALETTE, style.NEUTRAL)]
        self._colours_at = lru_cache(2)(scene.colours_at if scene else lambda _: ([], []))
        self._look = cache(self._new_look)
        self._paths = {
            id(mark): path_of(mark.shape)
            for mark in lasting
            if isinstance(mark.shape, Lines | Dots)
        }

    def coloured(
        self, marks: Iterable[Mark], step: int, lit: Sequence[Span]
    ) -> Iterator[ColouredMark]:
        """Yields the marks that show after `step` steps, coloured, the lowest layer first."""
        colours, ends = self._colours_at(step)
        groups: dict[tuple[int, bool, str, int], list[Mark]] = {}
        for mark in marks:
            role, _, span, (first, last), _, _, _ = mark
            if first <= step <= last and role != "none":
                colour, is_lit = -1, False
                if span:
                    start, end = span
                    colour = colours[start] if end <= ends[start] else -1
                    is_lit = role in LIT and any(a <= start and end <= b for a, b in lit)
                groups.setdefault((STYLES[role].layer, is_lit, role, colour), []).append(mark)
        for (_, is_lit, role, colour), alike in sorted(groups.items()):
            look, stroke, fill = self._look(role, is_lit, colour)
            paths = []
            for mark in alike:
                if isinstance(mark.shape, Text | Shading):
                    yield ColouredMark(role, look, stroke, fill, mark.shape)
                else:
                    paths.append(self._paths.get(id(mark)) or path_of(mark.shape))
            if paths:
                vertices, codes = map(np.concatenate, zip(*paths, strict=True))
                yield ColouredMark(role, look, stroke, fill, Path(vertices, codes))

    def _new_look(
        self, role: str, is_lit: bool, colour: int
    ) -> tuple[Style, Colour | None, Colour | None]:
        look = LIT[role] if is_lit else STYLES[role]

        def mixed(paint: Paint) -> Colour | None:
            if paint is None:
                return None
            rgb = self._palette[colour] if paint == "cluster" else self._paints[paint]
            return *rgb, look.opacity

        return look, mixed(look.stroke), mixed(look.fill)


def path_of(shape: Lines | Dots) -> tuple[np.ndarray, np.ndarray]:
    """The vertices and codes of a matplotlib path."""
    if isinstance(shape, Dots):
        one = Path([*shape.corners, shape.corners[0]], closed=True) if shape.corners else CIRCLE
        vertices = np.array(shape.centres)[:, None] + shape.radius * np.asarray(one.vertices)
        return vertices.reshape(-1, 2), np.tile(np.asarray(one.codes), len(shape.centres))
    points: list[XY] = []
    codes = []
    for path in shape.paths:
        points += path
        codes += [Path.MOVETO, *[Path.LINETO] * (len(path) - 1)]
        if shape.closed:
            points.append(path[0])
            codes.append(Path.CLOSEPOLY)
    return np.array(points, float).reshape(-1, 2), np.array(codes, np.uint8)


def shading_pixels(mark: ColouredMark) -> np.ndarray:
    assert isinstance(mark.shape, Shading) and mark.fill
    pixels = np.empty((*mark.shape.strength.shape, 4), np.uint8)
    pixels[..., :3], pixels[..., 3] = np.array(mark.fill[:3]) * 255, mark.shape.strength
    return pixels
