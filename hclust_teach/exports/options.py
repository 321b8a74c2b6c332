"""What is to be saved, with its options checked."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Real
from typing import Any

from hclust_teach.drawing.style import THEMES
from hclust_teach.engine.steps import Step
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.blocks import Block
from hclust_teach.exports.printed import worked_solution
from hclust_teach.exports.slides.sheet import USUAL_SIZE, Sheet, checked_size
from hclust_teach.inputs.options import known_name, whole_number
from hclust_teach.inputs.words import one_line
from hclust_teach.scene.chosen_panels import checked_panels
from hclust_teach.scene.of_trees import scene_of, step_of_cut
from hclust_teach.scene.scene import Beat, Scene


@dataclass
class ExportOptions:
    trees: Sequence[Tree]  # One tree, or the trees of a comparison.
    title: str | None = None
    panels: Any = None
    steps: Any = None
    step: Any = None
    k: int | None = None
    height: float | None = None
    pace: float = 1
    size: tuple[int, int] = USUAL_SIZE
    decimals: int | None = None
    theme: str = "light"
    halved: bool = False
    first: int = field(init=False)  # The first of the chosen steps, where 0 is the start.
    last: int = field(init=False)
    is_cut: bool = field(init=False)  # Whether the step was chosen by `k` or `height`.

    def __post_init__(self) -> None:
        if not isinstance(self.pace, Real) or not (
            math.isfinite(self.pace) and 0.1 <= self.pace <= 20
        ):
            raise ValueError(f"pace must be from 0.1 to 20, where 1 is usual, not {self.pace!r}.")
        if self.decimals is not None:
            whole_number("decimals", self.decimals, 0, 8)
        if self.panels is not None:
            self.panels = checked_panels(self.panels)
        self.title = None if self.title is None else one_line(str(self.title))
        self.size, self.theme = checked_size(self.size), known_name("theme", self.theme, THEMES)
        if self.step is not None and self.steps is not None:
            raise ValueError("Give step or steps, not both.")
        steps = self.step if self.steps is None else self.steps
        cut = step_of_cut(self.trees, self.k, self.height, steps)
        self.is_cut = cut is not None
        self.first, self.last = self._range(cut if self.is_cut else steps)

    def _range(self, steps: Any) -> tuple[int, int]:
        count = len(self.trees[0])
        if steps is None:
            return 0, count
        if isinstance(steps, range) and steps.step == 1:
            steps = steps.start, steps.stop - 1
        ends = steps if isinstance(steps, tuple | list) else (steps, steps)
        if len(ends) != 2:
            raise ValueError(f"steps must be one step, or the first and the last, not {steps!r}.")
        first = whole_number("The first step", ends[0], 0, count)
        return first, whole_number("The last step", ends[1], first, count)

    @property
    def tree(self) -> Tree:
        if len(self.trees) > 1:
            raise ValueError(
                "A comparison saves as a page, an animation, slides or a picture. For tables or "
                "a list of steps, save one of its .trees."
            )
        return self.trees[0]

    @property
    def chosen_steps(self) -> Sequence[Step]:
        return self.tree[max(self.first - 1, 0) : self.last]

    @cached_property
    def scene(self) -> Scene:
        return scene_of(self.trees, self.decimals)

    def sheet(self, enlarged: float = 1) -> Sheet:
        size = round(self.size[0] * enlarged), round(self.size[1] * enlarged)
        return Sheet(self.scene, title=self.title, panels=self.panels, size=size, theme=self.theme)

    def beats(self) -> range:
        """Every beat of the chosen steps."""
        stops = self.scene.stops
        return range(stops[self.first - 1] + 1 if self.first else 0, stops[self.last] + 1)

    def still(self) -> Beat:
        """The beat that a single picture shows."""
        return self.scene.still(self.last, self.is_cut)

    def solution(self) -> tuple[str, list[Block]]:
        """The title and the blocks of the worked solution."""
        title, blocks = worked_solution(self.tree, self.decimals, self.first, self.last)
        return title if self.title is None else self.title, blocks
