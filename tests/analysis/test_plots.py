"""The plain figures: what was drawn, beside SciPy's, and whether it can be read."""

import warnings
from itertools import combinations

import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.text import Text
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import pdist

import hclust_teach as hc
from hclust_teach.drawing.style import CLASS_COLOURS
from hclust_teach.engine.tree import Tree, tree_of
from tests.support import AWKWARD, METHODS, awkward, points, samples

SIX = hc.cluster(hc.datasets.six_points(), "complete")
ANIMALS = hc.cluster(hc.datasets.animals(), "ward")
NOISE = np.random.default_rng(0).normal(size=(300, 5))


def new_ax(*size):
    return Figure(size or None).subplots()


def part(ax, label):
    return next(one for one in ax.get_children() if one.get_label() == label)


def names(axis):
    return [label.get_text() for label in axis.get_ticklabels()]


def drawn_texts(figure, monkeypatch):
    """Each text that reaches the page, with its box."""
    found, draw = [], Text.draw

    def noting(text, renderer):
        draw(text, renderer)
        if text.get_visible() and text.get_text():
            found.append((text.get_text(), text.get_window_extent(renderer).padded(-0.7)))

    with monkeypatch.context() as patch:
        patch.setattr(Text, "draw", noting)
        FigureCanvasAgg(figure).draw()
    return found


@pytest.mark.parametrize("method", METHODS)
def test_the_brackets_join_the_named_leaves_at_scipys_heights(method):
    for data in samples(7, 3):
        tree = hc.cluster(data, method)
        ax = tree.dendrogram(new_ax())
        under = {(i, 0): [data.labels.index(name)] for i, name in enumerate(names(ax.xaxis))}
        drawn = np.zeros((len(data),) * 2)
        for left, (_, up), _, right in part(ax, "_brackets").get_segments():
            a, b = under.pop(tuple(left)), under.pop(tuple(right))
            drawn[np.ix_(a, b)] = drawn[np.ix_(b, a)] = up
            under[(left[0] + right[0]) / 2, up] = a + b
        assert drawn[np.triu_indices(len(data), 1)] == pytest.approx(cophenet(tree.to_scipy()))


def test_the_plain_tree_has_no_steps_in_it_and_fills_its_axes():
    ax = SIX.dendrogram(new_ax())
    assert not ax.texts and not ax.lines and not ax.get_title()
    assert ax.get_xlim() == (-0.5, 5.5)
    assert ax.get_ylim() == pytest.approx((0, SIX[-1].height), abs=0.01)


@pytest.mark.parametrize("side", ["top", "bottom", "left", "right"])
def test_the_root_is_on_the_side_that_is_asked_for(side):
    ax = SIX.dendrogram(new_ax(), orientation=side)
    (x, y), label = ax.transLimits.transform(part(ax, "_brackets").get_segments()[-1][1]), "p1"
    assert {"top": y, "bottom": 1 - y, "left": 1 - x, "right": x}[side] > 0.95
    axis = ax.yaxis if side in ("left", "right") else ax.xaxis
    name = next(text for text in axis.get_ticklabels() if text.get_text() == label)
    box = name.get_window_extent(FigureCanvasAgg(ax.figure).get_renderer())
    x, y = ax.transAxes.inverted().transform(box.get_points().mean(axis=0))
    assert {"top": y, "bottom": 1 - y, "left": 1 - x, "right": x}[side] < 0


def test_every_name_shows_once_there_is_room():
    ax = hc.cluster(NOISE).dendrogram(new_ax(8, 4))
    assert names(ax.xaxis) == []
    ax.figure.set_size_inches(40, 4)
    assert sorted(names(ax.xaxis)) == sorted(f"p{i + 1}" for i in range(300))
    ax.figure.set_size_inches(8, 4)
    ax.set_xlim(9.5, 29.5)
    assert len(names(ax.xaxis)) == 20


def test_a_size_that_the_user_sets_stays():
    ax = ANIMALS.dendrogram(new_ax(8, 4), orientation="top")
    ax.tick_params(axis="x", labelsize=5, rotation=45)
    ax.figure.set_size_inches(12, 4)
    ax.get_xticklabels()[3].set_color("red")
    looks = [(t.get_size(), t.get_rotation(), t.get_color()) for t in ax.get_xticklabels()]
    assert set(looks) == {(5, 45, "black"), (5, 45, "red")} and looks.count((5, 45, "red")) == 1


def test_a_cut_has_a_colour_for_each_cluster_and_ink_above():
    ax = ANIMALS.dendrogram(new_ax(), height=5, orientation="top")
    brackets = part(ax, "_brackets")
    colours = [to_hex(colour) for colour in brackets.get_colors()]
    is_above = [corners[1, 1] > 5 for corners in brackets.get_segments()]
    assert [colour == "#000000" for colour in colours] == is_above and len(set(colours)) == 6
    assert set(part(ax, "_cut").get_ydata()) == {5}
    for number in ax.texts:
        name = names(ax.xaxis)[round(number.get_position()[0])]
        assert name in ANIMALS.clusters(height=5)[int(number.get_text())]
    assert len(ax.texts) == 5


def test_a_cut_has_the_players_colours():
    for tree, k in ((SIX, 2), (ANIMALS, 4), (ANIMALS, 12)):
        plain = part(tree.dendrogram(new_ax(), k=k), "_brackets").get_colors()
        panel = tree.figure(k=k, ax=new_ax()).axes[0].patches
        ours = {to_hex(p.get_edgecolor()) for p in panel if p.get_label() in ("bracket", "twig")}
        assert {to_hex(colour) for colour in plain} == {*ours, "#000000"}


def test_a_tie_leaves_no_room_for_a_line():
    tree = hc.cluster([0, 1, 2, 9])
    assert [len(tree.dendrogram(new_ax(), k=k).lines) for k in (2, 3)] == [1, 0]


def test_a_folded_tree_counts_its_leaves():
    tree = hc.cluster(NOISE, "ward")
    ax = tree.dendrogram(new_ax(), truncate=12, k=3)
    assert sorted(int(name[1:-1]) for name in names(ax.xaxis)) == sorted(
        map(len, tree.clusters(12))
    )
    with pytest.raises(ValueError, match="truncate must be 20 or more"):
        tree.dendrogram(new_ax(), truncate=12, k=20)


def test_halved_heights_say_whether_the_distances_are_ultrametric():
    tree = hc.cluster(hc.datasets.five_bacteria(), "upgma")
    ax = tree.dendrogram(new_ax(), halved=True, height=12)
    assert [b[1, 1] for b in part(ax, "_brackets").get_segments()] == [8.5, 11, 14, 16.5]
    assert [text.get_text() for text in ax.texts] == [*"012", "The distances are not ultrametric."]
    assert ax.get_ylabel() == "half the distance"


def test_similarities_fall_toward_the_root():
    ax = hc.cluster(hc.datasets.five_similarities()).dendrogram(new_ax())
    assert ax.yaxis_inverted() and part(ax, "_brackets").get_segments()[0][:2, 1] == pytest.approx(
        [1, 0.98]
    )


def test_the_style_settings_are_followed():
    with matplotlib.style.context(["dark_background", {"lines.linewidth": 3, "font.size": 15}]):
        ax = SIX.dendrogram(new_ax(), k=2)
        cycle = matplotlib.rcParams["axes.prop_cycle"].by_key()["color"]
    brackets = part(ax, "_brackets")
    assert {to_hex(colour) for colour in brackets.get_colors()} == {
        "#ffffff",
        *map(to_hex, cycle[:2]),
    }
    assert set(brackets.get_linewidths()) == {3} and ax.get_xticklabels()[0].get_size() == 15


def test_without_an_ax_it_takes_an_empty_one_and_never_draws_over_another():
    figure = pyplot.figure(figsize=(9, 3))
    first, second = SIX.dendrogram(), SIX.shepard()
    assert first.figure is figure is not second.figure
    _, (_, right) = pyplot.subplots(1, 2)
    assert SIX.dendrogram() is right


def test_the_strip_and_the_legend_give_each_leafs_class():
    ax = ANIMALS.dendrogram(new_ax(9, 5), orientation="top")
    legend = [text.get_text() for text in ax.get_legend().get_texts()]
    cells = [CLASS_COLOURS.index(to_hex(c).upper()) for c in part(ax, "_classes").get_facecolors()]
    known = dict(zip(ANIMALS.data.labels, ANIMALS.data.classes, strict=True))
    assert [legend[cell] for cell in cells] == [known[name] for name in names(ax.xaxis)]


def test_beyond_sixteen_classes_the_smallest_are_said_to_be_one():
    data = hc.Dataset.from_points(NOISE[:40], classes=[*range(20), *[19] * 20])
    legend = [text.get_text() for text in hc.cluster(data).dendrogram(new_ax()).get_legend().texts]
    assert (len(legend), legend[-2:]) == (16, ["class 19", "5 others"])


def test_a_steps_panels_are_in_the_datas_units():
    ax = SIX.figure(ax=new_ax()).axes[0]
    corners = np.concatenate(
        [p.get_path().vertices for p in ax.patches if p.get_label() == "bracket"]
    )
    assert set(corners[:, 1][corners[:, 1] > 0].round(9)) == {round(s.height, 9) for s in SIX}
    assert (corners[:, 0].min(), corners[:, 0].max()) == pytest.approx((0, 5))
    assert ax.transLimits.transform((0, 0.3))[1] == pytest.approx(0.7, abs=0.1)
    for tree in (SIX, hc.cluster(hc.datasets.blobs(100))):
        for ax in (
            tree.figure(0, panels="points", ax=new_ax()).axes[0],
            *tree.figure(0, panels="points").axes[-1:],
        ):
            dots = np.concatenate(
                [p.get_path().vertices for p in ax.patches if p.get_label() == "point"]
            )
            for end in (np.min, np.max):
                assert end(dots, axis=0) == pytest.approx(
                    end(tree.data.points, axis=0), abs=0.04 * np.ptp(dots)
                )
    ax = ANIMALS.figure(ax=new_ax(5, 10)).axes[0]
    assert part(ax, "twig").get_path().vertices[:, 0].max() == pytest.approx(ANIMALS[-1].height)


def test_a_heat_map_is_the_data_under_its_names():
    data = ANIMALS.data
    figure = ANIMALS.heatmap(k=4)
    assert [ax.get_label() for ax in figure.axes] == ["heatmap", "colour scale", "rows", "columns"]
    ax = figure.axes[0]
    rows = [data.labels.index(name) for name in names(ax.yaxis)]
    columns = [data.features.index(name) for name in names(ax.xaxis)]
    assert rows == Tree(ANIMALS).order.leaves.tolist()
    assert columns == tree_of(data.transposed(), "ward").order.leaves.tolist()
    assert (ax.images[0].get_array() == data.points[np.ix_(rows, columns)]).all()
    assert figure.axes[2].get_ylim() == ax.get_ylim() and figure.axes[3].get_xlim() == ax.get_xlim()
    own = hc.cluster(data.transposed(), metric="jaccard")
    assert names(ANIMALS.heatmap(columns=own).axes[0].xaxis) == [
        data.features[j] for j in Tree(own).order.leaves
    ]
    assert tuple(names(ANIMALS.heatmap(columns=False).axes[0].xaxis)) == data.features


def test_a_given_matrix_is_shown_reordered():
    tree = hc.cluster(hc.datasets.italian_cities())
    order = Tree(tree).order.leaves
    assert (
        tree.heatmap().axes[0].images[0].get_array() == tree.data.values[np.ix_(order, order)]
    ).all()


def test_values_of_both_signs_part_at_zero_and_another_metric_for_columns_is_said():
    rows = np.column_stack([NOISE[:20] + 0.5, np.ones(20)])
    figure = hc.cluster(rows, "average", metric="correlation").heatmap()
    low, high = figure.axes[0].images[0].get_clim()
    assert low == -high == -np.abs(rows).max()
    assert "Columns: Average linkage, Euclidean" in figure.texts[0].get_text().replace("\n", " ")


def test_a_tanglegrams_lines_join_each_name_to_itself():
    figure = hc.compare(ANIMALS.data, ["average", "diana"]).tanglegram()
    left, lines, right = figure.axes
    ends = [(round(line[0, 1]), round(line[-1, 1])) for line in lines.collections[0].get_segments()]
    ours, theirs = names(left.yaxis), names(right.yaxis)
    assert len(ends) == 42 and all(ours[i] == theirs[j] for i, j in ends)
    crossings = sum((a - c) * (b - d) < 0 for (a, b), (c, d) in combinations(ends, 2))
    assert figure.texts[0].get_text().startswith(f"{crossings} crossings.")


def test_a_tanglegram_colours_what_the_trees_share():
    left, _, right = hc.compare(methods=["single", "complete"]).tanglegram().axes
    ours, theirs = ([to_hex(c) for c in part(ax, "_brackets").get_colors()] for ax in (left, right))
    assert (
        ours[:2] == theirs[:2] and len({*ours[:2]}) == 2 and {*ours[2:], *theirs[2:]} == {"#000000"}
    )


def test_the_silhouette_plot_has_each_points_bar():
    found = SIX.validity(3)
    ax = found.figure().axes[0]
    bars = {
        names(ax.yaxis)[round(p.vertices[:4, 1].mean())]: p.vertices[1, 0]
        for p in ax.collections[0].get_paths()
    }
    assert bars == dict(zip(SIX.data.labels, found.silhouettes, strict=True))


def test_the_shepard_diagram_has_each_pair():
    ax = SIX.shepard(new_ax())
    wanted = np.column_stack([pdist(SIX.data.points), cophenet(SIX.to_scipy())])
    assert np.asarray(ax.collections[0].get_offsets()) == pytest.approx(wanted)


LONG = points(NOISE[:30], [f"University of the Far North, campus {i}" for i in range(30)])
CROWDED = hc.Dataset.from_points(
    NOISE[:64], classes=[f"kind {i % 14}" for i in range(64)]
).standardized()


@pytest.mark.parametrize("data", [SIX.data, LONG, CROWDED, points([3, 3])], ids=len)
def test_no_text_overlaps_or_leaves_a_plain_figure(data, monkeypatch):
    tree = hc.cluster(data, "average")
    for figure in (
        *(tree.dendrogram(k=2, orientation=side).figure for side in (None, "left", "bottom")),
        tree.heatmap(k=2),
        tree.validity(2).figure(),
        hc.compare(data, ["average", "ward"]).tanglegram(),
    ):
        boxes = drawn_texts(figure, monkeypatch)
        assert {text[-2:] for text, _ in boxes} >= {label[-2:] for label in data.labels}
        assert [
            (a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)
        ] == []
        assert [
            text
            for text, box in boxes
            if not all(figure.bbox.contains(*xy) for xy in box.get_points())
        ] == []


def test_users_text_stays_text():
    data = awkward()
    data = hc.Dataset.from_points(
        data.points, data.labels, features=["$a$", "_b"], classes=["$x_", "_y"] * 4
    )
    tree = hc.cluster(data)
    with warnings.catch_warnings(action="ignore"):
        for figure in (tree.dendrogram().figure, tree.heatmap(), tree.validity(2).figure()):
            FigureCanvasAgg(figure).draw()
            texts = [text for text in figure.findobj(Text) if text.get_visible()]
            assert {text.get_text() for text in texts} >= set(AWKWARD[:-1])
            assert not any(text.get_parse_math() for text in texts if "$" in text.get_text())


def test_what_was_changed_is_said_in_each():
    tree = hc.cluster(SIX.data.standardized())
    two = hc.compare([tree, tree])
    for figure in (
        tree.dendrogram().figure,
        tree.heatmap(),
        tree.shepard().figure,
        tree.validity(2).figure(),
        two.tanglegram(),
    ):
        assert any("z-scores" in text.get_text() for text in figure.findobj(Text))


def test_what_is_too_large_is_refused_with_a_way_on():
    tree = hc.cluster(np.arange(2001) ** 1.5)
    with pytest.raises(ValueError, match=r"dendrogram\(truncate=30\)"):
        tree.figure()
    with pytest.raises(ValueError, match="Shepard diagram takes at most 2,000"):
        tree.shepard()
    assert len(part(tree.dendrogram(new_ax()), "_brackets").get_segments()) == 2000
    with pytest.raises(ValueError, match="columns=False"):
        hc.cluster(np.arange(30_003).reshape(3, -1)).heatmap()
    with pytest.raises(ValueError, match=r"takes two trees.*trees\[:2\]"):
        hc.compare().tanglegram()


@pytest.mark.parametrize("methods", [("ward", "single"), ("single", "ward")])
def test_trees_that_share_an_axis_all_stay_in_view(methods):
    trees = [hc.cluster([1, 2, 4, 8, 9, 30], method) for method in methods]
    for tree, ax in zip(trees, Figure().subplots(1, 2, sharey=True), strict=True):
        tree.dendrogram(ax, k=2)
    assert 1 < ax.get_ylim()[1] / max(tree[-1].height for tree in trees) < 1.1


def test_no_height_below_zero_is_ticked_beside_the_strips():
    ax = ANIMALS.dendrogram(new_ax(6, 1.5), k=3, orientation="top")
    assert ax.get_ylim()[0] < -3 and min(ax.get_yticks()) == 0
