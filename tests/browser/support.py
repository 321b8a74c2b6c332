"""Looking at a player, and touching it."""

import pytest
from playwright.sync_api import expect

in_both_browsers = pytest.mark.parametrize("browser", ["chromium", "firefox"], indirect=True)

# What is wrong with how a player fits: its place in the window, its text's size, and overflow.
MISFITS = """(player) => {
    const found = [];
    const frame = player.closest(".jp-WindowedPanel-outer")?.getBoundingClientRect();
    const [low, high] = frame ? [frame.top, frame.bottom] : [0, innerHeight];
    const own = player.getBoundingClientRect();
    if (own.height > high - low + 1) found.push(`${own.height} high, in ${high - low}`);
    if (player.scrollWidth > own.width + 1 || own.right > innerWidth + 1) found.push("too wide");
    const texts = document.createTreeWalker(player, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
        const { parentElement: node, data } = texts.currentNode;
        if (!data.trim() || !node.checkVisibility() || node.closest("option")) continue;
        const matrix = node.getScreenCTM?.();
        const zoom = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
        const size = zoom * parseFloat(getComputedStyle(node).fontSize);
        if (size < 11.95) found.push(`"${data}" is ${size} pixels`);
        const { left, right, top, bottom } = node.getBoundingClientRect();
        const past = Math.max(own.x - left, right - own.right, own.y - top, bottom - own.bottom);
        if (past > 0 && !node.closest(".hct-caption")) found.push(`"${data}" is outside`);
    }
    if (player.querySelector(".hct-scrolls")) found.push("the table scrolls");
    return found;
}"""


def at_rest(page):
    expect(page.locator(".hct-moving")).to_have_count(0)


def go_to(player, step):
    player.get_by_role("slider", name="Step").fill(str(step))


def swipe(page, start, end):
    """A real finger, through the browser's own input."""
    session = page.context.new_cdp_session(page)
    way = [[a + (b - a) * k / 8 for a, b in zip(start, end, strict=True)] for k in range(9)]
    for kind, places in [("Start", way[:1]), *(("Move", [xy]) for xy in way[1:]), ("End", [])]:
        points = [{"x": x, "y": y} for x, y in places]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        page.wait_for_timeout(20)
