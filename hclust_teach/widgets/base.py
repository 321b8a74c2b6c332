"""What the live widgets share. A widget only carries an activity's messages."""

import base64
import json
from collections.abc import Iterable
from html import escape
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from hclust_teach.drawing.still import still_html
from hclust_teach.exports.notebook import picture
from hclust_teach.player.assets import asset_text, colour_variables, scoped
from hclust_teach.widgets.activity import Activity, News
from hclust_teach.widgets.recipe import recipe

# Running this cell alone would fail, as it needs those above it. A course's pages replace this
# element.
HOW_TO_START = '<span class="hc-how-to-start">In Jupyter, choose Run ▸ Run All Cells</span>'
STILL_STYLE = colour_variables(".hct-still") + asset_text("widgets/still.css")


class PlayerWidget(anywidget.AnyWidget):
    """A widget with a player.

    It lives only as long as its kernel, so a picture is displayed before it. The live widget hides
    that picture.
    """

    _css = scoped(asset_text("widgets/activities.css"))
    _packed = traitlets.Unicode().tag(sync=True)
    _still = traitlets.Unicode().tag(sync=True)  # The id by which line.js hides the picture.
    _invitation = ""  # What running the notebook lets the student do.

    def __init__(self, activity: Activity) -> None:
        self._activity = activity
        super().__init__()
        self._still = self.model_id
        self.on_msg(lambda _, message, __: self._heard(message))
        self._pass_on(activity.news())

    def _heard(self, message: dict[str, Any]) -> None:
        try:
            self._pass_on(self._activity.hear(message))
        except BaseException:  # An interrupt, too, must not leave the front end waiting.
            self.send({"notice": ""})
            raise

    def _pass_on(self, news: Iterable[News]) -> None:
        for piece in news:
            self._follow()
            if "_packed" in piece:
                self._packed = piece["_packed"]
            else:
                self.send(piece)

    def _follow(self) -> None:
        """Bring the other traits up to date with the activity."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        """The widget and its picture in one output, for hosts that take only one, as marimo."""
        data, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return {**data, **self._as_picture(picture(*self._activity.now()))}, metadata

    def _ipython_display_(self) -> None:
        png, start = picture(*self._activity.now()), recipe(self._activity)
        saved = f' data-recipe="{escape(json.dumps(start))}"' if start else ""
        html = (
            f'<div class="hct-still" data-still="{self._still}"{saved}>'
            f"<p><strong>This is only a picture. {HOW_TO_START} to {self._invitation}."
            f"</strong></p>{still_html(png, repr(self))}"
            f"<style>{STILL_STYLE}</style></div>"
        )
        display({**self._as_picture(png), "text/html": html}, raw=True)
        data, metadata = super()._repr_mimebundle_() or ({}, {})
        display({**data, "text/plain": ""}, metadata=metadata, raw=True)

    def _as_picture(self, png: bytes) -> dict[str, str]:
        return {"text/plain": repr(self), "image/png": base64.b64encode(png).decode()}

    def __repr__(self) -> str:
        activity = self._activity
        title, points = activity.now()[0].title, len(activity.tree.data)
        return f"{activity.name.capitalize()}: {title}, {points} points"
