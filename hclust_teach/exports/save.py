"""Saving by a file's ending, whole or not at all."""

import os
import pkgutil
from collections.abc import Callable, Sequence
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

from hclust_teach.engine.tree import Tree
from hclust_teach.exports import formats
from hclust_teach.exports.files import refuse_to_overwrite, whole_or_nothing
from hclust_teach.exports.options import ExportOptions
from hclust_teach.inputs.limits import check_drawable
from hclust_teach.inputs.options import known_name

OPTIONS = [field.name for field in fields(ExportOptions)[1:] if field.init]


def writer(path: Any, function: str) -> Callable[..., None]:
    """Returns the function named `function` from the module in formats/ for the path's ending."""
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f'Give a file\'s name, such as "lecture.gif", not {path!r:.40}.')
    ending = Path(path).suffix.lower()
    endings = [f".{module.name}" for module in pkgutil.iter_modules(formats.__path__)]

    def load(ending: str) -> Any:
        return getattr(import_module(formats.__name__ + ending), function, None)

    if ending not in endings or not load(ending):
        raise ValueError(
            f'"{path}" must end in one of: {", ".join(filter(load, endings))}. The ending '
            "chooses the format."
        )
    return load(ending)


def save(trees: Sequence[Tree], path: Any, options: dict[str, Any]) -> Path:
    """Save the scene of one tree, or of several that are compared."""
    write = writer(path, "write")
    for tree in trees:
        refuse_to_overwrite(tree.data.origin.file, path)
        check_drawable(len(tree.data))
    checked = {known_name("option", name, OPTIONS): value for name, value in options.items()}
    if checked.get("halved") and Path(path).suffix.lower() != ".nwk":
        raise ValueError("halved is for a .nwk file, and for the plain dendrogram. Leave it out.")
    chosen = ExportOptions(trees, **checked)
    with whole_or_nothing(path) as draft:
        write(chosen, draft)
    return Path(path)
