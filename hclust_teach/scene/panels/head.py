"""The head of a tree's column in a comparison."""

from collections.abc import Iterator

from hclust_teach.drawing.marks import SMALL, Mark, Text, box
from hclust_teach.drawing.text import Names, clipped, ems
from hclust_teach.explanation.divergence import Divergence
from hclust_teach.explanation.lines import counted
from hclust_teach.scene.panel import Panel
from hclust_teach.scene.scene import Beat, Picture, Room


class HeadPicture(Picture):
    """A tree's name, and its latest merge."""

    def __init__(self, divergence: Divergence, column: int, room: Room) -> None:
        self._first, self._tree = divergence.first, divergence.trees[column]
        self._show = divergence.explainers[column].show
        self.description = divergence.names[column]
        self.width, self.height = room.width, 35
        self.frame = 0, 0, self.width, 1
        size = 14 if 14 * 1.12 * max(map(ems, divergence.names)) < self.width else SMALL
        name = Names(divergence.names).within(self.width / size / 1.12)[column]
        self.marks = [Mark("strong", Text(self.width / 2, 8, name, size))]

    def of_beat(self, beat: Beat) -> Iterator[Mark]:
        if not beat.step:
            return
        step, room = self._tree.upward[beat.step - 1], (self.width - 8) / SMALL
        height = self._show(step.height)
        wordings = (
            f"{step.left} + {step.right} at {height}",
            f"{step.left.count} + {counted(step.right.count, 'point')} at {height}",
        )
        said = next((text for text in wordings if ems(text) <= room), clipped(f"at {height}", room))
        parts_here = beat.step == self._first
        yield Mark("now" if parts_here else "none", box(1, 17, self.width - 1, 34), key="band")
        role = "on-highlight" if parts_here else "name"
        yield Mark(role, Text(self.width / 2, 25.5, said), key="said")


# Only a comparison has this panel, and side_by_side.py makes its picture.
PANEL = Panel("Method", is_in=lambda _: False, beside=None, comes_with=("points", "dendrogram"))
