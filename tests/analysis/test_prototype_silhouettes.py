"""A prototype counts for its rows. The truth is scikit-learn's, on each prototype repeated."""

import re

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics import silhouette_samples

import hclust_teach as hc
from tests.by_hand import assert_adds_up

# Tight heaps of very different sizes, so that an unweighted mean is far from the weighted one.
CENTRES = [(0, 0), (3, 1), (1, 4), (9, 0), (12, 3), (8, 4), (5, 14), (30, 30)]
SIZES = [40, 3, 1, 2, 25, 6, 5, 1]
ROWS = np.repeat(CENTRES, SIZES, axis=0) + np.random.default_rng(0).normal(0, 0.1, (sum(SIZES), 2))
K = 4  # Two clusters of several prototypes, one of a single prototype, and one of a single row.


class Repeated:
    """The cut's measures, beside the points that the prototypes stand for."""

    def __init__(self, prototypes):
        result = hc.two_phase(ROWS, "average", prototypes=prototypes)
        self.found, self.data = result.tree.validity(K), result.tree.data
        self.prototype, self.clusters = result.prototype, result.cut(K)
        self.points = self.data.points[self.prototype]
        self.scores = silhouette_samples(self.points, self.clusters)

    def means_from(self, row):
        """A row's mean distance to the other rows of each cluster."""
        distances = np.delete(cdist(self.points[[row]], self.points)[0], row)
        clusters = np.delete(self.clusters, row)
        return {number: distances[clusters == number].mean() for number in set(clusters)}


# The working lists every point of a small tree, and only two of a larger one.
@pytest.fixture(scope="module", params=[8, 20])
def cut(request):
    return Repeated(request.param)


def shown(value):
    return pytest.approx(value, abs=0.00501)


def test_each_prototype_has_the_silhouette_of_its_rows(cut):
    assert cut.found.silhouettes[cut.prototype] == pytest.approx(cut.scores, abs=1e-6)


def test_the_mean_is_over_the_rows(cut):
    assert cut.found.silhouette == pytest.approx(cut.scores.mean(), abs=1e-6)
    assert abs(cut.found.silhouettes.mean() - cut.scores.mean()) > 0.02


def test_a_prototypes_working_takes_means_over_the_rows(cut):
    for prototype, row in zip(*np.unique(cut.prototype, return_index=True), strict=True):
        said = cut.found.explain(cut.data.names[prototype])
        own, means = cut.clusters[row], cut.means_from(row)
        assert "A prototype counts for all of its rows." in said
        assert ("is alone" in said) == (own not in means)
        if own in means:
            lines = re.findall(r"mean to (?:its own cluster|cluster (\d)).* = (\S+)", said)
            assert {int(number or own): float(mean) for number, mean in lines} == shown(means)
            assert float(said.split()[-1]) == shown(cut.scores[row])
            assert assert_adds_up(said)


def test_the_working_of_the_mean_divides_the_rows_sum_by_their_count(cut):
    line = cut.found.explain().splitlines()[-1]
    total, count, mean = map(float, re.search(r"= (\S+) / (\d+) = (\S+)$", line).groups())
    assert [total, count, mean] == shown([cut.scores.sum(), len(ROWS), cut.scores.mean()])


def test_the_figures_means_are_over_the_rows(cut):
    (ax,) = cut.found.figure().axes
    labels = [re.fullmatch(r"cluster (\d): (\S+)", text.get_text()) for text in ax.texts]
    means = {int(label[1]): float(label[2]) for label in labels if label}
    assert means == shown(
        {number: cut.scores[cut.clusters == number].mean() for number in range(K)}
    )
    (dashed,) = (line for line in ax.lines if line.get_linestyle() == "--")
    assert dashed.get_xdata()[0] == pytest.approx(cut.scores.mean(), abs=1e-6)
    assert f"the mean, {cut.scores.mean():.2f})" in ax.get_xlabel()
