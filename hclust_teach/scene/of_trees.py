"""The scene of one tree, or of several that are compared."""

from collections.abc import Sequence
from typing import Any

from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.divergence import Divergence
from hclust_teach.scene.scene import Scene
from hclust_teach.scene.side_by_side import SideBySide
from hclust_teach.scene.tree_scene import TreeScene


def scene_of(trees: Sequence[Tree], decimals: int | None = None) -> Scene:
    if len(trees) == 1:
        return TreeScene(trees[0], decimals)
    return SideBySide(Divergence(trees, decimals), decimals)


def step_of_cut(trees: Sequence[Tree], k: Any, height: Any, step: Any) -> int | None:
    """The scene's step that leaves the clusters of a cut; None if no cut was asked for.

    Compared trees all show as many clusters, so a height is measured in the first.
    """
    if k is None and height is None:
        return None
    if step is not None:
        raise ValueError("Give step or k, not both. A height counts as a k.")
    k = trees[0].k_for(k, height)
    return trees[0].steps_for(k) if len(trees) == 1 else len(trees[0].data) - k
