"""The site's files: a page and a notebook for each lesson, and the list of them."""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import InvalidNotebook
from pygments.formatters import HtmlFormatter

from hclust_teach.player.assets import asset_text, colour_variables
from hclust_teach.player.joining import joined
from hclust_teach.player.markup import page
from hclust_teach.progress import progress
from hclust_teach.website.builder.links import follow_links
from hclust_teach.website.builder.live_pages import (
    TRY,
    TRY_TITLE,
    answer_form,
    lesson_script,
    live_style,
    try_body,
)
from hclust_teach.website.builder.notebooks import handout, publishable
from hclust_teach.website.builder.rendering import notebook_html
from hclust_teach.website.builder.runtime import Runtime
from hclust_teach.website.builder.small_screens import keep_readable

TITLE = "Hierarchical clustering, step by step"
# Tags of cells that are left out: those that tell the reader to do what only Jupyter can, and,
# unless the site is live, those that need Python.
JUPYTER_ONLY, NEEDS_PYTHON = "jupyter-only", "needs-python"


class LessonPage(NamedTuple):
    page: str
    notebook: str
    title: str
    about: str  # The paragraph after the title, as HTML.
    body: str  # The whole lesson, as HTML.
    needs_python: bool


def site_files(paths: Sequence[Path], runtime: Runtime | None) -> dict[str, bytes]:
    """Every file of the site, by its path. With a runtime, the site is the live one."""
    pages = {path.name: _page_name(path) for path in paths}
    files: dict[str, bytes] = {}
    lessons = []
    for path in progress(paths, "Lessons"):
        soup = _soup(path, runtime is not None)
        files |= follow_links(soup, path, pages)
        lessons.append(_lesson(soup, path, runtime is not None))
        files[lessons[-1].notebook] = handout(path)
    code_colours = HtmlFormatter(style="xcode").get_style_defs(".highlight")
    style = (
        code_colours + asset_text("website/builder/course.css") + (live_style() if runtime else "")
    )
    for place, lesson in enumerate(lessons):
        scripts = f'<script type="module">{joined("website/builder/scrolling.js")}</script>'
        scripts += lesson_script(runtime) if runtime and lesson.needs_python else ""
        body = _with_navigation(lessons, place, runtime is not None)
        files[lesson.page] = _page(lesson.title, style, body + scripts)
    files["index.html"] = _page(TITLE, style, _index(lessons, runtime is not None))
    if runtime:
        files[TRY] = _page(
            TRY_TITLE, asset_text("website/in_browser/try.css") + live_style(), try_body(runtime)
        )
        files |= runtime.files
    return files


def _page_name(path: Path) -> str:
    """A lesson's page name. Lessons named index or try keep .ipynb in it, to avoid a clash."""
    return f"{path.name if path.stem.casefold() in ('index', 'try') else path.stem}.html"


def _page(title: str, style: str, body: str) -> bytes:
    return page(title, colour_variables(":root") + style, body).encode()


def _soup(path: Path, is_live: bool) -> Any:
    notebook = publishable(path)
    try:
        html = notebook_html(notebook, {JUPYTER_ONLY} if is_live else {JUPYTER_ONLY, NEEDS_PYTHON})
        soup = BeautifulSoup(html, "html.parser")
        keep_readable(soup)
        for answer in soup.select("details[data-answers]") if is_live else ():
            form = answer_form(str(answer["data-answers"]))
            answer.insert_before(BeautifulSoup(form, "html.parser"))
    except (InvalidNotebook, OSError, ValueError) as error:
        raise ValueError(f'"{path}" can\'t be made into a page: {error}') from None
    if any("nbgrader" in cell.metadata for cell in notebook.cells):
        note = '<p class="elsewhere">To do this assignment, <a>download the notebook</a>.</p>'
        soup.insert(0, BeautifulSoup(note, "html.parser"))
    return soup


def _lesson(soup: Any, path: Path, is_live: bool) -> LessonPage:
    notebook = f"download/{path.name}"
    for words in soup.select(".hct-still > p"):
        _advise_downloading(words)
    for link in soup.select(".elsewhere a:not([href])"):
        link.attrs = {"href": quote(notebook), "download": ""}
    for link in soup.select("a.anchor-link"):
        link.decompose()
    heading = soup.select_one(".text_cell h1")
    about = heading and heading.find_next_sibling("p")
    return LessonPage(
        _page_name(path),
        notebook,
        heading.get_text() if heading else path.stem,
        about.decode_contents() if about else "",
        str(soup),
        is_live and bool(soup.select("form.check, .hct-still[data-recipe]")),
    )


def _advise_downloading(words: Any) -> None:
    """Rewords a widget's picture for a page's reader, who must first download the notebook."""
    advice = BeautifulSoup("<a>Download the notebook</a>, and run it in Jupyter", "html.parser")
    if how_to_start := words.select_one(".hc-how-to-start"):
        how_to_start.replace_with(advice)
    else:  # Earlier releases did not mark the advice, so the whole paragraph is replaced.
        words.clear()
        words.extend(["This is only a picture. ", advice, "."])
    for strong in words.select("strong"):
        strong.unwrap()
    words["class"] = "elsewhere"


def _link(lesson: LessonPage, before: str = "", relation: str = "") -> str:
    related = f' rel="{relation}"' if relation else ""
    return f'<a href="{quote(lesson.page)}"{related}>{before}{escape(lesson.title)}</a>'


def _with_navigation(lessons: Sequence[LessonPage], place: int, is_live: bool) -> str:
    lesson, index = lessons[place], '<a href="index.html">All lessons</a>'
    download = f'<a href="{quote(lesson.notebook)}" download>Download the notebook</a>'
    own_data = f'<a href="{TRY}">{TRY_TITLE}</a>' if is_live else ""
    before = _link(lessons[place - 1], "Previous: ", "prev") if place else index
    after = _link(lessons[place + 1], "Next: ", "next") if lessons[place + 1 :] else ""
    return (
        f'<nav aria-label="Course">{index}{download}{own_data}</nav><main>{lesson.body}</main>'
        f'<nav aria-label="Other lessons" class="onward">{before}{after}</nav>'
    )


def _index(lessons: Sequence[LessonPage], is_live: bool) -> str:
    own_data = (
        f'<p class="try"><a href="{TRY}">{TRY_TITLE}</a> Paste points, a matrix or words, and '
        "step through every table. There is nothing to install.</p>"
    )
    entries = "".join(f"<li>{_link(lesson)}<p>{lesson.about}</p></li>" for lesson in lessons)
    return (
        f'<main><h1>{TITLE}</h1>{own_data if is_live else ""}<ul class="lessons">{entries}</ul>'
        "</main>"
    )
