from playwright.sync_api import expect

from hclust_teach.command import main
from tests.browser.support import at_rest


def test_the_course_has_an_index_and_working_players(page, offline, tmp_path, axe):
    main(["course", str(tmp_path)])
    asked = offline(tmp_path / "index.html")
    links = [link.get_attribute("href") for link in page.get_by_role("link").all()]
    assert len(links) == 12 and axe(page) == []
    for link in links[:-1]:  # The last is the assignment.
        offline(tmp_path / link)
        player = page.locator(".hct-player").first
        player.get_by_role("button", name="Next").click()
        expect(player.locator(".hct-heading")).to_contain_text("Step 1")
        if link == links[0]:
            at_rest(page)
            assert axe(page) == []
    assert asked == []
