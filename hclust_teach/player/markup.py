"""Marks as SVG, and passages and tables as HTML. All users' text is escaped here."""

import base64
import io
import re
from collections.abc import Callable, Iterable, Mapping
from html import escape

from hclust_teach.explanation.document import table_html
from hclust_teach.explanation.lines import MENTION, Passage, plain
from hclust_teach.explanation.tables import Cell, Head, TextTable
from hclust_teach.hierarchy.order import Span
from hclust_teach.scene.marks import ALWAYS, Dots, Lines, Mark, Shading, Text
from hclust_teach.scene.style import STYLES
from hclust_teach.scene.table_fit import fit
from hclust_teach.scene.text import ems

Spans = Mapping[int, Span]


def svg(mark: Mark) -> str:
    common = f'class="hct-{mark.role}"'
    if mark.span:
        common += f' data-span="{mark.span[0]} {mark.span[1]}"'
    if mark.steps != ALWAYS:
        common += f' data-steps="{mark.steps[0]} {mark.steps[1]}"'
    shape = mark.shape
    if isinstance(shape, Lines):
        end = "Z" if shape.closed else ""
        paths = [
            "M" + " ".join([f"{x:.1f} {y:.1f}" for x, y in path]) + end for path in shape.paths
        ]
        return f'<path {common} d="{"".join(paths)}"/>'
    if isinstance(shape, Dots):
        dots = [f'cx="{x:.1f}" cy="{y:.1f}" r="{shape.radius:.1f}"/>' for x, y in shape.centres]
        if len(dots) == 1:
            return f"<circle {common} {dots[0]}"
        return f"<g {common}><circle {'<circle '.join(dots)}</g>"
    if isinstance(shape, Text):
        place = f'x="{shape.x:.1f}" y="{shape.y:.1f}"'
        if shape.upright:
            place += f' transform="rotate(-90 {shape.x:.1f} {shape.y:.1f})"'
        look = f'font-size="{shape.size:.1f}" text-anchor="{shape.anchor}"'
        return f"<text {common} {place} {look}>{escape(shape.text)}</text>"
    return f"<image {common} {_image(shape)}/>"


def _image(shading: Shading) -> str:
    from PIL import Image

    # Black, with the strength as its opacity. The style sheet inverts it for a dark theme.
    opacity = Image.fromarray(shading.strength)
    picture, file = Image.merge("LA", (Image.new("L", opacity.size), opacity)), io.BytesIO()
    picture.save(file, "png", compress_level=3)
    return (
        f'x="{shading.x}" y="{shading.y}" width="{shading.side}" height="{shading.side}" '
        f'href="{png_address(file.getvalue())}"'
    )


def png_address(png: bytes) -> str:
    return "data:image/png;base64," + base64.b64encode(png).decode()


def by_panel(marks: Iterable[Mark]) -> dict[str, str]:
    """Each panel's marks, the lowest layer first."""
    panels: dict[str, str] = {}
    for mark in sorted(marks, key=lambda mark: STYLES[mark.role].layer):
        panels[mark.panel] = panels.get(mark.panel, "") + svg(mark)
    return panels


def passage_html(passage: Passage, spans: Spans) -> str:
    def name(match: re.Match[str]) -> str:
        span = spans.get(int(match[1]))
        return f'<b data-span="{span[0]} {span[1]}">{match[2]}</b>' if span else match[2]

    html = f"<p>{escape(passage.words)}</p>"
    if passage.working:
        lines = "".join([f"<li>{escape(line)}</li>" for line in passage.working])
        # Many lines stand in columns, each as wide as the longest line.
        many = len(passage.working) > 3
        width = ems(plain(max(passage.working, key=len))) * 1.08 if many else 999
        html += f'<ul style="--ems-wide:{width:.0f}em">{lines}</ul>'
    return MENTION.sub(name, html)


def matrix_html(table: TextTable, spans: Spans, note_of: Callable[[Cell], int | None]) -> str:
    """The table, with its size in ems, from which the style sheet chooses the size of its text."""
    fitted = fit(table)
    texts = {
        "col": iter(["<br>".join(map(escape, lines)) for lines in fitted.columns]),
        "row": map(escape, fitted.rows),
    }

    def head(head: Head, scope: str) -> str:
        if head.cluster is None:
            return f'<th scope="{scope}">{next(texts[scope])}</th>'
        start, end = spans[head.cluster.id]
        about = f'data-span="{start} {end}" title="{escape(head.text)}"'
        return f'<th scope="{scope}" {about}>{next(texts[scope])}</th>'

    def cell(cell: Cell) -> str:
        note = note_of(cell) if cell.subject else None
        if note is None:
            return f'<td class="{cell.role}">{cell.text}</td>'
        return f'<td class="{cell.role}" data-note="{note}">{cell.text}</td>'

    size = f"--ems-wide:{fitted.width:.1f};--ems-high:{fitted.height:.1f}"
    dense = " hct-dense" if len(table.columns) > 8 else ""
    return f'<div class="hct-fitted{dense}" style="{size}">{table_html(table, head, cell)}</div>'
