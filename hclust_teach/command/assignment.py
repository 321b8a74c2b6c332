"""`hclust-teach assignment`: the nbgrader source, for the teacher."""

import sys
from argparse import Namespace
from pathlib import Path

from hclust_teach.command.lessons import assignment_source
from hclust_teach.exports.files import whole_or_nothing


def assignment(options: Namespace) -> None:
    source = assignment_source()
    path = Path(options.folder).expanduser() / "source" / source.stem / source.name
    if path.exists():
        raise ValueError(f'"{path}" is there already, and may hold your changes. Move it first.')
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f'The folder "{path.parent}" can\'t be made: {error.strerror}.') from None
    with whole_or_nothing(path) as draft:
        draft.write_bytes(source.read_bytes())
    print(f"Wrote {path}, with its solutions.", file=sys.stderr)
