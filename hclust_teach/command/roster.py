"""A class list: a name on each line, or a table with a header."""

import csv
import re
import sys
from pathlib import Path

HEAD = re.compile(
    r"((student|pupil|participant|learner|full|first|last|given|family|sur)['’]?s?[\s_-]*)?names?"
    r"|students?|pupils?|participants?|learners?|first|last|(pr[eé])?nom|(vor|nach)name|nombre",
    re.IGNORECASE,
)


def names_in(path: Path) -> list[str]:
    from hclust_teach.data.reading import grid, reader

    contents, _ = reader.opened(path)
    cells = contents if isinstance(contents, grid.Grid) else grid.text_grid(contents, "\n", None)
    lines = ["\t".join(row.cells).rstrip("\t") for row in cells]
    if not lines:
        raise ValueError(f'"{path}" is empty. Put a student\'s name on each line.')
    delimiter = max("\t;,", key=lines[0].count)
    heads, *rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    columns = [j for j, head in enumerate(heads) if HEAD.fullmatch(head.strip())]
    if columns:
        print(f'{path}: the first line, "{lines[0]}", is the header.', file=sys.stderr)
    if not columns or len(heads) == 1:  # A comma is then part of a name, as in Lovelace, Ada.
        return [re.sub('^"(.*)"$', r"\1", line) for line in (lines[1:] if columns else lines)]
    return [" ".join(row[j].strip() for j in columns if j < len(row)) for row in rows]
