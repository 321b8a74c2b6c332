import matplotlib
import numpy as np
import pytest
from matplotlib.textpath import TextPath

import hclust_teach as hc
from hclust_teach.explanation.lines import Passage
from hclust_teach.exports.a4_pages import pages
from hclust_teach.exports.slides.typesetting import set_caption
from tests.support import points

HAIFA, CAIRO = "חיפה", "القاهرة"


def widths(text):
    """Those of the letters' outlines, from left to right."""
    outlines = TextPath((0, 0), text, size=100).to_polygons()
    return [np.ptp(one[:, 0]) for one in sorted(outlines, key=lambda one: one[:, 0].min())]


@pytest.mark.skipif(matplotlib.__version_info__ < (3, 11), reason="It draws them backwards.")
@pytest.mark.parametrize(
    "parts",
    [
        (HAIFA, " and ", CAIRO, " merge at 0.5."),
        (HAIFA, ": 3 − 1 = 2"),
        ("d(", HAIFA, ", ", "תל אביב 2", ") = 7"),
    ],
)
def test_a_sentence_goes_from_left_to_right_whatever_names_are_in_it(parts):
    line = "".join(parts)
    marks = [*set_caption(Passage(line, (line,)), 900, 200, 15).marks(), *pages(line, [])[0]]
    wanted = pytest.approx([width for part in parts for width in widths(part)], abs=0.1)
    assert [widths(mark.shape.text) for mark in marks] == [wanted] * 3


def test_a_matplotlib_that_draws_names_backwards_is_named_once(tmp_path, monkeypatch):
    monkeypatch.setattr(matplotlib, "__version_info__", (3, 10, 0))
    tree = hc.cluster(points([0, 1, 5], [HAIFA, CAIRO, "Ayr"]))
    with pytest.warns(UserWarning, match=r"backwards.*matplotlib>=3\.11") as said:
        tree.save(tmp_path / "x.png", size=(640, 360))
    assert len(said) == 1
