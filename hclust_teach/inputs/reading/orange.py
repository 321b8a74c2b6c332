"""Orange's tables, whose second and third lines declare each column's type and role."""

from hclust_teach.inputs.reading.grid import Grid
from hclust_teach.inputs.tables.columns import Column

NUMBERS = {"c", "continuous"}
TYPES = {*NUMBERS, "d", "discrete", "s", "string", "text", "t", "time"}
ASIDE = {"m", "meta", "i", "ignore", "w", "weight"}


def take_declarations(grid: Grid) -> dict[str, tuple[str, str]]:
    """Each heading's type and role, taken out of the grid; empty if this is no Orange table."""
    heads, types, roles = ([row.cells for row in grid.top[:3]] + [[]] * 3)[:3]
    is_declared = set(types) & NUMBERS or set(types) & {"d", "discrete"}
    if len(types) < 2 or not is_declared or not all(t in TYPES or " " in t or not t for t in types):
        return {}
    # A blank line of roles is not in the grid, so go by the line numbers.
    has_roles = len(grid.top) > 2 and grid.top[2].line == grid.top[1].line + 1
    if has_roles and not all(r.split(" ")[0] in {"", "c", "class", *ASIDE} for r in roles):
        return {}
    del grid.top[1 : 2 + has_roles]
    roles = (roles if has_roles else []) + [""] * len(heads)
    return dict(zip(heads, zip(types, roles, strict=False), strict=False))


def declare(column: Column, kind: str, role: str) -> None:
    if role.split(" ")[0] in ("c", "class"):
        column.declared = "class"
    elif role.split(" ")[0] in ASIDE:
        column.declared = "aside"
    elif kind:
        column.declared = "feature" if kind in NUMBERS else "text"
