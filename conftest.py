"""For the tests and the docstrings' examples alike."""

import sys

import pytest

# nbval would run the students' version of the assignment, whose functions are yet to be written.
collect_ignore = ["notebooks/release"]


@pytest.fixture(autouse=True)
def no_figure_stays_open():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
