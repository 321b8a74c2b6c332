"""Writing the site. A list of what was written tells its own files from anybody else's."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from hclust_teach.exports.files import whole_or_nothing

LIST = ".hclust-teach-course.json"


def write_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Writes the site's files into the folder.

    Only a file that an earlier run wrote, and that is unchanged, is replaced or removed.
    """
    listed = _listed(folder)
    ours = _unchanged(folder, listed)
    written = {}
    for name, data in files.items():
        path = folder / name
        # Where capitals don't count, as on Windows, "a.html" may be ours as "A.html".
        if not path.exists() or name in ours or any(path.samefile(folder / own) for own in ours):
            written[name] = _hash(data)
        elif not path.is_file() or path.read_bytes() != data:
            problem = "has been changed since the course wrote it"
            raise ValueError(
                f'"{path}" {problem if name in listed else "is not a file of the course"}. '
                "Nothing was written. Move it away, or choose another folder."
            )
    # The run may stop at any file, so until its end the list has both the old and the new hash.
    either = {name: [hash] for name, hash in ours.items()}
    for name, hash in written.items():
        either.setdefault(name, []).append(hash)
    _write(folder / LIST, json.dumps(either, indent=0).encode())
    for name in ours.keys() - files.keys():
        _remove(folder, name)
    for name, hash in written.items():
        if ours.get(name) != hash:
            _write(folder / name, files[name])
    _write(folder / LIST, json.dumps(written, indent=0).encode())


def _listed(folder: Path) -> dict[str, list[str]]:
    """The hashes that each of our files may have: one, unless a run stopped half way."""
    try:
        listed = dict(json.loads((folder / LIST).read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}
    return {
        name: hashes if isinstance(hashes, list) else [hashes]
        for name, hashes in listed.items()
        if (folder / name).resolve().is_relative_to(folder.resolve())
    }


def _unchanged(folder: Path, listed: Mapping[str, list[str]]) -> dict[str, str]:
    there = (name for name in listed if (folder / name).is_file())
    hashes = {name: _hash((folder / name).read_bytes()) for name in there}
    return {name: hash for name, hash in hashes.items() if hash in listed[name]}


def _remove(folder: Path, name: str) -> None:
    try:
        (folder / name).unlink()
    except OSError as error:
        raise ValueError(f'"{folder / name}" can\'t be removed: {error.strerror}.') from None
    with suppress(OSError):  # `rmdir` fails at the first folder that is not empty, which stays.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f'The folder "{path.parent}" can\'t be made: {error.strerror}.') from None
    with whole_or_nothing(path) as draft:
        draft.write_bytes(data)
