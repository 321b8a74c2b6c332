"""One step as a picture."""

from pathlib import Path

from hclust_teach.exports.options import ExportOptions
from hclust_teach.exports.slides.frames import Frames


def write(options: ExportOptions, path: Path) -> None:
    path.write_bytes(Frames(options.sheet()).png(options.still()))
