"""What a hand waits for in real JupyterLab, beside `interact` redrawing three panels.

Ours is timed in the page, from a real key press or mouse move until the changed picture has been
styled and laid out. The peer is timed until its new image is in the page. Neither includes the
wait for the screen's next frame; the frame rate while stepping shows that painting keeps up.
"""

import inspect
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import usual
from tests.browser.jupyter import centre, chromium, server

POINTS = "import numpy as np; points = np.random.default_rng(0).random(({n}, 2))"
PEER = """import ipywidgets, matplotlib.pyplot as plt
def show(step, method):
    draw(plt.subplots(1, 3, figsize=(12.8, 4.8))[1], points, step, method)
    plt.show()
steps = ipywidgets.Dropdown(options=range(1, len(points)))
ipywidgets.interact(show, step=steps, method=["single", "average", "ward"]);"""

# From each real key press until the watched thing has changed and the page has been laid out.
WATCH_KEYS = """([watched, property]) => {
    const now = () => document.querySelector(watched)?.[property];
    let pressed, before;
    window.times = [];
    window.frames_ = [];
    addEventListener("keydown", (event) => ([pressed, before] = [event.timeStamp, now()]), true);
    const seen = () => {
        if (!pressed || !now() || now() === before) return;
        document.body.offsetHeight;
        times.push(performance.now() - pressed);
        pressed = 0;
    };
    const changes = { subtree: true, childList: true, attributeFilter: ["src"] };
    new MutationObserver(seen).observe(document.querySelector(".jp-Notebook, main"), changes);
    const frame = (time) => (frames_.push(time), requestAnimationFrame(frame));
    requestAnimationFrame(frame);
}"""
WATCH_DRAG = """() => {
    const svg = document.querySelector("[data-panel=points]");
    window.times = [];
    svg.addEventListener("pointermove", () => (window.moved = performance.now()), true);
    const seen = () => (document.body.offsetHeight, times.push(performance.now() - moved));
    const tree = document.querySelector("[data-panel=dendrogram]");
    new MutationObserver(seen).observe(tree, { childList: true });
}"""


def seconds(times):
    return median(times) / 1000


def pressing(page, control, watched, presses, pause):
    """The times of real arrow keys, which go to and fro along a slider or a menu."""
    control.focus()
    last = control.evaluate("one => Number(one.max ?? one.length - 1)")
    forth, back = ("Down", "Up") if control.evaluate("one => !one.max") else ("Right", "Left")
    page.evaluate(WATCH_KEYS, watched)
    for turn in range(presses):
        page.keyboard.press(f"Arrow{back if turn // last % 2 else forth}")
        if pause > 100:
            page.wait_for_function("count => times.length > count", arg=turn)
        page.wait_for_timeout(pause)
    times, frames = page.evaluate("[times, frames_]")
    assert len(times) == presses, "A key did nothing."
    return times, 1000 * (len(frames) - 1) / (frames[-1] - frames[0])


def watching(page, step):
    """The times of twelve presses of a clicker, and the frame rate of the motions that follow."""
    page.get_by_role("slider").fill(str(step))
    page.locator(".hct-player").focus()
    page.evaluate(WATCH_KEYS, [".hct-heading", "textContent"])
    for _ in range(12):
        page.keyboard.press("PageDown")
        page.wait_for_function("!document.querySelector('.hct-moving')", polling=100)
    times, frames = page.evaluate("[times, frames_]")
    return times, 1000 * (len(frames) - 1) / (frames[-1] - frames[0])


def dragging(page, pause):
    """The times of fifteen real moves of the mouse, with a point in hand."""
    x, y = centre(page.locator(".hct-point").first)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(WATCH_DRAG)
    for turn in range(1, 16):
        page.mouse.move(x - 4 * turn, y)
        page.wait_for_timeout(pause)
    return page.evaluate("times")


def rows():
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        server(Path(folder)) as lab,
    ):

        def opened(n, code, selector):
            page = browser.new_page(viewport={"width": 1400, "height": 1400})
            lab.run(page, POINTS.format(n=n), code)
            page.locator(selector).first.wait_for()
            page.wait_for_timeout(1500)
            return page

        def peer(n, menu):
            with opened(n, inspect.getsource(usual) + PEER, ".jp-OutputArea img") as page:
                select = page.locator(".jp-OutputArea select").nth(menu)
                # Or JupyterLab would take the arrow keys for itself.
                select.evaluate("one => (one.dataset.lmSuppressShortcuts = true)")
                return seconds(pressing(page, select, [".jp-OutputArea img", "src"], 9, 600)[0])

        for n in (6, 200, 2000):
            with opened(n, "hc.cluster(points, 'average')", ".hct-player") as page:
                heading = [".hct-heading", "textContent"]
                times, rate = pressing(page, page.get_by_role("slider"), heading, 200, 10)
            what = f"A step, {n:,} points (slowest {max(times):.0f} ms; {rate:.0f} frames a second)"
            yield what, seconds(times), peer(n, 0) if n <= 200 else None
        for n, first in ((6, 0), (15, 0), (2000, 0), (2000, 1984)):
            with opened(n, "hc.cluster(points, 'average')", ".hct-player") as page:
                times, rate = watching(page, first)
            about = f"slowest {max(times):.0f} ms; {rate:.0f} frames a second"
            yield (
                f"A motion's start, {n:,} points, from step {first} ({about})",
                seconds(times),
                None,
            )
        for n in (6, 15, 30):
            with opened(
                n, "w = hc.explore(points); w.step = len(points) - 3; w", ".hct-player"
            ) as page:
                title = [".hct-title", "textContent"]
                chosen, _ = pressing(page, page.get_by_label("Method"), title, 9, 600)
                dragged = dragging(page, 200)
            usual_way = peer(n, 1)
            yield (
                f"A new method, {n} points (slowest {max(chosen):.0f} ms)",
                seconds(chosen),
                usual_way,
            )
            yield (
                f"A dragged point, {n} points (slowest {max(dragged):.0f} ms)",
                seconds(dragged),
                usual_way,
            )
