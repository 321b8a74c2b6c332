"""Decides which column gives the labels, which the classes, and which are features.

Where a column could as well have either of two roles, an error asks the user to choose.
"""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.inputs.checks import is_sequence
from hclust_teach.inputs.tables.columns import Column, find
from hclust_teach.inputs.words import Caveat, listed, quoted

ID = re.compile(
    r"(?i:(.*[\s_.-])?id\W?|id[\s_].*|(.*\w[\s_.-]+)?(?-i:[Nn][or])\.?|n°|#|row(\s?names?)?"
    r"|unnamed: 0)|.*[a-z]I[Dd]"
)
NAME = re.compile(r"(?i)(.*[\s_.-])?name|label|nom|code")
THING = re.compile(
    r"(?i)(data[\s_]?)?point|object|item|sample|student|subject|case|obs(ervation)?|record|instance|gene|site"
    r"|customer|individual|patient|person|plot|station|year|index|idx|(.*[\s_.-])?(number|num)"
)
MEASURE = re.compile(
    r"(?i)[a-hl-z]\d*|(feature|var|attr\w*)[ _]?\d+|age|time|hour|day|week|month|dose|depth|rank"
)
CLASS = re.compile(
    r"(?i)class(es)?|target|species|cluster|group|category|label|type|variety|cultivar|diagnosis"
)
SURE_CLASS = re.compile(r"(?i)class(es)?|target|species|cluster|label|diagnosis")


class Parts(NamedTuple):
    """What a table holds. The first four are as `Dataset.from_points` takes them."""

    values: Any
    labels: Any
    features: Any
    classes: Any
    notes: tuple[str, ...]
    # For mixed features, the categories of each column that holds codes; None for points.
    categories: dict[int, tuple[str, ...]] | None = None
    with_categories: "Parts | None" = None


class Roles(NamedTuple):
    label: Column | None
    features: list[Column]
    classes: Column | None
    notes: tuple[str, ...]

    def parts(self, values: Any, names: Any) -> Parts:
        classes = self.classes and self.classes.filled(names)
        return Parts(values, names, [c.name for c in self.features], classes, self.notes)


def roles(
    columns: Sequence[Column], labels: Any, features: Any, classes: Any, is_mixed: bool = False
) -> Roles:
    """Gives each column its role.

    Each option names columns, or is False for none, or is None to have them found.
    """
    label, kind = (None if x is None or x is False else find(columns, x) for x in (labels, classes))
    named = [features] if features is not None and not is_sequence(features) else features
    chosen = [find(columns, name) for name in (() if named is None else named)]
    taken = {label, kind, *chosen}
    free = [column for column in columns if column not in taken]
    numeric = [c for c in free if c.is_numeric and c.declared != "aside"]
    ids = [c for c in free if _is_id(c, len(numeric), asks=labels is None and named is None)]
    numeric = [column for column in numeric if column not in ids]
    asks = classes is None and named is None
    codes = [c for c in numeric if classes is not False and _are_codes(c, numeric, asks)]
    categories = _categories(free, ids, classes is None) if is_mixed and named is None else []
    if labels is None:
        label = _labels([c for c in free if c not in categories], ids)
    if named is None:
        chosen = _features([c for c in free if c not in (label, *ids, *codes)], classes is None)
        chosen = sorted({*chosen, *categories}, key=lambda column: column.place)
    taken = {label, kind, *chosen}
    if classes is None:
        kind = _classes([c for c in free if c not in taken and c not in ids], codes)
        # Labels that repeat, as the kinds of a tumour do, are classes too.
        kind = kind or _classes([label] if label and labels else [], ())
    if not chosen:
        raise ValueError(
            f"No column holds features. The columns are: {listed([c.name for c in columns])}. Ids "
            "and text are left out; name the columns of numbers with the option features. "
            'To compare text or codes letter by letter, use kind="strings"; as categories, '
            'kind="mixed".'
        )
    notes = [
        (Caveat if column.is_numeric or (is_mixed and column is kind) else str)(
            f"{what} from {quoted(column.name)}."
        )
        for what, column in (("Labels", label), ("Classes", kind))
        if column
    ]
    if not is_mixed and any(column.is_answers for column in chosen):
        notes.append("Yes and no read as 1 and 0.")
    if left_out := [_why(c, c in ids) for c in free if c not in taken and c is not kind]:
        notes.append(Caveat(f"Left out: {listed(left_out, 6)}."))
    return Roles(label, chosen, kind, tuple(notes))


def _categories(
    columns: Sequence[Column], ids: Sequence[Column], needs_classes: bool
) -> list[Column]:
    """The text columns that are mixed features: all but those that plainly name rows or classes."""
    texts = [c for c in columns if not (c.is_numeric or c.is_empty or c in ids)]

    def names_rows(column: Column) -> bool:
        is_likely = column.place == 0 or NAME.fullmatch(column.name) or len(column) > 10
        return bool(is_likely and column.distinct == len(column))

    def names_classes(column: Column) -> bool:
        return needs_classes and bool(SURE_CLASS.fullmatch(column.name))

    return [
        c
        for c in texts
        if c.declared not in ("class", "aside") and not names_rows(c) and not names_classes(c)
    ]


def _doubt(column: Column, what: str, option: str) -> ValueError:
    return ValueError(
        f"The column {quoted(column.name)} could be {what} or a feature. Say which, with the "
        f"option {option}={quoted(column.name)} or {option}=False, of hc.read or "
        "hc.Dataset.from_points."
    )


def _is_id(column: Column, numeric: int, asks: bool) -> bool:
    """Whether it only tells the rows apart. `numeric` counts the table's columns of numbers."""
    name, n, is_first = column.name, len(column), column.place == 0
    if not column.is_numeric or column.declared:
        return bool(not column.declared and ID.fullmatch(name))
    if is_first and column.heading == "":  # As R and pandas save the rows' names.
        return column.distinct == n and numeric > 1
    if not column.is_whole:
        return False
    if ID.fullmatch(name) or (NAME.fullmatch(name) and column.distinct == n):
        return True
    is_thing = THING.fullmatch(name.rstrip("."))
    if (is_thing or THING.fullmatch(name.removesuffix("s"))) and column.counts_up:
        return True
    if is_thing:
        may_be = (is_first or name.casefold() == "index") and column.distinct >= 0.8 * n
    else:
        is_measure = MEASURE.fullmatch(name) and (name != "X" or numeric < 4)  # R saves ids as X.
        may_be = is_first and column.counts_up and column.numbers[0] in (0, 1) and not is_measure
        if may_be and n > 10 and numeric > 2:
            return True
        may_be = may_be and (n > 10 or (n > 3 and numeric > 2))
    if may_be and asks and numeric > 1:
        raise _doubt(column, "the labels", "labels")
    return False


def _are_codes(column: Column, numeric: Sequence[Column], asks: bool) -> bool:
    """Whether its numbers only number the classes. Such a column stands first or last."""
    n, is_named = len(column), CLASS.fullmatch(column.name)
    at_an_end = column in (numeric[0], numeric[-1])
    if column.declared or len(numeric) < 2 or not (is_named or at_an_end) or not column.is_whole:
        return False
    if not 2 <= column.distinct <= min(100, n - 1):
        return False
    if is_named:
        is_sure, may_be = at_an_end, True
    elif 3 * column.distinct > n or column.numbers.max() > 2 * column.distinct:
        return False
    # With no telling heading, codes must stand out as a few small numbers among measurements.
    else:
        measured = sum(not other.is_whole for other in numeric)
        in_runs = int(np.count_nonzero(np.diff(column.numbers))) < column.distinct
        is_sure = in_runs and column.heading is None and measured >= max(2, len(numeric) / 2)
        may_be = (
            (in_runs or column.heading is None) and measured == len(numeric) - 1 > 1 and n >= 20
        )
    if may_be and not is_sure and asks:
        raise _doubt(column, "the classes", "classes")
    return is_sure


def _labels(columns: Sequence[Column], ids: Sequence[Column]) -> Column | None:
    texts = [c for c in columns if not (c.is_numeric or c in ids or c.is_answers)]
    texts = [c for c in texts if c.declared != "class" and 2 * c.texts.count("") < len(c)]
    varied = [c for c in texts if 2 * c.distinct > len(c)]
    named = [c for c in texts if NAME.fullmatch(c.name)]
    likeliest_first = (
        *(c for c in named if c in varied),
        *(c for c in texts if c.distinct >= 0.8 * len(c)),
        *ids,
        *(c for c in named if not CLASS.fullmatch(c.name)),
        *(c for c in varied if c.place == 0 and not CLASS.fullmatch(c.name)),
    )
    return next(iter(likeliest_first), None)


def _features(columns: Sequence[Column], needs_classes: bool) -> list[Column]:
    """The columns of numbers and of yes or no, but a lone yes-or-no one is left for the classes."""
    usable = [c for c in columns if c.declared not in ("class", "aside")]
    usable = [c for c in usable if c.is_numeric or (c.is_answers and not CLASS.fullmatch(c.name))]
    answers = [column for column in usable if column.is_answers]
    if needs_classes and len(answers) == 1 < len(usable):
        return [c for c in usable if c.is_numeric or c.texts[0].casefold() in ("true", "false")]
    return usable


def _classes(columns: Sequence[Column], codes: Sequence[Column]) -> Column | None:
    texts = [c for c in columns if not c.is_numeric and 2 * c.texts.count("") < len(c)]
    few = [c for c in reversed(texts) if 2 <= c.distinct <= 100 and c.distinct < 0.8 * len(c)]
    likeliest_first = (
        *(c for c in columns if c.declared == "class"),
        *(c for c in few if CLASS.fullmatch(c.name)),
        *reversed(codes),
        *(c for c in few if "" not in c.texts),
    )
    return next(iter(likeliest_first), None)


def _why(column: Column, is_id: bool) -> str:
    why = "an id" if is_id else "not chosen" if column.is_numeric else "text"
    why = "declared as no feature" if column.declared in ("text", "aside") else why
    return f"{quoted(column.name)} ({'empty' if column.is_empty else why})"
