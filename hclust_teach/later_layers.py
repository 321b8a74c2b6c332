"""The one exception to the rule that imports point only to earlier layers.

The engine yields steps to users, who ask a step to explain itself and print its matrices. The
wording of both belongs to `explanation`, which is imported here only when it is needed.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hclust_teach.engine.steps import ProximityMatrix, Step
    from hclust_teach.explanation.document import Document


def explanation_of(step: "Step", decimals: int | None) -> str:
    from hclust_teach.explanation import solution

    return solution.explain(step, decimals)


def document_of(matrix: "ProximityMatrix") -> "Document":
    from hclust_teach.explanation import solution

    return solution.matrix_document(matrix)
