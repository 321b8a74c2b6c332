"""What a hand waits for in real JupyterLab, beside `interact` redrawing three panels.

Ours is timed in the page, from the input until the changed picture has been styled and laid
out. The peer is timed from the input until its new image is in the page. Neither includes the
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

STEP = """async () => {
    const slider = document.querySelector(".hct-slider"), times = [];
    const frame = () => new Promise(requestAnimationFrame), count = Number(slider.max) + 1;
    await frame();
    const first = performance.now();
    for (let turn = 1; turn <= 200; turn++) {
        const start = performance.now();
        slider.value = turn % count;
        slider.dispatchEvent(new Event("input"));
        document.querySelector(".hct").offsetHeight;
        times.push(performance.now() - start);
        await frame();
    }
    return [times, 200_000 / (performance.now() - first)];
}"""
CHOOSE = """async ([menu, watched, property]) => {
    const select = document.querySelectorAll(".jp-OutputArea select:not(.hct-speed)")[menu];
    const times = [];
    const now = () => document.querySelector(watched)?.[property];
    for (let turn = 1; turn <= 9; turn++) {
        await new Promise((done) => setTimeout(done, 600));
        const before = now(), start = performance.now();
        select.selectedIndex = (select.selectedIndex + 1) % Math.min(select.length, 9);
        select.dispatchEvent(new Event("change", { bubbles: true }));
        while (!now() || now() === before) {
            if (performance.now() - start > 20_000) throw new Error("Nothing changed.");
            await new Promise((done) => setTimeout(done));
        }
        document.body.offsetHeight;
        times.push(performance.now() - start);
    }
    return times;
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
                return seconds(page.evaluate(CHOOSE, [menu, ".jp-OutputArea img", "src"]))

        for n in (6, 200, 2000):
            with opened(n, "hc.cluster(points, 'average')", ".hct") as page:
                times, rate = page.evaluate(STEP)
            what = f"A step, {n:,} points (slowest {max(times):.0f} ms; {rate:.0f} frames a second)"
            yield what, seconds(times), peer(n, 0) if n <= 200 else None
        for n in (6, 15, 30):
            with opened(n, "w = hc.explore(points); w.step = len(points) - 3; w", ".hct") as page:
                chosen = page.evaluate(CHOOSE, [0, ".hct-title", "textContent"])
                x, y = centre(page.locator(".hct-point").first)
                page.mouse.move(x, y)
                page.mouse.down()
                page.evaluate(WATCH_DRAG)
                for turn in range(1, 16):
                    page.mouse.move(x - 4 * turn, y)
                    page.wait_for_timeout(200)
                dragged = page.evaluate("times")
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
