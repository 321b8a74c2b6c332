"""What stands below a table: notes, and rows that sum up the others."""

import re

from hclust_teach.inputs.reading.grid import SPACES, Grid
from hclust_teach.inputs.tables.numerals import is_number

NOTE = re.compile(r"(?i)[#*†(\[]|(sources?|notes?)\b|.*: ")
STATISTIC = re.compile(
    r"(?i)((grand )?totals?|sum|all|overall|mean|average|median|sd|std\.?( ?dev\.?)?|variance"
    r"|min(imum)?|max(imum)?|count):?"
)


def skip_notes(grid: Grid) -> None:
    """Set aside the prose below the table: notes, and text that follows a blank line."""
    rows = grid.bottom or grid.top
    end = len(rows)
    for i in range(len(rows) - 1, 1, -1):
        cells = list(filter(None, rows[i].cells))
        numbers, is_note = sum(map(is_number, cells)), NOTE.match(" ".join(cells))
        is_prose = not numbers and (len(cells) == 1 or grid.delimiter == SPACES)
        if not is_prose and not (is_note and 2 * numbers < len(cells)):
            break
        is_apart = rows[i].line - 1 > rows[i - 1].line == rows[i - 2].line + 1
        if is_note or (is_apart and any(map(is_number, rows[i - 1].cells))):
            end = i
    grid.skipped += rows[end:]
    del rows[end:]


def skip_totals(grid: Grid) -> None:
    """Set aside the last rows that sum up the others. Max, SD and ALL can also be names."""
    rows = grid.bottom or grid.top
    found: list[str] = []
    for row in reversed(rows[2:]):
        word = next((cell for cell in row.cells if cell and not is_number(cell)), "")
        above = [c for other in rows[-200:] if other.line < row.line for c in other.cells[:50]]
        is_a_code = len(word) == 2 and sum(len(c) == 2 and c.isupper() for c in above) > 1
        if not STATISTIC.fullmatch(word) or word in above or is_a_code:
            break
        found.insert(0, word.casefold())
    if found[:1] in (["min"], ["max"]) and not {"min", "max"} <= set(found):
        del found[0]
    grid.skipped += rows[len(rows) - len(found) :]
    del rows[len(rows) - len(found) :]
