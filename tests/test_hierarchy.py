import math

import numpy as np
import pytest
from scipy.cluster.hierarchy import cophenet, fcluster, is_monotonic, is_valid_linkage
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score, silhouette_score

import hclust_teach as hc
from tests.support import METHODS, awkward, samples


def test_cuts_replay_the_steps():
    assert hc.cluster([0, 3, 4, 2], "complete").cut(2).tolist() == [0, 1, 1, 0]
    assert hc.cluster([[0, 0], [2, 0], [1, 1.8]], "centroid").cut(2).tolist() == [0, 0, 1]
    assert hc.cluster([0, 1, 10, 11]).cut(3).tolist() == [0, 0, 1, 2]
    assert hc.cluster([0, 1, 5]).cut(height=1).tolist() == [0, 0, 1]
    assert hc.cluster([0, 1, 5], "diana").cut(height=1).tolist() == [0, 0, 1]
    assert hc.cluster([0.1, 0.2, 0.3, 0.4]).cut(height=0.1).tolist() == [0, 0, 0, 0]
    assert hc.cluster([[0, 0], [2, 0], [1, 1.8]], "centroid").cut(height=1.9).tolist() == [0, 1, 2]
    assert hc.cluster(hc.datasets.five_similarities()).cut(height=0.85).tolist() == [0, 1, 1, 2, 1]


@pytest.mark.parametrize(
    "options",
    [{"k": 0}, {"k": 5}, {"k": 2.5}, {"k": True}, {}, {"k": 2, "height": 1}, {"height": math.nan}],
)
def test_an_impossible_cut_is_refused(options):
    with pytest.raises(ValueError, match=r"k must|height"):
        hc.cluster([0, 1, 10, 11]).cut(**options)


@pytest.mark.parametrize("method", METHODS)
def test_a_cut_has_exactly_k_clusters_numbered_by_first_row(method):
    for data in samples(1, 12):
        tree = hc.cluster(data, method)
        assert is_valid_linkage(tree.to_scipy())
        for k in range(1, len(data) + 1):
            assert list(dict.fromkeys(tree.cut(k))) == list(range(k))


@pytest.mark.parametrize("method", ["single", "average", "ward", "diana"])
def test_statistics_agree_with_scipy_and_scikit_learn(method):
    rows = np.random.default_rng(2).normal(size=(60, 3))
    tree = hc.cluster(rows, method)
    matrix = tree.to_scipy()
    assert is_monotonic(matrix)
    assert tree.cophenetic_correlation() == pytest.approx(cophenet(matrix, pdist(rows))[0])
    for k in (2, 5, 20):
        assert adjusted_rand_score(tree.cut(k), fcluster(matrix, k, "maxclust")) == 1
        assert tree.validity(k).silhouette == pytest.approx(silhouette_score(rows, tree.cut(k)))


@pytest.mark.parametrize(
    "data", [[1, 2], [4, 4, 4], [0, 1, 2], hc.Dataset.from_distances([0.7] * 6)]
)
def test_an_undefined_correlation_says_so(data):
    correlation = hc.cluster(data).cophenetic_correlation()
    assert math.isnan(correlation)
    assert str(correlation) == f"{correlation:.2f}" == "not defined"


def test_a_crosstab_has_margins():
    data = hc.Dataset.from_points([0, 1, 2, 9], classes=["All", "b", "b", "b"])
    table = hc.cluster(data).crosstab(2)
    assert table.to_numpy().tolist() == [[1, 0, 1], [2, 1, 3], [3, 1, 4]]
    with pytest.raises(ValueError, match="no known classes"):
        hc.cluster([0, 1]).crosstab(2)


def test_newick_quotes_labels_and_takes_deep_trees():
    text = hc.cluster(awkward()).to_newick()
    assert all(label in text for label in ["'O''Neil':", "'a,b':", "'a_b & 50%':", "'東京':"])
    assert hc.cluster([0, 1, 5], "diana").to_newick() == "((p1:1,p2:1):4,p3:5);"
    assert hc.cluster(np.arange(1100) ** 2).to_newick().startswith("(" * 1099 + "p1:1,p2:1)")


@pytest.mark.parametrize("method", ["average", "diana"])
def test_a_cut_is_saved_as_its_figure_shows_it(method, tmp_path):
    tree = hc.cluster(hc.datasets.six_points(), method)
    between = sorted(step.height for step in tree)[2] + 0.001
    for shown in (tree, hc.compare([tree, hc.cluster(tree.data)])):
        by_k, by_height, last = (
            shown.save(tmp_path / "x.svg", **cut).read_text(encoding="utf-8")
            for cut in ({"k": 3}, {"height": between}, {})
        )
        assert by_k == by_height != last
        assert shown.figure(k=3).axes[0].texts[1].get_text() in by_k
    with pytest.raises(ValueError, match="Give step or k, not both"):
        tree.save(tmp_path / "x.png", k=3, steps=2)
