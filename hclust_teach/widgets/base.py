"""What the live widgets share."""

import base64
from typing import Any

import anywidget

from hclust_teach.player.assets import source
from hclust_teach.scene.marks import Beat, Scene
from hclust_teach.widgets.output import picture


class PlayerWidget(anywidget.AnyWidget):
    """One widget, not a box of several, so that it can leave a picture where no kernel runs."""

    _css = source("widgets", "widgets.css")
    _ipython_display_ = None  # Or ipywidgets 7 would show it without the picture.

    def _now(self) -> tuple[Scene, Beat]:
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        png = base64.b64encode(picture(*self._now())).decode()
        return {**data, "text/plain": repr(self), "image/png": png}, metadata
