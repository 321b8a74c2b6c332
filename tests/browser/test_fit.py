"""The whole player in the window, with text that can be read."""

import numpy as np
import pytest
from playwright.sync_api import expect

import hclust_teach as hc
from tests.browser.jupyter import button, command
from tests.browser.support import MISFITS, go_to, in_both_browsers

SIZES = [(1280, 720), (390, 720), (700, 900), (1920, 1080)]


def check_beats(page, player, steps, beats=3):
    """From each of these steps onward, with each picture that can be chosen."""
    for step in steps:
        go_to(player, step)
        for _ in range(beats):
            for choice in player.locator(".hct-picker button").all() or [None]:
                if choice:
                    choice.evaluate("one => one.click()")
                assert player.evaluate(MISFITS) == [], player.locator(".hct-heading").inner_text()
            player.press("PageDown")


@pytest.fixture(autouse=True)
def only_stills(page, browser):
    if browser.browser_type.name == "chromium":
        page.emulate_media(reduced_motion="reduce")


@pytest.mark.parametrize(
    ("name", "place", "steps"),
    [
        ("six", "#method=ward", (0, 3)),
        ("six", "#method=diana", (0, 2)),
        ("fifteen", "", (0, 7)),
        ("animals", "", (0, 27, 35)),
        ("crowd", "", (0, 505, 515)),
        ("comparison", "", (2,)),
    ],
)
def test_a_page_fits_its_window(name, place, steps, page, offline, pages):
    offline(pages(name), place)
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(120)
        check_beats(page, page.locator(".hct-player"), steps)
        assert page.evaluate("document.documentElement.scrollHeight") <= height


@in_both_browsers
def test_two_thousand_points_fit_too(page, offline, two_thousand):
    offline(two_thousand)
    for width, height in SIZES[:2]:
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(500)
        check_beats(page, page.locator(".hct-player"), (0, 1984), beats=1)


@pytest.fixture(scope="module")
def two_thousand(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "x.html"
    output = hc.cluster(np.random.default_rng(0).random((2000, 2)), "ward")._repr_html_()
    assert len(output) < 2e6
    path.write_text(f'<!doctype html><meta charset="utf-8">{output}', encoding="utf-8")
    return path


def test_every_player_fits_a_laptops_jupyterlab_beside_the_file_browser(lab, page):
    page.set_viewport_size({"width": 1366, "height": 768})
    cells = ["hc.cluster(hc.datasets.six_points())", "hc.cluster(hc.datasets.animals(), 'ward')"]
    lab.run(page, *cells, "hc.explore()", "hc.compare()", "hc.quiz()")
    command(page, "filebrowser:activate")
    page.evaluate("jupyterapp.shell.expandLeft()")
    expect(page.locator(".hct-player")).to_have_count(5)
    expect(page.locator(".jp-FileBrowser")).to_be_visible()
    page.wait_for_timeout(500)
    *players, quiz = page.locator(".hct-player").all()
    for player, steps in zip(players, [(0,), (0, 27), (0,), (2,)], strict=True):
        check_beats(page, player, steps)
    expect(players[1].locator("[data-panel=dendrogram] text.hct-name")).to_have_count(42)
    button(quiz, "Show me").click()
    expect(quiz.get_by_role("textbox")).to_have_count(4)
    assert quiz.evaluate(MISFITS) == []
    for box in quiz.get_by_role("textbox").all():
        box.fill("0.9")
    button(quiz, "Check").click()
    expect(quiz).to_contain_text("4 boxes of 4 to mend")
    page.wait_for_timeout(200)
    assert quiz.evaluate(MISFITS) == []


def test_a_table_that_cannot_be_read_gives_way_to_its_excerpt(page, offline, pages):
    offline(pages("fifteen"), "#step=1&beat=2")
    expect(page.get_by_role("columnheader")).to_have_count(15)
    page.set_viewport_size({"width": 390, "height": 720})
    expect(page.get_by_role("columnheader")).to_have_count(6)
    expect(page.get_by_role("table")).to_contain_text("6 of 15 clusters")
    expect(page.locator("td.new")).to_have_count(4)


def test_on_a_phone_the_reader_chooses_the_picture(page, offline, pages):
    page.set_viewport_size({"width": 390, "height": 720})
    offline(pages("six"))
    shown = page.locator("[data-panel]:visible")
    expect(shown).to_have_attribute("data-panel", "points")
    button(page, "Tree").tap()
    expect(shown).to_have_attribute("data-panel", "dendrogram")
    for part in (
        shown,
        page.get_by_role("table"),
        page.get_by_role("status"),
        button(page, "Next"),
    ):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_panel_fills_its_box_and_its_text_keeps_its_size(page, offline, pages):
    offline(pages("six"), "#step=5")
    sizes = []
    for height in (760, 1100):
        page.set_viewport_size({"width": 1280, "height": height})
        page.wait_for_timeout(150)
        tree = page.locator("[data-panel=dendrogram]")
        sizes.append(
            [tree.locator(s).last.bounding_box()["height"] for s in (".hct-grid", ".hct-name")]
        )
    (low, name), (high, same_name) = sizes
    assert high > 1.5 * low and same_name == pytest.approx(name, abs=1)


def test_a_button_gives_full_screen(page, offline, tmp_path):
    start = '<!doctype html><meta charset="utf-8"><div style="width:600px">'
    (tmp_path / "x.html").write_text(start + hc.compare()._repr_html_(), encoding="utf-8")
    offline(tmp_path / "x.html")
    button(page, "Full screen").click()
    expect(page.locator(".hct-player:fullscreen [data-panel^=points]:visible")).to_have_count(4)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".hct-heading")).to_contain_text("Step 1")
    button(page, "Full screen").click()
    expect(page.locator(":fullscreen")).to_have_count(0)
