"""A notebook as HTML, by nbconvert."""

import logging
import re
from functools import cached_property
from typing import Any
from urllib.parse import quote

from jinja2 import pass_context
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from traitlets.config import Config

from hclust_teach.website.builder.formulas import Formulas

# The kinds of output that a page shows, the preferred first. Widgets and notebook scripts are left
# out, as they need Jupyter or another host.
SHOWN = "text/html text/markdown image/svg+xml image/png image/jpeg text/plain"
IMAGES = "image/png", "image/jpeg"


class Renderer(IPythonRenderer):
    def __init__(self, formulas: Formulas, attachments: Any) -> None:
        super().__init__(escape=False, attachments=attachments)
        self.formulas = formulas

    def inline_math(self, body: str) -> str:
        return self.formulas.mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return self.formulas.mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return self.formulas.mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


class Exporter(HTMLExporter):
    @cached_property
    def formulas(self) -> Formulas:
        return Formulas()

    @pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        attachments = context.get("cell", {}).get("attachments", {})
        attachments = {**attachments, **{quote(name): kinds for name, kinds in attachments.items()}}
        # nbconvert finds a pasted image only in Markdown's own syntax, and not in an <img>.
        for name, kinds in attachments.items():
            for kind, data in kinds.items():
                link = rf"""(?<=src=["'])attachment:{re.escape(name)}(?=["'])"""
                source = re.sub(link, f"data:{kind};base64,{data}", source)
        return MarkdownWithMath(Renderer(self.formulas, attachments)).render(source)


def notebook_html(notebook: Any, left_out: set[str]) -> str:
    """The notebook as HTML, without the cells that have one of the tags in `left_out`."""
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
