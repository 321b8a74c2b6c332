"""Cells with no delimiter but spaces, where a label may have a space of its own."""

import re
from itertools import pairwise

from hclust_teach.data.reading.numbers import is_number

Rows = list[list[str]]  # One for each line.

WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
NUMBER = r"[-+−]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
LIST = rf"{NUMBER}(?:(?:\s*,\s*|\s+){NUMBER})+"
# A(2, 10) or A = (2, 10) or [2 10] or A: 2, 10
COORDINATES = re.compile(
    rf"""[\s,;\[]*(?:array\(\[*)?([^()\[\]=:,;"]*?)[\s=:,]*"?[(\[]+\s*({LIST})\s*[)\]]+"?[\s,;.]*"""
    rf"|([^()\[\]=:,;]+?)\s*[=:]\s+({LIST})\s*$"
)
BY_EYE = 3000  # More lines than this were not lined up for a reader.


def words(line: str) -> list[str]:
    if '"' not in line:
        return line.split()
    return [bare or quoted.replace('""', '"') for quoted, bare in WORD.findall(line)]


def coordinates(lines: list[str]) -> list[tuple[int, list[str]]] | None:
    """Points as books and NumPy print them, each with its line's number."""
    rows, matched = [], 0
    for number, line in enumerate(lines if len(lines) <= BY_EYE else (), 1):
        found = list(COORDINATES.finditer(line.strip())) if len(line) < 1000 else []
        if found and sum(len(match[0]) for match in found) == len(line.strip()):
            matched += 1
            for match in found:
                values = re.findall(NUMBER, match[2] or match[4])
                rows.append((number, [match[1] or match[3] or "", *values]))
        elif line.strip():
            rows.append((number, [line.strip()]))
    return rows if matched and 3 * matched >= 2 * len({number for number, _ in rows}) else None


def spaced(lines: list[str]) -> Rows:
    lines = [line.rstrip("\n") for line in lines]
    lined_up = len(lines) <= BY_EYE and not any('"' in line for line in lines)
    return (lined_up and (_as_printed(lines) or _by_wide_gaps(lines))) or _by_words(lines)


def _as_printed(lines: list[str]) -> Rows | None:
    """As R and pandas print a table: lines of one length, with no name above the labels."""
    table = [line for line in lines if line.strip()]
    if len(table) < 3 or len(set(map(len, table))) > 1 or "\t" in table[-1] or table[0][0] != " ":
        return None
    inked = "".join(
        " " if not "".join(column).strip() else "x" for column in zip(*table, strict=True)
    )
    # A column ends where its heading does; the labels' column ends before the first heading.
    ends = [
        field.end()
        for field in re.finditer("x+", inked)
        if table[0][slice(*field.span())].strip()
        if any(line[slice(*field.span())].strip() for line in table[1:])
    ]
    starts = (f.start() for f in re.finditer("x+", inked) if table[0][slice(*f.span())].strip())
    edges = [0, next(starts), *ends[:-1], len(inked)]
    rows = [[line[start:end].strip() for start, end in pairwise(edges)] for line in lines]
    return None if any(_is_several_numbers(cell) for row in rows for cell in row[1:]) else rows


def _by_wide_gaps(lines: list[str]) -> Rows | None:
    """Two spaces or more part the cells, if that gives the lower rows one length."""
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
    """Every word is a cell. Where that leaves rows of several lengths, a label's words rejoin."""
    rows = list(map(words, lines))
    numbered = [row for row in rows if any(map(is_number, row[1:]))]
    if len({len(row) for row in numbered}) > 1:
        starts = [next(j for j, word in enumerate(row) if is_number(word)) for row in numbered]
        shortest = min(map(len, numbered))
        is_triangle = len({len(r) - s for r, s in zip(numbered, starts, strict=True)}) == len(
            numbered
        )
        for row, start in zip(numbered, starts, strict=True):
            end = next(j for j in range(len(row), 0, -1) if is_number(row[j - 1]))
            if start > 1 and (is_triangle or len(row) - start + 1 >= shortest):
                row[:start] = [" ".join(row[:start])]
            elif end < len(row) and end + 1 >= shortest:
                row[end:] = [" ".join(row[end:])]
    return rows


def _is_several_numbers(cell: str) -> bool:
    return " " in cell and all(map(is_number, cell.split()))
