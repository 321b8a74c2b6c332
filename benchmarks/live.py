"""The live site in Chromium, beside bare Pyodide starting in a worker and importing NumPy.

Both come from a server on this computer, to a browser with an empty cache. Ours has started when
a new method, chosen as the page opens, shows. Keys and drags are timed as in player.py.
"""

import io
import tarfile
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.parse import quote

import numpy as np

from benchmarks.player import dragging, pressing, seconds
from hclust_teach.command import main
from hclust_teach.website.builder.runtime import PYODIDE, WHEELS, fetched
from tests.browser.jupyter import chromium
from tests.browser.static import served, until_python_is

BARE = f"""import {{ loadPyodide }} from "./package/pyodide.mjs";
const python = await loadPyodide({{ packages: [new URL("{WHEELS[0].file}", location).href] }});
python.runPython("import numpy");
postMessage("");"""
BARE_PAGE = """<script>new Worker("bare.js", { type: "module" }).onmessage =
() => (document.body.textContent = "Ready")</script>"""


def timed(page, address, *stages):
    """The seconds from asking for a page until each stage."""
    start, times = time.perf_counter(), []
    page.goto("about:blank")
    page.goto(address, wait_until="commit")
    for stage in stages:
        stage(page)
        times.append(time.perf_counter() - start)
    return times


def shows(text):
    return lambda page: page.wait_for_function(
        "text => document.body?.textContent.includes(text)", arg=text, polling=20
    )


def first_picture(page):
    page.wait_for_function("document.querySelector('.hct-point')", polling=20)


def answers(page):
    page.get_by_label("Method").select_option("ward")
    page.wait_for_function("document.querySelector('.hct-title').innerText[0] == 'W'", polling=20)


def rows():
    with tempfile.TemporaryDirectory() as name, chromium() as browser, served(name) as (root, _):
        folder, address = Path(name), f"{root}site/try.html"
        main(["course", str(folder / "site"), "--live"])
        with tarfile.open(fileobj=io.BytesIO(fetched(PYODIDE))) as archive:
            archive.extractall(folder, filter="data")
        (folder / WHEELS[0].file).write_bytes(fetched(WHEELS[0]))
        (folder / "bare.js").write_text(BARE)
        (folder / "bare.html").write_text(BARE_PAGE)
        runs = []
        for _ in range(5):
            with browser.new_page() as page:
                bare = timed(page, f"{root}bare.html", shows("Ready"))
            with browser.new_page() as page:
                visits = (timed(page, address, first_picture, answers) for _ in range(2))
                runs.append([*bare, *next(visits), *next(visits)])
        bare, first, live, _, again = map(median, zip(*runs, strict=True))
        files = [folder / "site/try.html", *folder.glob("site/python/*-*")]
        yield "A first visit fetches", f"{sum(f.stat().st_size for f in files) / 1e6:.1f} MB", None
        yield "The first picture", first, None
        yield "Live", live, bare
        yield "Live, on a later visit", again, bare
        for n in (6, 15, 30, 200):
            points = np.random.default_rng(0).random((n, 2)).round(3)
            text = "\n".join(f"{x},{y}" for x, y in points)
            with browser.new_page(viewport={"width": 1400, "height": 900}) as page:
                page.goto(f"{address}#data={quote(text)}&step={n - 3}")
                until_python_is("ready", page)
                page.wait_for_selector("#stage[aria-busy=false]", timeout=60_000)
                title, pause = [".hct-title", "textContent"], 1000 if n < 15 else 4000
                chosen, _ = pressing(page, page.get_by_label("Method"), title, 9, pause)
                dragged = dragging(page, 300 if n < 200 else 800)
            yield f"A new method, {n} points (slowest {max(chosen):.0f} ms)", seconds(chosen), None
            yield f"A drag, {n} points (slowest {max(dragged):.0f} ms)", seconds(dragged), None
