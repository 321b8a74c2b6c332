"""A student's own linkage: a function of the distances between two clusters' points."""

from collections.abc import Callable, Iterator, Mapping
from numbers import Real
from typing import Any

import numpy as np

from hclust_teach.engine.agglomerate import BottomUp, agglomerate
from hclust_teach.engine.merge_run import MergeRun
from hclust_teach.engine.method import TieBreak
from hclust_teach.engine.proximity import Proximity
from hclust_teach.engine.steps import Merge
from hclust_teach.engine.table import Table
from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.limits import LARGEST_VALUE, OWN_LINKAGE_POINTS
from hclust_teach.inputs.metrics.catalogue import Metric
from hclust_teach.inputs.words import shortened


class Definition(BottomUp):
    name = "own"

    def __init__(self, function: Callable[[Floats], Any]) -> None:
        self.function, name = function, getattr(function, "__name__", "")
        # The function's name, as the worked arithmetic writes it.
        self.symbol = shortened(name, 20) if name.isidentifier() else "f"
        self.title = "Your linkage" if self.symbol == "f" else f"Your linkage ({self.symbol})"

    def new_row(self, table: Table, a: int, b: int) -> Floats:
        """Each entry comes from the first table's block between the two clusters' points."""
        return table.row_by_blocks(a, b, self.entry)

    def entry(self, block: Floats, proximity: Proximity) -> float:
        shape, advice = "{} × {}".format(*block.shape), "It must take a block of the first table"
        try:
            value = self.function(block)
        except Exception as error:
            said = f"{type(error).__name__}: {shortened(error, 200)}"
            raise ValueError(
                f"Your linkage failed on a {shape} block ({said}). {advice}, as a NumPy array, "
                "and return one number."
            ) from error
        number = value[()] if isinstance(value, np.ndarray) else value
        if (
            isinstance(number, bool)
            or not isinstance(number, Real)
            or not abs(float(number)) <= LARGEST_VALUE
        ):
            raise ValueError(
                f"Your linkage gave {shortened(repr(value))} for a {shape} block. {advice}, and "
                "return one finite number."
            )
        if proximity.is_closer(float(number), proximity.to_itself):
            raise ValueError(
                f"Your linkage gave {float(number):.4g} for a {shape} block, which is closer than "
                f"a point is to itself ({proximity.to_itself:g}). No dendrogram can show that."
            )
        return float(number)

    def objection(self, data: Dataset, metric: Metric) -> str:
        too_many = len(data) > OWN_LINKAGE_POINTS
        return f"takes at most {OWN_LINKAGE_POINTS} points" if too_many else ""

    def steps(
        self, data: Dataset, metric: Metric, choices: Mapping[int, TieBreak]
    ) -> Iterator[Merge]:
        run = MergeRun(data, self, self, metric, choices)
        # Try the student's function once now, so that a fault in it is reported at the user's call.
        self.entry(run.distances[[0, -2]][:, [-1]], run.proximity)
        return agglomerate(Table(run), self)

    def code(self) -> list[Callable[..., Any]]:
        return [agglomerate, Definition.new_row]
