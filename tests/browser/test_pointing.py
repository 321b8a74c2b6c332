"""Fingers and mice on a player."""

import pytest
from playwright.sync_api import expect

import hclust_teach as hc
from hclust_teach.engine.tree import Tree
from tests.browser.jupyter import button, centre
from tests.browser.support import go_to, in_both_browsers, swipe

TREE = hc.cluster(hc.datasets.six_points())


@pytest.fixture
def tree(page, offline, tmp_path):
    """The dendrogram of a phone's player at step 1, in a page that scrolls."""
    page.set_viewport_size({"width": 390, "height": 720})
    html = f'<!doctype html><meta charset="utf-8">{TREE._repr_html_()}<p style="height:2000px">'
    (tmp_path / "x.html").write_text(html, encoding="utf-8")
    offline(tmp_path / "x.html")
    button(page, "Tree").tap()
    go_to(page, 1)
    return page.locator("[data-panel=dendrogram]")


def test_a_swipe_over_the_dendrogram_scrolls(page, tree):
    x, y = centre(tree)
    swipe(page, (x, y + 50), (x, y - 70))
    page.wait_for_function("scrollY > 50")
    expect(page.get_by_role("slider")).to_have_value("1")


def test_a_finger_drags_the_cut_by_its_knob(page, tree):
    x, y = centre(tree.locator(".hct-handle"))
    swipe(page, (x, y), (x, tree.bounding_box()["y"] + 5))
    expect(page.get_by_role("slider")).to_have_value("5")
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("how", ["tap", "click"])
def test_a_name_selects_its_cluster_and_the_step_stays(how, page, tree):
    go_to(page, 2)
    getattr(tree.get_by_text("p3", exact=True), how)()
    page.mouse.move(0, 0)
    expect(tree.locator(".hct-name.hct-lit")).to_have_text(["p3", "p6"])
    expect(page.locator(".hct-members")).to_have_text("p3, p6")
    expect(page.get_by_role("slider")).to_have_value("2")
    getattr(tree, how)(position={"x": 100, "y": 10})
    expect(tree.locator(".hct-name.hct-lit")).to_have_text(["p2", "p5"])
    expect(page.locator(".hct-members")).to_be_hidden()


@pytest.mark.parametrize("how", ["tap", "hover"])
def test_a_brief_name_lists_its_members(how, page, offline, pages):
    offline(pages("animals"), "#step=36")
    animals = hc.datasets.animals()
    members = {animals.labels[row] for row in hc.cluster(animals, "ward")[35].whole.members}
    for place in (page.get_by_role("table"), page.get_by_role("status")):
        getattr(place.get_by_text("C36 (16)").first, how)()
        expect(page.locator(".hct-members")).to_be_in_viewport(ratio=1)
        assert set(page.locator(".hct-members").inner_text().split(", ")) == members


def test_a_click_on_the_chart_goes_to_that_many_clusters(page, offline, pages):
    offline(pages("six"))
    page.mouse.click(*centre(page.locator("[data-panel=chart]").get_by_text("3", exact=True).first))
    expect(page.get_by_role("slider")).to_have_value("3")


BLOBS = hc.cluster(hc.datasets.blobs(), "ward")


@pytest.fixture
def crowd(page, offline, blobs):
    """A player of 200 points, in two clusters."""
    page.set_viewport_size({"width": 1280, "height": 720})
    offline(blobs)
    go_to(page, 198)
    return page.locator(".hct-tip")


def test_any_point_or_leaf_gives_its_name_and_its_clusters_members(page, crowd):
    row = int(BLOBS.data.points[:, 1].argmax())
    place = Tree(BLOBS).order.starts[row]
    name = f"p{row + 1} (class {BLOBS.data.classes[row]})"
    x, y = centre(page.locator(f".hct-point[data-span='{place} {place + 1}']"))
    cluster = BLOBS.clusters(2)[BLOBS.cut(2)[row]]
    page.mouse.move(x, y - 7)
    expect(crowd.locator("strong")).to_have_text(f"{name} in {cluster.label}")
    page.mouse.move(0, 0)
    expect(crowd).to_be_hidden()
    page.touchscreen.tap(x, y - 15)
    members = crowd.locator(".hct-members")
    expect(members).to_have_text(", ".join(cluster))
    members.hover()
    page.mouse.wheel(0, 500)
    page.wait_for_function("document.querySelector('.hct-members').scrollTop > 0")

    tree = page.locator("[data-panel=dendrogram]")
    grid, strip = (
        tree.locator(part).first.bounding_box() for part in (".hct-grid", ".hct-class-0")
    )
    for place in (0, 77, 199):
        page.mouse.move(grid["x"] + 0.5 + (grid["width"] - 1) * (place + 0.5) / 200, strip["y"] - 4)
        expect(crowd.locator("strong")).to_contain_text(f"p{Tree(BLOBS).order.leaves[place] + 1} (")


@in_both_browsers
def test_the_box_finds_a_name_and_follows_it_from_step_to_step(page, crowd):
    box, place = page.get_by_role("searchbox", name="Find a name"), Tree(BLOBS).order.starts[16]
    box.press_sequentially("P17 ")
    expect(crowd.locator("strong")).to_contain_text("p17 (")
    expect(page.get_by_role("slider")).to_have_value("198")
    go_to(page, 3)
    ring = page.locator("[data-panel=points] .hct-found")
    dot = page.locator(f".hct-point[data-span='{place} {place + 1}']")
    assert centre(ring) == pytest.approx(centre(dot), abs=2)
    expect(page.locator("[data-panel=dendrogram]").get_by_text("p17", exact=True)).to_be_visible()
    box.fill("class 3")
    box.press("Enter")
    expect(page.locator(".hct-count")).to_have_text("2 of 50")
    box.fill("nobody")
    expect(page.locator(".hct-count")).to_have_text("none")
    expect(page.locator(".hct-found")).to_have_count(0)
