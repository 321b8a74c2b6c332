"""Several methods or metrics on one data set, side by side."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hclust_teach import datasets
from hclust_teach.engine.start import SPELLINGS, method_for, named_methods, start
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.as_text import block_text
from hclust_teach.explanation.divergence import Divergence
from hclust_teach.hierarchy import Hierarchy
from hclust_teach.inputs.checks import is_sequence
from hclust_teach.inputs.limits import check_drawable
from hclust_teach.inputs.metrics import catalogue
from hclust_teach.inputs.metrics.catalogue import data_for, metric_for
from hclust_teach.inputs.options import check_option_names, checks_options, is_known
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
        self._trees = [Tree(steps) for steps in trees]

    @cached_property
    def _divergence(self) -> Divergence:
        return Divergence(self._trees)

    @property
    def first_difference(self) -> int | None:
        return self._divergence.first

    def explain(self) -> str:
        """Says at which step the trees' clusters first differ, and why."""
        passage = self._divergence.passage(self.first_difference or len(self.trees[0]))
        return block_text(passage)

    def figure(self, step: int | None = None, **options: Any) -> "Figure":
        """One step, by default the last, as a Figure.

        The options are those of `Hierarchy.figure`, except `ax`. Every tree shows the same number
        of clusters, so a `height` is measured in the first tree.
        """
        from hclust_teach.exports.slides.figure import OPTIONS, figure

        check_option_names(options, OPTIONS)
        return figure(self._trees, step, **options)

    @checks_options
    def tanglegram(self, *, k: int | None = None, height: float | None = None) -> "Figure":
        """Two trees face to face, turned so that few of the lines between their leaves cross.

        Colours mark the branches that both have; or with `k` or `height`, each tree's cut.

        Examples
        --------
        >>> import hclust_teach as hc
        >>> hc.compare(methods=["single", "complete"]).tanglegram().texts[0].get_text()[:12]
        '0 crossings.'
        """
        from hclust_teach.analysis.plots.tanglegram import tanglegram

        if len(self.trees) != 2:
            raise ValueError(
                f"A tanglegram takes two trees, and this comparison has {len(self.trees)}. Choose "
                "two, as in hc.compare(comparison.trees[:2])."
            )
        return tanglegram(self._divergence, k, height)

    def save(self, path: str | PathLike[str], **options: Any) -> Path:
        """Write a page, an animation, slides or a picture. The options are `Hierarchy.save`'s."""
        from hclust_teach.exports.save import save

        return save(self._trees, path, options)

    def __repr__(self) -> str:
        return "\n".join(
            filter(None, [self._divergence.title, self._divergence.caveats, self.explain()])
        )

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        from hclust_teach.exports.notebook import scene_output

        return scene_output(SideBySide(self._divergence))

    def _repr_html_(self) -> str:
        return self._repr_mimebundle_()["text/html"]


@checks_options
def compare(data: Any = None, methods: Any = USUAL_METHODS, *, metrics: Any = None) -> Comparison:
    """Step several methods, metrics or trees side by side under one slider.

    Parameters
    ----------
    data : optional
        The six points, if left out. Or a list of trees of the same points, such as a tree and
        its `take_tie`.
    methods : a method, or a list of them
        If left out with several metrics, average linkage, which suits them all.
    metrics : str, function or list of them, optional
        Each method is run with each.

    Examples
    --------
    >>> import hclust_teach as hc
    >>> hc.compare(methods=["single", "complete"]).first_difference
    3
    """
    if trees := _given_trees(data, methods, metrics):
        return Comparison(trees)
    if methods is USUAL_METHODS or isinstance(data, str):
        _refuse_names(data)
    data = datasets.six_points() if data is None else data
    given = [(data_for(data, m), m) for m in (metrics if is_sequence(metrics) else [metrics])]
    measures = [(dataset, metric_for(dataset, metric)) for dataset, metric in given]
    for dataset, _ in measures:
        check_drawable(len(dataset))
    if methods is USUAL_METHODS and len(measures) == 1:
        methods = [method for method in methods if not method_for(method).objection(*measures[0])]
    elif methods is USUAL_METHODS:
        methods = ["average"]
    runs = [
        (dataset, method, metric)
        for method in (methods if is_sequence(methods) else [methods])
        for dataset, metric in measures
    ]
    if not 2 <= len(runs) <= MOST_TREES:
        raise ValueError(
            f"A comparison takes 2 to {MOST_TREES} trees, but these methods and metrics make "
            f'{len(runs)}. Try methods=["single", "complete"].'
        )
    return Comparison([Hierarchy(start(*run, {})) for run in runs])


def _given_trees(data: Any, methods: Any, metrics: Any) -> list[Hierarchy]:
    """The trees that were passed, in a list or as the first two arguments; empty if none were."""
    if isinstance(data, Hierarchy) and isinstance(methods, Hierarchy):
        data, methods = [data, methods], USUAL_METHODS
    trees = list(data) if isinstance(data, list | tuple) else [data]
    if not any(isinstance(tree, Hierarchy) for tree in trees):
        return []
    if not all(isinstance(tree, Hierarchy) for tree in trees) or not 2 <= len(trees) <= MOST_TREES:
        raise ValueError(
            f"Give a list of 2 to {MOST_TREES} trees, as in hc.compare([tree, tree.take_tie(1)]). "
            "To compare methods on a tree's points, pass tree.data."
        )
    if methods is not USUAL_METHODS or metrics is not None:
        raise ValueError("Trees have their own methods and metrics. Leave those options out.")
    for number, tree in enumerate(trees, 1):
        if tree.data.labels != trees[0].data.labels:
            raise ValueError(
                f"Tree {number} has other points than tree 1. Compare trees whose points have the "
                "same labels, in the same order."
            )
    check_drawable(len(trees[0].data))
    return trees


def _refuse_names(data: Any) -> None:
    """Raise an error if `data` is a list of methods or metrics, and not words to cluster."""
    words = list(data) if isinstance(data, list | tuple) else [data]
    for option, names in (
        ("methods", [*named_methods(), *SPELLINGS]),
        ("metrics", [*catalogue.METRICS, *catalogue.SPELLINGS]),
    ):
        if words and 2 * sum(is_known(word, names) for word in words) >= len(words):
            raise ValueError(
                f"The first argument is the data. To compare {option}, name the option: "
                f"hc.compare({option}={words!r}). To cluster these words, pass "
                "hc.Dataset.from_strings(words)."
            )
