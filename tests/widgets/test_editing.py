"""Where a student's points may go."""

import numpy as np

import hclust_teach as hc
from hclust_teach.engine.tree import tree_of
from hclust_teach.scene.scene import Room
from hclust_teach.scene.tree_scene import TreeScene
from hclust_teach.widgets.explore.editing import (
    can_edit,
    coordinates,
    emptiest_place,
    near_the_edge,
    with_point_moved,
)
from tests.support import points


def test_only_points_with_two_features_can_be_edited():
    assert [can_edit(points(np.eye(4)[:, :width])) for width in (1, 2, 3)] == [False, True, False]
    assert not can_edit(hc.two_phase(hc.datasets.blobs(300), prototypes=9).tree.data)


def plane_of(data, view=None):
    return (
        TreeScene(tree_of(data), view=view).picture("points", Room(300, 300, is_least=True)).plane
    )


def test_a_new_point_goes_where_there_is_most_room():
    corners = [[0, 0], [10, 0], [0, 10], [10, 10]]
    for missing in corners:
        plane = plane_of(points([[5, 5], *(c for c in corners if c != missing)]))
        assert np.linalg.norm(coordinates(plane, emptiest_place(plane)) - missing) < 2.5


def test_the_view_widens_for_a_point_on_any_side_of_it():
    data = points([[0, 0], [10, 10], [5, 5]])
    plane = plane_of(data)
    assert not near_the_edge(plane)
    for place in [(0, 150), (999, 150), (150, 0), (150, 999)]:
        dragged = with_point_moved(data, 2, coordinates(plane, place))
        assert near_the_edge(plane_of(dragged, plane.view))
