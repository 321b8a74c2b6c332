"""The list of steps, for a spreadsheet."""

import csv
import re
from pathlib import Path

from hclust_teach.engine.clusters import Cluster, member_names
from hclust_teach.engine.notation import as_label
from hclust_teach.exports.options import ExportOptions

ENCODING = "utf-8-sig"  # Excel reads UTF-8 only after a byte-order mark.


def write(options: ExportOptions, path: Path) -> None:
    action = options.tree.run.method.action
    with path.open("w", encoding=ENCODING, newline="") as file:
        rows = csv.writer(file)
        rows.writerow(["step", "action", "left", "right", "height", "size", "tie"])
        for step in options.chosen_steps:
            height = (
                step.height if options.decimals is None else f"{step.height:.{options.decimals}f}"
            )
            tie = "yes" if next(step.alternatives(), None) else "no"
            parts = _members(step.left), _members(step.right)
            rows.writerow([step.number, action, *parts, height, step.whole.size, tie])


def _members(cluster: Cluster) -> str:
    return as_text(as_label(member_names(cluster)))


def as_text(cell: str) -> str:
    # A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    # Where semicolons divide cells, what follows one starts a cell too.
    return re.sub(r'(^|;)(?=\s*"?[=+\-@])', r"\1'", cell)
