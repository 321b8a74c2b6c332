"""Writing the site. A list of what was written tells its own files from anybody else's."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from hclust_teach.exports.files import whole_or_nothing

LIST = ".hclust-teach-course.json"
STAMP = '<meta name="generator" content="hclust-teach course">'


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Files of an earlier run go if they are no longer needed, unless they have been changed."""
    ours = _unchanged(folder)
    written = {}
    for name, data in files.items():
        old = folder / name
        there = old.read_bytes() if old.is_file() else None
        is_page = name.endswith(".html") and STAMP.encode() in (there or b"")
        if name in ours or is_page or not old.exists():
            written[name] = _hash(data)
        elif there != data:
            what = "page" if name.endswith(".html") else "file"
            raise ValueError(
                f'"{old}" is not a {what} of the course, or has been changed. Move it away, or '
                "choose another folder."
            )
    for name, hash in written.items():
        if ours.get(name) != hash:
            _write(folder / name, files[name])
    for name in ours.keys() - files.keys():
        (folder / name).unlink()
        with suppress(OSError):  # Only folders that are empty go.
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    _write(folder / LIST, json.dumps(written, indent=0).encode())


def _unchanged(folder: Path) -> dict[str, str]:
    try:
        listed = dict(json.loads((folder / LIST).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}
    inside = (name for name in listed if (folder / name).resolve().is_relative_to(folder.resolve()))
    there = (name for name in inside if (folder / name).is_file())
    return {n: listed[n] for n in there if _hash((folder / n).read_bytes()) == listed[n]}


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f'The folder "{path.parent}" can\'t be made: {error.strerror}.') from None
    with whole_or_nothing(path) as draft:
        draft.write_bytes(data)
