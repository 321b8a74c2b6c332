"""What the live widgets share."""

import base64
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from hclust_teach.player.assets import scoped, source
from hclust_teach.player.markup import still_html
from hclust_teach.scene.scene import Beat, Scene
from hclust_teach.widgets.output import picture


class PlayerWidget(anywidget.AnyWidget):
    """A widget lives only as long as its kernel. So a picture goes before it, which it hides."""

    _css = scoped(source("widgets", "widgets.css"))
    _still = traitlets.Unicode().tag(sync=True)  # Names the picture.
    _invitation = ""  # What running the cell lets the student do.

    def __init__(self) -> None:
        super().__init__()
        self._still = self.model_id
        self.on_msg(self._heard)

    def _now(self) -> tuple[Scene, Beat]:
        raise NotImplementedError

    def _act(self, action: str) -> None:
        """Do what the student asked. A ValueError is shown as a notice."""
        raise NotImplementedError

    def _heard(self, _: Any, message: dict[str, Any], __: Any) -> None:
        """Every message is answered, as the next waits for that."""
        notice = ""
        try:
            if message["action"] != "ping":
                self._act(**message)
        except ValueError as refusal:
            notice = str(refusal)
        finally:
            self.send({"notice": notice})

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """For hosts that take one output, as marimo does."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, **self._as_picture(picture(*self._now()))}, metadata

    def _ipython_display_(self) -> None:
        png = picture(*self._now())
        html = (
            f'<div class="hct-still" data-still="{self._still}">'
            f"<p><strong>This is only a picture. Run this cell in Jupyter to {self._invitation}."
            f"</strong></p>{still_html(png, repr(self))}"
            f"<style>{source('widgets', 'still.css')}</style></div>"
        )
        display({**self._as_picture(png), "text/html": html}, raw=True)
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        display({**data, "text/plain": ""}, metadata=metadata, raw=True)

    def _as_picture(self, png: bytes) -> dict[str, str]:
        return {"text/plain": repr(self), "image/png": base64.b64encode(png).decode()}
