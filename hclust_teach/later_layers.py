"""The one exception to the rule that imports point only to earlier layers.

`step.explain()` and `tree.save()` are convenient, but their work is done by later layers.
A door names the function that does it, and imports it at the first call. That also keeps
matplotlib out of `import hclust_teach`.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def _door(module: str, function: str) -> Callable[..., Any]:
    def call(*args: Any, **options: Any) -> Any:
        return getattr(import_module(f"hclust_teach.{module}"), function)(*args, **options)

    return call


explain = _door("explanation.solution", "explain")
tables = _door("explanation.solution", "tables")
summary = _door("explanation.solution", "summary")
matrix_document = _door("explanation.solution", "matrix_document")
figure = _door("figures.figure", "figure")
save = _door("exports.save", "save")
notebook_output = _door("widgets.output", "notebook_output")
scene_output = _door("widgets.output", "scene_output")
