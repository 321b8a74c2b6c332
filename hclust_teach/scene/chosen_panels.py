"""The option `panels`: which can be chosen, and which come with them."""

from collections.abc import Sequence
from typing import Any

from hclust_teach.inputs.options import known_name
from hclust_teach.scene.layouts import kind_of
from hclust_teach.scene.panels import PANELS
from hclust_teach.scene.scene import Scene

CHOICES = [name for name, panel in PANELS.items() if not panel.comes_with]
SPELLINGS = {spelling: name for name in CHOICES for spelling in PANELS[name].spellings}


def checked_panels(panels: Any) -> list[str]:
    if panels is None:
        return [name for name in CHOICES if PANELS[name].is_usual]
    names = panels if isinstance(panels, list | tuple | set) else str(panels).split(",")
    if not names:
        raise ValueError(f"panels is empty. Choose from: {', '.join(CHOICES)}.")
    return [known_name("panel", name, CHOICES, SPELLINGS) for name in names]


def wanted_panels(scene: Scene, chosen: Sequence[str]) -> list[str]:
    """The scene's panels that were chosen, and those that come with them.

    A comparison gets both of its pictures if neither was chosen.
    """
    kinds = set(chosen)
    if scene.trees > 1 and not {"points", "dendrogram"} & kinds:
        kinds |= {"points", "dendrogram"}
    kinds |= {name for name, panel in PANELS.items() if kinds & set(panel.comes_with)}
    return [panel for panel in scene.panels if kind_of(panel) in kinds]
