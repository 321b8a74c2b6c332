"""One step as a vector picture, whose text can be edited."""

from pathlib import Path
from typing import Any

import matplotlib

from hclust_teach.exports.options import ExportOptions
from hclust_teach.exports.slides.figure import sheet_figure

# Fixed settings, so that a user's own matplotlib settings don't change the file.
SETTINGS: dict[Any, Any] = {
    "savefig.bbox": "standard",
    "savefig.facecolor": "auto",
    "savefig.transparent": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "hct",
}


def write(options: ExportOptions, path: Path) -> None:
    with matplotlib.rc_context(SETTINGS):
        figure = sheet_figure(options.sheet(), options.still())
        figure.savefig(path, format="svg", metadata={"Date": None})
