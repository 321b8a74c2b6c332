"""The ecologists' metrics beside vegan, and Gower's beside daisy."""

import json
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest
from rapidfuzz.distance import Levenshtein
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.datasets import make_blobs

import hclust_teach as hc
from hclust_teach.command import main
from hclust_teach.inputs.metrics.edits import stages
from hclust_teach.inputs.metrics.pairwise import FORMULAS
from tests.by_hand import assert_adds_up
from tests.support import HERE

R = json.loads((HERE / "recorded" / "metrics.json").read_text())
SITES = np.array(R["sites"], float)
PEOPLE = pd.DataFrame(R["people"])
PEOPLE["size"] = pd.Categorical(PEOPLE["size"], ["S", "M", "L"], ordered=True)
PETS = "name,kg,coat,sex\nRex,30,short,m\nBo,10,long,m\nLu,20,long,f\nMo,12,short,f\n"


def distances(data, metric):
    return squareform(next(hc.steps(data, metric=metric)).before.values)


@pytest.mark.parametrize("metric", ["braycurtis", "chord", "hellinger", "spearman"])
def test_a_metric_gives_what_r_gives(metric):
    assert distances(SITES, metric) == pytest.approx(R[metric], abs=1e-10)


def test_canberra_is_scipys_sum_which_vegan_divides_by_its_terms():
    terms = pdist(SITES, lambda a, b: np.count_nonzero(a + b))
    assert distances(SITES, "canberra") / terms == pytest.approx(R["canberra"])
    assert distances(SITES - 2, "canberra") == pytest.approx(pdist(SITES - 2, "canberra"))


def test_gower_gives_what_daisy_gives():
    assert distances(PEOPLE, "gower") == pytest.approx(R["gower"])


def test_a_file_and_bare_rows_give_the_same_gower_distances():
    table = PEOPLE.assign(size=PEOPLE["size"].cat.codes.replace(-1, np.nan))
    for gap in ("", "NA", "?"):
        data = hc.read(table.to_csv(index=False, na_rep=gap), kind="mixed")
        assert distances(data, None) == pytest.approx(R["gower"])
    assert distances(table.to_numpy().tolist(), "gower") == pytest.approx(R["gower"])


def test_gower_takes_the_text_columns_that_another_metric_leaves_out():
    data = hc.read(PETS)
    assert data.features == ("kg",)
    tree = hc.cluster(data, metric="gower")
    assert (tree.data.features, tree.data.caveats) == (("kg", "coat", "sex"), "")
    assert tree[0].before.values[0].tolist() == pytest.approx([0, 2 / 3, 2.5 / 3, 1.9 / 3])
    fewer = hc.cluster(data.without("Bo"), metric="gower").data
    assert (fewer.labels, len(fewer.features)) == (("Rex", "Lu", "Mo"), 3)


def test_a_column_named_as_the_classes_is_no_category_and_that_is_said():
    data = hc.read(PETS.replace("sex", "species"), kind="mixed")
    assert (data.features, data.caveats) == (("kg", "coat"), 'Classes from "species".')


def test_the_command_reads_gaps_for_gower(tmp_path, capsys):
    (tmp_path / "x.csv").write_text(PETS.replace("10", ""))
    main(["tables", str(tmp_path / "x.csv"), "--metric", "gower", "--working", "--without", "Mo"])
    said = capsys.readouterr().out
    assert "d(Rex, Bo) = (1 + 0) / 2 = 0.5" in said and 'Left out: the point "Mo".' in said


def test_matching_is_the_share_of_places_that_differ():
    assert distances(SITES > 2, "matching") == pytest.approx(pdist(SITES > 2, "hamming"))
    assert distances(["ACGT", "ACGA", "TTGA"], "p-distance").tolist() == [0.25, 0.75, 0.5]
    assert distances([["a", "x"], ["a", "y"], ["b", "z"]], "smc").tolist() == [0.5, 1, 1]
    said = hc.cluster([[1, 0, 0, 1], [1, 0, 1, 1]], metric="matching")[0].explain()
    assert "agree in 3 of 4 places: both 1 in 2, and both 0 in 1" in said


@pytest.mark.parametrize("method", ["ward", "ward_sse", "centroid"])
@pytest.mark.parametrize("metric", ["chord", "hellinger"])
def test_ward_takes_the_metrics_that_are_euclidean_in_other_coordinates(metric, method):
    tree = hc.cluster(SITES, method, metric=metric)
    theirs = linkage(R[metric], method.removesuffix("_sse"))[:, 2]
    wanted = theirs**2 / 2 if method == "ward_sse" else theirs
    assert [step.height for step in tree] == pytest.approx(wanted)
    few = hc.cluster(SITES[:6, :4] + 1, method, metric=metric)
    assert assert_adds_up(str(few.tables(working=True))) > 20
    assert "is first" in few[0].explain()


@pytest.mark.parametrize("width", [3, 7])
@pytest.mark.parametrize(
    "metric", ["braycurtis", "canberra", "chord", "hellinger", "spearman", "matching", "gower"]
)
def test_each_works_out_its_first_table(metric, width):
    rows = SITES[:8, :width] + np.arange(width) * 0.37
    least = 28 if width == 3 or metric != "canberra" else 0  # A long sum shows only its total.
    said = hc.cluster(rows, metric=metric)[0].explain()
    assert assert_adds_up(said) >= least and said.count("d(p1, p2) = ") >= 1


def test_gowers_lines_name_each_feature():
    said = hc.cluster(hc.read(PETS.replace("10", "NA"), kind="mixed"))[0].explain()
    for line in (
        "kg: gap over range = |30 − 20| / 18 = 0.56",
        "coat: short and long differ, so 1",
        "sex: both m, so 0",
        "missing, and so left out: kg",
    ):
        assert line in said
    assert assert_adds_up(str(hc.cluster(PEOPLE[:9], metric="gower").tables(working=True))) > 99


@pytest.mark.parametrize(
    ("data", "metric", "said"),
    [
        *(
            ([[1, 2], [0, 0], [3, 1]], metric, r'Row 2 is an empty site.*without\("p2"\)')
            for metric in ("bray", "chord", "hellinger")
        ),
        ([[1, 2], [3, -1]], "braycurtis", 'Row 2 has -1 for "y", but Bray–Curtis'),
        ([[1, None], [None, 2], [3, 4]], "gower", "Row 1.* and row 2.* no feature in common"),
        ([[1, "a"], [None, None], [3, "b"]], "gower", "Row 2.* has no values"),
        ([[1, None], [2, None]], "gower", '"column 2" has no values'),
        ([[1, "a"], [None, "b"]], "matching", "Row 2.* has a missing value"),
        (hc.read(PETS, kind="mixed"), "l2", "does not measure categories or missing values"),
    ],
)
def test_what_a_metric_cannot_measure_is_named(data, metric, said):
    with pytest.raises(ValueError, match=said):
        hc.cluster(data, metric=metric)


def test_a_stray_word_is_no_missing_value():
    with pytest.raises(ValueError, match='"1O" for "kg", which is not a number'):
        hc.read(PETS.replace("10", "1O"), kind="mixed")


@pytest.mark.parametrize(
    "other",
    ["minkowski", "seuclidean", "kendall", "kendal", "dice", "chisq", "altGower", "horn", "cao"],
)
def test_another_measure_is_never_taken_for_a_slip(other):
    with pytest.raises(ValueError, match=r"no metric \S+ Choose from"):
        hc.cluster([0, 1], metric=other)


def test_a_slip_is_still_mended():
    for typed, meant in (("euclidian", "euclidean"), ("bray-curtiss", "braycurtis")):
        with pytest.raises(ValueError, match=f'Did you mean "{meant}"'):
            hc.cluster([0, 1], metric=typed)
    with pytest.raises(ValueError, match=r'no method "mean"\. Choose'):
        hc.cluster([0, 1], "mean")


@pytest.mark.parametrize(
    "data", [hc.datasets.five_bacteria(), hc.datasets.words(), hc.datasets.animals()]
)
def test_points_can_be_left_out_of_any_kind_of_data(data):
    fewer = data.without(data.labels[1])
    whole = np.delete(np.delete(squareform(distances(data, None)), 1, 0), 1, 1)
    assert distances(fewer, None) == pytest.approx(squareform(whole))
    assert f'Left out: the point "{data.labels[1]}".' in repr(hc.cluster(fewer))
    with pytest.raises(ValueError, match='no point "nobody"'):
        data.without("nobody")


def test_dates_and_durations_count_by_their_days():
    dates = pd.to_datetime(["2020-01-01", "2020-01-02", "2020-01-11"])
    for when in (dates, dates - dates[0], dates.tz_localize("UTC")):
        frame = pd.DataFrame({"x": [1.5, 1.5, 1.5], "when": when})
        assert distances(frame, "gower").tolist() == [0.05, 0.5, 0.45]
        named = frame[["when", "x"]].set_axis(["a", "b", "c"])
        assert distances(named, "gower").tolist() == [0.05, 0.5, 0.45]
    text = "x,when\n1.5,2020-01-01\n1.5,2020-01-02\n1.5,2020-01-11"
    assert distances(hc.read(text), "gower").tolist() == [0.05, 0.5, 0.45]


@pytest.mark.parametrize("gap", ["", "NA"])
def test_a_gap_in_a_file_points_to_gower(gap):
    with pytest.raises(ValueError, match=r'allows missing values, use kind="mixed"'):
        hc.read(PETS.replace("10", gap))


def test_labels_that_repeat_are_classes_too():
    data = hc.read("kind,x\nlung,1\nlung,2\nskin,8\nskin,9\nlung,3", labels="kind")
    assert data.classes == data.labels and data.names[1] == "lung #2"


def test_an_ordered_category_counts_where_nothing_else_is_mixed():
    frame = pd.DataFrame({"x": [0.5, 0.5, 0.5], "size": pd.Categorical([*"SLM"], [*"SML"], True)})
    assert distances(frame, "gower").tolist() == [0.5, 0.25, 0.25]


@pytest.mark.parametrize("shape", [(30, 4), (300, 40)], ids=["by NumPy", "by SciPy"])
@pytest.mark.parametrize("metric", [*FORMULAS, "mahalanobis"])
def test_small_and_large_tables_have_scipys_distances(metric, shape):
    rows = np.random.default_rng(1).integers(0, 2 if metric == "jaccard" else 4, shape)
    rows[:, 0] |= rows.sum(axis=1) == 0
    expected = pdist(rows, metric) * (shape[1] if metric == "hamming" else 1)
    assert np.allclose(distances(rows, metric), expected, rtol=1e-9)


@pytest.mark.parametrize("count", [60, 201], ids=["by NumPy", "by RapidFuzz"])
def test_edit_distances_and_their_stages_are_rapidfuzzs(count):
    random = np.random.default_rng(count)
    words = ["".join(random.choice([*"abé😀"], random.integers(0, 9))) for _ in range(count)]
    expected = [Levenshtein.distance(a, b) for a, b in combinations(words, 2)]
    assert distances(hc.Dataset.from_strings(words), None).tolist() == expected
    for a, b in pairwise(words):
        way = stages(a, b)
        assert (way[0], way[-1], len(way) - 1) == (a, b, Levenshtein.distance(a, b))
        assert all(Levenshtein.distance(*edit) == 1 for edit in pairwise(way))


@pytest.mark.parametrize(("n", "seed"), [(200, 42), (30, 42), (11, 7)])
def test_the_blobs_are_scikit_learns(n, seed):
    points, classes = make_blobs(n, centers=4, cluster_std=1.6, random_state=seed)
    ours = hc.datasets.blobs(n, seed)
    assert (ours.points.tolist(), ours.classes) == (points.tolist(), tuple(classes))
