"""Real JupyterLab in real Chromium, for the browser tests and the benchmarks."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from itertools import count

import nbformat
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)
NUMBERS = count()
PANEL = "jupyterapp.shell.currentWidget"
# A kernel takes seconds to start, so each test clears that of the test before it.
FIRST_CELL = """%reset -f
import sys
if "ipywidgets" in sys.modules:
    sys.modules["ipywidgets"].Widget.close_all()
import hclust_teach as hc"""
# What people leave in their Jupyter settings. `lab` must open lesson 1, with a token, all the same.
CARELESS_SETTINGS = {
    "jupyter_server_config.py": "c.IdentityProvider.token = c.ServerApp.token = ''\n"
    "c.FileContentsManager.preferred_dir = c.FileContentsManager.root_dir = '/usr'",
    "jupyter_lab_config.py": "c.LabApp.token = ''\nc.ServerApp.preferred_dir = '/usr'",
    "jupyter_notebook_config.json": '{"NotebookApp": {"token": "", "notebook_dir": "/usr"}}',
}


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


@contextmanager
def server(folder, command=None):
    """`hclust-teach lab`, as a user starts it, with settings of its own."""
    home = folder / ".home"
    settings = home / "config" / "lab" / "user-settings" / "@jupyterlab"
    for name, values in {
        "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
        "docmanager-extension/plugin": {"autosave": False},
        "notebook-extension/tracker": {"windowingMode": "none"},
    }.items():
        (settings / name).parent.mkdir(parents=True, exist_ok=True)
        (settings / f"{name}.jupyterlab-settings").write_text(json.dumps(values))
    # The debugger logs an error if a kernel is shut down just after it has started.
    (home / "config" / "labconfig").mkdir(exist_ok=True)
    (home / "config" / "labconfig" / "page_config.json").write_text(
        json.dumps({"disabledExtensions": {"@jupyterlab/debugger-extension": True}})
    )
    for name, text in CARELESS_SETTINGS.items():
        (home / "config" / name).write_text(text)
    places = {
        f"JUPYTER_{name.upper()}_DIR": str(home / name) for name in ("config", "data", "runtime")
    }
    command = command or [sys.executable, "-m", "hclust_teach", "lab", str(folder)]
    options = [
        "--no-browser",
        "--expose-app-in-browser",
        "--port=0",
        "--LabApp.extension_manager=readonly",
        "--LanguageServerManager.autodetect=False",
    ]
    log = home / "log.txt"
    with log.open("w") as file:
        process = subprocess.Popen(
            [*command, *options],
            stdout=file,
            stderr=file,
            env={**os.environ, **places},
            stdin=subprocess.DEVNULL,
        )
    try:
        for _ in range(600):
            if found := re.search(
                r"(http://127\.0\.0\.1:[1-9]\d*)/\S*\?token=(\w{20,})", log.read_text()
            ):
                break
            assert process.poll() is None, log.read_text()
            time.sleep(0.1)
        assert found, log.read_text()
        yield Lab(folder, *found.groups(), found[0])
    finally:
        process.terminate()
        process.wait(30)


class Lab:
    def __init__(self, folder, address, token, printed):
        self.folder, self.address, self.token, self.printed = folder, address, token, printed

    def open(self, page, name):
        """Loads JupyterLab anew, as a reload does, with only this notebook open.

        Closing the last one instead would race with its kernel and its widgets, which log errors.
        """
        page.goto(f"{self.address}/lab/workspaces/w{next(NUMBERS)}/tree/{name}?token={self.token}")
        page.locator(".jp-Notebook .jp-Cell").first.wait_for()
        page.evaluate("jupyterapp.restored")
        page.evaluate("jupyterapp.shell.collapseLeft()")

    def run(self, page, *cells):
        """Shows a notebook of these cells, runs it, and returns its name."""
        running = self._running_in(page)
        name = running or f"test{next(NUMBERS)}.ipynb"
        sources = (FIRST_CELL, *cells)
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / name)
        if running:
            page.evaluate(f"{PANEL}.context.revert()")
        else:
            self.open(page, name)
        run_all(page)
        return name

    def _running_in(self, page):
        """The name of the notebook that `run` left in this page, if its kernel is still there."""
        if page.url.startswith(self.address):
            name = page.evaluate(f"{PANEL}.sessionContext.session?.kernel && {PANEL}.context.path")
            return name if re.fullmatch(r"test\d+\.ipynb", name or "") else None


def button(player, name):
    return player.get_by_role("button", name=name, exact=True)


def command(page, name, **arguments):
    page.evaluate(
        "([name, args]) => jupyterapp.commands.execute(name, args).then(() => {})",
        [name, arguments],
    )


@contextmanager
def dark_theme(page):
    def change_to(theme):
        command(page, "apputils:change-theme", theme=theme)
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)

    try:
        change_to("JupyterLab Dark")
        yield
    finally:
        change_to("JupyterLab Light")


def run_all(page):
    page.wait_for_function(
        "jupyterapp.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )
    command(page, "notebook:run-all-cells")


def python(page, expression):
    """The value of an expression in the notebook's kernel, as printed."""
    return page.evaluate(
        """async (code) => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const request = { code: "", user_expressions: { value: code } };
            const reply = await kernel.requestExecute(request).done;
            const { data, evalue } = reply.content.user_expressions.value;
            return data ? data["text/plain"] : evalue;
        }""",
        expression,
    )


def eventually(page, expression, wanted):
    for _ in range(100):
        if (value := python(page, expression)) == wanted:
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"{expression} is {value}, not {wanted}")


def centre(locator):
    """Where an element is, even while new scenes keep replacing it."""
    while not (box := locator.bounding_box()):
        pass
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
