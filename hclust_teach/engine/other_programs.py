"""The tree as SciPy's linkage matrix, or in Newick format.

`upward` lists the steps from the leaves to the root.
"""

import re
from collections.abc import Sequence

import numpy as np

from hclust_teach.engine.steps import Step
from hclust_teach.inputs.arrays import Floats


def linkage_matrix(upward: Sequence[Step]) -> Floats:
    run, n = upward[0].run, len(upward) + 1
    index = {step.whole.id: n + row for row, step in enumerate(upward)}
    rows = []
    for step in upward:
        parts = sorted(index.get(part.id, part.id) for part in (step.left, step.right))
        rows.append((*parts, run.proximity.as_distance(step.height), step.whole.count))
    return np.array(rows, np.float64)


def newick(upward: Sequence[Step], halved: bool) -> str:
    texts = dict(enumerate(map(_quoted, upward[0].run.data.names)))
    heights = dict.fromkeys(texts, 0.0)
    levels = linkage_matrix(upward)[:, 2] / (2 if halved else 1)
    for step, height in zip(upward, levels, strict=True):
        parts = (step.left.id, step.right.id)
        branches = ",".join(f"{texts.pop(id)}:{height - heights[id]:.12g}" for id in parts)
        texts[step.whole.id], heights[step.whole.id] = f"({branches})", height
    return texts[upward[-1].whole.id] + ";"


def _quoted(name: str) -> str:
    # Newick reads an underscore outside quotes as a space.
    return name if re.fullmatch(r"[A-Za-z0-9.-]+", name) else "'" + name.replace("'", "''") + "'"
