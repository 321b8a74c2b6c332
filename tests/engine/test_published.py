"""The books' own numbers."""

import numpy as np
import pytest

import hclust_teach as hc
from tests.support import cells, names, published

SIX = published("six_points")
MATRICES = ["five_bacteria", "italian_cities", "five_objects", "five_similarities"]
RUNS = [(name, run) for name in MATRICES for run in published(name)["runs"]]


@pytest.mark.parametrize("method", ["single", "complete"])
def test_every_label_row_and_cell_of_the_tutorial_tables(method):
    tree = hc.cluster(hc.datasets.six_points(), method)
    for step, table in zip(tree, SIX["tables_before_each_merge"][method], strict=True):
        assert list(step.before.labels) == table["rows"]
        assert [round(value, 2) for *_, value in cells(step.before)] == table["upper_triangle"]


@pytest.mark.parametrize("method", ["single", "complete"])
def test_the_printed_tables_hold_the_tutorial_cells(method):
    text = str(hc.cluster(hc.datasets.six_points(), method).tables())
    blocks = [block.splitlines()[1:] for block in text.split("\n\n") if "[" in block]
    for lines, table in zip(blocks, SIX["tables_before_each_merge"][method], strict=True):
        rows = [line.split() for line in lines]
        upper = [cell for i, row in enumerate(rows) for cell in row[i + 2 :]]
        assert [row[0] for row in rows] == table["rows"]
        assert [cell.strip("[]") for cell in upper] == [f"{v:.2f}" for v in table["upper_triangle"]]
        assert [float(c[1:-1]) for c in upper if "[" in c] == [min(table["upper_triangle"])]


@pytest.mark.parametrize("method", ["single", "complete", "average"])
def test_the_six_points_merge_as_in_the_book(method):
    tree = hc.cluster(hc.datasets.six_points(), method)
    found = [{"a": names(s.left), "b": names(s.right), "height": round(s.height, 2)} for s in tree]
    assert found == SIX["merges"][method]


def test_the_three_forms_of_the_six_points():
    assert hc.datasets.six_points().points.tolist() == SIX["points"]
    assert hc.datasets.six_points_as_printed().points.tolist() == SIX["points_as_printed"]
    printed = SIX["tables_before_each_merge"]["single"][0]["upper_triangle"]
    rounded = [
        round(v, 2) for *_, v in cells(hc.cluster(hc.datasets.six_points_as_printed())[0].before)
    ]
    assert sum(a != b for a, b in zip(printed, rounded, strict=True)) == 8
    tree = hc.cluster(hc.datasets.six_points_matrix())
    assert [v for *_, v in cells(tree[0].before)] == printed
    assert (tree[2].left.label, tree[2].right.label) == ("p2,p5", "p3,p6")
    assert [(a.label, b.label) for a, b in tree[2].ties] == [("p4", "p3,p6")]


def test_the_six_points_inversion_and_splits():
    data = hc.datasets.six_points()
    assert [round(s.height, 4) for s in hc.cluster(data, "centroid")[3:]] == [0.2463, 0.2460]
    tree = hc.cluster(data, "diana")
    assert [round(s.height, 4) for s in tree] == [0.3921, 0.3688, 0.2216, 0.1389, 0.1099]


@pytest.mark.parametrize(("name", "run"), RUNS, ids=[f"{n}-{r['method']}" for n, r in RUNS])
def test_published_matrices(name, run):
    data = getattr(hc.datasets, name)()
    assert data.values.tolist() == published(name)["values"]
    tree = hc.cluster(data, run["method"])

    def pair(a, b):
        return frozenset(map(frozenset, (a, b)))

    for step, known in zip(tree, run["steps"], strict=True):
        assert pair(names(step.left), names(step.right)) == pair(known["a"], known["b"])
        assert step.height == pytest.approx(known["height"], abs=1e-4)
    entries = {pair(names(x), names(y)): v for step in tree for x, y, v in cells(step.after)}
    for known in run.get("distances_on_the_way", []):
        assert entries[pair(known["a"], known["b"])] == pytest.approx(known["value"])


def test_every_splinter_table_of_the_five_objects():
    run = published("five_objects")["runs"][0]
    tree = hc.cluster(hc.datasets.five_objects(), "diana")
    assert tree.coefficient() == pytest.approx(run["coefficient"])
    for step, known in zip(tree, run["splinter_tables_computed"], strict=False):
        first, *rounds = step.rounds
        assert list(step.inside.labels) == known["cluster"]
        assert first.to_rest.tolist() == list(known["average_to_others"].values())
        assert (names(step.splinter), names(step.rest)) == (known["splinter"], known["remaining"])
        for round, table in zip(rounds, known["rounds"], strict=True):
            assert ["abcde"[row] for row in round.points] == list(table["rows"])
            found = np.column_stack([round.to_rest, round.to_splinter, round.difference])
            expected = [list(row.values()) for row in table["rows"].values()]
            np.testing.assert_allclose(found, expected, atol=1e-4)
            assert (round.moves and "abcde"[round.moves]) == table["moves"]


def test_the_blobs_agree_in_197_of_200():
    table = hc.cluster(hc.datasets.blobs(), "ward").crosstab(4)
    assert table.iloc[:4, :4].max(axis=1).tolist() == [49, 50, 50, 48]
    assert table.loc["All", "All"] == 200


def test_animals_with_attributes_gives_the_published_dendrogram(sample_files):
    data = hc.datasets.animals_with_attributes(sample_files / "animals_with_attributes")
    leaves = published("animals_ward")["leaves"]
    assert data.points.shape == (50, 85)
    for step in hc.steps(data, "ward"):
        places = sorted(map(leaves.index, names(step.whole)))
        assert places == list(range(places[0], places[0] + len(places)))
