import numpy as np
import pytest

from hclust_teach.drawing.text import Names, ems
from hclust_teach.engine.tree import tree_of
from hclust_teach.scene.table_fit import fit
from hclust_teach.scene.tree_scene import TreeScene
from tests.support import picture, points

CITIES = ["Leeds", "York", "Hull", "Bath", "Bristol", "Brighton"]
ALIKE = [f"University of {city} Main Campus" for city in CITIES]


def test_names_that_begin_and_end_alike_keep_the_word_that_differs():
    scene = TreeScene(tree_of(points(np.arange(6) ** 2, ALIKE)))
    marks = [*picture(scene, "points", 500).marks, *picture(scene, "dendrogram").marks]
    table = fit(scene.beat(0).table, scene.names)
    labels, leaves = ([m.shape.text for m in marks if m.role == r] for r in ("label", "name"))
    for names in (labels, leaves, table.rows):
        assert all(any(city[:4] in name for name in names) for city in CITIES), names
    assert len(set(table.columns)) == 6


@pytest.mark.parametrize("room", [2.7, 4, 6.5, 9])
def test_shortened_names_differ_and_fit(room):
    random = np.random.default_rng(0)
    words = ["sample", "Sample", "sam", "10", "100", "101", "x" * 30, "東京"]
    for _ in range(100):
        names = list({" ".join(random.choice(words, random.integers(1, 6))) for _ in range(30)})
        short = Names(names).within(room)
        assert len(set(short)) == len(names)
        assert max(map(ems, short)) < room + 1.6


def test_names_that_differ_in_two_words_keep_a_part_of_both():
    places = [f"{way} {state}" for way in ("Northern", "Southern") for state in ("Iowa", "Ohio")]
    short = Names([f"University of {place} Main Campus" for place in places]).within(6.5)
    assert short == ["…Nort. Iowa", "…Nort. Ohio", "…Sout. Iowa", "…Sout. Ohio"]


@pytest.mark.parametrize("room", [6, 9])
def test_names_that_differ_at_both_ends_need_no_row_numbers(room):
    towns, wings = [*CITIES, "Aberdeen", "Aberystwyth"], ["North", "South", "East", "West"]
    short = Names([f"{a} Royal Infirmary {b}" for a in towns for b in wings]).within(room)
    assert len(set(short)) == 32 and "#" not in "".join(short)
