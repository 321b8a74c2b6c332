import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.metrics import pairwise_distances

import hclust_teach as hc
from hclust_teach.engine.tree import Tree
from tests.assessment.test_questions import top_down
from tests.support import LINKAGES, METHODS, SCIPY_METHODS, samples

SIX = hc.datasets.six_points().points
SMOOTH = np.random.default_rng(0).random((12, 2))


@pytest.mark.parametrize("method", SCIPY_METHODS)
def test_scipy_is_right_whichever_way_it_takes_a_tie(method):
    for data in samples(8, 30, largest=25):
        Z = linkage(data.points, method)
        verdict = hc.check_tree(Z, data, method)
        assert verdict and (verdict.step, verdict.mistake) == (None, None)
        assert hc.check_tree(Z[:, [1, 0, 2, 3]].astype(np.float32).tolist(), data, method)


@pytest.mark.parametrize("method", METHODS)
def test_every_other_tie_is_right_and_every_changed_height_is_found(method):
    random, ties = np.random.default_rng(0), 0
    for data in samples(9, 15, largest=8):
        tree = hc.cluster(data, method)
        for step in tree:
            for which in range(min(2, len(step.ties))):
                assert hc.check_tree(tree.take_tie(step.number, which).to_scipy(), data, method)
                ties += 1
        Z, row = tree.to_scipy(), random.integers(len(tree))
        Z[row, 2] += 1e-4
        verdict = hc.check_tree(Z, data, method)
        assert not verdict and verdict.step == Tree(tree).upward[row].number
    assert ties > 10


@pytest.mark.parametrize("asked", SCIPY_METHODS)
def test_another_linkage_is_named_at_its_first_wrong_step(asked):
    right = linkage(SMOOTH, asked)
    for taken in set(SCIPY_METHODS) - {asked}:
        Z = linkage(SMOOTH, taken)
        verdict = hc.check_tree(Z, SMOOTH, asked)
        first = np.flatnonzero(~np.isclose(Z, right).all(axis=1))[0] + 1
        assert (verdict.correct, verdict.mistake, verdict.step) == (False, taken, first)


def changed(Z, place, value):
    Z = Z.copy()
    Z[place] = value
    return Z


def heights(Z, change):
    return changed(Z, np.s_[:, 2], change(Z[:, 2]))


WARD, AVERAGE = linkage(SIX, "ward"), linkage(SIX, "average")


@pytest.mark.parametrize(
    ("Z", "method", "mistake", "step"),
    [
        (heights(linkage(pdist(SIX) ** 0.5, "ward"), np.square), "ward", "unsquared", 3),
        (heights(linkage(pdist(SIX) ** 0.5, "centroid"), np.square), "centroid", "unsquared", 3),
        (heights(WARD, np.square), "ward", "squared", 1),
        (heights(WARD, lambda h: h**2 / 2), "ward", "sum_of_squares", 1),
        (WARD, "ward_sse", "height", 1),
        (heights(AVERAGE, lambda h: h / 2), "average", "halved", 1),
        (AVERAGE.round(2), "average", "rounding", 1),
        (linkage(pdist(SIX, "sqeuclidean"), "average"), "average", "squared", 1),
        (linkage(pdist(SIX, "cityblock"), "average"), "average", "metric", 1),
        (linkage(pdist(squareform(pdist(SIX))), "average"), "average", "square_as_points", 1),
        (np.add(AVERAGE, (1, 1, 0, 0)), "average", "cluster_numbers", 1),
        (changed(AVERAGE, (2, 1), 2), "average", "cluster_numbers", 3),
        (changed(AVERAGE, (1, 1), 9), "average", "cluster_numbers", 2),
        (changed(AVERAGE, (0, 1), 2), "average", "cluster_numbers", 1),
        (AVERAGE[:, [2, 0, 1, 3]], "average", "cluster_numbers", 1),
        (changed(AVERAGE, np.s_[:, 3], 2), "average", "sizes", 3),
        (changed(AVERAGE, (3, 2), 0.9), "average", None, 4),
    ],
)
def test_a_known_mistake_is_named(Z, method, mistake, step):
    verdict = hc.check_tree(Z, SIX, method)
    assert (bool(verdict), verdict.mistake, verdict.step) == (False, mistake, step)
    assert verdict.message.startswith(f"Step {step} is wrong. ")


def test_the_message_shows_the_table_at_that_step():
    said = hc.check_tree(linkage(SIX, "complete"), SIX, "single").message
    assert (
        "Z[2] has clusters 3 and 6 at 0.2215948, but the next merge is of {p2,p5} and {p3,p6}"
        in said
    )
    assert "[0.15]" in said and "p3,p6" in said and "that of Complete linkage" in said


@pytest.mark.parametrize(
    "Z",
    [
        None,
        5,
        "Z",
        [],
        {},
        [[0, 1], [2]],
        AVERAGE.T,
        AVERAGE[:-1],
        AVERAGE[:, :3],
        AVERAGE[None],
        AVERAGE * 1j,
        AVERAGE.astype(str),
        changed(AVERAGE, (1, 2), np.nan),
        [[10**400] * 4] * 5,
        [[{0}, {1}, 0.1, 2]] * 5,
        [[None] * 4] * 5,
        linkage,
        (AVERAGE, "labels"),
    ],
    ids=lambda Z: type(Z).__name__,
)
def test_a_malformed_matrix_gets_a_message(Z):
    verdict = hc.check_tree(Z, SIX, "average")
    assert not verdict and verdict.mistake == "malformed" and len(verdict.message) > 40


def test_any_table_of_numbers_will_do():
    for Z in (pd.DataFrame(AVERAGE), map(tuple, AVERAGE), AVERAGE.tolist()):
        assert hc.check_tree(Z, SIX, "upgma")
    alike = hc.datasets.five_similarities()
    assert hc.check_tree(linkage(squareform(1 - alike.values), "complete"), alike, "complete")


@pytest.mark.parametrize("far", [1e8, 1e9, 1e12])
def test_one_far_point_hides_no_mistake_among_the_others(far):
    points = np.array([[0], [1], [3], [7], [far]])
    assert hc.check_tree(linkage(points, "single"), points, "single")
    assert hc.check_tree(linkage(points, "complete"), points, "single").mistake == "complete"
    assert not hc.check_tree(
        [[0, 3, 0, 2], [1, 5, 0, 3], [2, 6, 0, 4], [4, 7, far - 7, 5]], points, "single"
    )


def test_similarities_for_heights_and_a_transposed_matrix_are_named():
    data = hc.datasets.five_similarities()
    Z = linkage(squareform(1 - data.values), "single")
    assert hc.check_tree(Z, data, "single")
    Z[:, 2] = 1 - Z[:, 2]
    assert "give 1 − s" in hc.check_tree(Z, data, "single").message
    points = np.arange(10.0)[:, None] ** 2
    assert "Transpose" in hc.check_tree(linkage(points).T, points, "single").message


def in_32_bits(table, method):
    """The textbook's loop, with every number a 32-bit float."""
    table, n = table.astype(np.float32), len(table)
    power = 2 if method in ("centroid", "median", "ward", "ward_sse") else 1
    table, numbers, sizes, rows = table**power, [*range(n)], np.ones(n, np.float32), []
    np.fill_diagonal(table, np.inf)
    for number in range(n, 2 * n - 1):
        i, j = np.unravel_index(table.argmin(), table.shape)
        x, y, z, p, q = table[i], table[j], table[i, j], sizes[i], sizes[j]
        height = z / 2 if method == "ward_sse" else z ** (1 / power)
        rows.append([numbers[i], numbers[j], height, p + q])
        table[i] = table[:, i] = {
            "single": np.minimum(x, y),
            "complete": np.maximum(x, y),
            "average": (p * x + q * y) / (p + q),
            "weighted": (x + y) / 2,
            "centroid": (p * x + q * y) / (p + q) - p * q * z / (p + q) ** 2,
            "median": (x + y) / 2 - z / 4,
        }.get(method, ((p + sizes) * x + (q + sizes) * y - sizes * z) / (p + q + sizes))
        table[j] = table[:, j] = table[i, i] = np.inf
        numbers[i], sizes[i] = number, p + q
    return np.array(rows)


def as_measured(seed, rows=40):
    """People's heights and weights, with repeats; places in one town; and standard scores."""
    random = np.random.default_rng(seed)
    people = random.normal((168, 64), 8, (rows, 2)).round(1)
    yield np.vstack([people, people[:5]])
    yield random.normal((48.85, 2.35), 0.03, (rows, 2)).round(4)
    yield random.normal(size=(rows, 5))


@pytest.mark.parametrize("method", LINKAGES)
def test_a_program_in_32_bits_is_right_and_another_linkage_in_32_bits_is_not(method):
    other = "weighted" if method == "average" else "average"
    for points in as_measured(1):
        small = points.astype(np.float32)
        table = np.linalg.norm(small[:, None] - small, axis=2)
        assert hc.check_tree(in_32_bits(table, method), points, method)
        assert hc.check_tree(in_32_bits(table, other), points, method).mistake == other


@pytest.mark.parametrize("bits", [np.float32, np.float64])
@pytest.mark.parametrize(
    "metric", ["euclidean", "sqeuclidean", "manhattan", "cosine", "mahalanobis"]
)
def test_a_program_that_measures_with_scikit_learn_is_right(metric, bits):
    for seed in range(3):
        people, _, scores = as_measured(seed)
        for points in (people, scores):
            table = pairwise_distances(points.astype(bits), metric=metric)
            Z = linkage(squareform(table, checks=False), "average")
            assert hc.check_tree(Z, points, "average", metric=metric)
            assert not hc.check_tree(Z, points, "weighted", metric=metric)


def test_diana_in_32_bits_is_right():
    for points in (*as_measured(2, 15), *(data.points for data in samples(4, 40))):
        small = points.astype(np.float32)
        Z = top_down(np.linalg.norm(small[:, None] - small, axis=2))
        assert hc.check_tree(Z, hc.Dataset.from_points(points), "diana")


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_similarities_that_are_all_nearly_one_are_judged_by_their_differences(method):
    gaps = pdist(SMOOTH) * 1e-7
    data = hc.Dataset.from_similarities(1 - squareform(gaps))
    assert hc.check_tree(linkage(gaps, method), data, method)
    assert hc.check_tree(linkage(gaps, "weighted"), data, method).mistake == "weighted"


def test_data_that_32_bits_cannot_hold_hides_no_mistake():
    bursts = 1.7e9 + (np.arange(20)[:, None] * 1e6 + [0, 1, 5]).reshape(-1, 1)
    assert hc.check_tree(linkage(bursts, "single"), bursts, "single")
    assert hc.check_tree(linkage(bursts, "average"), bursts, "single").mistake == "average"


@pytest.mark.parametrize("origin", [(5e5, 5.4e6), (500_000.3, 5_400_000.3), (0, 1.7e9)])
def test_a_program_in_64_bits_gets_no_allowance_for_32(origin):
    X = np.add([[-39, -8], [47, 90], [-76, 91], [81, 47], [16, -19], [87, 118]], origin)
    right = linkage(X, "average")
    assert hc.check_tree(right, X, "average")
    assert hc.check_tree(linkage(X, "weighted"), X, "average").mistake == "weighted"
    assert not hc.check_tree(heights(right, lambda h: 1.02 * h), X, "average")
    assert not hc.check_tree(linkage(X, "average", "chebyshev"), X, "average")


def test_centroids_may_be_worked_out_in_32_bits():
    for points in as_measured(3):
        Z, members = linkage(points, "centroid"), [[row] for row in range(len(points))]
        for row in Z:
            a, b = (members[int(number)] for number in row[:2])
            centres = [points.astype(np.float32)[rows].mean(axis=0) for rows in (a, b)]
            row[2] = np.linalg.norm(centres[0] - centres[1])
            members.append(a + b)
        assert hc.check_tree(Z, points, "centroid")


def test_where_32_bits_are_too_few_the_message_says_so():
    X = np.array([[25, 40000], [47, 52000], [33, 61000], [58, 45000], [41, 83000], [29, 30000.0]])
    table = pairwise_distances(X.astype(np.float32), metric="cosine")
    Z = linkage(squareform(table, checks=False))
    verdict = hc.check_tree(Z, X, "single", metric="cosine")
    assert verdict.mistake == "rounding" and "Use 64 bits" in verdict.message
