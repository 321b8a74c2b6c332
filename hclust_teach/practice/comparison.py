"""Several methods or metrics on one data set, side by side."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hclust_teach import datasets, doors
from hclust_teach.data.checks import is_sequence
from hclust_teach.data.dataset import as_dataset
from hclust_teach.data.limits import check_drawable
from hclust_teach.data.metrics import metric_for
from hclust_teach.data.options import whole_number
from hclust_teach.explanation.lines import plain
from hclust_teach.explanation.parting import Parting
from hclust_teach.hierarchy.methods import start, suits
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.scene.side_by_side import SideBySide

if TYPE_CHECKING:
    from matplotlib.figure import Figure

USUAL_METHODS = ("single", "complete", "average", "ward")
MOST_TREES = 9


class Comparison:
    """Trees of the same points. In a notebook it shows as a player that needs no kernel.

    Attributes
    ----------
    trees : tuple of Hierarchy
    first_difference : int or None
        The first step after which their clusters differ; step s leaves n - s clusters.
    """

    def __init__(self, trees: Sequence[Hierarchy]) -> None:
        self.trees = tuple(trees)

    @cached_property
    def _parting(self) -> Parting:
        return Parting(self.trees)

    @property
    def first_difference(self) -> int | None:
        return self._parting.first

    def explain(self) -> str:
        """Where the trees first part, and why."""
        passage = self._parting.passage(self.first_difference or len(self.trees[0]))
        return plain("\n  ".join((passage.words, *passage.working)))

    def _scene(self, decimals: int | None = None, panels: Any = None) -> SideBySide:
        parting = self._parting if decimals is None else Parting(self.trees, decimals)
        return SideBySide(parting, decimals, panels)

    def figure(
        self,
        step: int | None = None,
        *,
        k: int | None = None,
        decimals: int | None = None,
        **options: Any,
    ) -> "Figure":
        """One step, by default the last, as a Figure. The options are `Hierarchy.figure`'s."""
        from hclust_teach.figures.figure import Painter, chosen_beat
        from hclust_teach.figures.sheet import Sheet, checked_panels

        scene = self._scene(decimals, checked_panels(options.get("panels")))
        step_for_k = None if k is None else scene.points - whole_number("k", k, 1, scene.points)
        return Painter(Sheet(scene, **options)).figure(chosen_beat(scene, step, step_for_k))

    def save(self, path: str | PathLike[str], **options: Any) -> Path:
        """As `Hierarchy.save`: a page, an animation, slides or a picture."""
        from hclust_teach.exports.save import save_scene

        count = len(self.trees[0])
        return save_scene(
            lambda job: self._scene(job.decimals, job.panels), count, None, path, options
        )

    def __repr__(self) -> str:
        return f"{self._parting.title}\n{self.explain()}"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        return doors.scene_output(self._scene())


def compare(data: Any = None, methods: Any = USUAL_METHODS, *, metrics: Any = None) -> Comparison:
    """Step several methods, or metrics, side by side under one slider.

    Parameters
    ----------
    data : optional
        The six points, if left out.
    methods : str or list of str
        If left out with several metrics, average linkage, which suits them all.
    metrics : str, function or list of them, optional
        Each method is run with each.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.compare(methods=["single", "complete"]).first_difference
    3
    """
    dataset = datasets.six_points() if data is None else as_dataset(data)
    check_drawable(len(dataset))
    measures = [metric_for(dataset, m) for m in (metrics if is_sequence(metrics) else [metrics])]
    if methods is USUAL_METHODS and len(measures) == 1:
        methods = [method for method in methods if suits(method, dataset, measures[0])]
    elif methods is USUAL_METHODS:
        methods = ["average"]
    runs = [
        (method, m) for method in (methods if is_sequence(methods) else [methods]) for m in measures
    ]
    if not 2 <= len(runs) <= MOST_TREES:
        raise ValueError(
            f"A comparison takes 2 to {MOST_TREES} trees, but these methods and metrics make "
            f'{len(runs)}. Try methods=["single", "complete"].'
        )
    return Comparison([Hierarchy(start(dataset, method, metric, {})) for method, metric in runs])
