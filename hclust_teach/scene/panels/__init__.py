"""The panels. Each has a file here, which sets its `PANEL`."""

from importlib import import_module

from hclust_teach.scene.panel import Panel

NAMES = (
    "points",
    "matrix",
    "dendrogram",
    "caption",
    "legend",
    "chart",
    "heat",
    "head",
)
PANELS: dict[str, Panel] = {name: import_module(f"{__name__}.{name}").PANEL for name in NAMES}
