"""The dendrogram panel: upright, or sideways where that is the way to show every name."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from hclust_teach.engine.steps import Step
from hclust_teach.explanation.lines import counted
from hclust_teach.scene.marks import Dots, Handle, Lines, Mark, Panel, Text, box
from hclust_teach.scene.placing import Placer, clearest_first, text_room
from hclust_teach.scene.plane import NUMBERED
from hclust_teach.scene.points import BADGE, badge
from hclust_teach.scene.text import clipped, ems
from hclust_teach.scene.ticks import side_tick, ticks
from hclust_teach.scene.timeline import Timeline

PANEL = "dendrogram"
SIDE = 420
TALL = 500
MOST_NAMES = 64
STALK = 14  # Leaves stand this far below height 0, so that a merge at 0 can be seen.


class DendrogramPanel:
    """Positions are `along` the leaves, counted in leaves, and `up`, in the panel's units."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline, run, n = timeline, timeline.run, timeline.n
        self._level = run.proximity.as_distance
        levels = [self._level(step.height) for step in timeline.steps]
        if timeline.secret:  # The axis must not betray a height that is still to come.
            levels.append(self._level(run.entries(timeline.points, timeline.points)).max())
        self.top = max(levels) or 1.0
        most = MOST_NAMES if run.data.has_own_names and not timeline.compared else NUMBERED
        self.names = [clipped(name, 10) for name in run.data.names] if n <= most else []
        widest = max(map(ems, self.names), default=0) * 1.1
        self.size = min(19, (SIDE - 60) / n / (widest + 0.25))
        self.sideways = bool(self.names) and self.size < 14
        if self.sideways:
            height = max(SIDE, 13.2 * n + 64)
            height = max(height, 720) if height > TALL else height  # It has a whole column then.
            self.pitch = (height - 64) / n
            self.size = min(17, self.pitch / 1.08, 165 / widest)
            self.start, self.zero = 22.0, widest * self.size + STALK + 12
            self.length = SIDE - 30 - self.zero
            bounds = self.zero - STALK + 2, 18.0, SIDE - 1.0, height - 42.0
        else:
            height, self.start, self.pitch = SIDE, 56.0, (SIDE - 60) / n
            self.zero = SIDE - STALK - (34 if self.names else 8)
            self.length = self.zero - 52
            bounds = self.start - 2, 18.0, SIDE - 1.0, self.zero + STALK - 2
        self.placer = Placer(bounds)
        self._place_nodes()
        self.stretches = [] if timeline.secret else self._stretches()
        handle = Handle("x" if self.sideways else "y", self._handle()) if self.stretches else None
        self.panel = Panel(SIDE, height, "The dendrogram so far", handle)
        self.marks = [*self._axis(), *self._branches(), *self._leaves(), *self._badges()]

    def _up(self, height: float) -> float:
        return self._level(height) / self.top * self.length

    def xy(self, along: float, up: float) -> tuple[float, float]:
        across = self.start + along * self.pitch
        return (self.zero + up, across) if self.sideways else (across, self.zero - up)

    def _place_nodes(self) -> None:
        """Each cluster stands midway between its parts. One not yet split lies on its leaves."""
        timeline = self.timeline
        self.nodes = {
            cluster.id: (sum(timeline.span(cluster)) / 2, -STALK + 0.0)
            for cluster in (*timeline.points, *timeline.clusters)
        }
        for step in timeline.upward:
            along = (self.nodes[step.left.id][0] + self.nodes[step.right.id][0]) / 2
            self.nodes[step.whole.id] = along, self._up(step.height)

    def _bracket(self, step: Step) -> Lines:
        (a, from_a), (b, from_b) = self.nodes[step.left.id], self.nodes[step.right.id]
        up = self.nodes[step.whole.id][1]
        return Lines([[self.xy(a, from_a), self.xy(a, up), self.xy(b, up), self.xy(b, from_b)]])

    def _branches(self) -> Iterator[Mark]:
        timeline = self.timeline
        role = "bracket" if timeline.few else "twig"
        if (
            not timeline.few and self.timeline.grows_upward
        ):  # To choose a cut, one must see what is above it.
            yield Mark(
                PANEL, "ghost", Lines([self._bracket(step).paths[0] for step in timeline.steps])
            )
        for step in timeline.steps:
            yield Mark(
                PANEL, role, self._bracket(step), timeline.span(step.whole), timeline.taken(step)
            )
        for cluster in timeline.clusters if not self.timeline.grows_upward else ():
            # A cluster that is still whole is a block, as high as its diameter.
            start, end = span = timeline.span(cluster)
            up = -STALK + 7 if timeline.secret else self.nodes[cluster.id][1]
            block = box(*self.xy(start + 0.12, -STALK - 7), *self.xy(end - 0.12, up))
            top = Lines([[self.xy(start + 0.12, up), self.xy(end - 0.12, up)]])
            yield Mark(PANEL, "wash", block, span, timeline.current(cluster))
            yield Mark(PANEL, role, top, span, timeline.current(cluster))

    def _leaves(self) -> Iterator[Mark]:
        for place, row in enumerate(self.timeline.order.leaves.tolist() if self.names else ()):
            x, y = self.xy(place + 0.5, -STALK)
            span, radius = (place, place + 1), min(5.5, self.pitch / 3.2)
            yield Mark(PANEL, "point", Dots([(x, y)], radius), span)
            if self.sideways:
                text = Text(x - radius - 4, y, self.names[row], self.size, "end")
            else:
                text = Text(x, y + 20, self.names[row], self.size)
            yield Mark(PANEL, "name", text, span)

    def _axis(self) -> Iterator[Mark]:
        explainer, n = self.timeline.explainer, self.timeline.n
        ends = sorted((self._level(0.0), self._level(self.top * 1.04)))
        grid = []
        all_ticks = ticks(ends[0], ends[1], 5 if self.sideways else 6)
        for value, text in all_ticks:
            (x, y), far = self.xy(0, self._up(value)), self.xy(n, self._up(value))
            grid.append([(x, y), far])
            if self.sideways:
                yield Mark(
                    PANEL, "small", Text(min(x, SIDE - 7 * ems(text)), far[1] + 12, text, 14)
                )
            else:
                yield Mark(PANEL, "small", side_tick(x, y, text, all_ticks))
        yield Mark(PANEL, "grid", Lines(grid))
        name = explainer.height_name
        x, y = self.xy(n, self.length / 2)
        title = Text(x, y + 31, name, 15) if self.sideways else Text(10, y, name, 15, upright=True)
        yield Mark(PANEL, "small", title)

    def _badges(self) -> Iterator[Mark]:
        side = 2 * BADGE + 2
        for step in self.timeline.steps if self.timeline.few else ():
            (a, _), (b, _) = self.nodes[step.left.id], self.nodes[step.right.id]
            up = self.nodes[step.whole.id][1]
            shares, lifts = (0.5, 0.25, 0.75, 0, 1), (0, 11, -11, 23)
            places = (self.xy(a + share * (b - a), up + lift) for lift in lifts for share in shares)
            if xy := self.placer.take(places, side, side):
                yield from badge(PANEL, xy, step, self.timeline)

    def _stretches(self) -> list[tuple[float, float]]:
        """For each number of steps done, the heights at which a cut leaves just that many."""
        ups = accumulate((self._up(step.height) for step in self.timeline.upward), max)
        edges = [-STALK / 2, *ups, self.length + 20]
        stretches = list(pairwise(edges))
        return list(self.timeline.run.method.upward(stretches))

    def _handle(self) -> list[tuple[float, float, int]]:
        axis = 0 if self.sideways else 1
        ends = ([self.xy(0, up)[axis] for up in stretch] for stretch in self.stretches)
        return [(round(min(pair), 2), round(max(pair), 2), done) for done, pair in enumerate(ends)]

    def _cut_line(self, done: int) -> Lines:
        up = sum(self.stretches[done]) / 2
        return Lines([[self.xy(0, up), self.xy(self.timeline.n, up)]])

    def cut(self, done: int) -> Iterator[Mark]:
        """The line that cuts the tree into its current clusters."""
        if not self.stretches:
            return
        n = self.timeline.n
        up = sum(self.stretches[done]) / 2
        yield Mark(PANEL, "cut", self._cut_line(done))
        if self.timeline.few and self.timeline.grows_upward:  # The branches that the cut crosses.
            nodes = (self.nodes[c.id] for c in self.timeline.run.clusters_after(done))
            stems = [[self.xy(*node), self.xy(node[0], max(node[1], up + 6))] for node in nodes]
            yield Mark(PANEL, "stem", Lines(stems))
        text = counted(self.timeline.run.method.clusters_after(n, done), "cluster")
        half = ems(text) * 15 / 2
        x = min(max(self.xy(0, up)[0], half), SIDE - half - 2) if self.sideways else SIDE - half - 4
        yield Mark(PANEL, "remark", Text(x, 9, text, 15))

    def upcoming(self, step: Step) -> Iterator[Mark]:
        """The bracket that is about to be drawn."""
        yield Mark(PANEL, "rival", self._bracket(step))

    def height(self, step: Step, text: str) -> Iterator[Mark]:
        """The height beside the newest bracket, and the name of an inversion."""
        x, y = self.xy(*self.nodes[step.whole.id])
        if not self.timeline.few:
            yield Mark(PANEL, "now", Dots([(x, y)], 4.5))
        drawn = self.timeline.steps[: step.number] if self.timeline.few else ()
        lines = [self._bracket(other) for other in drawn]
        if self.stretches:
            lines.append(self._cut_line(step.number))
        placer = Placer(self.placer.bounds, self.placer.taken)
        for words in [text] if step.inverts is None else [text, "inversion"]:
            room = text_room(words, 17)
            dx, dy = (side / 2 + BADGE + 3 for side in room)
            right, above = [(dx, 0), (dx, -dy), (dx, dy)], [(0, -dy), (dx, -14), (-dx, -14)]
            shifts = [*(right + above if self.sideways else above + right), (-dx, 0), (dx, 14)]
            shifts += [
                (across, down * dy) for down in (1, -1.5, 2, -2) for across in (0, dx / 2, -dx)
            ]
            places = clearest_first(
                [(x + across, y + down) for across, down in shifts], room, lines
            )
            if xy := placer.take(places, *room):
                yield Mark(PANEL, "value", Text(xy[0], xy[1], words, 17))
