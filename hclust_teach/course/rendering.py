"""A notebook as HTML, by nbconvert. Its formulas become MathML, which needs no script."""

import logging
import re
import warnings
from html import escape
from typing import Any

from jinja2 import pass_context
from latex2mathml.converter import convert
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from traitlets.config import Config

from hclust_teach.data.words import quoted

# Widgets and notebook scripts are not among them: they would need Jupyter, or another host.
SHOWN = "text/html text/markdown image/svg+xml image/png image/jpeg text/plain"
IMAGES = "image/png", "image/jpeg"


def mathml(tex: str, display: str) -> str:
    plain = re.sub(r"\\(begin|end)\{(equation|displaymath)\*?\}|\\(label|tag)\{[^}]*\}", "", tex)
    plain = re.sub(
        r"(\\(?:begin|end))\{(?:align|aligned|eqnarray|gather)\*?\}", r"\1{align*}", plain
    )
    try:
        return convert(plain, display=display)
    except Exception:  # The converter's errors share no class.
        warnings.warn(f"The formula {quoted(tex)} can't be set, so it stays TeX.", stacklevel=1)
        return f"<code>{escape(tex)}</code>"


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


class Exporter(HTMLExporter):
    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        attachments = context.get("cell", {}).get("attachments", {})
        return MarkdownWithMath(Renderer(escape=False, attachments=attachments)).render(source)


def notebook_html(notebook: Any, left_out: set[str]) -> str:
    """Without the cells that have one of the tags `left_out`."""
    for output in (output for cell in notebook.cells for output in cell.get("outputs", ())):
        data = output.get("data", {})
        if "text/latex" in data:
            data.setdefault("text/markdown", data["text/latex"])
        for kind in data.keys() & IMAGES:
            output.metadata.setdefault(kind, {}).setdefault(
                "alt", data.get("text/plain", "A figure")
            )
    config = Config(
        NbConvertBase=Config(display_data_priority=SHOWN.split()),
        TagRemovePreprocessor=Config(remove_cell_tags=left_out),
    )
    exporter = Exporter(
        config, template_name="basic", exclude_input_prompt=True, exclude_output_prompt=True
    )
    exporter.log = logging.Logger("nbconvert", logging.ERROR)
    notebook.metadata.pop("widgets", None)
    return exporter.from_notebook_node(notebook)[0]
