"""The tree in Newick format, for biologists' programs."""

from pathlib import Path

from hclust_teach.engine.other_programs import newick
from hclust_teach.exports.options import ExportOptions


def write(options: ExportOptions, path: Path) -> None:
    path.write_text(newick(options.tree.upward, options.halved) + "\n", encoding="utf-8")
