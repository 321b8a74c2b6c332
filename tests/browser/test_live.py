"""The live site, from a sub-folder of a plain server. Each start of Python takes seconds."""

import base64
import io
import json
import re
import shutil
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import hclust_teach as hc
from hclust_teach.command import main
from hclust_teach.command.lessons import lessons
from hclust_teach.engine.start import named_methods
from hclust_teach.website.in_browser.workbench import Workbench
from tests.browser.conftest import needed
from tests.browser.jupyter import button, centre
from tests.browser.static import served, until_python_is
from tests.browser.support import MISFITS, at_rest, go_to, in_both_browsers, swipe
from tests.website.support import request, unpacked

pytestmark = pytest.mark.own_profile
HOMEWORK = "  A B C D E\nA 0\nB 2 0\nC 6 5 0\nD 10 9 4 0\nE 9 8 5 3 0"
LESSON = "01_merging_by_hand.html"
ASK_A_WORKER = """([address, requests]) => new Promise((resolve) => {
    const worker = new Worker(address, { type: "module", name: "workbench.Workbench" });
    const replies = [];
    worker.onmessage = ({ data }) => {
        if (data.to !== "python") replies.push(data);
        const answered = replies.filter((reply) => "notice" in reply).length;
        if (data.failure || answered === requests.length) resolve(JSON.stringify(replies));
    };
    for (const request of requests) worker.postMessage(request);
})"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    needed(shutil.which("npm"), "npm")
    root, own = tmp_path_factory.mktemp("www"), tmp_path_factory.mktemp("lessons")
    shutil.copy(lessons()[0], own)
    folder = root / "week 7" / "site"
    main(["course", str(folder), "--live", "--lessons", str(own)])
    with served(root) as (address, asked):
        yield SimpleNamespace(folder=folder, address=f"{address}week%207/site/", asked=asked)


def enter(page, text):
    page.get_by_role("textbox", name="Your data").fill(text)
    button(page, "Cluster").click()


def heading(page):
    return page.locator(".hct-heading")


def take_a_homework_matrix_from_the_box_to_a_link(site, page):
    box = page.get_by_role("textbox", name="Your data")
    enter(page, HOMEWORK)
    until_python_is("ready", page)
    expect(page.locator("#summary")).to_contain_text("Distances between 5 points")
    page.get_by_role("combobox", name="Method").select_option("complete")
    expect(page.locator(".hct-title")).to_have_text("Complete linkage, given distances")
    for _ in range(5):
        button(page, "Next").press("Enter")
    expect(page.locator(".hct-caption")).to_contain_text("max(10, 9) = 10")
    link = page.url
    assert link.endswith("&method=complete&step=2&beat=2")

    enter(page, "x,y\n1,2\n3,oops\n4,5")
    expect(page.locator("#problem")).to_contain_text('Row 2 has "oops" for "y"')
    expect(box).to_have_value(re.compile("oops"))
    enter(page, "<img src=x onerror=alert(x)>\n<b>\n</script>")
    expect(page.locator(".hct-table")).to_contain_text("<b>")
    button(page, "Solution").click()
    expect(page.locator(".sheet")).to_contain_text("</script>")
    assert page.locator("img").count() == 0

    page.goto("about:blank")
    site.asked.clear()
    page.goto(link)
    expect(box).to_have_value(HOMEWORK)
    box.fill("typed meanwhile")
    until_python_is("ready", page)
    expect(heading(page)).to_have_text("Step 2 of 4 · Update")
    expect(box).to_have_value("typed meanwhile")
    button(page, "Next").click()
    expect(heading(page)).to_have_text("Step 2 of 4 · Merge")
    assert not [path for path in site.asked if path.endswith(".bin")]


@pytest.mark.parametrize("browser", ["firefox"], indirect=True)
def test_a_homework_matrix_that_is_entered_before_python_has_started(site, page):
    page.goto(f"{site.address}try.html")
    take_a_homework_matrix_from_the_box_to_a_link(site, page)


def test_the_workbench_by_mouse_and_keys_and_then_a_homework_matrix(site, page, axe, tmp_path):
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto(f"{site.address}try.html")
    until_python_is("ready", page)
    box, player = page.get_by_role("textbox", name="Your data"), page.locator(".hct-player")
    assert player.evaluate(MISFITS) == [] and axe(page) == []
    x, y = centre(page.locator(".hct-point").first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y + 20, steps=6)
    page.mouse.up()
    expect(box).to_have_value(re.compile(r"^name,x,y\np1,0\.2"))
    page.keyboard.press("Delete")
    expect(page).to_have_url(re.compile("#data=name,x,y%0Ap2,"))

    box.fill("0\n1\n2\n3")
    box.press("Control+Enter")
    expect(heading(page)).to_have_text("Step 0 of 3")
    button(page, "Next").click()
    button(page, "Take the other tie").click()
    expect(page.locator(".hct-caption")).to_contain_text("p2 and p3")
    expect(page).to_have_url(re.compile(r"ties=1\.0&step=1&beat=1"))
    for move in (page.go_back, page.go_forward) * 3:  # With no pause.
        move()
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#summary")).to_contain_text("4 points with 1 feature")
    page.go_back()
    expect(page.locator("#summary")).to_contain_text("5 points with 2 features")

    (file := tmp_path / "towns.csv").write_text(
        "town;x;y\nZürich;1,5;2\nBern;3;3\nChur;9;1", "utf-16"
    )
    drag = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        event = {"type": kind, "x": 100, "y": 150, "data": drag}
        page.context.new_cdp_session(page).send("Input.dispatchDragEvent", event)
    expect(page.locator(".hct-table")).to_contain_text("Zürich")
    box.fill(f"{box.input_value()}\nSion;9;9")  # A view takes the box as it stands.
    file.write_text(box.input_value(), "utf-8")
    button(page, "Compare").click()
    expect(page.locator("#summary")).to_contain_text("Chur, Sion")
    expect(page.locator(".hct-title")).to_have_text("4 methods, Euclidean distance")
    button(page, "Solution").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    saved = hc.cluster(hc.read(file)).save(tmp_path / "x.md").read_text(encoding="utf-8")
    line = re.search(r"d\(Zürich, Bern\) = .* = 1\.80", saved)[0]
    assert line in Path(download.value.path()).read_text(encoding="utf-8") and axe(page) == []
    page.emulate_media(media="print")
    expect(box).to_be_hidden()
    expect(page.get_by_text("The dendrogram")).to_be_visible()
    page.emulate_media(media="screen")
    button(page, "Practice problem").click()
    button(page, "Show me").click()
    expect(page.locator(".hct-fields input")).to_have_count(4)
    assert any(address.endswith(".bin") for address in asked)
    assert [a for a in asked if not a.startswith((site.address, "blob:", "data:"))] == []

    button(page, "Steps").click()
    take_a_homework_matrix_from_the_box_to_a_link(site, page)


def test_points_are_tapped_in_and_dragged_on_a_phone(site, page):
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(f"{site.address}try.html")
    button(page, "Click points").tap()
    x, y = centre(page.locator("#pad path"))
    for right, down in ((0, 0), (60, 0), (-90, 60), (30, -90), (60, 0)):
        page.touchscreen.tap(x + right, y + down)
    box = page.get_by_role("textbox", name="Your data")
    expect(box).to_have_value(re.compile(r"^x,y\n5,5\n2\.\d,3\.\d\n\S+$"))
    button(page, "Done").tap()
    until_python_is("ready", page)
    expect(dots := page.locator("[data-panel=points] .hct-point")).to_have_count(3)
    expect(page.locator("#stage")).to_have_attribute("aria-busy", "false")
    expect(button(page, "Next")).to_be_in_viewport(ratio=1)
    x, y = centre(dots.first)
    swipe(page, (x, y), (x, y + 25))
    expect(box).to_have_value(re.compile(r"^name,x,y\np1,5,[234]"))
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def assert_unmarked(form):
    expect(form).not_to_contain_text(re.compile("[✓✗]"))
    expect(form.locator("output")).to_be_empty()
    expect(form.locator("[aria-invalid]")).to_have_count(0)


def test_a_lessons_quiz_points_and_exercises_are_live(site, page, axe):
    page.goto(site.address + LESSON)
    expect(page.locator(".hct-still progress").first).to_be_visible()
    early = page.locator("form.check").first
    early.get_by_role("textbox").first.click()
    for key in ("1", "Enter", "5"):
        page.keyboard.press(key)
    until_python_is("ready", page)
    quiz, explore = page.locator(".hct-quiz"), page.locator(".hct-player:has(.hct-tools)")
    quiz.get_by_role("cell", name="0.11").first.click()
    expect(boxes := quiz.locator(".hct-fields input")).to_have_count(4)
    for box, typed in zip(boxes.all(), ("0.22", ".25", ".22", ".39"), strict=True):
        box.fill(typed)
    page.keyboard.press("Enter")
    expect(quiz.locator(".hct-verdict").first).to_contain_text("single linkage")
    go_to(explore, 4)
    explore.get_by_role("combobox", name="Method").select_option("ward")
    expect(explore.locator(".hct-title")).to_contain_text("Ward")
    button(explore, "Add a point").click()
    expect(heading(explore)).to_contain_text("Step 5 of 6")
    form = page.locator("form.check").nth(1)
    for typed, said in (("100", "Not yet."), ("99", "Right.")):
        form.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(form.locator("output")).to_have_text(said)
    expect(form).to_contain_text("✓")
    page.keyboard.press("9")
    assert_unmarked(form)
    assert_unmarked(early)  # Its verdict came after the answer was changed.
    at_rest(page)
    assert "Click the cell" in page.locator("main").inner_text() and axe(page) == []
    form.get_by_role("textbox").press("Enter")
    expect(form).to_contain_text("✗")
    page.reload()
    assert_unmarked(form)


@pytest.mark.parametrize("is_a_file", [True, False])
def test_without_python_the_pages_say_why_and_the_players_work(is_a_file, site, page):
    page.context.route(re.compile(r"wasm-\w+\.bin"), lambda route: route.fulfill(body="cut short"))
    folder = f"{site.folder.as_uri()}/" if is_a_file else site.address
    for name in (LESSON, "try.html"):
        page.goto(folder + name)
        until_python_is("failed", page)
        said = "--serve" if is_a_file else "Python did not start"
        expect(page.locator(".gauge").first).to_contain_text(said)
        button(page, "Next").first.click()
        expect(heading(page).first).to_have_text("Step 1 of 5 · Find")
    page.get_by_role("combobox", name="Method").select_option("ward")
    expect(page.get_by_role("combobox", name="Method")).to_have_value("single")


@in_both_browsers
def test_a_server_that_calls_scripts_plain_text_is_named_as_the_cause(site, page, monkeypatch):
    monkeypatch.setitem(SimpleHTTPRequestHandler.extensions_map, ".js", "text/plain")
    page.goto(f"{site.address}try.html")
    until_python_is("failed", page)
    gauge = page.locator(".gauge").first
    expect(gauge).to_contain_text(re.compile('sends .js files as "text/plain".*--serve'))
    expect(gauge).not_to_contain_text("Reload")
    page.errors[:] = [error for error in page.errors if "MIME type" not in error]


def test_the_runtime_is_small_and_has_its_licences(site):
    assert sum(path.stat().st_size for path in site.folder.glob("python/*-*")) < 12.5e6
    text = (site.folder / "python" / "licences.txt").read_text(encoding="utf-8")
    for owner in ("Mozilla Public", "Python Software", "NumPy Developers", "ContourPy", "chardet"):
        assert owner in text


def is_shape(part):
    return isinstance(part, list) and part[:1] in (
        ["line"],
        ["ring"],
        ["dots"],
        ["text"],
        ["upright"],
    )


def is_paths(part):
    return isinstance(part, list) and all(isinstance(path, list) for path in part)


def assert_same(a, b, where):
    """A length may be rounded the other way, by a quarter of a pixel or a tenth of an em."""
    if isinstance(a, dict):
        assert a.keys() == b.keys(), where
        for key in a:
            is_packed = key in ("packed", "_packed", "beat", "comparison")
            pair = (unpacked(side[key]) if is_packed else side[key] for side in (a, b))
            assert_same(*pair, f"{where} {key}")
    elif isinstance(a, list):
        assert len(a) == len(b), where
        is_path = where.endswith("path")
        # After a mark's shape come the paths that it grows from and shrinks to.
        has_paths = is_shape(a) or (len(a) > 5 and is_shape(a[1]))
        for x, y in zip(a, b, strict=True):
            if is_path and isinstance(x, int):
                assert abs(x - y) <= 1, where
            else:
                assert_same(x, y, f"{where} path" if has_paths and is_paths(x) else where)
    elif str(a).startswith("data:image/png"):
        assert np.array_equal(*(Image.open(io.BytesIO(base64.b64decode(x[22:]))) for x in (a, b)))
    else:
        assert a == (pytest.approx(b, abs=0.101) if isinstance(a, float) else b), where


def test_the_browser_and_cpython_give_the_same_scenes(site, page):
    rows = np.random.default_rng(1).integers(1, 99, (7, 3))
    table = quote("\n".join(",".join(map(str, row)) for row in rows))
    named = ("braycurtis", "canberra", "chebyshev", "cosine", "gower", "mahalanobis", "manhattan")
    requests = [
        *(request(action="open", address=f"method={name}") for name in named_methods()),
        *(request(action="open", address=f"data={table}&metric={name}") for name in named),
        *(request(action="example", name=x) for x in ("blobs", "words", "five_similarities")),
        request(action="read", text=">a\nACGT\n>b\nACGA\n>c\nTTGAC", options={}),
        request(action="read", text=HOMEWORK, options={}),
        *(request(action="view", name=name) for name in ("compare", "quiz", "solution")),
    ]
    page.goto(f"{site.address}index.html")
    worker = f"python/{next(site.folder.glob('python/worker-*')).name}"
    theirs, bench = json.loads(page.evaluate(ASK_A_WORKER, [worker, requests])), Workbench()
    ours = [json.loads(reply) for one in requests for reply in bench.answer(json.dumps(one))]
    assert not any(reply.get("notice") for reply in ours) and len(ours) == len(theirs)
    for number, pair in enumerate(zip(ours, theirs, strict=True)):
        assert_same(*pair, f"reply {number}")
