"""A lesson's notebook, as students may see it."""

import warnings
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from hclust_teach.inputs.words import shortened
from hclust_teach.website.builder.graded import first_secret


def publishable(path: Path) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # nbformat warns of cells that have no id.
            notebook = nbformat.read(path, 4, capture_validation_error={})
            nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # Each kind of damage raises a different error.
        raise ValueError(
            f'"{path}" can\'t be read as a notebook: {shortened(error, 120)} Save it again from '
            "Jupyter, or move it out of the folder."
        ) from None
    if secret := first_secret(notebook):
        number, reason = secret
        raise ValueError(
            f'Cell {number} of "{path}" {reason}. Publish only the students\' version of an '
            "assignment, which `nbgrader generate_assignment` makes from its source. Put that in "
            "this notebook's place, or move this one out of the folder."
        )
    for cell in notebook.cells:
        # nbgrader removes an answer's text, and leaves the images that were pasted into it.
        for name in list(cell.get("attachments", ())):
            if unquote(f"attachment:{name}") not in unquote(cell.source):
                del cell.attachments[name]
    return notebook


def handout(path: Path) -> bytes:
    return (nbformat.writes(publishable(path)) + "\n").encode()
