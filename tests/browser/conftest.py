import os
import re
import shutil
from functools import cache
from importlib.metadata import version

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import hclust_teach as hc
from tests.browser import jupyter
from tests.support import HERE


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
    return driver.chromium.launch(executable_path=needed(jupyter.chromium_path(), "Chromium"))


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
        found = page.evaluate("(within) => axe.run(within)", within)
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
        # Under this metric, the menu has only the five methods that suit it.
        "crowd": lambda: hc.cluster(np.random.default_rng(0).random((520, 2)), metric="l1"),
    }
    return cache(lambda name: makers[name]().save(folder / f"{name}.html"))


@pytest.fixture(scope="session")
def lab(chromium, tmp_path_factory):
    with jupyter.server(tmp_path_factory.mktemp("lessons")) as lab:
        yield lab


def new_context(browser):
    return browser.new_context(viewport={"width": 1400, "height": 1300}, has_touch=True)


labs_context = cache(new_context)  # So that JupyterLab's scripts are fetched and compiled once.


@pytest.fixture
def page(browser, request):
    """A page that must end with no errors in its console."""
    is_in_lab = "lab" in request.fixturenames
    context = labs_context(browser) if is_in_lab else new_context(browser)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error.stack or str(error)))
    page.on(
        "console", lambda m: m.type == "error" and errors.append(f"{m.text} {m.location['url']}")
    )
    page.errors = errors
    yield page
    found = list(errors)
    if version("ipywidgets").startswith("7."):
        # JupyterLab 4 no longer has ipywidgets 7's own models. Our widgets work without them.
        found = [error for error in found if "is not registered, however" not in error]
    (page if is_in_lab else context).close()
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
