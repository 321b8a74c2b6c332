import pytest

import hclust_teach as hc
from hclust_teach.scene import layouts
from hclust_teach.scene.panel import Panel
from hclust_teach.scene.panels import PANELS
from hclust_teach.scene.panels.chart import ChartPicture
from tests.support import scene_for

EXAMPLES = hc.datasets


@pytest.mark.parametrize(
    "data",
    [EXAMPLES.six_points(), EXAMPLES.blobs(12), EXAMPLES.animals(), EXAMPLES.blobs(70)],
    ids=len,
)
def test_every_layout_has_a_place_for_every_panel_and_for_a_new_one(data, monkeypatch):
    monkeypatch.setitem(PANELS, "new", Panel("New", ChartPicture))
    scene, room = scene_for(hc.cluster(data)), layouts.Place(0, 0, 1200, 600)
    plans = [layout.plan for layout in layouts.player_layouts(scene)]
    plans += [*layouts.landscapes(scene, 1200, 300), *layouts.landscapes(scene, 1200, 900)]
    wanted = set(scene.panels) - {"legend"}  # That stands above any plan.
    assert "new" in wanted
    for plan in (*plans, layouts.portrait(scene)):
        assert dict(layouts.places(plan, wanted, room, 8)).keys() == wanted
