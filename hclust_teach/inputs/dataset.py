"""What gets clustered: points, distances, similarities, strings or mixed features."""

import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from hclust_teach.inputs.arrays import Floats, Ints, frozen
from hclust_teach.inputs.checks import (
    checked_points,
    is_pandas,
    is_sequence,
    one_each,
    row_name,
    rows_of,
    texts,
)
from hclust_teach.inputs.limits import check_size
from hclust_teach.inputs.matrices import square_matrix
from hclust_teach.inputs.options import checks_options, known_name
from hclust_teach.inputs.tables.pairs import from_pairs, listed_pairs
from hclust_teach.inputs.tables.roles import Parts
from hclust_teach.inputs.words import Caveat, listed, one_line, quoted

DataKind = Literal["points", "distances", "similarities", "strings", "mixed"]


class Cloud(NamedTuple):
    """A sample of the rows that prototypes stand for, to draw behind them."""

    rows: Floats
    prototype: Ints


class Origin(NamedTuple):
    """What is remembered of how a data set came to be."""

    given_labels: tuple[str, ...] | None = None
    file: Path | None = None  # Where it was read from, so that nothing is saved over that.
    frame_index: Any = None  # A DataFrame's, so that a Series can be matched to the rows later.
    is_standardized: bool = False
    weights: Floats | None = None  # For prototypes: how many rows each stands for.
    cloud: Cloud | None = None
    # For prototypes or a sample: all of the rows, whose ranges and covariance a metric uses.
    population: "Dataset | None" = None
    with_categories: "Dataset | None" = None  # The same table, with its text columns as features.
    # The table as first read, if this one has its text columns as features.
    without_categories: "Dataset | None" = None


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """The things to cluster. Make one with a `from_...` method, or with `hc.read`.

    Attributes
    ----------
    kind : "points", "distances", "similarities", "strings" or "mixed"
    values
        The rows, the square table or the strings, read-only.
    points : ndarray or None
        The values if they are points, and None for any other kind of data.
    labels : tuple of str
        One for each point; p1, p2, ... where none were given.
    names : tuple of str
        The labels as they are shown.
    features : tuple of str
        The name of each column.
    categories : dict
        For each column of mixed data that holds codes, by its place: what the codes stand for.
    classes : tuple or None
        The known class of each point.
    sizes : ndarray
        How many rows each point stands for: 1, unless it is a prototype.
    notes : tuple of str
        How it was read. `caveats` joins those that tell of something left out or changed.
    origin
        Where it came from, such as `origin.file`.

    Examples
    --------
    >>> Dataset.from_points([[0, 0], [3, 4]], labels=["a", "b"])
    2 points with 2 features (x, y)
    """

    kind: DataKind
    values: Any
    features: tuple[str, ...] = ()
    classes: tuple[Any, ...] | None = None
    categories: Mapping[int, tuple[str, ...]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    origin: Origin = field(default_factory=Origin)

    @classmethod
    @checks_options
    def from_points(
        cls, values: Any, labels: Any = None, *, features: Any = None, classes: Any = None
    ) -> "Dataset":
        """Points, from an array, a list of rows, a flat list of numbers or a DataFrame.

        For a DataFrame, `labels`, `features` and `classes` may name its columns.

        Examples
        --------
        >>> Dataset.from_points([1, 4, 9]).labels
        ('p1', 'p2', 'p3')
        """
        if is_pandas(values, "DataFrame") or is_pandas(values, "Series"):
            from hclust_teach.inputs.tables.frames import (
                point_parts,  # Imported here, because pandas loads slowly.
            )

            return dataset_of(point_parts(values, labels, features, classes), values.index)
        labels, features = texts("labels", labels), texts("features", features)
        points = frozen(checked_points(values, labels, features))
        n, width = points.shape
        usual = ("x", "y", "z")[:width] if width <= 3 else [f"x{j + 1}" for j in range(width)]
        return cls(
            "points",
            points,
            origin=Origin(one_each("labels", labels, n)),
            features=texts("features", usual if features is None else features, width) or (),
            classes=one_each("classes", classes, n),
        )

    @classmethod
    @checks_options
    def from_mixed(
        cls, table: Any, labels: Any = None, *, features: Any = None, classes: Any = None
    ) -> "Dataset":
        """Numbers and categories, some of which may be missing, for Gower distance.

        The arguments are those of `from_points`. With `metric="gower"`, a table is read this way.

        Examples
        --------
        >>> Dataset.from_mixed([[1.5, "red"], [None, "red"], [4, "blue"]])
        3 points with 2 features (column 1, column 2)
        Categories: column 2.
        Missing: 1 of 6 values.
        """
        from hclust_teach.inputs.tables.frames import mixed_frame_parts

        found = mixed_frame_parts(table, labels, features, classes)
        return dataset_of(found, table.index if is_pandas(table, "DataFrame") else None)

    @classmethod
    @checks_options
    def from_distances(cls, matrix: Any, labels: Any = None, *, classes: Any = None) -> "Dataset":
        """Distances: a square, either triangle (with or without the diagonal), or condensed.

        A list of pairs, whose rows are like `("a", "b", 2)`, will do too.

        Examples
        --------
        >>> Dataset.from_distances([[1], [5, 4]], labels=["a", "b", "c"])
        Distances between 3 points
        """
        return cls._from_matrix("distances", matrix, labels, classes)

    @classmethod
    @checks_options
    def from_similarities(
        cls, matrix: Any, labels: Any = None, *, classes: Any = None
    ) -> "Dataset":
        """Similarities, in the same forms as distances. The largest merges first.

        Examples
        --------
        >>> Dataset.from_similarities([[1, 0.2], [0.2, 1]])
        Similarities between 2 points
        """
        return cls._from_matrix("similarities", matrix, labels, classes)

    @classmethod
    @checks_options
    def from_strings(cls, words: Any, *, classes: Any = None) -> "Dataset":
        """Strings, which are their own labels.

        Examples
        --------
        >>> Dataset.from_strings(["cat", "hat", "heat"])
        3 strings
        """
        if isinstance(words, str):
            raise ValueError('Give a list of strings, such as ["cat", "hat"], not one string.')
        words = one_each("words", rows_of(words)) or ()
        check_size(len(words))
        for row, word in enumerate(words):
            if not isinstance(word, str):
                raise ValueError(f"{row_name(row, None)} is {word!r:.40}, not text. Correct it.")
        # An accented letter is one letter, however the keyboard encoded it.
        letters = tuple(unicodedata.normalize("NFC", word) for word in words)
        return cls(
            "strings",
            letters,
            classes=one_each("classes", classes, len(words)),
            origin=Origin(words),
        )

    @classmethod
    def _from_matrix(cls, kind: DataKind, matrix: Any, labels: Any, classes: Any) -> "Dataset":
        own_labels = None
        if is_pandas(matrix, "DataFrame"):
            from hclust_teach.inputs.tables.frames import matrix_parts

            matrix, own_labels = matrix_parts(matrix)
        elif columns := listed_pairs(matrix := rows_of(matrix)):
            matrix, own_labels = from_pairs(columns)
        labels = texts("labels", own_labels if labels is None else labels)
        table = frozen(square_matrix(matrix, labels, kind == "similarities"))
        return cls(
            kind, table, classes=one_each("classes", classes, len(table)), origin=Origin(labels)
        )

    def __len__(self) -> int:
        return len(self.values)

    @property
    def points(self) -> Floats | None:
        return self.values if self.kind == "points" else None

    @cached_property
    def labels(self) -> tuple[str, ...]:
        return self.origin.given_labels or tuple(f"p{row + 1}" for row in range(len(self)))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """The labels as shown: on one line, and numbered where they repeat."""
        names = [one_line(label) or '""' for label in self.labels]
        while repeated := {name for name, count in Counter(names).items() if count > 1}:
            seen: Counter[str] = Counter()
            for row, name in enumerate(names):
                if name in repeated:
                    seen[name] += 1
                    names[row] = f"{name} #{seen[name]}"
        return tuple(names)

    @cached_property
    def sizes(self) -> Floats:
        """How many rows each point stands for."""
        return frozen(np.ones(len(self))) if self.origin.weights is None else self.origin.weights

    def standardized(self) -> "Dataset":
        """The same points as z-scores. A constant feature becomes zeros.

        The standard deviation divides by n, as in scikit-learn and `scipy.stats.zscore`.

        Examples
        --------
        >>> Dataset.from_points([[1, 5], [3, 5]]).standardized().points.tolist()
        [[-1.0, 0.0], [1.0, 0.0]]
        """
        if self.points is None:
            raise ValueError(
                f"Only points can be standardized, and this data is {kind_in_words(self)}."
            )
        varies = ~is_constant(self.points, axis=0)
        centred = self.points - self.points.mean(axis=0)
        scores = np.divide(centred, centred.std(axis=0), out=np.zeros_like(centred), where=varies)
        scaled = with_origin(
            with_points(self, scores), cloud=None, population=None, is_standardized=True
        )
        return noted(scaled, Caveat("Standardized to z-scores."))

    def transposed(self) -> "Dataset":
        """The features as points, and the points as features. The classes don't carry over.

        Examples
        --------
        >>> Dataset.from_points([[1, 2], [3, 5], [4, 4]], labels="abc").transposed().labels
        ('x', 'y')
        """
        if self.points is None:
            raise ValueError(
                f"Only points can be transposed, and this data is {kind_in_words(self)}."
            )
        rows = self.origin.given_labels or [f"row {row + 1}" for row in range(len(self))]
        turned = Dataset.from_points(self.points.T, self.features, features=rows)
        notes = [*self.notes, "Transposed: the columns are the points."]
        if self.classes:
            notes.append(Caveat("Left out: the rows' classes."))
        return noted(with_origin(turned, file=self.origin.file), *notes)

    def without(self, *labels: Any) -> "Dataset":
        """The same data, less the points with these labels. Every view of its tree says so.

        Examples
        --------
        >>> Dataset.from_points([1, 4, 9]).without("p2").labels
        ('p1', 'p3')
        """
        if (first := first_reading(self)) is not self and first.labels == self.labels:
            return mixed_reading(first.without(*labels))
        given = [str(one) for x in labels for one in (x if is_sequence(x) else [x])]
        known = {*self.labels, *self.names}
        gone = [x if x in known else known_name("point", x, self.names) for x in given]
        rows = [i for i in range(len(self)) if not {self.labels[i], self.names[i]} & {*gone}]
        check_size(len(rows), len(self))

        which = "the point" if len(gone) == 1 else "the points"
        notes = [Caveat(f"Left out: {which} {listed([*map(quoted, gone)], 6)}.")] if gone else []
        other = self.origin.with_categories
        twin = some_rows(other, rows) if other and other.labels == self.labels else None
        return noted(with_origin(some_rows(self, rows), with_categories=twin), *notes)

    @property
    def caveats(self) -> str:
        """What was left out or changed on the way here. Every view of a tree shows it."""
        return " ".join(note for note in self.notes if isinstance(note, Caveat))

    def __repr__(self) -> str:
        count = len(self.features)
        features = f"{count:,} feature{'' if count == 1 else 's'} ({listed(self.features)})"
        first = {
            "points": f"{len(self):,} points with {features}",
            "mixed": f"{len(self):,} points with {features}",
            "distances": f"Distances between {len(self):,} points",
            "similarities": f"Similarities between {len(self):,} points",
            "strings": f"{len(self):,} strings",
        }[self.kind]
        return "\n".join((first, *self.notes))


def is_constant(values: Floats, axis: int) -> Any:
    """Which columns (axis 0) or rows (axis 1) hold one value, give or take rounding error."""
    return np.ptp(values, axis=axis) <= 4 * np.spacing(np.abs(values).max(axis=axis))


def with_origin(data: Dataset, **changes: Any) -> Dataset:
    return replace(data, origin=data.origin._replace(**changes))


def dataset_of(parts: Parts, index: Any = None) -> Dataset:
    """The `Dataset` for a table whose columns have been given their roles."""
    is_mixed = parts.categories is not None
    numbers = np.nan_to_num(parts.values) if is_mixed else parts.values
    data = Dataset.from_points(
        numbers, parts.labels, features=parts.features, classes=parts.classes
    )
    if parts.categories is not None:
        data = replace(data, kind="mixed", values=frozen(parts.values), categories=parts.categories)
    other = parts.with_categories and dataset_of(parts.with_categories, index)
    return with_origin(replace(data, notes=parts.notes), frame_index=index, with_categories=other)


def first_reading(data: Dataset) -> Dataset:
    """The table as it was read, before a metric took its text columns as features."""
    return data.origin.without_categories or data


def mixed_reading(data: Dataset) -> Dataset:
    """The table with its text columns as features, if it had any. `first_reading` undoes it."""
    mixed = data.origin.with_categories
    return with_origin(mixed, file=data.origin.file, without_categories=data) if mixed else data


def amount_to_measure(data: Dataset) -> int:
    """How many numbers or letters a metric has to go through."""
    is_matrix = data.kind in ("distances", "similarities")
    return 0 if is_matrix else sum(map(len, data.values))


def kind_in_words(data: Dataset) -> str:
    """The data's kind, in the words that an error message uses."""
    return "categories or missing values" if data.kind == "mixed" else data.kind


def has_own_names(data: Dataset) -> bool:
    """Whether the labels say more than p1, p2, ... would."""
    return not all(
        label[:1] == "p" and label[1:].isdecimal() for label in data.origin.given_labels or ()
    )


def some_rows(data: Dataset, rows: list[int]) -> Dataset:
    """The same data set with only these rows; a matrix keeps the same columns too."""

    def kept(each: Any) -> Any:
        return each[rows] if hasattr(each, "shape") else each and tuple(each[i] for i in rows)

    is_matrix = data.kind in ("distances", "similarities")
    values = kept(data.values)[:, rows] if is_matrix else kept(data.values)
    origin = Origin(
        given_labels=kept(data.labels),
        file=data.origin.file,
        frame_index=kept(data.origin.frame_index),
        is_standardized=data.origin.is_standardized,
        weights=kept(data.origin.weights),
    )
    values = values if data.kind == "strings" else frozen(values)
    return replace(data, values=values, classes=kept(data.classes), origin=origin)


def with_points(data: Dataset, points: Floats) -> Dataset:
    return with_origin(
        replace(data, values=frozen(points)), with_categories=None, without_categories=None
    )


def noted(data: Dataset, *notes: str) -> Dataset:
    """The same data, with more lines in its summary."""
    mixed, first = data.origin.with_categories, data.origin.without_categories
    return with_origin(
        replace(data, notes=(*data.notes, *notes)),
        with_categories=mixed and noted(mixed, *notes),
        without_categories=first and noted(first, *notes),
    )
