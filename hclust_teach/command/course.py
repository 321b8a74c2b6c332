"""`hclust-teach course`: the lessons as static pages, for any web server."""

import re
import sys
from argparse import Namespace
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import quote

from hclust_teach.command.lessons import assignment_source, lessons
from hclust_teach.exams.handout import for_students
from hclust_teach.exports.files import whole_or_nothing
from hclust_teach.player.assets import source
from hclust_teach.progress import progress

STAMP = '<meta name="generator" content="hclust-teach course">'


def course(options: Namespace) -> None:
    import nbformat

    from hclust_teach.exports.formats.html import page

    folder = Path(options.folder).expanduser()
    paths = (
        sorted(Path(options.lessons).glob("*.ipynb"))
        if options.lessons
        else [*lessons(), assignment_source()]
    )
    if not paths:
        raise ValueError(f'There are no notebooks in "{options.lessons}".')
    for name in ("index", *(_page_name(path.stem) for path in paths)):
        old = folder / f"{name}.html"
        if old.is_file() and STAMP.encode() not in old.read_bytes():
            raise ValueError(f'"{old}" is not a page of the course. Choose another folder.')
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ValueError(f'The folder "{folder}" can\'t be made: {error.strerror}.') from None

    def write(name: str, title: str, body: str) -> None:
        html = page(title, source("command", "course.css"), body)
        with whole_or_nothing(folder / f"{name}.html") as draft:
            draft.write_text(html.replace("</title>", f"</title>{STAMP}", 1), encoding="utf-8")

    entries = []
    for path in progress(paths, "Lessons"):
        cells = for_students(nbformat.read(path, 4)).cells
        heading = re.match(r"# (.*)\s*(.*)", cells[0].source if cells else "")
        title, about = heading.groups() if heading else (path.stem, "")
        back = '<nav><a href="index.html">All lessons</a></nav>'
        write(_page_name(path.stem), title, "\n".join([back, *map(_cell, cells), back]))
        link = f'<a href="{quote(_page_name(path.stem))}.html">{escape(title)}</a>'
        entries.append(f"<li>{link}{_markdown(about)}</li>")
    title = "Hierarchical clustering, step by step"
    write("index", title, f"<h1>{title}</h1><ul class='lessons'>{''.join(entries)}</ul>")
    print(f"Wrote {folder / 'index.html'} and {len(paths)} lessons", file=sys.stderr)


def _page_name(lesson: str) -> str:
    """The list of lessons is index.html, so a lesson of that name needs another."""
    return f"{lesson}.ipynb" if lesson.removeprefix("./").casefold() == "index" else lesson


def _markdown(text: str) -> str:
    from nbconvert.filters.markdown import markdown2html

    link = re.compile(r'href="([^":]*)\.ipynb"')
    return link.sub(lambda found: f'href="{_page_name(found[1])}.html"', markdown2html(text))


def _cell(cell: Any) -> str:
    """nbconvert's own page would load scripts from the network, so only its filters are used."""
    from pygments import formatters, highlight, lexers

    if cell.cell_type != "code":
        return _markdown(cell.source)
    code = highlight(cell.source, lexers.PythonLexer(), formatters.HtmlFormatter(noclasses=True))
    return code + "".join(f'<div class="output">{_output(output)}</div>' for output in cell.outputs)


def _output(output: Any) -> str:
    data = output.get("data", {})
    text = data.get("text/plain") or output.get("text") or output.get("evalue", "")
    if "text/html" in data:
        return data["text/html"]
    if "text/markdown" in data:
        return _markdown(data["text/markdown"])
    if "image/png" in data:
        address = f"data:image/png;base64,{data['image/png'].strip()}"
        return f'<img src="{address}" alt="{escape(text)}">'
    return f"<pre>{escape(text)}</pre>" if text else ""
