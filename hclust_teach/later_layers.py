"""The one exception to the rule that imports point only to earlier layers.

`step.explain()` and `tree.save()` are convenient, but their work is done by later layers. Each
function here imports its layer when it is called, which also keeps matplotlib out of
`import hclust_teach`.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from hclust_teach.engine.steps import ProximityMatrix, Step
    from hclust_teach.explanation.document import Document
    from hclust_teach.hierarchy.tree import Hierarchy
    from hclust_teach.scene.scene import Scene


def explain(step: "Step", decimals: int | None) -> str:
    from hclust_teach.explanation import solution

    return solution.explain(step, decimals)


def tables(tree: "Hierarchy", decimals: int | None, working: bool) -> "Document":
    from hclust_teach.explanation import solution

    return solution.tables(tree, decimals, working)


def summary(tree: "Hierarchy") -> str:
    from hclust_teach.explanation import solution

    return solution.summary(tree)


def matrix_document(matrix: "ProximityMatrix") -> "Document":
    from hclust_teach.explanation import solution

    return solution.matrix_document(matrix)


def figure(tree: "Hierarchy", step: int | None, **options: Any) -> "Figure":
    from hclust_teach.figures import figure

    return figure.figure(tree, step, **options)


def save(tree: "Hierarchy", path: Any, **options: Any) -> Path:
    from hclust_teach.exports import save

    return save.save(tree, path, **options)


def notebook_output(tree: "Hierarchy") -> dict[str, Any]:
    from hclust_teach.widgets import output

    return output.notebook_output(tree)


def scene_output(scene: "Scene") -> dict[str, Any]:
    from hclust_teach.widgets import output

    return output.scene_output(scene)
