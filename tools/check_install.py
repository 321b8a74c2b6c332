"""Install the product in a new environment outside the clone, and use it as a teacher would.

python -m tools.check_install wheel | git | conda
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.jupyter import chromium, run_all, server

CLONE = Path(__file__).resolve().parent.parent


def run(*command, **options):
    return subprocess.run([str(word) for word in command], check=True, **options)


def install(route, folder):
    environment = folder / "environment"
    if route == "conda":
        run(
            "micromamba",
            "create",
            "-q",
            "-y",
            "-p",
            environment,
            "-f",
            "environment.yml",
            cwd=CLONE,
        )
        return environment / "bin"
    run(sys.executable, "-m", "venv", environment)
    wanted = f"git+{CLONE.as_uri()}"
    if route == "wheel":
        run(sys.executable, "-m", "build", "--outdir", folder, CLONE, stdout=subprocess.DEVNULL)
        wanted = next(folder.glob("*.whl")).as_uri()
    run(environment / "bin" / "pip", "install", "--quiet", "--no-compile", wanted, "imageio-ffmpeg")
    return environment / "bin"


def use(programs, folder):
    os.chdir(folder)
    os.environ["PATH"] = f"{programs}{os.pathsep}{os.environ['PATH']}"
    command = programs / "hclust-teach"
    tables = run(command, "tables", "--method", "complete", capture_output=True).stdout
    assert b"p1,p2,p5" in tables
    for ending in ("html", "gif", "mp4", "pdf", "pptx"):
        run(command, "export", "-o", f"six.{ending}")
        assert Path(f"six.{ending}").stat().st_size > 50_000
    lessons = folder / "lessons"
    with chromium() as browser, server(lessons, [command, "lab", lessons]) as lab:
        page = browser.new_page()
        page.goto(lab.printed)
        expect(page.get_by_role("heading", name="Lesson 1")).to_be_visible(timeout=60_000)
        run_all(page)
        expect(page.locator(".hct-quiz")).to_contain_text("Which two clusters merge next?")
    names = {path.name for path in CLONE.glob("notebooks/**/*.ipynb")}
    assert {path.name for path in lessons.glob("*.ipynb")} == names


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        use(install(sys.argv[1], Path(name)), Path(name))
    print(f"Installed by {sys.argv[1]}: lesson 1 opens, and the six points print and export.")
