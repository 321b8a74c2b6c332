"""Saving by a file's ending, whole or not at all."""

import os
import pkgutil
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from importlib import import_module
from pathlib import Path
from typing import Any

from hclust_teach.data.limits import check_drawable
from hclust_teach.data.options import known_name
from hclust_teach.exports import formats
from hclust_teach.exports.job import Job
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.scene.marks import Scene
from hclust_teach.scene.tree_scene import TreeScene

OPTIONS = [field.name for field in fields(Job)[3:] if field.init]


def writer(path: Any, function: str) -> Callable[..., None]:
    """The function of this name from the format that the path's ending names."""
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


@contextmanager
def whole_or_nothing(path: Any) -> Iterator[Path]:
    """A new file beside `path`, which takes its place only once it has been written whole."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        if target.is_dir():
            raise ValueError(f'"{path}" is a folder. Give the name of a file.')
        draft.touch(exist_ok=False)
        try:
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise ValueError(
            f'"{path}" can\'t be written: {error.strerror or error}. Check that its folder '
            "exists, and that no other program has the file open."
        ) from error


def save_scene(
    make_scene: Callable[[Job], Scene],
    count: int,
    tree: Hierarchy | None,
    path: Any,
    options: dict[str, Any],
) -> Path:
    write = writer(path, "write")
    check_drawable(count + 1)
    checked = {known_name("option", name, OPTIONS): value for name, value in options.items()}
    job = Job(make_scene, count, tree, **checked)
    with whole_or_nothing(path) as draft:
        write(job, draft)
    return Path(path)


def save(tree: Hierarchy, path: Any, **options: Any) -> Path:
    return save_scene(lambda job: TreeScene(tree, job.decimals), len(tree), tree, path, options)
