import re
from functools import reduce
from itertools import combinations

import numpy as np
import pytest
import shapely
from scipy.spatial.distance import pdist, squareform
from sklearn.decomposition import PCA, KernelPCA

import hclust_teach as hc
from hclust_teach.drawing.marks import Text
from hclust_teach.drawing.projection import projection
from hclust_teach.engine.tree import tree_of
from hclust_teach.player.payload import Payload, packed
from hclust_teach.scene.rings import outline, rings
from hclust_teach.scene.scene import Room
from hclust_teach.scene.tree_scene import TreeScene
from tests.support import METHODS, picture, points, samples

HARD = [
    [1, 2],
    [4, 4, 4],
    [3, 3, 3, 8, 8],
    np.ones((15, 2)),
    np.arange(15) ** 3,
    np.ones((20, 5)),
    [1e9, 1e9 + 1, 1e9 + 5],
    [1e-100, 0, 3e-100],
    [1e140, 0, -1e139],
]


def area(ring):
    """What an even-odd fill of its borders paints."""
    borders = (shapely.Polygon(path).buffer(0) for path in outline(ring).paths)
    return reduce(shapely.symmetric_difference, borders)


@pytest.mark.parametrize("side", [200, 400])
@pytest.mark.parametrize("method", ["single", "complete", "centroid", "diana"])
def test_a_ring_holds_its_members_and_parts_and_no_outsider(method, side):
    for data in [*samples(1, 24, largest=15), hc.datasets.words(), hc.datasets.rings(15)]:
        if data.points is None and method == "centroid":
            continue
        scene = TreeScene(tree_of(data, method))
        plane = scene.picture("points", Room(1.2 * side, side)).plane
        shapes = {id: area(ring) for id, ring in rings(plane, scene.tree.upward).items()}
        dots = shapely.points(plane.xy)
        for step in scene.tree:
            ring, inside = shapes[step.whole.id], np.isin(range(len(data)), step.whole.members)
            assert (shapely.contains(ring, dots) == inside).all()
            assert (shapely.distance(ring, dots[~inside]) > plane.radius).all()
            for part in (step.left, step.right):
                assert part.count == 1 or ring.buffer(0.2).contains(shapes[part.id])


@pytest.mark.parametrize("method", METHODS)
def test_hard_data_has_every_beat_and_note(method):
    for rows in HARD:
        scene = TreeScene(tree_of(points(rows), method))
        payload = Payload(scene).whole()
        assert [payload["beats"]["step"][stop] for stop in scene.stops] == list(range(len(rows)))
        assert not re.search(r"\b(nan|inf)\b", re.sub("data:[^']*", "", str(payload)))


def test_zero_height_merges_can_be_seen():
    scene = TreeScene(tree_of([3, 3, 3, 8, 8]))
    assert (
        min(np.linalg.norm(a - b) for a, b in combinations(picture(scene, "points").plane.xy, 2))
        > 14
    )
    marks = picture(scene, "dendrogram").marks
    for bracket in (mark.shape.paths[0] for mark in marks if mark.role == "bracket"):
        assert np.ptp(bracket, axis=0).min() >= 10


def test_a_cluster_keeps_its_colour_and_differs_from_its_neighbours():
    scene = TreeScene(tree_of([x + 10 * pair for pair in range(11) for x in (0, 1)]))
    pairs = scene.colours_at(11)[0][::2]
    assert all(a != b for a, b in combinations(pairs[:2], 2))
    assert all(len(set(pairs[i : i + 3])) == 3 for i in range(9))
    for step in scene.tree:
        before, after = (
            np.array(scene.colours_at(done)[0]) for done in (step.number - 1, step.number)
        )
        changed = set(scene.tree.order.leaves[before != after])
        smaller = min(step.left, step.right, key=len)
        assert changed <= set(step.whole.members)
        assert step.whole.count == 2 or len(changed) <= len(smaller)


def test_an_inversion_is_drawn_and_named():
    scene = TreeScene(tree_of([[0, 0], [2, 0], [1, 1.8]], "centroid"))
    tree = picture(scene, "dendrogram")
    first, second = (mark.shape.paths[0][1][1] for mark in tree.marks if mark.role == "bracket")
    assert second > first  # Lower on the screen.
    texts = [
        mark.shape.text for mark in tree.of_beat(scene.beat(5)) if isinstance(mark.shape, Text)
    ]
    assert {"1.80", "inversion"} <= set(texts)


def test_fifty_names_stand_sideways_or_turned_and_the_whole_table_returns():
    labels = [f"a rather long name {row}" for row in range(50)]
    scene = TreeScene(tree_of(points(np.random.default_rng(0).random((50, 4)), labels), "ward"))
    for width, height, is_turned in [(300, 700, False), (720, 250, True)]:
        names = [
            m.shape for m in picture(scene, "dendrogram", width, height).marks if m.role == "name"
        ]
        assert len({name.text for name in names}) == 50
        assert all(name.size >= 12 and name.upright == is_turned for name in names)
    assert [len(scene.beat(scene.stops[done]).table.rows) for done in (0, 34, 35)] == [6, 5, 15]
    assert any(
        "A projection" in getattr(mark.shape, "text", "") for mark in picture(scene, "points").marks
    )


def test_each_move_of_a_split_is_a_beat():
    scene = TreeScene(tree_of(hc.datasets.five_objects(), "diana"))
    headings = [scene.beat(index).heading.split(" · ")[1] for index in range(1, scene.stops[1] + 1)]
    assert headings == ["Find", "Splinter", "Move", "No move", "Split"]


@pytest.mark.parametrize(
    ("n", "method", "limit"), [(200, "average", 7e5), (200, "ward", 7e5), (2000, "diana", 2e6)]
)
def test_what_is_sent_stays_small(n, limit, method):
    output = hc.cluster(np.random.default_rng(0).random((n, 2)), method)._repr_mimebundle_()
    assert sum(map(len, output.values())) < limit


def test_what_is_sent_stays_small_with_long_names():
    random = np.random.default_rng(0)
    labels = ["".join(map(chr, random.integers(97, 123, 20))) for _ in range(200)]
    output = hc.cluster(points(1000 * random.random((200, 2)), labels), "diana")._repr_mimebundle_()
    assert sum(map(len, output.values())) < 1e6


def test_past_the_limit_the_player_is_refused():
    tree = hc.cluster(np.arange(2001))
    assert "two_phase" in tree._repr_mimebundle_()["text/plain"]
    for refused in (tree.figure, lambda: tree.save("x.csv"), lambda: hc.explore(tree.data)):
        with pytest.raises(ValueError, match="2,000"):
            refused()


def test_the_same_tree_packs_to_the_same_bytes():
    first, second = (
        packed(Payload(TreeScene(tree_of(hc.datasets.animals()))).whole()) for _ in "ab"
    )
    assert first == second


def test_many_features_are_projected_as_scikit_learn_does():
    rows = np.random.default_rng(0).normal(size=(30, 5)) * (5, 3, 1, 1, 1)
    model, ours = PCA(2).fit(rows), projection(tree_of(rows).run)
    np.testing.assert_allclose(pdist(ours.points), pdist(model.transform(rows)))
    assert f"5 features: {model.explained_variance_ratio_.sum():.0%} of the variance" in ours.note


@pytest.mark.parametrize("n", [30, 450])
def test_distances_are_projected_as_scikit_learn_does(n):
    square = squareform(
        pdist(np.random.default_rng(0).normal(size=(n, 4)) * (5, 3, 1, 1), "cityblock")
    )
    theirs = pdist(
        KernelPCA(2, kernel="precomputed", eigen_solver="dense").fit_transform(-(square**2) / 2)
    )
    for data in (hc.Dataset.from_distances(square), hc.Dataset.from_similarities(99 - square)):
        ours = pdist(projection(tree_of(data).run).points) * square.max()
        np.testing.assert_allclose(ours, theirs, atol=1e-3)
