"""Saved pages, opened from a file with the network blocked, in Chromium and in Firefox."""

from html import escape
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from playwright.sync_api import expect

import hclust_teach as hc
from tests.browser.support import in_both_browsers
from tests.support import AWKWARD, HERE, METHODS, awkward

pytestmark = in_both_browsers
TREE = hc.cluster(hc.datasets.six_points())


def test_the_address_remembers_the_method_and_the_step(page, offline, pages):
    asked = offline(pages("six"), "#method=complete&step=3")
    expect(page.get_by_role("status")).to_contain_text("p4 and {p3,p6} merge at 0.22")
    page.get_by_label("Method").select_option("ward")
    expect(page.get_by_role("status")).to_contain_text("sum of squares")
    page.get_by_role("slider", name="Step").fill("4")
    page.wait_for_url("**#method=ward&step=4")
    page.get_by_text("SciPy's linkage matrix").click()
    expect(page.locator(".hct-row")).to_contain_text("Z[3] = [0, 8, 0.3258, 4]")
    assert asked == []


def test_the_network_really_is_blocked(page, offline, tmp_path):
    with HTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler) as ours:
        address = f"http://127.0.0.1:{ours.server_port}/x.png"
        (tmp_path / "x.html").write_text(f'<img src="{address}">')
        assert offline(tmp_path / "x.html") == [address]
    page.errors.clear()


def test_a_link_from_mid_step_opens_that_beat(page, offline, pages):
    offline(pages("six"), "#method=diana&step=1")
    heading = page.locator(".hct-heading")
    expect(heading).to_have_text("Step 1 of 5 · Split")
    for beat in ("Find", "Splinter"):
        page.keyboard.press("ArrowRight")
        expect(heading).to_have_text(f"Step 2 of 5 · {beat}")
        page.reload()
        expect(heading).to_have_text(f"Step 2 of 5 · {beat}")
    assert page.url.endswith("#method=diana&step=2&beat=2")


def test_scipys_row_is_that_of_the_step_in_view(page, offline, pages):
    offline(pages("six"), "#step=1")
    page.get_by_role("button", name="Next").click()
    expect(page.locator(".hct-row")).to_contain_text("Z[1] = [1, 4, 0.1389, 2]")


@pytest.mark.parametrize(
    ("typed", "title", "said"),
    [
        ("Complete", "Complete linkage", ""),
        ("upgma", "Average linkage", ""),
        ("Ward.D2", "Single linkage", "Ward linkage (needs Euclidean distance) is not on this"),
        ("<b>constructor", "Single linkage", 'There is no method "<b>constructor". This is Single'),
    ],
)
def test_a_link_shows_the_method_that_it_names_or_says_why_not(
    typed, title, said, page, offline, pages
):
    offline(pages("three"), f"#method={typed}")
    expect(page.locator(".hct-title")).to_contain_text(title)
    alarm = page.locator(".hct-alarm").text_content()
    assert said in alarm and bool(said) == bool(alarm)


def test_play_goes_on_where_the_address_cannot_change(page, offline, tmp_path):
    saved = hc.cluster([0, 1, 5]).save(tmp_path / "x.html", pace=20)
    inner = escape(saved.read_text(encoding="utf-8"))
    frame = f'<meta charset="utf-8"><iframe sandbox="allow-scripts" srcdoc="{inner}"></iframe>'
    (tmp_path / "outer.html").write_text(frame, encoding="utf-8")
    offline(tmp_path / "outer.html")
    player = page.frame_locator("iframe")
    player.get_by_role("button", name="Play").click()
    expect(player.get_by_role("status")).to_contain_text("One cluster is left")


def test_a_frame_like_marimos_grows_to_hold_the_player(page, offline, tmp_path):
    inner = escape(hc.compare()._repr_html_())
    frames = (
        '<meta charset="utf-8"><script>function __resizeIframe() {}</script>'
        f'<iframe width=1000 height=100 srcdoc="{inner}" onload="__resizeIframe(this)"></iframe>'
        f'<iframe id="fixed" width=1000 height=100 srcdoc="{inner}"></iframe>'
    )
    (tmp_path / "x.html").write_text(frames, encoding="utf-8")
    offline(tmp_path / "x.html")
    expect(page.frame_locator("[onload]").get_by_role("slider")).to_be_in_viewport(ratio=1)
    expect(page.frame_locator("#fixed").get_by_role("slider")).to_be_attached()
    expect(page.locator("#fixed")).to_have_css("height", "100px")


def test_a_clicker_leaves_a_slide_after_the_last_beat(page, offline, tmp_path):
    deck = "<script>addEventListener('keydown', (e) => (document.title += e.key))</script>"
    slide = f'<meta charset="utf-8"><div class="reveal">{hc.cluster([0, 1])._repr_html_()}</div>'
    (tmp_path / "x.html").write_text(slide + deck, encoding="utf-8")
    offline(tmp_path / "x.html")
    page.get_by_role("button", name="Next").click()
    for _ in range(2):
        page.keyboard.press("PageDown")
    expect(page.get_by_role("status")).to_contain_text("One cluster is left")
    assert page.title() == "PageDown"


@pytest.mark.parametrize("first", [0, 1])
def test_a_stored_player_runs_beside_todays(first, page, offline, tmp_path):
    """Both outputs are in the page before either script runs, as can happen in a notebook."""
    stored = (HERE / "stored" / "output_v1.html").read_text(encoding="utf-8")
    hosts, scripts = zip(
        *(html.split("<script>") for html in (stored, TREE._repr_html_())), strict=True
    )
    html = "<script>".join(
        ["<meta charset='utf-8'>" + "".join(hosts), scripts[first], scripts[1 - first]]
    )
    (tmp_path / "x.html").write_text(html, encoding="utf-8")
    offline(tmp_path / "x.html")
    players = page.locator(".hct, .hct-player")
    expect(players).to_have_count(2)
    # Neither's style sheet reaches the other.
    expect(players.first.locator(".hct-panels")).to_have_css("display", "grid")
    expect(players.last.locator(".hct-panels")).to_have_css("display", "block")
    expect(players.first.locator("table")).to_have_css("position", "static")
    for player, best in zip(players.all(), ("1", "0.11"), strict=True):
        player.get_by_role("button", name="Next").click()
        expect(player.locator("td.best")).to_have_text(best)
        expect(player.locator(".hct-row")).to_contain_text("Z")


@pytest.mark.parametrize("solutions", [False, True])
@pytest.mark.parametrize("method", ["ward_sse", "diana"])
def test_a_sheet_of_ten_points_fits_a4(method, solutions, page, offline, tmp_path):
    page.set_viewport_size({"width": 640, "height": 1000})  # A4 less margins of 2 cm.
    page.emulate_media(media="print")
    offline(hc.worksheet(10, method).save(tmp_path / "x.html", solutions=solutions))
    assert page.evaluate("document.documentElement.scrollWidth") <= 640


def test_dragging_the_cut_line_moves_to_that_step(page, offline, blobs):
    offline(blobs)
    box = page.locator("[data-panel=dendrogram]").bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + box["height"] - 15)
    page.mouse.down()
    page.mouse.move(box["x"] + 200, box["y"] + 0.8 * box["height"], steps=5)
    page.mouse.up()
    expect(page.get_by_role("slider", name="Step")).to_have_value("196")
    dots = page.locator("[data-panel=points] .hct-point")
    assert len(set(dots.evaluate_all("dots => dots.map(dot => getComputedStyle(dot).fill)"))) == 4


@pytest.mark.parametrize("width", [390, 1280])
def test_nothing_is_clipped_and_nothing_jumps(width, page, offline, pages):
    page.set_viewport_size({"width": width, "height": 720})
    offline(pages("six"))
    for method in METHODS:
        page.get_by_label("Method").select_option(method)
        page.wait_for_url(f"**#method={method}*")
        page.get_by_role("slider", name="Step").fill("0")
        problems = page.evaluate(
            """async () => {
                const problems = [], next = document.querySelector(".hct-next");
                const caption = document.querySelector(".hct-caption");
                const place = () => next.getBoundingClientRect().top;
                for (const first = place(); next.ariaDisabled !== "true"; next.click()) {
                    await new Promise(requestAnimationFrame);
                    if (place() !== first) problems.push("jumps");
                    if (document.querySelector(".hct-scrolls")) problems.push("table");
                    const hidden = caption.scrollHeight - caption.clientHeight;
                    // A phone may have to scroll a long caption.
                    if (hidden > (innerWidth > 400 ? 1 : 100)) problems.push(caption.textContent);
                }
                return problems;
            }"""
        )
        assert problems == [], method


def test_labels_stay_text(page, offline, tmp_path):
    offline(hc.cluster(awkward()).save(tmp_path / "x.html", title="<i>$1</i>"))
    expect(page.get_by_role("rowheader")).to_have_text(AWKWARD)
    expect(page.locator("text.hct-label")).to_have_text(AWKWARD)
    expect(page.get_by_role("heading")).to_have_text("<i>$1</i>")


def test_a_page_says_what_was_left_out(page, offline, tmp_path):
    offline(hc.cluster(hc.read("t,<b> id,x\na,7,1\nb,3,4")).save(tmp_path / "x.html"))
    expect(page.get_by_text('Left out: "<b> id" (an id).')).to_be_visible()


def test_only_the_chosen_panels_show(page, offline, tmp_path):
    tree = hc.cluster([[0, 0], [1, 2], [5, 1]])
    offline(tree.save(tmp_path / "x.html", panels=["points", "dendrogram"], theme="dark"))
    expect(page.locator("[data-panel]:visible")).to_have_count(2)
    expect(page.get_by_role("table")).to_be_hidden()
    expect(page.locator(".hct-player")).to_have_css("background-color", "rgb(20, 22, 26)")


def test_a_comparison_steps_by_number_of_clusters(page, offline, tmp_path):
    offline(hc.compare(methods=["single", "diana"]).save(tmp_path / "x.html"))
    page.get_by_role("slider", name="Step").fill("3")
    expect(page.locator(".hct-heading")).to_have_text("Step 3 · 3 clusters · they part")
    expect(page.locator(".hct-rim:visible")).to_have_count(3)
    expect(page.locator(".hct-bracket:visible")).to_have_count(6)
