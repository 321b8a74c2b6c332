"""Telling what nbgrader made for students from a notebook that they must not see."""

import hashlib
from typing import Any

# nbgrader takes any line that holds one of these for the start of what it removes.
MARKS = "BEGIN SOLUTION", "BEGIN HIDDEN TESTS", "BEGIN MARK SCHEME"
# An earlier `lab` gave teachers the assignment without nbgrader's checksums. This is the SHA-256
# hash of that version's unanswered code, which is safe to publish.
EARLIER_HANDOUT = "272b667bfeb997b66273c5372054dbf0794b16688c98675007e3ba8ccc6a4880"


def first_secret(notebook: Any) -> tuple[int, str] | None:
    """The number of the first cell that students may not be meant to see, and the reason."""
    for number, cell in enumerate(notebook.cells, 1):
        for mark in MARKS:
            if mark in cell.source:
                return number, f'holds "{mark}"'
    code = "".join(cell.source for cell in notebook.cells if cell.metadata.get("nbgrader"))
    if hashlib.sha256(code.encode()).hexdigest() == EARLIER_HANDOUT:
        return None
    for number, cell in enumerate(notebook.cells, 1):
        roles = cell.metadata.get("nbgrader", {})
        is_graded = roles.get("solution") or roles.get("grade") or roles.get("task")
        if is_graded and roles.get("checksum") != _checksum(cell):
            return number, "is graded, and is not as nbgrader released it, so it may hold an answer"
    return None


def _checksum(cell: Any) -> str:
    """What `nbgrader generate_assignment` records in a cell, once its secrets are gone."""
    roles = cell.metadata.nbgrader
    is_grade, is_solution = roles.get("grade", False), roles.get("solution", False)
    is_locked = not is_solution and (is_grade or roles.get("locked", False))
    parts = [cell.source, cell.cell_type, is_grade, is_solution, is_locked, roles.get("grade_id")]
    if is_grade:
        parts.append(float(roles.get("points") or 0))
    return hashlib.md5("".join(map(str, parts)).encode(), usedforsecurity=False).hexdigest()
