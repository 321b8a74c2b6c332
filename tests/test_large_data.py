import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

import hclust_teach as hc
from tests.by_hand import assert_adds_up
from tests.support import cells, points


@pytest.mark.parametrize("method", ["average", "centroid", "ward", "ward_sse"])
def test_prototypes_count_as_their_rows(method):
    random = np.random.default_rng(3)
    distinct, counts = random.normal(size=(8, 2)), random.integers(1, 30, 8)
    rows = np.repeat(distinct, counts, axis=0)
    result, direct = hc.two_phase(rows, prototypes=8, method=method), hc.cluster(rows, method)
    assert [s.height for s in result.tree] == pytest.approx([s.height for s in direct[-7:]])
    for step, same in zip(result.tree, direct[-7:], strict=True):
        assert sorted(v for *_, v in cells(step.before)) == pytest.approx(
            sorted(v for *_, v in cells(same.before))
        )
    assert result.cut(3).tolist() == direct.cut(3).tolist()


def test_two_phase_labels_every_row():
    data = hc.datasets.blobs(30_000)
    result = hc.two_phase(data)
    assert len(result.tree.data) == 173
    assert adjusted_rand_score(data.classes, result.cut(4)) > 0.9
    assert result.crosstab(4).loc["All", "All"] == 30_000
    assert result.cut(4).tolist() == hc.two_phase(data).cut(4).tolist()
    roles = {patch.get_label() for ax in result.figure(4).axes for patch in ax.patches}
    assert {"cloud", "point"} <= roles


def test_two_phase_clusters_small_data_directly():
    frame = pd.DataFrame({"x": [0, 1, 5]}, index=["a", "b", "c"])
    result = hc.two_phase(frame)
    assert (result.tree.data.labels, result.cut(2).tolist()) == (("a", "b", "c"), [0, 0, 1])
    assert len(set(hc.two_phase(points(np.ones((500, 2)))).cut(1))) == 1


@pytest.mark.parametrize(("width", "far", "method"), [(2, 10_000, "ward"), (10, 15, "single")])
def test_two_phase_keeps_a_rare_group(width, far, method):
    random = np.random.default_rng(4)
    rows = random.normal(size=(500_000, width))
    rare = np.sort(random.choice(len(rows), 5, replace=False))
    rows[rare] += far
    result = hc.two_phase(rows, method=method)
    assert result.cut(2).nonzero()[0].tolist() == rare.tolist()
    assert len(result.tree.data) == 200


@pytest.mark.parametrize("seed", range(3))
def test_two_phase_finds_two_rows_among_zeros(seed):
    numbers = hc.two_phase(np.r_[np.zeros(300_000), 100, 101], seed=seed).cut(2)
    assert numbers.nonzero()[0].tolist() == [300_000, 300_001]


def two_groups_in_noise(n):
    random = np.random.default_rng(5)
    groups = random.integers(0, 2, n)
    return np.column_stack([groups + random.normal(0, 0.01, n), random.normal(0, 1000, n)]), groups


@pytest.mark.parametrize("metric", ["mahalanobis", lambda a, b: abs(a[0] - b[0])])
def test_k_means_sees_the_rows_as_the_metric_does(metric):
    rows, groups = two_groups_in_noise(5000)
    assert (
        adjusted_rand_score(groups, hc.two_phase(rows, method="single", metric=metric).cut(2)) == 1
    )


def test_prototypes_are_measured_with_their_rows_covariance():
    rows = np.random.default_rng(6).lognormal(size=(5000, 2)) * (1, 1000)
    tree = hc.two_phase(rows, prototypes=8, method="single", metric="mahalanobis").tree
    wanted = pdist(tree.data.points, "mahalanobis", VI=np.linalg.inv(np.cov(rows.T)))
    assert [value for *_, value in cells(tree[0].before)] == pytest.approx(wanted)
    assert assert_adds_up(tree[0].explain()) >= 28


def test_the_method_comes_second_as_it_does_for_cluster():
    assert hc.two_phase(hc.datasets.blobs(30), "complete").tree.method == "complete"
