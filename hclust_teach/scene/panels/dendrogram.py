"""The dendrogram: upright, or sideways where that is the way to show every name."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hclust_teach.drawing.branches import Branches
from hclust_teach.drawing.marks import (
    SMALL,
    XY,
    Dots,
    Lines,
    Mark,
    Text,
    box,
    drawing_itself,
    if_seen,
    shows_in,
)
from hclust_teach.drawing.symbols import class_runs, symbol
from hclust_teach.drawing.text import Names, clipped, ems
from hclust_teach.drawing.ticks import side_tick, ticks
from hclust_teach.engine.order import Span
from hclust_teach.engine.steps import Step
from hclust_teach.explanation.lines import counted
from hclust_teach.explanation.merges import shown_height
from hclust_teach.scene.panel import LABELLED, Panel, smallest
from hclust_teach.scene.panels.points import badge
from hclust_teach.scene.placing import Placer, clearest_first, text_room
from hclust_teach.scene.scene import Beat, Handle, LeafLine, Picture, Room, Scene, Units
from hclust_teach.scene.timeline import Timeline

PITCH = 13  # From one leaf's name to the next.
STALK = 10  # Leaves stand this far below height 0, so that a merge at 0 can be seen.
STRIP = 10  # How thick the strip of known classes is.
BOLD = 1.12  # How much wider a lit name is.
VALUE = 13  # The size of the newest height.
ABOVE, BELOW = 18, 32  # The margins of a sideways tree.


class Axis(NamedTuple):
    top: float  # The height at which the axis ends, as a distance.
    name: str


class DendrogramPicture(Picture):
    """Positions are `along` the leaves, counted in leaves, and `up`, in the picture's units."""

    description = "The dendrogram so far"

    def __init__(
        self,
        timeline: Timeline,
        names: Names | None,
        room: Room,
        prefers_sideways: bool = False,
        axis: Axis | None = None,
    ) -> None:
        self.timeline, run = timeline, timeline.run
        self.width, self.height, self.has_knob = room
        self._level = run.proximity.as_distance
        levels = [self._level(step.height) for step in timeline.steps]
        if timeline.secret:  # The axis must not betray a height that is still to come.
            levels.append(self._level(run.entries(timeline.points, timeline.points)).max())
        self.top, self._name = axis or Axis(max(levels) or 1.0, timeline.explainer.height_name)
        has_room = PITCH * timeline.n < max(self.width, self.height)
        self._lay_out(names if has_room else None, prefers_sideways)
        self._place_in_data()
        self._place_nodes()
        self.stretches = [] if timeline.secret else self._stretches()
        if self.stretches:
            self.handle = Handle("x" if self.sideways else "y", self._handle())
        self.marks = [
            *self._axis(),
            *self._branches(),
            *self._leaves(),
            *self._strip(),
            *self._badges(),
        ]

    def _lay_out(self, names: Names | None, prefers_sideways: bool) -> None:
        """Chooses the tree's direction, and the room for its names.

        Names stand level under the tree if they fit and it doesn't prefer to lie sideways. Next
        best is a sideways tree with level names, and last an upright one with turned names.
        """
        width, height, n = self.width, self.height, self.timeline.n
        self.has_title = width >= 200
        left, right = 46 if self.has_title else 32, width - (14 if self.has_knob else 4)
        self.names = names.within(9) if names else []
        self.size = min(15, (right - left) / n / (_widest(self.names) + 0.2))
        is_level = not names or (self.size >= SMALL and not prefers_sideways)
        self.sideways = not is_level and (height - ABOVE - BELOW) / n >= PITCH - 0.01
        self.turned = not is_level and not self.sideways
        if self.sideways:
            self.start, self.pitch = ABOVE, (height - ABOVE - BELOW) / n
        else:
            self.start, self.pitch = left, (right - left) / n
        if names and not is_level:
            self.size = min(14, self.pitch / PITCH * SMALL)
            longest = 0.42 * (width if self.sideways else height) / self.size / BOLD
            self.names = names.within(min(14, int(longest))) if self.size > SMALL - 0.01 else []
        self.radius = min(4, self.pitch / 3.4)
        names_room = (1.3 if is_level else _widest(self.names)) * self.size + 8 if self.names else 4
        self.strip = STRIP + 2 if self.timeline.classes else 0
        names_room += self.strip + (3 if self.strip and not self.names else 0)
        if self.sideways:
            self.zero = names_room + STALK
            self.length = width - 22 - self.zero
            self.frame = self.zero, ABOVE, self.zero + self.length, height - BELOW
            bounds = self.zero - STALK + 2, ABOVE - 3.0, width - 1, height - BELOW
        else:
            self.zero = height - STALK - names_room
            self.length = self.zero - (22 if self.timeline.compared else 36)
            self.frame = left, self.zero - self.length, right, self.zero
            bounds = left - 1.0, 15.0, width - 1, self.zero + STALK - 2
        self.placer = Placer(bounds)

    def _place_in_data(self) -> None:
        """Sets `units` and `leaf_line`. On an Axes, leaf i is at i and a bracket at its height."""
        first, per_leaf = -0.5 - self.start / self.pitch, 1 / self.pitch
        per_unit = self.timeline.run.proximity.remoteness(self.top / self.length)
        if self.sideways:
            self.units = Units(self._level(0.0) - self.zero * per_unit, first, per_unit, per_leaf)
        else:
            self.units = Units(first, self._level(0.0) + self.zero * per_unit, per_leaf, -per_unit)
        n = self.timeline.n
        self.leaf_line = LeafLine((0, n), self.xy(0, -STALK), self.xy(n, -STALK))

    def _up(self, height: float) -> float:
        return self._level(height) / self.top * self.length

    def xy(self, along: float, up: float) -> tuple[float, float]:
        across = self.start + along * self.pitch
        return (self.zero + up, across) if self.sideways else (across, self.zero - up)

    def _place_nodes(self) -> None:
        """Finds each cluster's node. One that is not yet split stands at its leaves' middle."""
        timeline = self.timeline
        tips = {c.id: sum(timeline.span(c)) / 2 for c in (*timeline.points, *timeline.clusters)}
        self.shape = Branches(timeline.upward, tips, self._up, -STALK)
        self.nodes = self.shape.nodes

    def _bracket(self, step: Step) -> Lines:
        return Lines([[self.xy(*corner) for corner in self.shape.bracket(step)]])

    def _unopened(self, step: Step, bracket: Lines) -> Lines:
        """The bracket as it is when its motion starts.

        A merge's bracket rises from its higher part. A split's legs drop from its bar.
        """
        foot_a, top_a, top_b, foot_b = bracket.paths[0]
        if not self.timeline.grows_upward:
            return Lines([[top_a, top_a, top_b, top_b]])
        (a, from_a), (b, from_b) = self.nodes[step.left.id], self.nodes[step.right.id]
        up = max(from_a, from_b)
        return Lines([[foot_a, self.xy(a, up), self.xy(b, up), foot_b]])

    def _branches(self) -> Iterator[Mark]:
        timeline = self.timeline
        role = "bracket" if timeline.few else "twig"
        brackets = [self._bracket(step) for step in timeline.steps]
        # The whole tree shows faintly, because choosing a cut needs what is above it.
        if not timeline.few and timeline.grows_upward:
            yield Mark("ghost", Lines([bracket.paths[0] for bracket in brackets]))
        for step, bracket in zip(timeline.steps, brackets, strict=True):
            span, origin = (
                timeline.span(step.whole),
                if_seen(self._unopened(step, bracket), bracket),
            )
            yield Mark(role, bracket, span, timeline.taken(step), "bracket", origin)
        if not timeline.grows_upward:
            yield from self._blocks(role)

    def _blocks(self, role: str) -> Iterator[Mark]:
        """A block for each cluster not yet split. Its top drops from its parent's height."""
        timeline = self.timeline
        parents = {part.id: s.whole for s in timeline.steps for part in (s.left, s.right)}
        for cluster in timeline.clusters:
            span, steps = timeline.span(cluster), timeline.current(cluster)
            up = -STALK + 5 if timeline.secret else self.nodes[cluster.id][1]
            (block, top), (was, top_was) = (
                self._block(span, level)
                for level in (up, self.nodes[parents.get(cluster.id, cluster).id][1])
            )
            if cluster.count * self.pitch > 1:
                yield Mark("wash", block, span, steps, "bracket", if_seen(was, block))
            yield Mark(role, top, span, steps, "bracket", if_seen(top_was, top))

    def _block(self, span: Span, up: float) -> tuple[Lines, Lines]:
        left, right = span[0] + 0.12, span[1] - 0.12
        block = box(*self.xy(left, -STALK - 5), *self.xy(right, up))
        return block, Lines([[self.xy(left, up), self.xy(right, up)]])

    def _leaves(self) -> Iterator[Mark]:
        for place, row in enumerate(self.timeline.order.leaves.tolist() if self.names else ()):
            (x, y), name = self.xy(place + 0.5, -STALK), self.names[row]
            if self.sideways:
                text = Text(x - 7 - self.strip, y, name, self.size, "end")
            elif self.turned:
                text = Text(x, y + 7 + self.strip, name, self.size, "end", upright=True)
            else:
                text = Text(x, y + 7 + self.strip + 0.6 * self.size, name, self.size)
            yield Mark("point", Dots([(x, y)], self.radius), (place, place + 1))
            yield Mark("name", text, (place, place + 1))

    def _strip(self) -> Iterator[Mark]:
        """Each leaf's known class, with its symbol where there is room."""
        if not (classes := self.timeline.classes):
            return
        near, far, is_crowded = -STALK - 6, -STALK - 6 - STRIP, self.pitch < 8
        runs = list(class_runs(classes.codes[self.timeline.order.leaves], is_crowded))
        side = STRIP if is_crowded else min(STRIP, self.pitch)
        for code in range(len(classes.names)):
            spans = [(start, end) for own, start, end in runs if own == code]
            cells = [box(*self.xy(a, near), *self.xy(b, far)).paths[0] for a, b in spans]
            yield Mark(f"class-{code}", Lines(cells, closed=True))
            wide = [(a + b) / 2 for a, b in spans if (b - a) * self.pitch >= side]
            if middles := [self.xy(along, (near + far) / 2) for along in wide]:
                yield Mark("symbol", symbol(code, middles, 0.28 * side))

    def _axis(self) -> Iterator[Mark]:
        n, name = self.timeline.n, self._name
        low, high = sorted((self._level(0.0), self._level(self.top * 1.04)))
        widest = max(ems(text) for _, text in ticks(low, high, 6))
        each = SMALL * widest + 12 if self.sideways or widest > 2.3 else 24
        all_ticks = ticks(low, high, max(2, min(6, int(self.length / each))))
        all_ticks = all_ticks if len(all_ticks) > 1 else ticks(low, high, 3)
        grid = []
        for value, text in all_ticks:
            (x, y), far = self.xy(0, self._up(value)), self.xy(n, self._up(value))
            grid.append([(x, y), far])
            if self.sideways:
                x = min(x, self.width - SMALL / 2 * ems(text))
                yield Mark("small", Text(x, far[1] + 10, text))
            else:
                yield Mark("small", side_tick(x, y, text, all_ticks))
        yield Mark("grid", Lines(grid))
        name = clipped(name, (self.width if self.sideways else self.height) / SMALL, 0)
        half, (x, y) = SMALL / 2 * ems(name), self.xy(n, self.length / 2)
        if self.sideways:
            yield Mark("small", Text(min(x, self.width - half), y + 24, name))
        elif self.has_title:
            yield Mark("small", Text(7, min(max(y, half), self.height - half), name, upright=True))

    def _badges(self) -> Iterator[Mark]:
        for step in self.timeline.steps if self.timeline.few else ():
            (a, _), (b, _) = self.nodes[step.left.id], self.nodes[step.right.id]
            up = self.nodes[step.whole.id][1]
            shares, lifts = (0.5, 0.25, 0.75, 0, 1), (0, 8, -8, 16)
            places = (self.xy(a + share * (b - a), up + lift) for lift in lifts for share in shares)
            yield from badge(self.placer, places, step, self.timeline)

    def _stretches(self) -> list[tuple[float, float]]:
        """For each number of steps done, the heights at which a cut leaves just that many."""
        stretches = self.shape.stretches(-STALK / 2, self.length + 24)
        return list(self.timeline.run.method.upward(stretches))

    def _handle(self) -> list[tuple[float, float, int]]:
        axis = 0 if self.sideways else 1
        ends = ([self.xy(0, up)[axis] for up in stretch] for stretch in self.stretches)
        return [(min(pair), max(pair), done) for done, pair in enumerate(ends)]

    def _cut_line(self, done: int) -> list[XY]:
        up = sum(self.stretches[done]) / 2
        return [self.xy(0, up), self.xy(self.timeline.n, up)]

    def described(self, done: int) -> str:
        timeline, show = self.timeline, self.timeline.explainer.show
        steps = [step for step in timeline.steps if shows_in(timeline.taken(step), done)]
        latest = "; ".join(f"{s.left} and {s.right} at {show(s.height)}" for s in steps[-5:])
        which = ". The latest" if len(steps) > 5 else ""
        brackets = counted(len(steps), "bracket") + (f"{which}: {latest}" if steps else "")
        return f"A dendrogram of {timeline.n:,} points, with {brackets}."

    def of_beat(self, beat: Beat) -> Iterator[Mark]:
        if self.stretches:
            yield from self.cut(beat.step)
            yield from self._count(beat.step)
        if not (step := beat.taking):
            return
        if beat.step == step.number:
            yield from self._height(step)
        elif self.timeline.grows_upward and step.whole.count * self.pitch > 1:
            yield Mark("rival", self._bracket(step), key="upcoming")

    def cut(self, done: int) -> Iterator[Mark]:
        """The line that cuts the tree into its current clusters, and the branches it crosses."""
        timeline, up = self.timeline, sum(self.stretches[done]) / 2
        yield Mark("cut", Lines([self._cut_line(done)]), key="cut")
        crossed = (
            timeline.run.clusters_after(done) if timeline.few and timeline.grows_upward else ()
        )
        for cluster in crossed:
            along, foot = self.nodes[cluster.id]
            stem = [self.xy(along, foot), self.xy(along, max(foot, up + 4))]
            yield drawing_itself("stem", [stem], f"stem {cluster.id}")

    def _count(self, done: int) -> Iterator[Mark]:
        """How many clusters the cut leaves, and the knob by which it is dragged."""
        (x, _), end = self._cut_line(done)
        text = counted(self.timeline.run.method.clusters_after(self.timeline.n, done), "cluster")
        if self.has_knob:
            knob = (x, ABOVE - 8) if self.sideways else (end[0] + 5, end[1])
            yield Mark("handle", Dots([knob], 6.5), key="knob")
        if not self.sideways:
            yield Mark("remark", Text(self.width - 3, 8, text, anchor="end"), key="count")
        elif x + 10 + SMALL * ems(text) < self.width:
            yield Mark("remark", Text(x + 10, 9, text, anchor="start"), key="count")
        else:
            yield Mark("remark", Text(x - 10, 9, text, anchor="end"), key="count")

    def _height(self, step: Step) -> Iterator[Mark]:
        """The height beside the newest bracket, and the name of an inversion."""
        timeline, (x, y) = self.timeline, self.xy(*self.nodes[step.whole.id])
        if not timeline.few:
            yield Mark("now", Dots([(x, y)], 3.5))
        lines = [
            self._bracket(other) for other in timeline.steps[: step.number if timeline.few else 0]
        ]
        if self.stretches:
            lines.append(Lines([self._cut_line(step.number)]))
        placer = Placer(self.placer.bounds, self.placer.taken)
        text = shown_height(timeline.explainer, step)
        for words in [text] if step.inverts is None else [text, "inversion"]:
            room = text_room(words, VALUE)
            dx, dy = (side / 2 + (10.5 if timeline.few else 5) for side in room)
            right, above = [(dx, 0), (dx, -dy), (dx, dy)], [(0, -dy), (dx, -10), (-dx, -10)]
            shifts = [*(right + above if self.sideways else above + right), (-dx, 0), (dx, 10)]
            shifts += [(side, k * dy) for k in (1, -1.5, 2, -2) for side in (0, dx / 2, -dx)]
            places: list[XY] = [(x + across, y + down) for across, down in shifts]
            if xy := placer.take(
                clearest_first(places, room, lines) if timeline.few else places, *room
            ):
                yield Mark("value", Text(xy[0], xy[1], words, VALUE))


def _widest(names: list[str]) -> float:
    return BOLD * max(map(ems, names), default=0)


def _forms(scene: Scene, rooms: Sequence[Room]) -> list[Room]:
    """The rooms to lay the tree out for: every layout's, unless it has too many leaves to name."""
    return [*rooms, smallest(rooms)] if scene.points <= LABELLED else [smallest(rooms)]


PANEL = Panel(
    "Tree",
    lambda timeline, room: DendrogramPicture(timeline, timeline.names, room),
    beside=None,
    is_usual=True,
    spellings=("tree",),
    forms=_forms,
)
