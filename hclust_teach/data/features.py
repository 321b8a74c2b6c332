"""A table's features as numbers: as points, or mixed with categories and missing values."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from hclust_teach.data.arrays import Floats
from hclust_teach.data.columns import Column
from hclust_teach.data.limits import ENGINE_POINTS
from hclust_teach.data.roles import Parts, roles
from hclust_teach.data.words import listed, quoted

GAPS = {"", "na", "n/a", "n.a.", "nan", "null", "?", "#n/a"}  # "None" can be a category.


def parts(
    columns: Sequence[Column], labels: Any, features: Any, classes: Any, known: Any = None
) -> Parts:
    """The options are those of `roles`. `known` holds labels that are not a column's."""
    found = roles(columns, labels, features, classes)
    names = found.label.filled() if found.label else known
    points = found.parts(np.stack([column.values(names) for column in found.features]).T, names)
    # The metric is not known yet, and may be one that wants the text columns too.
    has_text = any(not c.is_numeric and c is not found.label for c in columns)
    if has_text and features is None and len(columns[0]) <= ENGINE_POINTS:
        with suppress(ValueError):
            if (other := mixed_parts(columns, labels, None, classes, known)).categories:
                return points._replace(with_categories=other)
    return points


def mixed_parts(
    columns: Sequence[Column], labels: Any, features: Any, classes: Any, known: Any = None
) -> Parts:
    """A category's values are codes, and a missing value is NaN."""
    found = roles(columns, labels, features, classes, is_mixed=True)
    names = found.label.filled() if found.label else known
    categories = {j: _categories(c) for j, c in enumerate(found.features) if not c.is_numeric}
    values = np.column_stack(
        [
            _codes(column, categories[j]) if j in categories else _numbers(column, names)
            for j, column in enumerate(found.features)
        ]
    )
    missing, notes = np.isnan(values), list(found.notes)
    for j in np.flatnonzero(missing.all(axis=0)):
        raise ValueError(f"{quoted(found.features[j].name)} has no values. Leave it out.")
    if categories:
        notes.append(f"Categories: {listed([found.features[j].name for j in categories])}.")
    if missing.any():
        notes.append(f"Missing: {missing.sum():,} of {missing.size:,} values.")
    is_mixed = categories or missing.any()
    return found.parts(values, names)._replace(
        notes=tuple(notes), categories=categories if is_mixed else None
    )


def _categories(column: Column) -> tuple[str, ...]:
    return tuple(text for text in dict.fromkeys(column.texts) if text.casefold() not in GAPS)


def _codes(column: Column, categories: tuple[str, ...]) -> Floats:
    codes = {text: code for code, text in enumerate(categories)}
    return np.array([codes.get(text, np.nan) for text in column.texts], float)


def _numbers(column: Column, names: Sequence[str] | None) -> Floats:
    for row in (~np.isfinite(column.numbers)).nonzero()[0].tolist():
        if column.texts[row].casefold() not in GAPS:
            raise column.fault(row, names)
    return column.numbers
