"""An nbgrader source, as students get it."""

import re
from typing import Any

SOLUTION = re.compile(r"^([ \t]*)#+ *BEGIN SOLUTION.*?#+ *END SOLUTION[^\n]*", re.S | re.M)
HIDDEN = re.compile(r"\n?^[ \t]*#+ *BEGIN HIDDEN TESTS.*?#+ *END HIDDEN TESTS[^\n]*", re.S | re.M)
STUB = "# YOUR CODE HERE", "raise NotImplementedError()"


def for_students(notebook: Any) -> Any:
    """An nbgrader source loses its solutions, hidden tests and outputs. Others are unchanged."""
    graded = [cell for cell in notebook.cells if "nbgrader" in cell.metadata]
    for cell in graded:
        stub = STUB if cell.cell_type == "code" else ("YOUR ANSWER HERE",)
        source, count = SOLUTION.subn("\n".join(rf"\1{line}" for line in stub), cell.source)
        # With no marks in it, nbgrader takes the whole cell for the solution.
        if cell.metadata.nbgrader.get("solution") and not count and stub[0] not in source:
            source = "\n".join(stub)
        cell.source = HIDDEN.sub("", source)
    for cell in notebook.cells if graded else ():
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    return notebook
