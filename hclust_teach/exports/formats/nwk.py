"""The tree in Newick format, for biologists' programs."""

from pathlib import Path

from hclust_teach.exports.options import ExportOptions


def write(options: ExportOptions, path: Path) -> None:
    path.write_text(options.tree.to_newick(options.halved) + "\n", encoding="utf-8")
