"""axe-core has no serious finding."""

import pytest
from playwright.sync_api import expect

import hclust_teach as hc
from tests.browser.jupyter import button, dark_theme


@pytest.mark.parametrize(
    ("name", "place", "width"),
    [
        ("six", "#step=1&beat=2", 1280),
        ("six", "#method=diana&step=1&beat=3", 390),
        ("animals", "#step=30&beat=2", 390),
        ("comparison", "#step=3", 1280),
    ],
)
def test_a_saved_page(name, place, width, page, offline, pages, axe):
    page.set_viewport_size({"width": width, "height": 720})
    offline(pages(name), place)
    button(page, "Next").wait_for()
    assert axe(page) == []


def test_a_dark_page_and_a_worksheet(page, offline, tmp_path, axe):
    offline(hc.cluster([0, 1, 5]).save(tmp_path / "x.html", theme="dark"), "#step=1&beat=2")
    button(page, "Next").wait_for()
    assert axe(page) == []
    offline(hc.worksheet().save(tmp_path / "key.html", solutions=True))
    assert axe(page) == []


def test_the_quiz_explore_and_a_plain_player_in_both_themes(lab, page, axe):
    lab.run(
        page, "hc.quiz()", "hc.explore()", "tree = hc.cluster([0, 1, 5])\ntree", "tree.figure()"
    )
    expect(page.locator(".hct-player")).to_have_count(3)
    plain = page.locator(".hct-player").last
    assert axe(page, ".hct-player") == []
    button(page, "Show me").click()
    expect(boxes := page.locator(".hct-fields input")).to_have_count(4)
    for box in boxes.all():
        box.fill("0.23")
    button(page, "Check").click()
    expect(page.locator(".hct-feedback")).to_contain_text("to mend")
    assert axe(page, ".hct-player") == []
    figure = page.locator("img.hct-light:visible")
    expect(figure).to_have_css("filter", "none")
    with dark_theme(page):
        expect(figure).not_to_have_css("filter", "none")
        expect(plain).to_have_css("background-color", "rgb(17, 17, 17)")
        expect(plain.locator("text.hct-label").first).to_have_css("fill", "rgb(255, 255, 255)")
        assert axe(page, ".hct-player") == []
