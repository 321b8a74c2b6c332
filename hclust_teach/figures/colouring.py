"""Marks with their colours settled, and those that look alike joined into one path."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.path import Path

from hclust_teach.hierarchy.order import Span
from hclust_teach.scene import style
from hclust_teach.scene.marks import XY, Dots, Lines, Mark, Scene, Shading, Text
from hclust_teach.scene.style import LIT, STYLES, Paint, Style, Theme

Colour = tuple[float, float, float, float]
CIRCLE = Path.unit_circle()


class ColouredMark(NamedTuple):
    panel: str
    role: str
    look: Style
    stroke: Colour | None
    fill: Colour | None
    shape: Path | Text | Shading


class Colourer:
    """Colours one scene's marks, beat after beat."""

    def __init__(self, scene: Scene | None, theme: Theme) -> None:
        """Without a scene, only marks that belong to no cluster can be coloured."""
        self.scene = scene
        paints = {
            "highlight": style.HIGHLIGHT,
            "on-highlight": style.ON_HIGHLIGHT,
            **theme._asdict(),
        }
        self._paints = {name: to_rgb(colour) for name, colour in paints.items()}
        self._palette = [to_rgb(colour) for colour in (*style.PALETTE, style.NEUTRAL)]
        lasting = scene.marks if scene else ()
        self._paths = {id(mark): path_of(mark.shape) for mark in lasting if not _alone(mark)}

    def coloured(
        self, marks: Iterable[Mark], step: int, lit: Sequence[Span]
    ) -> Iterator[ColouredMark]:
        """Those of the marks that show after `step` steps, the lowest layer first."""
        colours, ends = self.scene.colours_at(step) if self.scene else ([], [])
        groups: dict[tuple[int, bool, str, str, int], list[Mark]] = {}
        for mark in marks:
            panel, role, _, span, (first, last) = mark
            if first <= step <= last:
                colour, is_lit = -1, False
                if span:
                    start, end = span
                    colour = colours[start] if end <= ends[start] else -1
                    is_lit = role in LIT and any(a <= start and end <= b for a, b in lit)
                groups.setdefault((STYLES[role].layer, is_lit, panel, role, colour), []).append(
                    mark
                )
        for (_, is_lit, panel, role, colour), alike in sorted(groups.items()):
            look = LIT[role] if is_lit else STYLES[role]
            stroke, fill = (self._colour(p, colour, look.opacity) for p in (look.stroke, look.fill))
            shapes: list[Path | Text | Shading] = [m.shape for m in alike if _alone(m)]  # type: ignore[misc]
            if paths := [
                self._paths.get(id(m)) or path_of(m.shape) for m in alike if not _alone(m)
            ]:
                vertices, codes = map(np.concatenate, zip(*paths, strict=True))
                shapes.append(Path(vertices, codes))
            for shape in shapes:
                yield ColouredMark(panel, role, look, stroke, fill, shape)

    def _colour(self, paint: Paint, colour: int, opacity: float) -> Colour | None:
        if paint is None:
            return None
        return *(self._palette[colour] if paint == "cluster" else self._paints[paint]), opacity


def _alone(mark: Mark) -> bool:
    return isinstance(mark.shape, Text | Shading)


def path_of(shape: Lines | Dots | Text | Shading) -> tuple[np.ndarray, np.ndarray]:
    """The vertices and codes of a matplotlib path."""
    if isinstance(shape, Dots):
        vertices = np.array(shape.centres)[:, None] + shape.radius * np.asarray(CIRCLE.vertices)
        return vertices.reshape(-1, 2), np.tile(np.asarray(CIRCLE.codes), len(shape.centres))
    assert isinstance(shape, Lines)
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
