"""The course's pages without --live, opened as files."""

from playwright.sync_api import expect

from hclust_teach.command import main
from tests.browser.support import at_rest

# What a phone's reader could not read, or not without scrolling that the page doesn't announce.
UNREADABLE = """() => {
    const found = document.documentElement.scrollWidth > innerWidth ? ["the page is too wide"] : [];
    for (const image of document.querySelectorAll(".output_area img")) {
        const meant = image.getAttribute("width") ?? image.naturalWidth;
        if (image.width < Math.min(0.8 * meant, 790)) found.push(image.alt);
    }
    for (const mark of document.querySelectorAll("table mark:has(strong)")) {
        const { left, right } = mark.getBoundingClientRect();
        if (left < 0 || right > innerWidth) found.push(`the marked ${mark.textContent}`);
    }
    for (const words of document.querySelectorAll(".output_area p, .sentence")) {
        if (words.scrollWidth > innerWidth) found.push(words.textContent);
    }
    return found;
}"""


def test_the_course_reads_on_a_phone_from_one_lesson_to_the_next(page, offline, tmp_path, axe):
    main(["course", str(tmp_path)])
    page.set_viewport_size({"width": 390, "height": 720})
    asked = offline(tmp_path / "index.html")
    assert page.get_by_role("link").count() == 12 and axe(page) == []
    page.get_by_role("link").first.click()
    expect(page.locator(".hct-still").first).to_contain_text("Download the notebook, and run it")
    for number in range(11):  # The last is the assignment.
        player = page.locator(".hct-player").first
        player.get_by_role("button", name="Next").click()
        expect(player.locator(".hct-heading")).to_contain_text("Step 1")
        expect(page.locator(".hct-output > img")).to_have_count(0)
        assert page.evaluate(UNREADABLE) == []
        text = page.locator("main").inner_text()
        for impossible in ("Run All", "Run this cell", "Click the", "Double-click", "Drag a point"):
            assert impossible not in text
        if number == 0:
            at_rest(page)
            assert axe(page) == []
        assert (tmp_path / page.locator("nav [download]").get_attribute("href")).is_file()
        page.get_by_role("link", name="Next: ").click()
        page.wait_for_load_state()
    expect(page.locator("main")).to_contain_text("To do this assignment, download the notebook")
    assert asked == []
