import math
import os
import re
import shutil
from functools import cache
from importlib.metadata import version

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import hclust_teach as hc
from hclust_teach.exports.formats import html
from tests.browser import jupyter
from tests.support import HERE

WINDOW = {"width": 1400, "height": 1300}


def needed(path, what):
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing.")
    return path


@pytest.fixture(scope="session")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(driver):
    """The headless shell is the same engine with no window around it, which makes it quicker."""
    path = shutil.which("chromium-headless-shell") or jupyter.chromium_path()
    return driver.chromium.launch(executable_path=needed(path, "Chromium"))


@pytest.fixture(scope="session")
def firefox(driver):
    path = needed(shutil.which("firefox-esr") or shutil.which("firefox"), "Firefox")
    return driver.firefox.launch(channel="moz-firefox", executable_path=path)


@pytest.fixture
def browser(request):
    """Chromium, unless a test is marked `in_both_browsers`."""
    return request.getfixturevalue(getattr(request, "param", "chromium"))


@pytest.fixture(scope="session")
def axe():
    """Gives axe-core's serious and critical findings within a selector."""
    path = HERE.parent / "node_modules" / "axe-core" / "axe.min.js"
    script = needed(path.exists() and path, "axe-core, which `make test-js` installs,").read_text()

    def findings(page, within="html"):
        page.evaluate(script)
        # Every rule is still run, but only what fails is described in full.
        run = "(within) => axe.run(within, { resultTypes: ['violations'] })"
        found = page.evaluate(run, within)
        assert found["passes"]
        return [
            (rule["id"], node["html"][:150])
            for rule in found["violations"]
            for node in rule["nodes"]
            if rule["impact"] in ("serious", "critical")
        ]

    return findings


@pytest.fixture(scope="session")
def pages(tmp_path_factory):
    """Saved pages that several tests open."""
    folder = tmp_path_factory.mktemp("pages")
    makers = {
        "six": lambda: hc.cluster(hc.datasets.six_points()),
        "animals": lambda: hc.cluster(hc.datasets.animals(), "ward"),
        "fifteen": lambda: hc.cluster(np.random.default_rng(0).random((15, 2)), "average"),
        "comparison": hc.compare,
        "three": lambda: hc.cluster([0, 1, 5], metric="l1"),
        # Under this metric, the menu has only the five methods that suit it.
        "crowd": lambda: hc.cluster(np.random.default_rng(0).random((520, 2)), metric="l1"),
    }

    @cache
    def saved(name):
        with pytest.MonkeyPatch.context() as patch:
            # No test chooses another method on these pages, so those scenes are left empty.
            if name in ("animals", "fifteen", "crowd"):
                patch.setattr(html, "_packed_under", lambda *_: "")
                patch.setattr(html, "CROWD", math.inf)  # Or it would start processes for them.
            return makers[name]().save(folder / f"{name}.html")

    return saved


@pytest.fixture(scope="session")
def blobs(tmp_path_factory):
    """A player of 200 points, as a notebook shows it. A saved page would hold every method."""
    path = tmp_path_factory.mktemp("blobs") / "x.html"
    output = hc.cluster(hc.datasets.blobs(), "ward")._repr_html_()
    path.write_text(f'<!doctype html><meta charset="utf-8">{output}', encoding="utf-8")
    return path


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    with jupyter.server(tmp_path_factory.mktemp("lessons")) as lab:
        yield lab


def new_tab(browser):
    """In a profile of its own, with a list of the errors in its console."""
    tab, errors = browser.new_context(viewport=WINDOW, has_touch=True).new_page(), []
    tab.on("pageerror", lambda error: errors.append(error.stack or str(error)))
    tab.on(
        "console", lambda m: m.type == "error" and errors.append(f"{m.text} {m.location['url']}")
    )
    tab.errors = errors
    return tab


@pytest.fixture(scope="session")
def kept_tabs():
    """A tab takes longer to open than most tests take to run, and JupyterLab longer still."""
    return {}


@pytest.fixture
def page(browser, kept_tabs, request):
    """A page that must end with no errors in its console.

    Its tab is cleared and kept for the next test, unless the test is marked `own_profile`."""
    is_in_lab = "lab" in request.fixturenames
    is_shared = not request.node.get_closest_marker("own_profile")
    page = (is_shared and kept_tabs.pop((browser, is_in_lab), None)) or new_tab(browser)
    page.errors.clear()
    failures = request.session.testsfailed
    yield page
    found = list(page.errors)
    if version("ipywidgets").startswith("7."):
        # JupyterLab 4 no longer has ipywidgets 7's own models. Our widgets work without them.
        found = [error for error in found if "is not registered, however" not in error]
    # A test that failed may have left a key down or a dialog open.
    if is_shared and not found and request.session.testsfailed == failures:
        if not is_in_lab:
            page.goto("about:blank")
        page.unroute_all()
        page.mouse.move(0, 0)
        page.set_viewport_size(WINDOW)
        page.emulate_media(media="screen", reduced_motion="no-preference")
        kept_tabs[browser, is_in_lab] = page
    else:
        page.context.close()
    assert found == []


@pytest.fixture
def offline(page):
    """Opens a file with the network blocked, and lists what it asked for."""
    asked = []
    page.route(
        re.compile("^https?:"), lambda route: (asked.append(route.request.url), route.abort())
    )

    def open_file(path, place=""):
        page.goto(path.as_uri() + place)
        return asked

    return open_file
