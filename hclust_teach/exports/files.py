"""Writing a file without harming one that is there."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any


def refuse_to_overwrite(source: str | Path | None, output: Any) -> None:
    paths = [Path(path).expanduser() for path in (source or "", output)]
    if all(path.is_file() for path in paths) and paths[0].samefile(paths[1]):
        raise ValueError(f'"{output}" is the input file. Give the output another name.')


@contextmanager
def whole_or_nothing(path: Any) -> Iterator[Path]:
    """A new file beside `path`, which takes its place only once it has been written whole."""
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        if target.is_dir():
            raise ValueError(f'"{path}" is a folder. Give the name of a file.')
        try:
            draft.touch(exist_ok=False)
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
