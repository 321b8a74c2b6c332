"""Known classes, and leaves' names, in the player's pictures."""

import numpy as np
import pytest

import hclust_teach as hc
from hclust_teach.drawing.symbols import SYMBOLS
from hclust_teach.engine.tree import tree_of
from hclust_teach.exports.slides.sheet import Sheet
from hclust_teach.scene.tree_scene import TreeScene
from tests.support import picture, scene_for

ANIMALS = hc.datasets.animals()


def test_each_point_has_the_symbol_and_the_cell_that_the_legend_gives_its_class():
    scene = TreeScene(tree_of(ANIMALS, "ward"))
    known = dict(zip(ANIMALS.labels, ANIMALS.classes, strict=True))
    marks = picture(scene, "legend", 900).marks
    entries = list(zip(marks[::3], marks[1::3], marks[2::3], strict=True))
    by_symbol = {tuple(symbol.shape.corners): name.shape.text for _, symbol, name in entries}
    dots = [mark for mark in picture(scene, "points").marks if mark.role == "point"]
    assert {scene.leaves[m.span[0]]: by_symbol[tuple(m.shape.corners)] for m in dots} == known

    tree = picture(scene, "dendrogram", 900, 300).marks
    at = {round(m.shape.x): m.shape.text for m in tree if m.role == "name"}
    by_role = {cell.role: name.shape.text for cell, _, name in entries}
    cells = [(m.role, path) for m in tree if m.role in by_role for path in m.shape.paths]
    assert {at[round(np.mean(path, axis=0)[0])]: by_role[role] for role, path in cells} == known


def test_no_two_symbols_are_alike():
    shapes = {frozenset((round(x, 2), round(y, 2)) for x, y in corners) for corners in SYMBOLS}
    assert len(shapes) == len(SYMBOLS) == 16


def test_a_slide_has_a_legend_only_where_classes_show():
    scene = TreeScene(tree_of(ANIMALS))
    assert "legend" in Sheet(scene, panels="points").places
    assert "legend" not in Sheet(scene, panels="matrix").places
    assert "legend" not in Sheet(TreeScene(tree_of(ANIMALS.points))).places


def test_a_large_enough_panel_names_any_number_of_leaves():
    scene = TreeScene(tree_of(hc.datasets.moons(100)))
    counts = [
        sum(m.role == "name" for m in picture(scene, "dendrogram", w).marks) for w in (900, 1400)
    ]
    assert counts == [0, 100]


@pytest.mark.parametrize(
    ("data", "trees"), [(ANIMALS, 2), (ANIMALS, 4), (hc.datasets.moons(30), 2)]
)
def test_a_comparison_names_its_leaves(data, trees):
    sheet = Sheet(scene_for(hc.compare(data, ["single", "complete", "average", "ward"][:trees])))
    for i in range(trees):
        assert sum(m.role == "name" for m in sheet.pictures[f"dendrogram {i}"].marks) == len(data)
