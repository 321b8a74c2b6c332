import inspect
import tracemalloc
from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import pdist, squareform

import hclust_teach as hc
from hclust_teach.engine import linkages
from tests.support import (
    LINKAGES,
    METHODS,
    SCIPY_METHODS,
    by_definition,
    cells,
    points,
    recorded_from_r,
    samples,
)


def heights(data, method="single", **options):
    return [step.height for step in hc.steps(data, method, **options)]


@pytest.mark.parametrize("method", SCIPY_METHODS)
def test_without_ties_the_tree_is_scipys(method):
    random = np.random.default_rng(1)
    for n in [2, 3, 5, 8, 13, 40, 150, 800]:
        rows = random.normal(size=(n, random.integers(1, 6)))
        expected = linkage(pdist(rows), method)
        np.testing.assert_allclose(hc.cluster(rows, method).to_scipy(), expected, rtol=1e-9)
        given = hc.Dataset.from_distances(pdist(rows))
        np.testing.assert_allclose(hc.cluster(given, method).to_scipy(), expected, rtol=1e-9)


@pytest.mark.parametrize("method", METHODS)
def test_every_table_is_the_definition(method):
    for data in samples(2, 30):
        tree = hc.cluster(data, method)
        for step in [*tree, *tree[::-2]]:  # In order, and out of order.
            for matrix in (step.before, step.after):
                assert (matrix.values == matrix.values.T).all()
                assert not matrix.values.diagonal().any()
                for x, y, value in cells(matrix):
                    assert value == pytest.approx(by_definition(method, data, x, y), abs=1e-7)


@pytest.mark.parametrize("method", LINKAGES)
def test_each_merge_is_the_lowest_of_its_tables_closest_pairs(method):
    for data in samples(3, 60, largest=20):
        for step in hc.steps(data, method):
            table = list(cells(step.before))
            least = min(value for *_, value in table)
            best = [(x, y) for x, y, value in table if value <= least * (1 + 1e-9)]
            best.sort(key=lambda pair: sorted(min(cluster.members) for cluster in pair))
            assert [(step.left, step.right), *step.ties] == best
            assert step.height == pytest.approx(least, rel=1e-9)


@pytest.mark.parametrize("method", ["single", "complete", "average", "weighted", "ward"])
def test_ties_break_as_in_r(method):
    for case in recorded_from_r():
        made = []
        for pair in case["merges"][method]:
            made.append({row for id in pair for row in ({-id - 1} if id < 0 else made[id - 1])})
        assert [set(s.whole.members) for s in hc.steps(points(case["points"]), method)] == made


def test_diana_and_the_coefficients_are_rs():
    for case in recorded_from_r():
        data = points(case["points"])
        tree = hc.cluster(data, "diana")
        np.testing.assert_allclose(cophenet(tree.to_scipy()), case["diana"], atol=1e-9)
        assert tree.coefficient() == pytest.approx(case["divisive"])
        if not case["ties"]:
            assert hc.cluster(data, "average").coefficient() == pytest.approx(case["agglomerative"])


def plain_diana(square):
    """Kaufman and Rousseeuw's steps, with nothing remembered."""
    waiting = [list(range(len(square)))]
    while waiting:
        widths = [square[np.ix_(c, c)].max() for c in waiting]
        rest = min(c for c, w in zip(waiting, widths, strict=True) if w >= max(widths) * (1 - 1e-9))
        waiting.remove(rest)
        gone = []
        while len(rest) > 1:
            own = square[np.ix_(rest, rest)].sum(axis=1) / (len(rest) - 1)
            gain = own - (square[np.ix_(rest, gone)].mean(axis=1) if gone else 0)
            if gone and gain.max() <= 1e-11:
                break
            gone.append(rest.pop(int(np.argmax(gain >= gain.max() - 1e-11))))
        waiting += [sorted(part) for part in (rest, gone) if len(part) > 1]
        yield {frozenset(rest), frozenset(gone)}, max(widths)


def test_dianas_shortcuts_change_nothing():
    random = np.random.default_rng(4)
    one_at_a_time = [random.normal(size=(150, 60)), np.repeat([[0.0], [1], [5]], 80, axis=0)]
    far_outlier = np.vstack([random.normal(size=(100, 2)), [[1e13, 0]]])
    for rows in [*one_at_a_time, far_outlier, *(data.points for data in samples(5, 40))]:
        expected = plain_diana(squareform(pdist(rows)))
        for step, (parts, width) in zip(hc.steps(points(rows), "diana"), expected, strict=True):
            assert {frozenset(step.left.members), frozenset(step.right.members)} == parts
            assert step.height == pytest.approx(width)


@pytest.mark.parametrize("method", ["single", "complete", "average", "weighted", "diana"])
def test_similarities_mirror_distances(method):
    for data in samples(6, 15):
        distances = squareform(pdist(data.points))
        mirror = hc.cluster(hc.Dataset.from_similarities(10 - distances), method)
        for step, other in zip(hc.steps(data, method), mirror, strict=True):
            assert step.whole.members == other.whole.members
            assert other.height == pytest.approx(10 - step.height)
            np.testing.assert_allclose(other.after.values, 10 - step.after.values)


def test_ward_sse_makes_wards_merges():
    for data in samples(7, 30):
        for ward, sse in zip(hc.steps(data, "ward"), hc.steps(data, "ward_sse"), strict=True):
            assert ward.whole.members == sse.whole.members
            assert sse.height == pytest.approx(ward.height**2 / 2)


@pytest.mark.parametrize("rows", [[0, 1, 2], [0.1, 0.2, 0.3]])
def test_a_tie_goes_to_the_lowest_rows(rows):
    first = next(hc.steps(rows, "complete"))
    assert (first.left.members, first.right.members) == ((0,), (1,))
    assert len(first.ties) == 1


def test_a_splits_ties_are_the_other_outcomes():
    first, second = hc.cluster([0, 1, 2], "diana")
    assert (first.left.members, first.right.members) == ((0,), (1, 2))
    assert [(a.members, b.members) for a, b in first.ties] == [((0, 1), (2,))]
    assert second.ties == ()


@pytest.mark.parametrize("method", METHODS)
def test_any_tie_can_be_taken(method):
    taken = 0
    for data in samples(8, 12, largest=7):
        tree = hc.cluster(data, method)
        for step in tree:
            for which, pair in enumerate(step.ties[:3]):
                other = tree.take_tie(step.number, which)
                assert (other[step.number - 1].left, other[step.number - 1].right) == pair
                assert [s.whole for s in other[: step.number - 1]] == [
                    s.whole for s in tree[: step.number - 1]
                ]
                for x, y, value in cells(other[step.number - 1].after):
                    assert value == pytest.approx(by_definition(method, data, x, y), abs=1e-7)
                taken += 1
    assert taken > 5


def test_rounding_error_makes_no_inversion():
    tree = hc.cluster(hc.Dataset.from_distances([0.7] * 6), "average")
    assert [step.height for step in tree] == [0.7] * 3
    assert "inversion" not in "".join(step.explain() for step in tree)


def test_awkward_numbers():
    assert heights([1, 4, 9]) == [3, 5]
    assert heights(np.array([[10, 0], [30, 0]], np.uint8)) == [20]
    assert heights([1e9, 1e9 + 1, 1e9 + 5]) == [1, 4]
    assert heights([3, 3, 3, 8, 8]) == [0, 0, 0, 5]
    assert heights([0, 1, 3, 10], "weighted")[-1] == 8.25
    assert heights([0, 2, 10], "ward_sse")[-1] == pytest.approx(54)
    assert heights([[0, 0], [2, 0], [1, 1.8]], "centroid") == pytest.approx([2, 1.8])


@pytest.mark.parametrize("method", ["average", "diana"])
def test_steps_are_lazy_and_never_change(method):
    rows = np.random.default_rng(0).random((9, 2))
    generator = hc.steps(rows, method)
    assert inspect.isgenerator(generator)
    first = next(generator)
    assert len(first.run._heights) == 1
    after, text = first.after.values.copy(), first.explain()
    rows[:] = 0
    assert len(list(generator)) == 7
    np.testing.assert_allclose(first.after.values, after, rtol=1e-14)
    assert first.explain() == text
    with pytest.raises(ValueError, match="read-only"):
        first.before.values[0, 0] = 1
    with pytest.raises(FrozenInstanceError):
        first.height = 0


@pytest.mark.parametrize("method", ["single", "diana"])
def test_holding_every_step_takes_little_more_than_one_square(method):
    n = 2100
    rows = np.arange(n) ** 2
    hc.cluster(rows[:1100], method)  # Loads SciPy.
    tracemalloc.start()
    tree = hc.cluster(rows, method)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(tree) == n - 1
    assert peak < 1.6 * 8 * n * n


def test_the_loop_that_lessons_show_gets_the_students_own_rows():
    seen = []

    def spy(to_a, to_b, between, size, **sizes):
        seen.append((to_a.tolist(), to_b.tolist(), between, size.tolist()))
        return linkages.ward(to_a, to_b, between, size=size, **sizes)

    tree = hc.cluster(hc.datasets.six_points(), linkages.Linkage("spy", spy))
    for step, (to_a, to_b, between, sizes) in zip(tree, seen, strict=True):
        table = step.before
        order = np.argsort([cluster.first for cluster in table.clusters])
        a, b = sorted((step.left, step.right), key=lambda cluster: cluster.first)
        rows = [table.values[table.clusters.index(c), order].tolist() for c in (a, b)]
        assert ([to_a, to_b], between) == (rows, step.height)
        assert sizes == [len(table.clusters[i]) for i in order]
    assert "to_a**2" in hc.source("ward") and "table.row(a)" in hc.source("ward")


def test_a_far_outlier_that_leaves_costs_the_others_no_digits():
    rows = np.r_[np.random.default_rng(0).random(100), 1e13]
    second = hc.cluster(rows, "diana")[1]
    square = squareform(pdist(rows[:100, None]))
    np.testing.assert_allclose(second.rounds[0].to_rest, square.sum(axis=1) / 99, rtol=1e-12)
