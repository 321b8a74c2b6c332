"""One panel between two beats: the marks that stand still, and the others at any moment.

This plays a motion as scene/motion.py describes it. player/motion.js does so in the browser.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import inf

import numpy as np
from matplotlib.path import Path

from hclust_teach.drawing.marks import Dots, Lines, Mark, Shape, Text, box, shows_in
from hclust_teach.drawing.text import ems
from hclust_teach.exports.slides.colouring import ColouredMark, path_of
from hclust_teach.exports.slides.sheet import Sheet
from hclust_teach.scene.motion import WAITING, Timing, Trip
from hclust_teach.scene.scene import Beat


@dataclass
class Mover:
    """A mark that goes from one shape to another during `timing`, and shows within `life`."""

    mark: ColouredMark
    # The shape that it starts from. With None, it fades or is wiped in.
    start: np.ndarray | Shape | None
    timing: Timing
    life: tuple[float, float]
    is_backward: bool

    def progress(self, time: float) -> float | None:
        if not self.life[0] <= time < self.life[1]:
            return None
        progress = self.timing.progress(time)
        return 1 - progress if self.is_backward else progress

    def at(self, share: float) -> ColouredMark:
        mark, start, end = self.mark, self.start, self.mark.shape
        if share == 1:
            return mark
        if isinstance(start, Text) and isinstance(end, Text):
            x, y, size = (
                a + share * (b - a)
                for a, b in ((start.x, end.x), (start.y, end.y), (start.size, end.size))
            )
            return mark._replace(shape=end._replace(x=x, y=y, size=round(2 * size) / 2))
        if isinstance(start, np.ndarray) and isinstance(end, Path):
            return mark._replace(shape=Path(start + share * (end.vertices - start), end.codes))
        if isinstance(end, Text):
            return mark._replace(wiped=share)
        stroke, fill = (c and (*c[:3], c[3] * share) for c in (mark.stroke, mark.fill))
        return mark._replace(stroke=stroke, fill=fill)


class Tween:
    def __init__(self, sheet: Sheet, panel: str, earlier: Beat, later: Beat) -> None:
        self._colourer, self._earlier, self._later = sheet.colourer, earlier, later
        self._motion = motion = later.motion
        self.movers: list[Mover] = []
        still: list[Mark] = []
        for mark in sheet.lasting(panel):
            was, will = shows_in(mark.steps, earlier.step), shows_in(mark.steps, later.step)
            if was and will:
                still.append(mark)
            elif was or will:
                (self._come if will else self._go)(mark)
        marks = sheet.marks(panel, later)
        if panel in ("title", "caption") or (panel == "matrix" and not motion.moves_table):
            for mark in marks:
                (self._come if mark.key in motion.cues else still.append)(mark)
        else:
            still += self._match(sheet.marks(panel, earlier), marks)
        for mark in sheet.passing(panel, later):
            self._come(mark, until=motion.ends[mark.key])
        self.still = list(sheet.colourer.coloured(still, later.step, later.lit))
        self.movers.sort(key=lambda mover: mover.mark.look.layer)
        for trip in motion.trips if panel == "matrix" else ():
            self._travel(trip, marks)

    def progress(self, time: float) -> list[float | None]:
        return [mover.progress(time) for mover in self.movers]

    def at(self, progress: Sequence[float | None]) -> Iterator[ColouredMark]:
        for mover, share in zip(self.movers, progress, strict=True):
            if share is not None:
                yield mover.at(share)

    def _add(
        self,
        mark: Mark,
        beat: Beat,
        start: Shape | None,
        timing: Timing,
        life: tuple[float, float],
        is_backward: bool = False,
    ) -> None:
        for coloured in self._colourer.coloured([mark], beat.step, beat.lit):
            begun = path_of(start)[0] if isinstance(start, Lines | Dots) else start
            self.movers.append(Mover(coloured, begun, timing, life, is_backward))

    def _come(self, mark: Mark, until: float = inf) -> None:
        timing = self._motion.cues.get(mark.key, self._motion.enter)
        life = timing.start + 1e-9 * bool(timing.length), until
        self._add(mark, self._later, mark.origin or _speck(mark), timing, life=life)

    def _go(self, mark: Mark) -> None:
        timing = self._motion.cues.get(mark.key, self._motion.leave)
        end = mark.fate or _speck(mark)
        self._add(mark, self._earlier, end, timing, life=(-inf, timing.end), is_backward=True)

    def _match(self, earlier: list[Mark], later: list[Mark]) -> Iterator[Mark]:
        """Pairs two beats' marks by key. Adds movers for those that change, and yields the rest."""
        olds, motion = dict(_numbered(earlier)), self._motion
        for key, mark in _numbered(later):
            old = olds.pop(key, None) if mark.key else None
            if old is None:
                self._come(mark)
                continue
            turn = motion.cues[mark.key].start if mark.key in motion.cues else -inf
            start = old.shape if _same_kind(old.shape, mark.shape) else mark.shape
            if turn == -inf and start == mark.shape:
                yield mark
                continue
            self._add(mark, self._later, start, motion.move, life=(turn, inf))
            if turn > -inf:
                shape = mark.shape
                if isinstance(shape, Text) and isinstance(old.shape, Text):
                    shape = shape._replace(text=old.shape.text)
                before = old._replace(shape=shape, role=WAITING.get(mark.role, old.role))
                self._add(before, self._earlier, start, motion.move, life=(-inf, turn))
        for old in olds.values():
            self._go(old)

    def _travel(self, trip: Trip, marks: list[Mark]) -> None:
        texts = {m.key: m.shape for m in marks if isinstance(m.shape, Text)}
        if trip.source not in texts or trip.target not in texts:  # The excerpt leaves a cell out.
            return
        source, target = texts[trip.source], texts[trip.target]
        half, high = source.size * (0.55 * ems(source.text) + 0.2), 0.65 * source.size
        x = source.x - (source.anchor == "end") * source.size * ems(source.text) / 2
        start, end = (Text(*xy, source.text, source.size) for xy in ((x, source.y), target[:2]))
        chips = [box(t.x - half, t.y - high, t.x + half, t.y + high) for t in (start, end)]
        life = trip.timing.start, trip.timing.end
        self._add(Mark("card", chips[1]), self._later, chips[0], trip.timing, life=life)
        self._add(Mark("card-text", end), self._later, start, trip.timing, life=life)


def _numbered(marks: list[Mark]) -> Iterator[tuple[tuple[str, int], Mark]]:
    seen: Counter[str] = Counter()
    for mark in marks:
        seen[mark.key] += 1
        yield (mark.key, seen[mark.key]), mark


def _speck(mark: Mark) -> Dots | None:
    return mark.shape._replace(radius=0) if isinstance(mark.shape, Dots) else None


def _same_kind(a: Shape, b: Shape) -> bool:
    """Whether one shape can turn into the other, corner by corner."""
    if isinstance(a, Lines) and isinstance(b, Lines):
        return [*map(len, a.paths)] == [*map(len, b.paths)]
    if isinstance(a, Text) and isinstance(b, Text):
        return a.anchor == b.anchor
    return isinstance(a, Dots) and isinstance(b, Dots)
