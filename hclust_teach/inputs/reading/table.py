"""The third stage of `hc.read`: turns a grid of cells into a data set of the right kind."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from hclust_teach.inputs.dataset import Dataset, dataset_of, noted, with_origin
from hclust_teach.inputs.matrices import LooksLikeSimilarities
from hclust_teach.inputs.reading import orange
from hclust_teach.inputs.reading.body import Body
from hclust_teach.inputs.reading.footer import skip_notes, skip_totals
from hclust_teach.inputs.reading.grid import Grid, GridRow
from hclust_teach.inputs.reading.header import take_header
from hclust_teach.inputs.reading.matrix import Matrix, square
from hclust_teach.inputs.reading.triangles import triangle
from hclust_teach.inputs.tables.columns import ANSWERS, CellError, Column, find
from hclust_teach.inputs.tables.features import mixed_parts, parts
from hclust_teach.inputs.tables.numerals import is_number
from hclust_teach.inputs.tables.pairs import SIMILARITY, are_pairs, from_pairs
from hclust_teach.inputs.words import Caveat, quoted

STRINGS_HEADER = re.compile(r"(?i)(word|string|name|sequence|text|label)s?")


@dataclass
class Interpreter:
    """Turns cells into a data set, following the options of `hc.read` that say what they mean."""

    kind: str | None
    labels: Any
    classes: Any
    features: Any
    header: bool | None
    decimal: str | None

    def of_grid(self, grid: Grid, was_told_delimiter: bool = True) -> Dataset:
        if not grid.top:
            raise ValueError("There is no table here: every line is empty.")
        if self.kind == "strings" or (self.kind is None and _is_words(grid)):
            return self._strings(grid)
        cells = (cell for row in grid.top for cell in row.cells)
        has_numbers = any(is_number(cell) or cell.casefold() in ANSWERS for cell in cells)
        if not has_numbers and self.kind != "mixed":
            raise ValueError(
                f"The table holds no numbers. It starts {grid.top[0]}. Check the option delimiter; "
                'or use kind="strings" to cluster words, or kind="mixed" for categories.'
            )
        skip_notes(grid)
        _unfold_a_list(grid)
        may_be_matrix = self.kind not in ("points", "mixed") and self.features is None
        if may_be_matrix and (found := triangle(grid, self.decimal, self.kind == "similarities")):
            return noted(self.of_matrix(found), *_skipped(grid))
        declarations = orange.take_declarations(grid)
        header = take_header(grid, True if declarations else self.header)
        skip_totals(grid)
        columns, lines = Body(grid, header, self.decimal, self.labels).columns()
        if len(lines) == 1 and len(columns) > 2:
            raise ValueError(
                f"At least two points are needed, but line {lines[0]} is the only row. If each of "
                "its numbers is a point, put each on a line of its own, after its name."
            )
        for column in columns if declarations else ():
            orange.declare(column, *declarations.get(column.heading or "", ("", "")))
        notes = [] if header else [f"No header: line {lines[0]} is the first point."]
        if not (header or was_told_delimiter or self.decimal):
            notes += _decimal_commas(grid, columns)
        try:
            return noted(self.of_columns(columns), *_skipped(grid), *notes)
        except CellError as error:
            advice = (
                " If that is a title, use the option skip." if not (header or error.row) else ""
            )
            if error.is_gap and self.kind != "mixed":
                advice += ' For Gower distance, which allows missing values, use kind="mixed".'
            raise ValueError(f"{error} It is on line {lines[error.row]}.{advice}") from None

    def of_columns(self, columns: list[Column]) -> Dataset:
        insist = self.kind in ("distances", "similarities")
        if insist or (self.kind is None and self.features is None):
            if are_pairs(columns):
                table, labels = from_pairs(columns)
                diagonal = 1 if SIMILARITY.search(columns[2].name) else table.diagonal()
                return self.of_matrix(Matrix(table, labels, diagonal, ("A list of pairs.",)))
            if matrix := square(columns, insist):
                return self.of_matrix(matrix)
        if insist:
            raise ValueError(
                f"A matrix must be square or a triangle, but this has {len(columns[0])} rows and "
                f"{len(columns)} columns. Check for a missing row, or leave kind out."
            )
        read = mixed_parts if self.kind == "mixed" else parts
        found = read(columns, self.labels, self.features, self.classes)
        columns.clear()  # Free a large file's text and numbers before the last copy is made.
        return dataset_of(found)

    def of_matrix(self, matrix: Matrix) -> Dataset:
        kind = self.kind or ("similarities" if np.all(matrix.diagonal == 1) else "distances")
        make = Dataset.from_similarities if kind == "similarities" else Dataset.from_distances
        try:
            data = make(matrix.entries, None if self.labels is False else matrix.labels)
        except ValueError as error:
            if self.kind or isinstance(error, LooksLikeSimilarities):
                raise
            advice = f'The table was read as {kind}; if its rows are points, use kind="points".'
            raise ValueError(f"{error} {advice}") from None
        if not self.kind and np.isnan(matrix.diagonal).all() and data.values.max() <= 1:
            data = noted(
                data, 'It has no diagonal. If these are similarities, use kind="similarities".'
            )
        return noted(data, *matrix.notes)

    def _strings(self, grid: Grid) -> Dataset:
        """A data set of strings, from the column that `features` names, or else from the last."""
        rows = [row.cells for row in grid]
        has_header = (
            any(map(STRINGS_HEADER.fullmatch, rows[0])) if self.header is None else self.header
        )
        header = rows.pop(0) if has_header else []
        cells = [
            [row[j] if j < len(row) else "" for row in rows]
            for j in range(max(map(len, [header, *rows])))
        ]
        columns = [
            Column.of_texts("".join(header[j : j + 1]), j, texts) for j, texts in enumerate(cells)
        ]
        label, kind = (
            None if x in (None, False) else find(columns, x) for x in (self.labels, self.classes)
        )
        free = [c for c in columns if c not in (label, kind) and not c.is_empty] or columns[:]
        words = free[-1] if self.features is None else find(columns, np.ravel(self.features)[0])
        label = free[0] if self.labels is None and free[0] is not words else label
        data = Dataset.from_strings(words.filled(), classes=kind and kind.filled())
        if has_header:
            data = noted(data, f"The first line, {quoted(' '.join(header))}, is the header.")
        if label:
            data = with_origin(data, given_labels=tuple(label.filled()))
            data = noted(
                data, f"Strings from {quoted(words.name)}. Labels from {quoted(label.name)}."
            )
        left_out = (column for column in free if column not in (words, label))
        return noted(data, *(Caveat(f"Left out: {quoted(column.name)}.") for column in left_out))


def _is_words(grid: Grid) -> bool:
    """Whether it is one column of strings, and not of numbers or of rows that weren't divided."""
    places = {j for row in grid.top for j, cell in enumerate(row.cells) if cell}
    cells = ["".join(row.cells) for row in grid.top[:500]] if len(places) == 1 else []
    numeric = (is_number(cell) or len(re.findall(r"\b\d+\b", cell)) > 1 for cell in cells)
    return 2 * sum(numeric) < len(cells)


def _unfold_a_list(grid: Grid) -> None:
    """One line of numbers, or a vector as R or pandas prints it, is points on a line."""
    is_series = any("dtype:" in row.cells for row in grid.skipped)
    has_index = all(re.fullmatch(r"\d+" if is_series else r"\[\d+\]", r.cells[0]) for r in grid.top)
    if grid.bottom or not (has_index or (len(grid.top) == 1 and len(grid.top[0].cells) > 2)):
        return
    is_bracketed = not grid.delimiter and not is_number(grid.top[0].cells[0])  # As X = [1, 2, 5].
    start = 1 if has_index or is_bracketed else 0
    rows = [GridRow(row.line, [cell]) for row in grid.top for cell in row.cells[start:]]
    if rows and all(is_number(*row.cells) for row in rows):
        grid.top = rows


def _decimal_commas(grid: Grid, columns: list[Column]) -> list[str]:
    """A note, if each row is like 1,5 and so could be one number with a decimal comma.

    Under a single heading that is as likely as two numbers, so it raises an error instead.
    """
    rows = grid.top[:200] if grid.delimiter == "," and len(columns) == 2 else []
    if not rows or not all(re.fullmatch(r"-?\d+,\d+", ",".join(row.cells)) for row in rows):
        return []
    if any(row.line == rows[0].line - 1 for row in grid.skipped):
        raise ValueError(
            f'Line {rows[0].line} has "{",".join(rows[0].cells)}", which could be one number or '
            'two. Say which, with the option decimal="," or delimiter=",".'
        )
    return ['If each line is one number with a decimal comma, use decimal=",".']


def _skipped(grid: Grid) -> list[str]:
    """Notes on the skipped lines. One with a number may have been a point, so it is a `Caveat`."""
    rows = sorted(grid.skipped)
    kinds = [Caveat if any(map(is_number, row.cells)) else str for row in rows]
    notes = [
        kind(f"Skipped line {row.line}: {row}.") for kind, row in zip(kinds[:6], rows, strict=False)
    ]
    more = Caveat if Caveat in kinds[6:] else str
    return notes + ([more(f"Skipped {len(rows) - 6} more lines.")] if len(rows) > 6 else [])
