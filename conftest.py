"""For the tests and the docstrings' examples alike."""

import gc
import sys

import pytest

# nbval would run the students' version of the assignment, whose functions are yet to be written.
collect_ignore = ["notebooks/release"]
# The modules in this folder fail on import, by design.
collect_ignore += ["tests/left_out"]

# The long groups, which start first so that no worker is left alone with one at the end.
BROWSER_GROUPS = ["saved pages", "JupyterLab", "web site"]


def group_of(item):
    """The tests of a group run in one worker, so what they share is set up only once."""
    if item.path.parent.name != "browser":
        return item.nodeid.partition("::")[0]
    if "lab" in item.fixturenames:
        return "JupyterLab"
    return "web site" if item.path.stem in ("test_live", "test_course") else "saved pages"


@pytest.hookimpl(tryfirst=True)  # Before pytest-xdist reads the marks.
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    items.sort(key=lambda item: group_of(item) not in BROWSER_GROUPS)


def pytest_collection_finish():
    """All that is loaded by now stays to the end, so the garbage collector need not look at it."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def no_figure_stays_open():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
