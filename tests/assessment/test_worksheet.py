import json
import re
from decimal import Decimal
from itertools import combinations

import pytest
from pypdf import PdfReader
from scipy.spatial.distance import pdist, squareform

import hclust_teach as hc
from hclust_teach.explanation.methods import explainer_for
from tests.by_hand import calculate, rounded
from tests.support import HERE, METHODS, cells


def stated_formula(sheet):
    text = " ".join(repr(sheet).split())
    return re.search(r"cluster Z is (.*?)(, where n counts|\. Give)", text)[1]


@pytest.mark.parametrize(
    ("method", "start"),
    [("weighted", "points")]
    + [(m, "matrix") for m in ("weighted", "centroid", "median", "ward", "ward_sse")],
)
def test_a_student_who_follows_the_sheet_is_right(method, start):
    """With the sheet's own formula, and with two decimals carried from table to table."""
    for n, seed in [(6, 0), (6, 1), (7, 2), (8, 3), (10, 4)]:
        sheet = hc.worksheet(n, method, seed, start=start)
        first = cells(sheet.tree[0].before)
        mine = {frozenset((x, y)): rounded(Decimal(value)) for x, y, value in first}
        for step in sheet.tree:
            x, y = step.left, step.right
            assert min(mine, key=mine.get) == {x, y}
            for z in set(step.after.clusters) - {step.whole}:
                written = stated_formula(sheet)
                for (a, one), (b, two) in combinations(zip("XYZ", (x, y, z), strict=True), 2):
                    written = written.replace(f"d({a},{b})", str(mine[frozenset((one, two))]))
                    written = written.replace(f"n{a}", str(len(one))).replace(
                        f"n{b}", str(len(two))
                    )
                answer = mine[frozenset((step.whole, z))] = rounded(calculate(written))
                assert hc.check_distance(step, z.label, str(answer)), (seed, step, z, written)
                assert not hc.check_distance(step, z.label, float(answer) * 1.03 + 0.02)
            mine = {pair: value for pair, value in mine.items() if not pair & {x, y}}


def shape(tree):
    return {frozenset(step.whole.members) for step in tree}


@pytest.mark.parametrize("start", ["points", "matrix"])
@pytest.mark.parametrize("method", METHODS)
def test_a_worksheet_is_whole_free_of_ties_and_telling(method, start):
    for n, seed in [(3, 0), (4, 1), (6, 2), (6, 3), (10, 4)]:
        data = hc.worksheet(n, method, seed, start=start).data
        assert (
            len(data) == n
            and (data.values == data.values.round()).all()
            and data.values.max() < 100
        )
        tree = hc.cluster(data, method)
        for step in tree:
            shown = sorted(round(value, 2) for *_, value in cells(step.before))
            assert not step.ties and (method == "diana" or len(shown) < 2 or shown[0] < shown[1])
        rivals = [
            shape(hc.cluster(data, rival)) != shape(tree)
            for rival in {"single", "complete"} - {method}
        ]
        assert n < 4 or (all if n > 5 else any)(rivals)


def test_a_seed_gives_the_sheet_and_key_that_it_always_gave():
    for stored in json.loads((HERE / "stored" / "worksheets_v1.json").read_text()):
        values, key = stored.pop("values"), stored.pop("key")
        sheet = hc.worksheet(**stored)
        assert sheet.data.values.tolist() == values
        assert [[s.left.label, s.right.label, round(s.height, 6)] for s in sheet.tree] == key


@pytest.mark.parametrize("method", ["centroid", "median"])
def test_a_sheet_of_points_asks_for_centres_and_a_sheet_of_distances_gives_the_update(method):
    by_points, by_table = (
        explainer_for(hc.worksheet(6, method, 0, start=start).tree[0].run).paper_rule()
        for start in ("points", "matrix")
    )
    assert "distance between two cent" in by_points
    assert "√" in by_table


def test_dianas_sheet_says_which_point_moves_first():
    assert "the largest difference first" in repr(hc.worksheet(method="diana"))


@pytest.mark.parametrize("ending", ["pdf", "html", "tex", "md"])
@pytest.mark.parametrize("method", ["average", "diana"])
def test_only_the_key_has_the_answers(method, ending, tmp_path):
    sheet = hc.worksheet(method=method)
    for solutions in (False, True):
        path = sheet.save(tmp_path / f"x.{ending}", solutions=solutions)
        text = (
            "".join(p.extract_text() for p in PdfReader(path).pages)
            if ending == "pdf"
            else path.read_text().split("</style>")[-1]
        )
        assert "The dendrogram" in text
        assert (f"{sheet.tree[2].height:.2f}" in text) == solutions


def test_own_data_is_taken_whole_and_a_tie_is_provided_for(tmp_path):
    sheet = hc.worksheet(hc.datasets.six_points(), "complete", metric="manhattan")
    assert "under Manhattan distance" in repr(sheet) and "0.4005" in repr(sheet)
    assert shape(sheet.tree) == shape(hc.cluster(sheet.data, "complete", metric="l1"))
    assert "In a tie" in repr(hc.worksheet(data=[0, 1, 2, 9])) and "In a tie" not in repr(sheet)
    alike = hc.worksheet(data=hc.datasets.five_similarities())
    assert "Circle the largest entry" in repr(alike)
    assert "| 1 |" in alike.save(tmp_path / "x.md").read_text(encoding="utf-8")


def test_each_seed_draws_its_own_sample_whose_table_is_the_metrics():
    animals = hc.datasets.animals()
    sheets = [hc.worksheet(5, "average", seed, data=animals, metric="jaccard") for seed in range(9)]
    assert len({sheet.data.labels for sheet in sheets}) == 9
    assert sheets[0].data.labels == ("zebra", "squirrel", "cobra", "frog", "butterfly")
    for sheet in sheets:
        rows = animals.points[[animals.labels.index(name) for name in sheet.data.labels]]
        assert sheet.data.values == pytest.approx(squareform(pdist(rows, "jaccard")), abs=0.0051)
        assert not any(step.ties for step in sheet.tree) and "5 of 42 points" in repr(sheet)


@pytest.mark.parametrize("start", ["points", "matrix"])
@pytest.mark.parametrize("metric", ["manhattan", "chebyshev", "cosine"])
def test_made_up_points_take_a_metric(metric, start):
    sheet = hc.worksheet(5, "average", start=start, metric=metric)
    assert metric in repr(sheet).lower() and not any(step.ties for step in sheet.tree)
