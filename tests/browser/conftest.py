import os
import re
from importlib.metadata import version

import pytest

from tests.browser import jupyter


@pytest.fixture(scope="session")
def browser():
    if not jupyter.chromium_path():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH.")
    with jupyter.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(browser, tmp_path_factory):
    with jupyter.server(tmp_path_factory.mktemp("lessons")) as lab:
        yield lab


@pytest.fixture
def page(browser):
    """A page that must end with no errors in its console."""
    context = browser.new_context(viewport={"width": 1400, "height": 1300}, has_touch=True)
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
    context.close()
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
