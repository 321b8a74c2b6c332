"""A scene as a notebook output that needs no kernel.

It is a picture, and a script that replaces the picture with the player. Unlike a widget, that
survives saving, reopening and nbconvert, and an untrusted notebook still shows the picture.
"""

import base64
from typing import Any

from hclust_teach.drawing.still import still_html
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.solution import summary
from hclust_teach.exports.slides.frames import Frames
from hclust_teach.exports.slides.sheet import Sheet
from hclust_teach.inputs.limits import check_drawable
from hclust_teach.player.assets import edition, script
from hclust_teach.player.payload import Payload
from hclust_teach.scene.scene import Beat, Scene
from hclust_teach.scene.tree_scene import TreeScene


def picture(scene: Scene, beat: Beat) -> bytes:
    """A beat as a PNG, which shows where scripts can't run."""
    return Frames(Sheet(scene, size=(1024, 576)), warn=False).png(beat, small=True)


def scene_output(scene: Scene) -> dict[str, Any]:
    png = picture(scene, scene.beat(len(scene) - 1))
    html = (
        f'<div class="hct-output" data-player="{edition()}" '
        f'data-beats="{Payload(scene).whole_packed()}">'
        f"{still_html(png, scene.title)}</div>"
        f"<script>(() => {{{script('exports/notebook.js')}}})()</script>"
    )
    return {"text/html": html, "image/png": base64.b64encode(png).decode()}


def notebook_output(tree: Tree) -> dict[str, Any]:
    try:
        check_drawable(len(tree.data))
    except ValueError as refusal:  # The tree is only too large to draw, so its summary shows.
        return {"text/plain": f"{summary(tree)}\n{refusal}"}
    return scene_output(TreeScene(tree))
