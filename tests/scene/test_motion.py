"""The three beats of a merge, and the motions between beats, as a film plays them."""

from itertools import combinations, groupby, pairwise

import numpy as np
import pytest
import shapely
from matplotlib.path import Path

import hclust_teach as hc
from hclust_teach.drawing.marks import Text
from hclust_teach.drawing.text import ems
from hclust_teach.engine.tree import tree_of
from hclust_teach.explanation.lines import plain
from hclust_teach.exports.slides.frames import Frames
from hclust_teach.exports.slides.sheet import Sheet
from hclust_teach.exports.slides.tween import Tween
from hclust_teach.scene.tree_scene import TreeScene
from tests.by_hand import assert_adds_up
from tests.support import METHODS, scene_for

SIX = hc.datasets.six_points()


def scene_of(method, data=SIX):
    return TreeScene(tree_of(data, method))


def moving(scene, panel, index, count=60):
    """The marks that move into a beat, at each of several moments."""
    earlier, later = scene.beat(index - 1), scene.beat(index)
    tween = Tween(Sheet(scene), panel, earlier, later)
    times = np.linspace(0, later.motion.seconds, count)
    return [list(tween.at(tween.progress(time))) for time in times]


def test_the_update_keeps_the_old_rows_and_opens_the_new_one_beneath_them():
    scene = scene_of("single", SIX.points[[0, 1, 2, 5]])
    assert [scene.beat(i).heading.split()[-1] for i in (1, 2, 3)] == ["Find", "Update", "Merge"]
    table = scene.beat(2).table
    assert [head.text for head in table.rows] == ["p1", "p2", "p3", "p4", "min"]
    assert [[(cell.text, cell.role) for cell in row[:2]] for row in table.cells[2:]] == [
        [("0.22", "fed"), ("0.15", "fed")],
        [("0.23", "old"), ("0.25", "old")],
        [("0.22", "new"), ("0.15", "new")],
    ]


def test_the_update_is_left_out_above_fifteen_clusters_and_when_no_row_is_left():
    scene = scene_of("ward", np.arange(18) ** 2)
    assert np.diff(scene.stops).tolist() == [2] * 3 + [3] * 13 + [2]


@pytest.mark.parametrize("method", [m for m in METHODS if m != "diana"] + [hc.flexible()])
def test_the_next_table_can_be_done_from_what_the_update_shows(method):
    scene = scene_of(method)
    for step in scene.tree[:-1]:
        update = scene.beat(scene.stops[step.number] - 1)
        assert assert_adds_up(plain("\n".join(update.passage.working))) == len(step.after) - 1
        row = update.table.cells[[head.cluster for head in update.table.rows].index(step.whole)]
        wanted = step.after.values[step.after.clusters.index(step.whole)]
        shown = [float(cell.text) for cell in row if cell.text]
        assert shown == pytest.approx(wanted[wanted > 0], abs=0.005)


@pytest.mark.parametrize(
    ("method", "travelling"),
    [
        ("single", ["0.22"]),
        ("complete", ["0.23"]),
        ("average", ["0.22", "0.23"]),
        ("ward", ["0.22", "0.23", "0.11"]),
    ],
)
def test_the_numbers_that_feed_an_entry_travel_into_it(method, travelling):
    scene = scene_of(method)
    cards = [
        m.shape
        for marks in moving(scene, "matrix", 2, 1500)
        for m in marks
        if m.role == "card-text"
    ]
    journeys = [list(way) for _, way in groupby(cards, lambda card: card.text)][: len(travelling)]
    marks = Sheet(scene).marks("matrix", scene.beat(2))
    cells = {mark.key: mark.shape for mark in marks if isinstance(mark.shape, Text)}
    assert [way[0].text for way in journeys] == travelling
    for start, *_, end in journeys:
        assert any(
            c.text == start.text and np.allclose(c[:2], start[:2], atol=2) for c in cells.values()
        )
        assert end[:2] == pytest.approx(cells["6:0"][:2], abs=2)  # The row of {p3,p6}, under p1.


def test_an_excerpt_holds_the_entries_that_are_worked_out_first():
    scene = scene_of("ward", 100 * np.random.default_rng(1).random((12, 2)))
    update, merge = scene.beat(2).narration, scene.beat(3).narration
    assert all(entry.cell[1] in update.table.kept for entry in update.entries[:4])
    assert all(entry.cell[1] in merge.table.kept for entry in update.entries[:4])


def test_a_film_shows_the_whole_of_each_sum_that_its_still_has_no_room_for():
    scene = scene_of("ward", 100 * np.random.default_rng(1).random((8, 2)))
    assert Sheet(scene).caption(scene.beat(2)).left_out
    seen = {" ".join(m.shape.text for m in marks) for marks in moving(scene, "caption", 2, 200)}
    assert {plain(line) for line in scene.beat(2).passage.working} <= seen


def test_the_merge_says_when_it_takes_a_second_way_to_the_same_row():
    said = [scene_of(method).beat(3).passage.words for method in ("single", "average")]
    assert ["The points give the same row." in words for words in said] == [False, True]


def test_the_pairs_behind_an_entry_light_up_while_it_is_worked_out():
    scene = scene_of("complete")
    at = Sheet(scene).pictures["points"].plane.at
    lit = []
    for marks in moving(scene, "points", 2, 300):
        for start, end in (m.shape.vertices.tolist() for m in marks if m.role == "measure"):
            if start in at and end in at and start != end:
                lit.append((at.index(start) + 1, at.index(end) + 1))
    assert list(dict.fromkeys(lit)) == [(3, 6), (6, 1), (6, 2), (6, 4), (6, 5)]


@pytest.mark.parametrize(("method", "index", "way"), [("average", 9, 1), ("diana", 5, -1)])
def test_a_ring_grows_out_of_its_parts_or_pinches_into_them(method, index, way):
    rims = [
        [m.shape for m in marks if m.role == "rim"]
        for marks in moving(scene_of(method), "points", index)
    ]
    areas = [max(shapely.Polygon(rim.vertices).area for rim in some) for some in rims][::way]
    assert all(a <= 1.01 * b for a, b in pairwise(areas)) and len(set(areas)) > 10
    assert areas[0] < 0.8 * areas[-1]


@pytest.mark.parametrize("data", [SIX, hc.datasets.blobs(40)])
@pytest.mark.parametrize("method", ["ward", "diana"])
def test_a_bracket_rises_or_drops_at_every_size(method, data):
    scene = scene_of(method, data)
    index = scene.stops[1 if method == "diana" else -1]
    lengths = [
        np.abs(np.diff(m.shape.vertices, axis=0)).sum()
        for marks in moving(scene, "dendrogram", index)
        for m in marks
        if m.role in ("bracket", "twig") and len(m.shape.vertices) == 4
    ]
    assert lengths == sorted(lengths) and len(set(lengths)) > 10


def test_a_comparison_moves_too():
    scene = scene_for(hc.compare())
    for panel in ("points 3", "dendrogram 0"):
        shapes = {
            m.shape.vertices.tobytes()
            for marks in moving(scene, panel, 3)
            for m in marks
            if isinstance(m.shape, Path)
        }
        assert len(shapes) > 20


def test_the_leaving_point_crosses_to_the_splinter_group():
    scene = scene_of("diana")
    xs = [m.shape.x for marks in moving(scene, "matrix", 3) for m in marks if m.role == "card-text"]
    table = scene.beat(3).table
    assert xs == sorted(xs) and xs[-1] - xs[0] > 300
    assert table.columns[-1].text == "splinter group"
    assert [row[-1].text for row in table.cells] == ["", "p2", "", "", "p5", ""]


@pytest.mark.parametrize("method", ["complete", "ward", "diana"])
def test_no_text_is_printed_over_other_text(method):
    """A number on its way has a card of its own, which hides what it passes."""
    scene = scene_of(method)
    sheet = Sheet(scene)
    for earlier, later in pairwise(map(scene.beat, range(len(scene)))):
        for panel in ("title", "matrix", "caption"):
            tween = Tween(
                sheet, panel, earlier, later._replace(motion=later.motion._replace(trips=()))
            )
            for time in np.arange(0, later.motion.seconds, 0.1):
                marks = [*tween.still, *tween.at(tween.progress(time))]
                boxes = [inked(m) for m in marks if isinstance(m.shape, Text) and m.wiped > 0.1]
                met = [(a, b) for a, b in combinations(boxes, 2) if overlap(a[1:], b[1:])]
                assert met == [], (later.heading, time)


def inked(mark):
    x, y, text, size, anchor, _ = mark.shape
    width = 0.9 * size * ems(text)
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
    return text, left, y - 0.35 * size, left + width, y + 0.35 * size


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


@pytest.mark.parametrize(
    "make",
    [lambda: scene_of("average"), lambda: scene_of("diana"), lambda: scene_for(hc.compare())],
)
def test_drawing_only_what_moves_ends_on_the_still(make):
    scene = make()
    film, stills = Frames(Sheet(scene)), Frames(Sheet(scene))
    for earlier, later in pairwise(map(scene.beat, range(len(scene)))):
        list(film.motion(earlier, later, np.linspace(0, later.motion.seconds, 8)))
        differs = np.abs(film.pixels.astype(int) - stills.still(later)).max(axis=2) > 40
        assert differs.sum() < 400, later.heading
