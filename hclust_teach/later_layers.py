"""The one exception to the rule that imports point only to earlier layers.

`step.explain()` and `tree.save()` are convenient, but their work is done by later layers. Each
function here imports its layer when it is called, which also keeps matplotlib out of
`import hclust_teach`.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from hclust_teach.analysis.measures.cophenetic.matrix import CopheneticMatrix, Ultrametric
    from hclust_teach.analysis.measures.validity import Validity
    from hclust_teach.assessment.exams.question import Question
    from hclust_teach.engine.steps import ProximityMatrix, Step
    from hclust_teach.explanation.document import Document
    from hclust_teach.hierarchy import Hierarchy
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


def explain_cophenetic(matrix: "CopheneticMatrix", decimals: int | None) -> str:
    from hclust_teach.analysis.measures.cophenetic import working as cophenetic

    return cophenetic.explain(matrix, decimals)


def explain_ultrametric(verdict: "Ultrametric") -> str:
    from hclust_teach.analysis.measures.cophenetic import working as cophenetic

    return cophenetic.ultrametric(verdict)


def explain_validity(found: "Validity", point: Any, decimals: int | None) -> str:
    from hclust_teach.analysis.measures.silhouette import working as validity

    return validity.explain(found, point, decimals)


def validity_summary(found: "Validity") -> str:
    from hclust_teach.analysis.measures.silhouette import working as validity

    return validity.summary(found)


def dendrogram(tree: "Hierarchy", ax: "Axes | None", orientation: Any, **options: Any) -> "Axes":
    from hclust_teach.analysis.plots import dendrogram

    return dendrogram.dendrogram(tree, ax, orientation, **options)


def heatmap(tree: "Hierarchy", k: Any, height: Any, columns: Any) -> "Figure":
    from hclust_teach.analysis.plots import heat_map

    return heat_map.heatmap(tree, k, height, columns)


def shepard(tree: "Hierarchy", ax: "Axes | None") -> "Axes":
    from hclust_teach.analysis.measures.silhouette import figure as judging

    return judging.shepard(tree, ax)


def silhouette_plot(found: "Validity", ax: "Axes | None") -> "Figure":
    from hclust_teach.analysis.measures.silhouette import figure as judging

    return judging.silhouette_plot(found, ax)


def figure(tree: "Hierarchy", step: int | None, **options: Any) -> "Figure":
    from hclust_teach.exports.slides import figure

    return figure.figure(tree, step, **options)


def save(tree: "Hierarchy", path: Any, **options: Any) -> Path:
    from hclust_teach.exports import save

    return save.save(tree, path, **options)


def notebook_output(tree: "Hierarchy") -> dict[str, Any]:
    from hclust_teach.exports import notebook as output

    return output.notebook_output(tree)


def scene_output(scene: "Scene") -> dict[str, Any]:
    from hclust_teach.exports import notebook as output

    return output.scene_output(scene)


def question_html(question: "Question") -> str:
    from hclust_teach.assessment.exams.formats import markup

    return markup.in_a_notebook(question)
