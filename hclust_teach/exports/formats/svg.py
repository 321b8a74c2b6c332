"""One step as a vector picture, whose text can be edited."""

from pathlib import Path

import matplotlib

from hclust_teach.exports.options import ExportOptions
from hclust_teach.figures.figure import OWN_SETTINGS, Painter


def write(options: ExportOptions, path: Path) -> None:
    with matplotlib.rc_context({**OWN_SETTINGS, "svg.fonttype": "none", "svg.hashsalt": "hct"}):
        figure = Painter(options.sheet()).figure(options.scene.beat(options.beats()[-1]))
        figure.savefig(path, format="svg", metadata={"Date": None})
