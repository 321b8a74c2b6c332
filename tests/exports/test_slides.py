import warnings
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image, ImageFilter

import hclust_teach as hc
from hclust_teach.drawing.marks import Text
from hclust_teach.exports.slides.sheet import Sheet
from tests.support import AWKWARD, awkward, points, samples, scene_for

TREE = hc.cluster(hc.datasets.six_points(), "complete")


def texts(figure):
    return [text.get_text() for ax in figure.axes for text in ax.texts]


def test_a_figure_shows_the_step():
    figure = TREE.figure(3)
    assert [ax.get_label() for ax in figure.axes] == [
        "title",
        "points",
        "matrix",
        "dendrogram",
        "caption",
    ]
    assert {"Step 3 of 5 · Merge", "p4,p3,p6", "0.37", "3"} <= set(texts(figure))
    assert "4" not in texts(figure)


@pytest.mark.parametrize("panel", ["points", "matrix", "dendrogram", "caption", "chart"])
def test_a_panel_draws_on_a_users_ax(panel):
    figure = Figure()
    ours, theirs = figure.subplots(1, 2)
    assert TREE.figure(2, panels=panel, ax=ours) is figure
    assert ours.texts and not theirs.texts


def test_no_text_overlaps_or_leaves_the_figure():
    long_names = points(
        np.random.default_rng(1).random((15, 2)), [f"Long label {k}" for k in range(15)]
    )
    for data in [
        *samples(2, 9, largest=15),
        long_names,
        hc.datasets.animals(),
        hc.datasets.moons(30),
    ]:
        for method, done in (("ward", 1), ("single", len(data) - 1), ("diana", len(data) // 2)):
            figure = hc.cluster(data, method).figure(done)
            renderer = FigureCanvasAgg(figure).get_renderer()
            boxes = [
                (t.get_text(), t.get_window_extent(renderer).padded(-1.5))
                for ax in figure.axes
                for t in ax.texts
            ]
            assert [
                (a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)
            ] == []
            assert all(
                figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)
                for _, box in boxes
            )


def test_labels_are_never_mathematics():
    with warnings.catch_warnings(action="ignore"):
        figure = hc.cluster(awkward()).figure(0)
    assert set(AWKWARD[:-1]) <= set(texts(figure))
    assert not any(text.get_parse_math() for ax in figure.axes for text in ax.texts)


def test_a_letter_without_a_font_is_mentioned_once(tmp_path):
    tree = hc.cluster(points([0, 1, 5], ["\U00016fe1", "\U0001b170", "c"]))
    with pytest.warns(UserWarning, match="No installed font") as caught:
        tree.save(tmp_path / "x.pdf")
    assert len(caught) == 1


def test_frames_look_like_figures(tmp_path):
    tree = hc.cluster(hc.datasets.blobs(40), "average")
    tree.figure(10).savefig(tmp_path / "figure.png")
    tree.save(tmp_path / "frame.png", step=10)
    a, b = (
        np.asarray(
            Image.open(tmp_path / name).convert("L").filter(ImageFilter.GaussianBlur(4)), float
        )
        for name in ("figure.png", "frame.png")
    )
    assert np.corrcoef(a.ravel(), b.ravel())[0, 1] > 0.93


def test_a_title_goes_on_a_users_ax():
    ax = Figure().subplots()
    TREE.figure(ax=ax, title="$5 to $10")
    assert (ax.get_title(), ax.title.get_parse_math()) == ("$5 to $10", False)
    with pytest.raises(ValueError, match="Leave size out"):
        TREE.figure(ax=ax, size=(640, 360))


@pytest.mark.parametrize(
    "call",
    [
        TREE.figure,
        TREE.tables,
        TREE.cut,
        TREE[0].explain,
        hc.compare().figure,
        partial(hc.two_phase([0, 1, 5]).figure, 2),
        *(partial(f, [0, 1]) for f in (hc.cluster, hc.steps, hc.compare, hc.two_phase, hc.quiz)),
        partial(hc.read, "x.csv"),
        hc.worksheet,
        hc.explore,
    ],
)
def test_an_unknown_option_is_named(call):
    with pytest.raises(ValueError, match=r'no option "colour".*Choose from'):
        call(colour="red")


EIGHT = np.random.default_rng(0).random((8, 2))


@pytest.mark.parametrize(
    "shown",
    [
        *(hc.cluster(hc.datasets.six_points(), method) for method in ("ward", "diana")),
        hc.cluster(EIGHT, "average"),
        hc.cluster(EIGHT, "diana"),
        hc.cluster(points(1000 * EIGHT, [f"University of Place {k}" for k in range(8)])),
        hc.compare(EIGHT),
    ],
)
def test_a_slide_of_eight_points_can_be_read_from_the_back(shown):
    scene = scene_for(shown)
    sheet = Sheet(scene)
    for beat in map(scene.beat, range(len(scene))):
        for panel in sheet.shown(beat):
            for mark in sheet.coloured(panel, beat):
                if isinstance(mark.shape, Text):
                    least = 20 if panel == "matrix" and mark.role != "small" else 14
                    assert mark.shape.size * sheet.zooms[panel] * 72 / 96 >= least, mark.shape


def test_a_figures_text_has_those_sizes_in_points():
    sizes = {ax.get_label(): min(t.get_size() for t in ax.texts) for ax in TREE.figure(1).axes}
    assert min(sizes.values()) >= 14 and sizes["matrix"] >= 20


def test_a_slide_shows_an_excerpt_of_a_table_that_could_not_be_read():
    tree = hc.cluster(500 * np.random.default_rng(0).random((15, 2)))
    assert "6 of 15 clusters" in texts(tree.figure(0))
    assert "6 of 15 clusters" not in texts(tree.figure(0, panels="matrix"))


def test_only_a_light_figure_is_turned_dark_in_a_dark_notebook():
    light, dark = (
        TREE.figure(theme=theme)._repr_mimebundle_()["text/html"] for theme in ("light", "dark")
    )
    assert 'hct-light"' in light and 'hct-light"' not in dark
    assert 'alt="Complete linkage, Euclidean distance. Step 5 of 5' in light


def test_the_small_charts_have_a_scale():
    figure = hc.cluster([0, 10, 30, 90]).figure(0, panels="chart")
    assert {"0", "20", "40", "60", "0.0", "0.4"} <= set(texts(figure))
