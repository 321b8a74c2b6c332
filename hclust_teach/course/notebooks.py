"""A lesson's notebook, as students may see it."""

import warnings
from pathlib import Path
from typing import Any

import nbformat

from hclust_teach.data.words import shortened
from hclust_teach.exams.handout import for_students


def opened(path: Path) -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # Of cells that have no id.
            notebook = nbformat.read(path, 4, capture_validation_error={})
            nbformat.validate(notebook, relax_add_props=True)
    except Exception as error:  # Each kind of damage has its own.
        raise ValueError(
            f'"{path}" can\'t be read as a notebook: {shortened(error, 120)} Save it again from '
            "Jupyter, or move it out of the folder."
        ) from None
    return for_students(notebook)


def handout(path: Path) -> bytes:
    return (nbformat.writes(opened(path)) + "\n").encode()
