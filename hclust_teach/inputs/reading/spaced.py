"""Cells with no delimiter but spaces, where a label may have a space of its own."""

import re
from itertools import pairwise

from hclust_teach.inputs.tables.numerals import is_number

Rows = list[list[str]]  # A list of cells for each line.

WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
NUMBER = r"[-+−]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d+)?"
LIST = rf"{NUMBER}(?:(?:\s*,\s*|\s+){NUMBER})+"
# Matches one point, written as A(2, 10) or A = (2, 10) or [2 10] or A: 2, 10
COORDINATES = re.compile(
    rf"""[\s,;\[]*(?:array\(\[*)?([^()\[\]=:,;"]*?)[\s=:,]*+"?[(\[]+\s*({LIST})\s*[)\]]+"?[\s,;.]*"""
    rf"|([^()\[\]=:,;]+?)\s*[=:]\s+({LIST})\s*$"
)
BRACES = str.maketrans("{}", "[]")  # Braces are read as square brackets.


def words(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [bare or quoted.replace('""', '"') for quoted, bare in WORD.findall(line)]


def coordinates(lines: list[str], first: int) -> list[tuple[int, list[str]]] | None:
    """Points as books and NumPy print them, each with its line's number."""
    rows, others = [], 0
    for number, line in enumerate((" ".join(x.translate(BRACES).split()) for x in lines), first):
        points, end = [], 0
        while len(line) < 1000 and (found := COORDINATES.match(line, end)):
            points.append([found[1] or found[3] or "", *re.findall(NUMBER, found[2] or found[4])])
            end = found.end()
        others += end < len(line)
        if others > 20:
            return None
        rows += [(number, cells) for cells in (points if end == len(line) else [[line]])]
    return rows if len(rows) >= 3 * others and rows else None


def spaced(lines: list[str]) -> Rows:
    lines = _unwrapped(lines)
    has_quotes = any('"' in line for line in lines)
    return (not has_quotes and (_as_printed(lines) or _by_wide_gaps(lines))) or _by_words(lines)


def _unwrapped(lines: list[str]) -> list[str]:
    """Rejoins a wide table that R or pandas printed in blocks, each with the rows' labels."""
    filled = [i for i, line in enumerate(lines) if line.strip()]
    table = [lines[i].removesuffix("\\") for i in filled]
    indents = [len(line) - len(line.lstrip()) for line in table]
    heads = [
        i for i, indent in enumerate(indents) if indent >= max(2, indents[0] // 4) and indents[0]
    ]
    high = heads[1] if len(heads) > 1 else 0
    if high < 3 or heads != list(range(0, len(table), high)) or len(table) % high:
        return lines
    wide = max(map(len, table))
    groups = [[line.ljust(wide) for line in table[i::high]] for i in range(high)]
    for edge in range(min(indents[i] for i in heads) - 1, 0, -1):  # Where the labels end.
        if all(line[: edge + 1] == f"{group[0][:edge]} " for group in groups for line in group):
            joined = [group[0] + "".join(line[edge:] for line in group[1:]) for group in groups]
            return [""] * filled[0] + joined
    return lines


def _as_printed(lines: list[str]) -> Rows | None:
    """The cells of a table as R and pandas print it, or None if it is not one.

    Such a table has lines of one length, and no name above the labels.
    """
    table = [line for line in lines if line.strip()]
    if len(table) < 3 or len(set(map(len, table))) > 1 or "\t" in table[-1] or table[0][0] != " ":
        return None
    inked = "".join("x" if "".join(column).strip() else " " for column in zip(*table, strict=True))
    headed = [f.span() for f in re.finditer("x+", inked) if table[0][slice(*f.span())].strip()]
    # A column ends where its heading does; the labels' column ends before the first heading.
    ends = [end for start, end in headed if any(line[start:end].strip() for line in table[1:])]
    edges = [0, min(headed[0][0], f"{inked}x  ".index("x  ") + 1), *ends[:-1], len(inked)]
    rows = [[line[start:end].strip() for start, end in pairwise(edges)] for line in lines]
    return None if any(_is_several_numbers(cell) for row in rows for cell in row[1:]) else rows


def _by_wide_gaps(lines: list[str]) -> Rows | None:
    """The cells between gaps of two spaces or more; None if the lower rows come out uneven."""
    rows = [re.split(r"\s{2,}|\t", line.strip()) if line.strip() else [] for line in lines]
    filled = list(filter(None, rows))
    lower = filled[len(filled) // 2 :]
    width = len(lower[0]) if lower else 0
    joined = (word for row in lower for cell in row[1:] if " " in cell for word in cell.split())
    if width < 2 or any(len(row) != width for row in lower) or any(map(is_number, joined)):
        return None
    if any(_is_several_numbers(row[0]) for row in filled):
        return None
    # A header may be set closer than the rows below it.
    return [
        line.split() if len(row) < width and len(line.split()) in (width - 1, width) else row
        for line, row in zip(lines, rows, strict=True)
    ]


def _by_words(lines: list[str]) -> Rows:
    """Every word is a cell, but a label's words rejoin: "New York", and "Site 1", "Site 2"."""
    rows = list(map(words, lines))
    numbered = [row for row in rows if any(map(is_number, row[1:]))]
    firsts, seconds = ({row[j] for row in numbered} for j in (0, 1))
    is_series = len(firsts) == 1 < len(seconds) == len(numbered) and "".join(seconds).isdecimal()
    if is_series and not is_number(*firsts) and max(map(len, numbered)) > 2:
        for row in numbered:
            row[:2] = [" ".join(row[:2])]
    elif len(set(map(len, numbered))) > 1:
        starts = [next(j for j, word in enumerate(row) if is_number(word)) for row in numbered]
        shortest = min(map(len, numbered))
        counts = {len(row) - start for row, start in zip(numbered, starts, strict=True)}
        for row, start in zip(numbered, starts, strict=True):
            end = next(j for j in range(len(row), 0, -1) if is_number(row[j - 1]))
            if start > 1 and (len(counts) == len(numbered) or len(row) - start + 1 >= shortest):
                row[:start] = [" ".join(row[:start])]
            elif end < len(row) and end + 1 >= shortest:
                row[end:] = [" ".join(row[end:])]
    return rows


def _is_several_numbers(cell: str) -> bool:
    return " " in cell and all(map(is_number, cell.split()))
