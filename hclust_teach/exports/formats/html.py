"""One self-contained page with the player and a menu of methods; and documents to print."""

import json
from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

from hclust_teach.drawing.still import png_address
from hclust_teach.drawing.style import THEMES
from hclust_teach.engine.start import SPELLINGS, methods_beside
from hclust_teach.engine.tree import Tree, tree_of
from hclust_teach.explanation.blocks import Block
from hclust_teach.explanation.tables import CROWD
from hclust_teach.exports.options import ExportOptions
from hclust_teach.exports.printed import document_page
from hclust_teach.exports.slides.frames import Frames
from hclust_teach.exports.slides.sheet import USUAL_SIZE
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.catalogue import metric_as_given
from hclust_teach.inputs.options import meanings
from hclust_teach.player.assets import script
from hclust_teach.player.markup import page
from hclust_teach.player.menus import method_menu
from hclust_teach.player.payload import Payload
from hclust_teach.progress import progress
from hclust_teach.scene.chosen_panels import wanted_panels
from hclust_teach.scene.scene import Scene
from hclust_teach.scene.tree_scene import TreeScene


def write(options: ExportOptions, path: Path) -> None:
    scene, (tree, *others) = options.scene, options.trees
    settings = {
        "method": "",
        "step": options.first,
        "pace": options.pace,
        "menu": {},
        "spellings": {},
    } | (
        {"scenes": {"": _packed(scene, options.panels)}} if others else _every_method(options, tree)
    )
    sheet, (ink, paper) = options.sheet(), THEMES[options.theme]
    picture = png_address(Frames(sheet, warn=False).png(options.still(), small=True))
    heading = "" if options.title is None else f"<h1>{escape(options.title)}</h1>"
    body = (
        f'<main>{heading}<div><img src="{picture}" alt="{escape(scene.title)}"></div></main>\n'
        f"<script>const PAGE = {json.dumps(settings)};\n{script('exports/page.js')}</script>"
    )
    # By default the player fills the window.
    room = "none", "100dvh"
    if options.size != USUAL_SIZE:
        room = f"{options.size[0]}px", f"min(100dvh, {options.size[1]}px)"
    style = (
        f"body{{max-width:{room[0]};margin:auto;color:{ink};background:{paper}}}img{{width:100%}}"
        f"main{{--hct-height:calc({room[1]} - {44 if heading else 0}px)}}"
        "h1{margin:0 10px;font:700 24px/44px system-ui,sans-serif;white-space:nowrap;"
        "overflow:hidden;text-overflow:ellipsis}"
    )
    path.write_text(page(sheet.title, style, body, options.theme), encoding="utf-8")


def _packed(scene: Scene, panels: Sequence[str] | None) -> str:
    return Payload(scene, panels and wanted_panels(scene, panels)).whole_packed()


def _packed_under(
    data: Dataset, metric: Any, decimals: int | None, panels: Any, method: str
) -> str:
    return _packed(TreeScene(tree_of(data, method, metric=metric), decimals), panels)


def _every_method(options: ExportOptions, tree: Tree) -> dict[str, Any]:
    """The tree's own scene, and one for each other method that suits its data."""
    data, metric, methods = tree.data, tree.run.metric, methods_beside(tree.run.method)
    own = tree.run.method.name
    others = [name for name, m in methods.items() if name != own and not m.objection(data, metric)]
    others.reverse()  # DIANA is last in the list and takes longest, so it is started first.
    pack = partial(_packed_under, data, metric_as_given(metric), options.decimals, options.panels)
    # With many points a scene takes seconds, so more processes pay. A user's own metric might not
    # survive being sent to another process.
    if len(data) > CROWD and not metric.function:
        from joblib import Parallel, delayed

        done = Parallel(-1, return_as="generator", max_nbytes=None)(map(delayed(pack), others))
    else:
        done = map(pack, others)
    scenes = {own: _packed(options.scene, options.panels)}
    scenes |= zip(progress(others, "Methods"), done, strict=True)
    return {
        "method": tree.run.method.name,
        "menu": method_menu(methods, data, metric),
        "spellings": meanings(methods, SPELLINGS),
        "scenes": scenes,
    }


def write_document(title: str, blocks: Sequence[Block], path: Path) -> None:
    path.write_text(document_page(title, blocks), encoding="utf-8")
