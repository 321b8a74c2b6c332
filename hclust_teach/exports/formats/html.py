"""One self-contained page with the player and a menu of methods; and documents to print."""

import json
from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import Any

from hclust_teach.data.options import meanings
from hclust_teach.explanation.document import Block, block_html
from hclust_teach.exports.options import ExportOptions
from hclust_teach.figures.frames import Frames
from hclust_teach.figures.sheet import USUAL_SIZE
from hclust_teach.hierarchy.methods import SPELLINGS, methods_beside, start
from hclust_teach.hierarchy.tree import Hierarchy
from hclust_teach.player.assets import script, source, style_sheet
from hclust_teach.player.markup import by_panel, png_address
from hclust_teach.player.menus import method_menu
from hclust_teach.player.payload import Payload, packed
from hclust_teach.progress import progress
from hclust_teach.scene.marks import Drawing
from hclust_teach.scene.style import THEMES
from hclust_teach.scene.tree_scene import TreeScene


def page(title: str, style: str, body: str, theme: str = "light") -> str:
    return (
        f'<!doctype html>\n<html lang="en" data-hct-theme="{theme}"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>\n'
        f"<style>{style}</style></head>\n<body>\n{body}\n</body></html>\n"
    )


def write(options: ExportOptions, path: Path) -> None:
    tree, scene = options.only_tree, options.scene
    settings = {
        "method": "",
        "step": options.first,
        "pace": options.pace,
        "menu": {},
        "spellings": {},
    } | (_every_method(options, tree) if tree else {"scenes": {"": packed(Payload(scene).whole())}})
    sheet, (ink, paper) = options.sheet(), THEMES[options.theme]
    picture = png_address(
        Frames(sheet, warn=False).png(scene.beat(options.beats()[-1]), small=True)
    )
    heading = "" if options.title is None else f"<h1>{escape(options.title)}</h1>"
    body = (
        f'{heading}<main><img src="{picture}" alt="{escape(scene.title)}"></main>\n'
        f"<script>const PAGE = {json.dumps(settings)};\n{script('exports', 'page.js')}</script>"
    )
    # By default the player is as wide as it can be while all of it stays in the window.
    width = "max(960px, 185vh)" if options.size == USUAL_SIZE else f"{options.size[0]}px"
    style = (
        f"body{{max-width:{width};margin:auto;color:{ink};background:{paper}}}"
        "h1{margin:.4em 10px 0;font:700 1.6em system-ui,sans-serif}img{width:100%}"
    )
    path.write_text(
        page(sheet.title, style + _only(options), body, options.theme), encoding="utf-8"
    )


def _every_method(options: ExportOptions, tree: Hierarchy) -> dict[str, Any]:
    """The tree's own scene, and one for each other method that suits its data."""
    data, metric, methods = tree.data, tree.run.metric, methods_beside(tree.run.method)
    scenes = {}
    for name, method in progress(methods.items(), "Methods"):
        if method is tree.run.method:
            scenes[name] = packed(Payload(options.scene).whole())
        elif not method.objection(data, metric):
            other = TreeScene(Hierarchy(start(data, method, metric, {})), options.decimals)
            scenes[name] = packed(Payload(other).whole())
    return {
        "method": tree.run.method.name,
        "menu": method_menu(methods, data, metric),
        "spellings": meanings(methods, SPELLINGS),
        "scenes": scenes,
    }


def _only(options: ExportOptions) -> str:
    """The style that shows only the chosen panels, side by side."""
    if options.panels is None:
        return ""
    places = {name: f"[data-panel={name}]" for name in ("points", "dendrogram", "chart")}
    places |= {"matrix": ".hct-matrix", "caption": ".hct-caption"}
    hidden = (
        ",".join(place for name, place in places.items() if name not in options.panels) or "wbr"
    )
    return (
        f"main :is({hidden}){{display:none!important}}"
        "main .hct-panels{display:flex!important;flex-wrap:wrap}"
        "main .hct-panels>*{flex:1 1 280px;width:0!important;max-height:72vh}"
        "main .hct-caption{flex-basis:100%!important;height:8.6em!important}"
    )


def write_document(title: str, blocks: Sequence[Block | Drawing], path: Path) -> None:
    parts = (_drawing(b) if isinstance(b, Drawing) else block_html(b) for b in blocks)
    style = style_sheet() + source("exports", "printed.css")
    body = "\n".join([f"<h1>{escape(title)}</h1>", *parts])
    path.write_text(page(title, style, body), encoding="utf-8")


def _drawing(drawing: Drawing) -> str:
    marks = "".join(by_panel(drawing.marks).values())
    return (
        f'<div class="hct"><svg viewBox="0 0 {drawing.width} {drawing.height}">{marks}</svg></div>'
    )
