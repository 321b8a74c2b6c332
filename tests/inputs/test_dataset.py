import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist, squareform

import hclust_teach as hc
from tests.support import points

SQUARE = [[0, 1, 5], [1, 0, 4], [5, 4, 0]]
NAN = np.nan


def first_table(data, metric):
    return next(hc.steps(data, metric=metric)).before.values


@pytest.mark.parametrize(
    "matrix",
    [
        SQUARE,
        [1, 5, 4],
        [[1], [5, 4]],
        [[], [1], [5, 4]],
        [[0], [1, 0], [5, 4, 0]],
        [[1, 5], [4]],
        [[1, 5], [4], []],
        [[0, 1, 5], [0, 4], [0]],
        np.tril(SQUARE),
        np.triu(SQUARE),
        [[0, None, None], [1, 0, None], [5, 4, 0]],
        [[NAN, 1, 5], [NAN, NAN, 4], [NAN, NAN, NAN]],
        [[1, NAN], [5, 4]],
        [[-2e-16, 1, 5], [1 + 2e-16, 0, 4], [5, 4, 1e-16]],
        pd.DataFrame(SQUARE, list("abc"), list("abc"))[["c", "a", "b"]],
        pd.DataFrame(SQUARE, list("abc"), list("abc")).reset_index(),
    ],
)
def test_distances_as_books_print_them(matrix):
    np.testing.assert_allclose(hc.Dataset.from_distances(matrix).values, SQUARE)


@pytest.mark.parametrize(
    ("matrix", "message"),
    [
        ([[0, 1, 5], [1, 0, 4], [5, 3, 0]], "Row 2 has 4 for column 3, but the mirror cell has 3"),
        ([[0, -1], [-1, 0]], "Row 1 has -1 for column 2, but a distance cannot be negative"),
        ([[1, 0.5], [0.5, 1]], "from_similarities"),
        ([[1], [0.5, 1], [0.2, 0.3, 1]], "from_similarities"),
        ([[0, 1], [1, 2]], "Row 2 has 2 for column 2, but a point's distance to itself"),
        ([[0, 1, NAN], [1, 0, 4], [5, 4, 0]], "Row 1 has no value for column 3"),
        ([[0, np.inf], [np.inf, 0]], "infinite"),
        ([[0, "x"], ["x", 0]], 'Row 1 has "x" for column 2'),
        ([1, 2, 3, 4], "3 for 3 points, or 6 for 4"),
        ([[1], [5, 4], [2, 3], [1, 2, 3, 4]], "Row 3 has 2 values where 3"),
        ([[0, 1, 2], [1, 0, 3]], "square or a triangle"),
        ([[0]], "two points"),
        ([], "two points"),
    ],
)
def test_a_bad_matrix_is_refused_by_its_cell(matrix, message):
    with pytest.raises(ValueError, match=message):
        hc.Dataset.from_distances(matrix)


def test_similarities_in_every_form_and_their_refusals():
    whole = [[1, 0.9, 0.2], [0.9, 1, 0.3], [0.2, 0.3, 1]]
    for matrix in (whole, [0.9, 0.2, 0.3], [[0.9], [0.2, 0.3]], [[1], [0.9, 1], [0.2, 0.3, 1]]):
        assert hc.Dataset.from_similarities(matrix).values.tolist() == whole
    with pytest.raises(ValueError, match="from_distances"):
        hc.Dataset.from_similarities(SQUARE)
    with pytest.raises(ValueError, match="Euclidean"):
        hc.steps(hc.Dataset.from_similarities(whole), "ward")


@pytest.mark.parametrize("n", [12, 600])
@pytest.mark.parametrize(
    "metric",
    [
        "euclidean",
        "sqeuclidean",
        "manhattan",
        "chebyshev",
        "mahalanobis",
        "cosine",
        "correlation",
        "hamming",
        "jaccard",
    ],
)
def test_metrics_are_scipys(metric, n):
    rows = np.random.default_rng(0).normal(size=(n, 5))
    rows = rows > 0 if metric in ("hamming", "jaccard") else rows
    expected = squareform(pdist(rows, metric.replace("manhattan", "cityblock")))
    np.testing.assert_allclose(
        first_table(rows, metric), expected * (5 if metric == "hamming" else 1), atol=1e-12
    )


def test_strings_and_functions():
    assert first_table(["kitten", "sitting"], None)[0, 1] == 3
    assert first_table(hc.Dataset.from_strings(["karolin", "kathrin"]), "hamming")[0, 1] == 3
    assert first_table(["caf\u00e9", "cafe\u0301"], None)[0, 1] == 0
    assert first_table([[0, 0], [3, 4]], lambda a, b: abs(a - b).sum())[0, 1] == 7
    assert len(next(hc.steps([[1, 1], [2, 2], [3, 3], [0.3, 0.3]], metric="cosine")).ties) == 5


def test_the_usual_spellings():
    tree = hc.cluster([0, 1, 5], "UPGMA", metric="CityBlock")
    assert (tree.method, tree[0].run.metric.name) == ("average", "manhattan")
    assert [hc.cluster([0, 1], m).method for m in ("ward.D2", "wpgma")] == ["ward", "weighted"]
    assert hc.cluster([0, 1], metric="Maximum")[0].run.metric.name == "chebyshev"


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (SQUARE, {}, "from_distances.*from_points"),
        (pd.DataFrame(SQUARE), {}, "from_distances.*from_points"),
        ([], {}, "two points"),
        ([[1, 2]], {}, "two points"),
        (None, {}, "must be an array"),
        ("data.csv", {}, "hc.read"),
        ({"x": [1, 2]}, {}, "must be an array"),
        ([[1, 2], [3]], {}, "Row 2 has 1 values"),
        ([[1, 2], [3, "x"]], {}, 'Row 2 has "x" for column 2'),
        ([1j, 2], {}, "not a number"),
        (np.zeros((2, 2, 2)), {}, "3 dimensions"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), {}, "Row 2 has no value"),
        ([[1, 2], [3, NAN]], {"metric": "chebyshev"}, "Row 2 has no value for column 2"),
        ([[np.inf, 2], [3, 4]], {}, "Row 1 has an infinite value for column 1"),
        ([1e200, 0], {}, "too large to square"),
        ([1e-200, 0], {}, "squares vanish"),
        ([[1, 2], [0, 0]], {"metric": "cosine"}, "Row 2 is all zeros"),
        ([[1, 2, 4], [0.1, 0.1, 0.1]], {"metric": "correlation"}, "Row 2 is constant"),
        ([[1, 2], [2, 4], [3, 6], [5, 10]], {"metric": "mahalanobis"}, "singular"),
        ([[1, 2], [0, 1]], {"metric": "jaccard"}, 'Row 1 has 2 for "y"'),
        (["ab", "abc"], {"metric": "hamming"}, "Row 2 .* differs in length"),
        (["ab", "abc"], {"metric": "cosine"}, "levenshtein, hamming"),
        ([0, 1], {"metric": lambda a, b: NAN}, "rows 1 .* and 2"),
        ([0, 1], {"metric": "euclidian"}, 'Did you mean "euclidean"'),
        ([0, 1], {"method": "compleet"}, 'Did you mean "complete"'),
        ([0, 1], {"method": "ward.D"}, "unsquared"),
        ([0, 1], {"method": "median", "metric": "l1"}, "needs Euclidean"),
        (hc.Dataset.from_distances(SQUARE), {"metric": "l1"}, "Leave the metric out"),
        (np.arange(10_001), {}, "10,000.*two_phase"),
        (
            pd.DataFrame({"a": [1, None]}, ["x", "Ohio"]),
            {},
            r'Row 2 \("Ohio"\) has no value for "a"',
        ),
        (pd.DataFrame({"a": [1, 2, "lots"], "b": 1}), {}, '"lots" for "a"'),
    ],
)
def test_bad_input_is_refused_at_the_call(data, options, message):
    with pytest.raises(ValueError, match=message):
        hc.steps(data, **options)


def test_a_frames_labels_stay_with_its_rows():
    frame = pd.DataFrame(
        {"town": list("abcd"), "x": [5, 1, 9, 3], "coast": ["y1", "n1", "y1", "n1"]}
    )
    changed = frame[frame.x > 1].sort_values("x")
    data = hc.Dataset.from_points(changed)
    assert (data.labels, data.points.ravel().tolist()) == (("d", "a", "c"), [3, 5, 9])
    assert data.classes == ("n1", "y1", "y1")
    assert hc.Dataset.from_points(changed[["x"]]).labels == ("3", "0", "2")
    assert hc.Dataset.from_points(changed[["x"]], labels=frame.town).labels == ("d", "a", "c")
    assert hc.Dataset.from_points(changed.set_index("town")).labels == ("d", "a", "c")


def test_classes_given_later_follow_the_rows_too():
    frame = pd.DataFrame({"x": [10, 0, 11, 1], "kind": list("BABA")})
    tree = hc.cluster(frame.sort_values("x")[["x"]])
    assert tree.crosstab(2, classes=frame.kind).iloc[:2, :2].to_numpy().tolist() == [[2, 0], [0, 2]]
    with pytest.raises(ValueError, match="must be a list"):
        tree.crosstab(2, classes="kind")


def test_a_frame_of_correlations_is_not_taken_for_points():
    with pytest.raises(ValueError, match="from_similarities"):
        hc.steps(pd.DataFrame({"a": [1, 2, 4], "b": [3, 1, 0], "c": [1, 5, 2]}).corr())


def test_standardizing():
    data = points([[1, 0.1], [2, 0.1], [6, 0.1]]).standardized()
    assert data.points[:, 1].tolist() == [0, 0, 0]
    assert (data.points[:, 0].mean(), data.points[:, 0].std()) == pytest.approx((0, 1))


def test_repeated_labels_are_kept_and_told_apart():
    data = points([0, 1, 5, 9], ["a", "a", "a #1", "two\nlines"])
    assert data.labels == ("a", "a", "a #1", "two\nlines")
    shown = next(hc.steps(data)).before.labels
    assert len(set(shown)) == 4
    assert shown[3] == "two lines"


def test_each_shape_shows_what_it_is_for():
    from sklearn.metrics import adjusted_rand_score

    def score(data, method):
        return adjusted_rand_score(data.classes, hc.cluster(data, method).cut(2))

    for shape in (hc.datasets.moons, hc.datasets.rings, hc.datasets.unequal, hc.datasets.elongated):
        assert score(shape(), "single") == 1
        assert score(shape(), "ward") < 0.6
    for shape in (hc.datasets.chain, hc.datasets.outliers):
        assert score(shape(), "single") < 0.1 < 0.5 < score(shape(), "ward")
