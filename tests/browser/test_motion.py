"""Motions in the player. The page's clock is stopped, and moved on by hand."""

import pytest
from playwright.sync_api import expect

import hclust_teach as hc
from hclust_teach.engine.tree import tree_of
from hclust_teach.scene.tree_scene import TreeScene
from tests.browser.jupyter import button, centre
from tests.browser.support import at_rest, go_to, in_both_browsers

SCENE = TreeScene(tree_of(hc.datasets.six_points()))
LOOKS = """(panels) => [...panels.querySelectorAll("*")].filter((one) => one.checkVisibility()).map(
    (one) => {
        const { fill, stroke, color, opacity, visibility, clipPath } = getComputedStyle(one);
        const place = one.getBoundingClientRect().toJSON();
        return [one.tagName, place, fill, stroke, color, opacity, visibility, clipPath];
    })"""


@pytest.fixture
def stopped(page, offline, pages):
    def open_page(name, place):
        page.clock.install(time=0)
        offline(pages(name), place)
        page.get_by_role("slider").wait_for()
        page.clock.pause_at(1000)

    return open_page


def height_of(locator):
    return locator.evaluate("one => one.getBBox().height")


@pytest.mark.own_profile
def test_the_winner_travels_into_the_new_row_when_the_scene_says(page, stopped):
    stopped("six", "#step=1&beat=1")
    page.keyboard.press("PageDown")
    start, length = SCENE.beat(2).motion.trips[0].timing
    card, target = page.locator(".hct-copy.best:visible"), page.locator("td.new").first
    page.clock.run_for(round(1000 * start) - 40)
    expect(card).to_have_count(0)
    expect(page.locator("td.fed")).to_have_text(["0.22"])
    expect(target).to_have_css("color", "rgba(0, 0, 0, 0)")
    page.clock.run_for(40 + round(500 * length))
    expect(card).to_have_text("0.22")
    (x, top), (_, bottom) = centre(page.locator("td.fed")), centre(target)
    assert centre(card) == pytest.approx((x, (top + bottom) / 2), abs=(bottom - top) / 10)
    page.clock.run_for(40 + round(500 * length))
    expect(card).to_have_count(0)
    expect(target).not_to_have_css("color", "rgba(0, 0, 0, 0)")


@pytest.mark.own_profile
def test_back_plays_the_same_motion_in_reverse(page, stopped):
    stopped("six", "#step=2&beat=2")
    bracket = page.locator("[data-panel=dendrogram] .hct-bracket").nth(1)
    seen = {}
    for key in ("PageDown", "PageUp"):
        page.keyboard.press(key)
        cell = page.locator("tbody tr:last-child td").first  # It slides up as two rows close.
        seen[key] = []
        for _ in range(round(SCENE.beat(6).motion.seconds * 5) - 1):
            page.clock.run_for(200)
            seen[key].append((height_of(bracket), centre(cell)[1]))
        page.clock.run_for(400)
    (heights, ys), (heights_back, ys_back) = (zip(*seen[key], strict=True) for key in seen)
    assert heights[0] < heights[2] < heights[4] and ys[0] > ys[3] > ys[5]
    assert heights_back[::-1][1:] == pytest.approx(heights[1:], abs=0.06 * heights[-1])
    assert ys_back[::-1] == pytest.approx(ys, abs=4)


@pytest.mark.own_profile
def test_a_press_during_a_motion_is_obeyed_at_once_and_leaves_no_trace(page, stopped):
    stopped("six", "#step=2")
    panels = page.locator(".hct-panels")
    still = panels.evaluate(LOOKS)
    go_to(page, 0)
    page.locator(".hct-player").focus()
    for step in (1, 2):
        for beat in ("Find", "Update", "Merge"):
            page.keyboard.press("PageDown")
            assert page.locator(".hct-heading").text_content() == f"Step {step} of 5 · {beat}"
            page.clock.run_for(500)
            expect(page.locator(".hct-moving")).to_have_count(1)
    page.clock.run_for(3000)
    assert panels.evaluate(LOOKS) == still


@pytest.mark.own_profile
def test_the_slider_jumps_and_reduced_motion_has_only_stills(page, stopped):
    stopped("comparison", "")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".hct-heading")).to_contain_text("Step 1")
    assert page.locator(".hct-moving").count() == 0
    button(page, "Next").click()
    assert page.locator(".hct-moving").count() == 1
    page.emulate_media(reduced_motion="reduce")
    button(page, "Next").click()
    assert page.locator(".hct-moving").count() == 0


@pytest.mark.own_profile
def test_among_many_points_the_link_and_the_bracket_still_grow(page, stopped):
    stopped("animals", "#step=25&beat=1")
    page.keyboard.press("PageDown")
    sizes = []
    for _ in range(3):
        page.clock.run_for(110)
        newest = (page.locator(f".hct-{role}:not(.hct-off)").last for role in ("link", "twig"))
        sizes.append([mark.evaluate("one => one.getTotalLength()") for mark in newest])
    assert all(a < b < c for a, b, c in zip(*sizes, strict=True))


@in_both_browsers
def test_every_motion_of_a_split_ends_on_its_still(page, offline, pages):
    offline(pages("six"), "#method=diana")
    page.get_by_label("Speed").select_option("very fast")
    for _ in range(5):
        button(page, "Next").click()
        at_rest(page)
        expect(page.locator(".hct-copy")).to_have_count(0)
    expect(page.locator(".hct-heading")).to_have_text("Step 1 of 5 · Split")
    expect(page.locator(".hct-rim:visible")).to_have_count(2)
