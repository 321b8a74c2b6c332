"""The worked solution in LaTeX. Its tables use LaTeX's own commands, so they paste anywhere."""

import re
import warnings
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

from hclust_teach.drawing.marks import Drawing, Lines, Text
from hclust_teach.drawing.text import ems, wrapped
from hclust_teach.engine.notation import unbroken_pieces
from hclust_teach.explanation.blocks import Block, Heading, Writer
from hclust_teach.explanation.lines import Passage
from hclust_teach.explanation.tables import TextTable
from hclust_teach.exports.options import ExportOptions

SPECIAL = {
    **{letter: "\\" + letter for letter in "#$%&_{}"},
    **{letter: f"{{{letter}}}" for letter in "[]*"},  # After \\ these would be its options.
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "…": r"\ldots{}",
    "−": "$-$",
    "×": r"$\times$",
    "√": r"$\surd$",
    "²": "$^2$",
    "→": r"$\to$",
    "δ": r"$\delta$",
}
MARKED = {"best": r"\fbox{\textbf{%s}}", "tie": r"\underline{\textbf{%s}}", "new": r"\textbf{%s}"}
# A character beyond Latin letters and punctuation.
FOREIGN = re.compile("[^\0-\u024f\u2000-\u20ff]")
PAGE_EMS = 48
PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{graphicx}
\usepackage{iftex}
\ifPDFTeX
  \usepackage[T1]{fontenc}
  \IfFileExists{lmodern.sty}{\usepackage{lmodern}}{}
\else
  \tracinglostchars=3 % A letter that the font lacks is an error, and not a gap.
  % For other scripts: \usepackage{fontspec}\setmainfont{DejaVu Sans}
\fi
\setlength{\parindent}{0pt}
\setlength{\parskip}{1ex}
\raggedright
"""
# pdflatex stops at a letter that it doesn't know, so this prints the letter's number in its place.
# Under xelatex and lualatex it does nothing.
STAND_IN = (
    r"\ifdefined\DeclareUnicodeCharacter\ifcsname u8:\detokenize{%s}\endcsname\else"
    r"\DeclareUnicodeCharacter{%04X}{{[}U+%04X{]}}\fi\fi"
)


def write(options: ExportOptions, path: Path) -> None:
    write_document(*options.solution(), path)


def write_document(title: str, blocks: Sequence[Block], path: Path) -> None:
    body = "\n\n".join([rf"\section*{{{_escaped(title)}}}", *map(LatexWriter().write, blocks)])
    letters = sorted(letter for letter in set(body) if not letter.isascii())
    if foreign := "".join(FOREIGN.findall("".join(letters))):
        warnings.warn(
            f'pdflatex has no font for "{foreign[:10]}", and will print the letters\' numbers. '
            "To see them, use xelatex or lualatex, and name a font that has them at the top of "
            "the file.",
            stacklevel=2,
        )
    stand_ins = "".join(STAND_IN % (c, ord(c), ord(c)) + "\n" for c in letters)
    text = f"{PREAMBLE}{stand_ins}\\begin{{document}}\n\n{body}\n\n\\end{{document}}\n"
    path.write_text(text, encoding="utf-8")


def _escaped(line: str) -> str:
    text = "".join(SPECIAL.get(letter, letter) for letter in line)
    # TeX would join a doubled - ' or , into one sign.
    return re.sub(r"([-',])(?=\1)", r"\1{}", text)


class LatexWriter(Writer[str]):
    def escape(self, text: str) -> str:
        return _escaped(text)

    def heading(self, heading: Heading) -> str:
        start = r"\filbreak" if heading.keeps_together else ""
        return rf"{start}\subsection*{{{heading.text}}}"

    def passage(self, passage: Passage) -> str:
        return "\\\\\n\\hspace*{1.5em}".join((passage.words, *passage.working))

    def table(self, table: TextTable, given: TextTable) -> str:
        return _table(table, given)

    def drawing(self, drawing: Drawing, given: Drawing) -> str:
        return "\n".join(_drawing(drawing))


def _table(table: TextTable, given: TextTable) -> str:
    blank = table.is_to_fill_in
    room = max(5, PAGE_EMS / (len(table.columns) + 2))
    heads = [wrapped(unbroken_pieces(head.text), room, "") for head in given.columns]
    rows = [["", *map(_stacked, heads)]]
    for head, row in zip(table.rows, table.cells, strict=True):
        cells = (
            MARKED.get(c.role, "%s") % _number(c.text) if c.text else r"\hspace{2.6em}" for c in row
        )
        rows.append([head.text or r"\hspace{5em}", *cells])
    lines = [
        " & ".join(row) + (r" \\ \hline" if blank or i == 0 else r" \\")
        for i, row in enumerate(rows)
    ]
    columns = ("c|" if blank else "r") * len(heads)
    text = "\n".join([rf"\begin{{tabular}}{{r|{columns}}}", *lines, r"\end{tabular}"])
    if blank:
        text = f"{{\\renewcommand{{\\arraystretch}}{{1.6}}\n{text}}}"
    widths = (
        max(*map(_width, head), *(ems(row[j].text) or 3 for row in given.cells)) + 1.5
        for j, head in enumerate(heads)
    )
    if sum(widths) + max(_width(head.text) or 6 for head in given.rows) > PAGE_EMS:
        text = f"\\resizebox{{\\linewidth}}{{!}}{{%\n{text}}}"
    return f"{text}\n\n({table.note})" if table.note else text


def _width(text: str) -> float:
    return ems(FOREIGN.sub("[U+0000]", text))


def _number(text: str) -> str:
    return re.sub(r"^-(?=\d)", "$-$", text)


def _stacked(lines: list[str]) -> str:
    text = r"\\".join(map(_escaped, lines))
    return text if len(lines) == 1 else rf"\shortstack[r]{{{text}}}"


def _drawing(drawing: Drawing) -> Iterator[str]:
    """Draws level and upright lines, and text, in LaTeX's own picture environment."""
    yield rf"\setlength{{\unitlength}}{{0.9pt}}\begin{{picture}}({drawing.width},{drawing.height})"
    for mark in drawing.marks:
        if isinstance(shape := mark.shape, Text):
            side = {"start": "[l]", "middle": "", "end": "[r]"}[shape.anchor]
            place = f"{shape.x:.1f},{drawing.height - shape.y:.1f}"
            yield rf"\put({place}){{\makebox(0,0){side}{{\small {shape.text}}}}}"
        elif isinstance(shape, Lines):
            yield rf"\linethickness{{{0.1 if mark.role == 'grid' else 1}pt}}"
            for (x0, y0), (x1, y1) in (pair for path in shape.paths for pair in pairwise(path)):
                place = f"{min(x0, x1):.1f},{drawing.height - max(y0, y1):.1f}"
                way, length = ("1,0", abs(x1 - x0)) if y0 == y1 else ("0,1", abs(y1 - y0))
                yield rf"\put({place}){{\line({way}){{{length:.1f}}}}}"
    yield r"\end{picture}"
