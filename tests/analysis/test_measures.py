"""The measures beside scikit-learn, SciPy and their definitions; and their printed arithmetic."""

import math
import re
import tracemalloc
from collections import Counter
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import pdist, squareform
from scipy.stats import entropy
from sklearn import metrics

import hclust_teach as hc
from tests.by_hand import assert_adds_up
from tests.support import METHODS, samples

ROAD = hc.cluster(
    hc.Dataset.from_points([1, 2, 4, 8, 9, 14], "ABCDEF", classes=[*"wwbbbb"]), "average"
)


def cuts(seed, count):
    random = np.random.default_rng(seed)
    for turn, data in enumerate(samples(seed, count, largest=20)):
        tree, n = hc.cluster(data, METHODS[turn % len(METHODS)]), len(data)
        k, classes = int(random.integers(1, n + 1)), random.integers(0, 4, n).tolist()
        yield tree.validity(k, classes), tree.cut(k), classes, data


def test_the_measures_are_scikit_learns_and_those_of_the_definitions():
    for found, numbers, classes, data in cuts(0, 150):
        pairs = Counter(
            f"f{classes[i] == classes[j]:d}{int(numbers[i] == numbers[j])}"
            for i, j in combinations(range(len(data)), 2)
        )
        assert +Counter(found.pairs) == pairs
        assert found.rand == pytest.approx(metrics.rand_score(classes, numbers))
        assert found.adjusted_rand == pytest.approx(metrics.adjusted_rand_score(classes, numbers))
        together = pairs.total() - pairs["f00"]
        assert found.jaccard == pytest.approx(
            pairs["f11"] / together if together else math.nan, nan_ok=True
        )
        table = metrics.cluster.contingency_matrix(classes, numbers)
        assert found.purity == pytest.approx(table.max(axis=0).sum() / len(data))
        assert found.entropy == pytest.approx(
            np.average(entropy(table, base=2), weights=table.sum(axis=0))
        )
        if 1 < len(set(numbers)) < len(data):
            theirs = metrics.silhouette_samples(
                squareform(pdist(data.points)), numbers, metric="precomputed"
            )
            assert found.silhouettes == pytest.approx(theirs, abs=1e-9)
            assert found.silhouette == pytest.approx(theirs.mean(), abs=1e-9)


def test_every_printed_line_gives_its_result():
    assert sum(assert_adds_up(found.explain()) for found, *_ in cuts(1, 150)) > 2500


def test_each_clusters_printed_entropy_is_that_of_its_terms():
    said = "\n".join(found.explain() for found, *_ in cuts(2, 40))
    lines = re.findall(r"cluster \d+ = −\((.*)\) = (\S+)", said)
    for terms, result in lines:
        shares = [int(a) / int(b) for a, b in re.findall(r"log2\((\d+)/(\d+)\)", terms)]
        assert float(result) == pytest.approx(entropy(shares, base=2), abs=5e-4)
    assert len(lines) > 50


def test_the_working_is_what_an_exam_asks_for():
    said = ROAD.validity(2).explain()
    for line in (
        "a = mean to its own cluster = (1 + 6) / 2 = 3.5",
        "b = mean to cluster 0 = (7 + 6 + 4) / 3 = 5.67",
        "silhouette = (5.67 − 3.5) / max(3.5, 5.67) = 0.38",
        "f11, in the same class and cluster = 3 + 1 = 4",
        "Rand = (f11 + f00) / all = (4 + 6) / 15 = 0.667",
        "adjusted Rand = (4 − 2.8) / (6.5 − 2.8) = 0.324",
        "purity = (2 + 3) / 6 = 0.833",
    ):
        assert line in said
    one = ROAD.validity(3).explain("F")
    assert "F is alone in cluster 2" in one and "Rand" not in one


def test_what_is_not_defined_says_so():
    bare = hc.cluster([0, 1, 5])
    assert "silhouette    not defined" in repr(bare.validity(1))
    assert "Rand" not in repr(bare.validity(2)) + bare.validity(2).explain()
    with pytest.raises(ValueError, match="no known classes"):
        _ = bare.validity(2).rand
    with pytest.raises(ValueError, match="needs another cluster"):
        bare.validity(1).figure()
    with pytest.raises(ValueError, match="3 classes are needed"):
        bare.validity(2, ["a"])


def test_a_series_of_classes_follows_the_rows_and_gaps_are_one_class():
    frame = pd.DataFrame({"x": [0, 1, 8, 9.5]}, index=[*"abcd"])
    classes = pd.Series([np.nan, "u", None, "u"], index=[*"dacb"])
    assert hc.cluster(frame).validity(2, classes).adjusted_rand == 1


def test_similarities_have_the_silhouettes_of_one_less_them():
    alike = hc.datasets.five_similarities()
    apart = hc.Dataset.from_distances(1 - alike.values)
    one, other = (hc.cluster(data, "complete").validity(2) for data in (alike, apart))
    assert one.silhouettes == pytest.approx(other.silhouettes)
    assert "1 less the similarity" in one.explain() and assert_adds_up(one.explain()) > 10


@pytest.mark.parametrize("method", METHODS)
def test_the_cophenetic_matrix_is_scipys_and_its_correlation_is_worked_out(method):
    for data in samples(5, 12):
        tree = hc.cluster(data, method)
        assert squareform(np.asarray(tree.cophenetic())) == pytest.approx(cophenet(tree.to_scipy()))
        said, r = tree.cophenetic().explain(), tree.cophenetic_correlation()
        if math.isnan(r):
            assert "not defined" in said
            continue
        x, y = (v - v.mean() for v in (pdist(data.points), cophenet(tree.to_scipy())))
        sums = [
            float(re.search(rf"{name} = .* = (\S+)", said)[1]) for name in ("Sxy", "Sxx", "Syy")
        ]
        assert sums == pytest.approx([x @ y, x @ x, y @ y], abs=1e-4)
        assert assert_adds_up(said) == 3 and f" = {r:.2f}"[:-1] in said


def test_cophenetic_similarities_stay_similarities():
    matrix = hc.cluster(hc.datasets.five_similarities()).cophenetic()
    assert (matrix.values[1, 4], matrix.values[0, 0], matrix.labels[0]) == (0.98, 1, "p1")


def test_ultrametric_is_its_definition():
    random, verdicts = np.random.default_rng(0), Counter()
    for data in samples(6, 200, largest=7):
        table = hc.cluster(data, "average").cophenetic().values.copy()
        i, j = random.choice(len(data), 2, replace=False)
        table[i, j] = table[j, i] = random.choice(table.ravel())
        found = hc.cluster(hc.Dataset.from_distances(table)).ultrametric()
        sides = {
            three: sorted(table[pair] for pair in combinations(three, 2))
            for three in combinations(range(len(data)), 3)
        }
        failing = [three for three, (_, b, c) in sides.items() if not math.isclose(b, c)]
        named = tuple(int(number) - 1 for number in re.findall(r"\bp(\d)", repr(found)))
        assert named in (failing or [()]) and bool(found) == (not failing)
        verdicts[bool(found)] += 1
    assert min(verdicts[True], verdicts[False]) > 40


def test_upgma_is_halved_as_biologists_publish_it():
    tree = hc.cluster(hc.datasets.five_bacteria(), "upgma")
    assert tree.to_newick(halved=True) == "((c:14,d:14):2.5,((a:8.5,b:8.5):2.5,e:11):5.5);"
    assert "among a, b and c, the two largest are 21 and 30" in repr(tree.ultrametric())


def test_a_cuts_clusters_list_every_name():
    tree = hc.cluster(hc.datasets.animals(), "ward")
    clusters, numbers = tree.clusters(3), tree.cut(3)
    for number, cluster in enumerate(clusters):
        names = {name for name, own in zip(tree.data.labels, numbers, strict=True) if own == number}
        assert set(cluster) == set(repr(cluster)[1:-1].split(", ")) == names
    assert clusters[0] == tree[35].whole and "red deer" in clusters[0]
    assert all(name in repr(clusters) for name in tree.data.labels)


def test_whatever_takes_k_takes_height():
    many = hc.two_phase(ROAD.data, method="average")
    for call in (ROAD.cut, ROAD.clusters, ROAD.crosstab, ROAD.validity, many.cut, many.crosstab):
        assert repr(call(height=3)) == repr(call(3)) != repr(call(2))
    for call in (ROAD.figure, many.figure, hc.compare([ROAD, ROAD]).figure):
        assert call(height=3).get_label() == call(k=3).get_label() != call(k=2).get_label()
    with pytest.raises(ValueError, match="Give either"):
        ROAD.validity(2, height=3)


def test_the_silhouettes_memory_does_not_grow_with_k():
    tree = hc.cluster(hc.datasets.blobs(600), "average")
    wanted = metrics.silhouette_score(tree.data.points, tree.cut(300))
    found = tree.validity(300)
    tracemalloc.start()
    assert found.silhouette == pytest.approx(wanted)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 600 * 300 * 8 / 2  # Half of a table of points by clusters.
