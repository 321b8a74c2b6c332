"""Fingers and mice on a player."""

import pytest
from playwright.sync_api import expect

import hclust_teach as hc
from tests.browser.jupyter import button, centre
from tests.browser.support import go_to, swipe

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
