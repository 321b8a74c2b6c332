"""The kind of Figure that this package returns."""

import base64
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from PIL import Image

from hclust_teach.drawing.plotting.png import as_png
from hclust_teach.drawing.still import still_html


class ShowingFigure(Figure):
    """A Figure that shows in a notebook even if pyplot has never been imported."""

    @classmethod
    def unarranged(cls, *arguments: Any, **options: Any) -> "ShowingFigure":
        """A figure whose Axes stay where they are put, whatever the user's layout settings."""
        figure = cls(*arguments, **options)
        figure.set_layout_engine("none")
        return figure

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        """The figure as a PNG, and as HTML in which a dark notebook darkens a light picture."""
        self.savefig(file := BytesIO(), format="png", dpi="figure")
        paper = to_hex(self.get_facecolor())
        png = as_png(np.asarray(Image.open(file)), paper)
        html = still_html(png, str(self.get_label()), is_light=paper == "#ffffff")
        return {"text/html": html, "image/png": base64.b64encode(png).decode()}
