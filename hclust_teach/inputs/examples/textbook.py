"""The small examples that books and tutorials work by hand."""

from hclust_teach.inputs.dataset import Dataset


def six_points() -> Dataset:
    """The six points of Tan, Steinbach and Kumar, *Introduction to Data Mining*.

    These are the four-decimal coordinates, from which the book's tables were computed.

    Examples
    --------
    >>> six_points()
    6 points with 2 features (x, y)
    """
    return Dataset.from_points(
        [
            [0.4005, 0.5306],
            [0.2148, 0.3854],
            [0.3457, 0.3156],
            [0.2652, 0.1875],
            [0.0789, 0.4139],
            [0.4548, 0.3022],
        ]
    )


def six_points_as_printed() -> Dataset:
    """The six points to two decimals, as usually printed.

    They miss 8 of the 15 printed distances (p3 to p6 gives 0.10, not 0.11), because the book
    computed its tables before it shortened the coordinates.

    Examples
    --------
    >>> six_points_as_printed().points[0].tolist()
    [0.4, 0.53]
    """
    return Dataset.from_points(
        [[0.40, 0.53], [0.22, 0.38], [0.35, 0.32], [0.26, 0.19], [0.08, 0.41], [0.45, 0.30]]
    )


def six_points_matrix() -> Dataset:
    """The six points' printed two-decimal distances. Single linkage meets a tie at 0.15.

    Examples
    --------
    >>> six_points_matrix()
    Distances between 6 points
    """
    return Dataset.from_distances(
        [
            [0.24],
            [0.22, 0.15],
            [0.37, 0.20, 0.15],
            [0.34, 0.14, 0.28, 0.29],
            [0.23, 0.25, 0.11, 0.22, 0.39],
        ]
    )


def five_bacteria() -> Dataset:
    """5S rRNA distances between five bacteria, as on Wikipedia's linkage pages.

    Those pages draw each node at half the height that is shown here.

    Examples
    --------
    >>> five_bacteria().labels
    ('a', 'b', 'c', 'd', 'e')
    """
    return Dataset.from_distances([[17], [21, 30], [31, 34, 28], [23, 21, 39, 43]], "abcde")


def italian_cities() -> Dataset:
    """Road distances in kilometres between six cities, from Matteucci's clustering tutorial.

    Examples
    --------
    >>> italian_cities().labels
    ('BA', 'FI', 'MI', 'NA', 'RM', 'TO')
    """
    return Dataset.from_distances(
        [[662], [877, 295], [255, 468, 754], [412, 268, 564, 219], [996, 400, 138, 869, 669]],
        ["BA", "FI", "MI", "NA", "RM", "TO"],
    )


def five_objects() -> Dataset:
    """The distances on which Kaufman and Rousseeuw, *Finding Groups in Data*, show DIANA.

    Examples
    --------
    >>> five_objects()
    Distances between 5 points
    """
    return Dataset.from_distances([[2], [6, 5], [10, 9, 4], [9, 8, 5, 3]], "abcde")


def five_similarities() -> Dataset:
    """The similarities of an exercise in Tan, Steinbach and Kumar.

    Examples
    --------
    >>> five_similarities()
    Similarities between 5 points
    """
    return Dataset.from_similarities(
        [[1], [0.10, 1], [0.41, 0.64, 1], [0.55, 0.47, 0.44, 1], [0.35, 0.98, 0.85, 0.76, 1]]
    )


def words() -> Dataset:
    """The word for "night" and for "milk" in four languages each, for edit distance.

    Examples
    --------
    >>> words().labels[:4]
    ('night', 'nacht', 'natt', 'nuit')
    """
    return Dataset.from_strings(
        ["night", "nacht", "natt", "nuit", "milk", "milch", "melk", "mleko"],
        classes=["night"] * 4 + ["milk"] * 4,
    )
