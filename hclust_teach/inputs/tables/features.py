"""A table's features as numbers: as points, or mixed with categories and missing values."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.limits import ENGINE_POINTS
from hclust_teach.inputs.tables.columns import GAPS, Column
from hclust_teach.inputs.tables.roles import Parts, roles
from hclust_teach.inputs.words import listed, quoted

DATE = re.compile(r"\d{4}-\d\d-\d\d([ T]\d\d:\d\d.*)?")


def parts(
    columns: Sequence[Column], labels: Any, features: Any, classes: Any, known: Any = None
) -> Parts:
    """The table as points, with its labels and classes.

    The options are those of `roles`. `known` holds labels that don't come from a column.
    """
    found = roles(columns, labels, features, classes)
    names = found.label.filled() if found.label else known
    points = found.parts(np.stack([column.values(names) for column in found.features]).T, names)
    # The metric is not known yet, and may be one that wants the text columns too.
    has_text = any(not c.is_numeric and (c.place or c is not found.label) for c in columns)
    if has_text and features is None and len(columns[0]) <= ENGINE_POINTS:
        with suppress(ValueError):
            if (other := mixed_parts(columns, labels, None, classes, known)).categories is not None:
                return points._replace(with_categories=other)
    return points


def mixed_parts(
    columns: Sequence[Column], labels: Any, features: Any, classes: Any, known: Any = None
) -> Parts:
    """The table as mixed features: each category becomes a code, and a missing value NaN."""
    is_unnamed = labels is None and known is None
    naming = [c for c in columns[:1] if is_unnamed and not c.is_numeric and c.distinct == len(c)]
    days = {
        c: number for c in columns if c not in naming and (number := _as_days(c, labels, classes))
    }
    found = roles([days.get(c, c) for c in columns], labels, features, classes, is_mixed=True)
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
    if dated := [column.name for column in days.values() if column in found.features]:
        notes.append(f"Dates, as days since the first: {listed(dated)}.")
    if missing.any():
        notes.append(f"Missing: {missing.sum():,} of {missing.size:,} values.")
    is_mixed = categories or dated or missing.any()
    return found.parts(values, names)._replace(
        notes=tuple(notes), categories=categories if is_mixed else None
    )


def _as_days(column: Column, *roles: Any) -> Column | None:
    """A column of dates as numbers, unless it was given a role."""
    if column.is_numeric or {column.name, str(column.place + 1)} & {*map(str, roles)}:
        return None
    texts = ["NaT" if text.casefold() in GAPS else text for text in column.texts]
    dates = [text for text in texts if text != "NaT"]
    if not (dates and all(map(DATE.fullmatch, dates))):
        return None
    times = np.array([text[:19] for text in texts], "datetime64[s]")
    days = (times - np.nanmin(times)) / np.timedelta64(1, "D")
    gaps = [""] * (len(texts) - len(dates))
    return Column(
        column.heading, column.place, days, gaps, lambda: column.texts, declared="feature"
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
