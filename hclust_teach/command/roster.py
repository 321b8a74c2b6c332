"""A class list: a name on each line, or a table with a header."""

import csv
import re
import sys
from pathlib import Path

NAMES = re.compile(r"(?i)(?<!user)(?<!user.)(name|\bfirst\b|\blast\b|\b(pr[eé])?nom(bre)?\b)")
HEADS = re.compile(
    r"(?i)(?<![^\W_])((sur|vor|nach|first|last|full|user)?names?|students?|pupils?|participants?"
    r"|learners?|first|id|e-?mail|(pr[eé])?nom|nombre)(?![^\W_]|[.@])"
)


def names_in(path: Path) -> list[str]:
    from hclust_teach.data.reading import grid, reader

    contents, _ = reader.opened(path)
    cells = contents if isinstance(contents, grid.Grid) else grid.text_grid(contents, "\n", None)
    lines = ["\t".join(row.cells).rstrip("\t") for row in cells]
    if not lines:
        raise ValueError(f'"{path}" is empty. Put a student\'s name on each line.')
    # In a list such as Student 1, Student 2, the first line is no more a header than the second.
    if not HEADS.search(lines[0]) or any(map(HEADS.search, lines[1:2])):
        return list(map(_unquoted, lines))
    print(f'{path}: the first line, "{lines[0]}", is the header.', file=sys.stderr)
    first = re.sub(r"\(.*?\)", "", lines[0])  # As in Name (Last, First).
    heads, *rows = csv.reader([first, *lines[1:]], delimiter=max("\t;,", key=first.count))
    if len(heads) == 1:  # A comma is then part of a name, as in Lovelace, Ada.
        return list(map(_unquoted, lines[1:]))
    columns = [j for j, head in enumerate(heads) if NAMES.search(head)] or [0]
    return [" ".join(row[j].strip() for j in columns if j < len(row)) for row in rows]


def _unquoted(line: str) -> str:
    return re.sub('^"(.*)"$', r"\1", line)
