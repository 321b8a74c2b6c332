"""TeX as MathML, which a browser sets with no script and no font from elsewhere."""

import re
import warnings
from html import escape
from typing import Any

from bs4 import BeautifulSoup
from latex2mathml.converter import convert

from hclust_teach.inputs.words import quoted

GROUP = r"\{(?:[^{}\\]|\\.)*\}"
for _ in range(4):  # Braces within braces.
    GROUP = rf"\{{(?:[^{{}}\\]|\\.|{GROUP})*\}}"
DEFINITION = re.compile(
    rf"\\(?:(?:re)?newcommand|DeclareMathOperator|def)\s*\{{?\\[a-zA-Z]+\}}?[\[\]#\d\s]*{GROUP}"
)
# Rewrites TeX that the converter doesn't know into TeX that it does.
REWRITES: dict[str, Any] = {
    r"\\(begin|end)\{(equation|displaymath)\*?\}|\\label\{[^}]*\}": "",
    r"(\\(?:begin|end))\{(?:align|aligned|eqnarray|gather)\*?\}": r"\1{align*}",
    r"(\\operatorname|\\DeclareMathOperator)\*": r"\1",
    r"(\\operatorname|\\DeclareMathOperator\{\\\w+\})(\{[^{}]*\})": lambda m: m[1] + _spaced(m[2]),
    r"\\tag\b": r"\\qquad\\tag",
}


class Formulas:
    """Converts one notebook's formulas. A command that one defines holds in those after it."""

    def __init__(self) -> None:
        self._definitions = ""

    def mathml(self, tex: str, display: str) -> str:
        plain = tex
        for pattern, replacement in REWRITES.items():
            plain = re.sub(pattern, replacement, plain)
        try:
            math = convert(f"{self._definitions} {plain}", display=display)
        except Exception:  # The converter's errors have no common base class.
            math = ""
        if not math or re.search(r">\\[a-zA-Z]", math):  # It passes unknown commands through.
            warnings.warn(f"The formula {quoted(tex)} can't be set, so it stays TeX.", stacklevel=1)
            return f"<code>{escape(tex)}</code>"
        soup = BeautifulSoup(math, "html.parser")
        self._definitions += "".join(DEFINITION.findall(plain))
        for table in soup.select("mtable"):
            _rule(table)
        return str(soup)


def _spaced(name: str) -> str:
    return re.sub(r"\\[,; ]", "\u2009", name)


def _rule(table: Any) -> None:
    """Gives a table's cells borders, because Chromium draws no lines of a MathML table."""
    down, across = (table.attrs.pop(name, "").split() for name in ("rowlines", "columnlines"))
    for i, row in enumerate(table.find_all("mtr", recursive=False)):
        for j, cell in enumerate(row.find_all("mtd", recursive=False)):
            sides = {"bottom": down[i : i + 1], "right": across[j : j + 1]}
            if ruled := [side for side, line in sides.items() if line == ["solid"]]:
                cell["style"] = "".join(f"border-{side}: 1px solid;" for side in ruled)
