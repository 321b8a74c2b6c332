"""A lesson's links to other lessons, and to the images and files beside it."""

import base64
import mimetypes
import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote, urlsplit

from hclust_teach.website.builder.notebooks import handout

FILES = "files"  # The site's folder for linked files, so that none can take a page's place.
LINKS = {"a": "href", "img": "src", "video": "src", "audio": "src", "source": "src"}


def follow_links(soup: Any, lesson: Path, pages: Mapping[str, str]) -> dict[str, bytes]:
    """Points a lesson's links into the site, and returns the files that they need.

    `pages` maps notebooks' names to pages. From outside the lesson's folder only images are taken,
    because whoever checks the page will see those.
    """
    folder, files = lesson.parent.resolve(), {}
    for tag in soup.select(".rendered_html :is(a, img, video, audio, source)"):
        link = str(tag.get(LINKS[tag.name], ""))
        if ":" in link.partition("/")[0].partition("#")[0] or link[:1] in ("", "/", "#", "?"):
            continue
        parts = urlsplit(link)
        file, place = (
            (folder / unquote(parts.path)).resolve(),
            parts.fragment and f"#{parts.fragment}",
        )
        kind = mimetypes.guess_type(file)[0] or ""
        if page := pages.get(os.path.normpath(unquote(parts.path))):
            tag[LINKS[tag.name]] = quote(page) + place
        elif not os.path.isfile(file):
            if parts.path not in ("index.html", "try.html", *pages.values()):
                _warn(lesson, link, "which is not a file")
        elif file.is_relative_to(folder):
            name = f"{FILES}/{file.relative_to(folder).as_posix()}"
            files[name] = handout(file) if file.suffix.lower() == ".ipynb" else file.read_bytes()
            tag[LINKS[tag.name]] = quote(name) + place
        elif tag.name == "img" and kind.startswith("image/"):
            tag["src"] = f"data:{kind};base64,{base64.b64encode(file.read_bytes()).decode()}"
        else:
            _warn(lesson, link, "which is outside the lessons' folder, and was not copied")
    return files


def _warn(lesson: Path, link: str, problem: str) -> None:
    warnings.warn(f'"{lesson.name}" links to "{unquote(link)}", {problem}.', stacklevel=1)
