"""The refusal of a row for which a metric is not defined."""

from typing import Any

from hclust_teach.inputs.checks import row_name
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.words import quoted


def refuse_rows(data: Dataset, wrong: Any, problem: str, metric: str) -> None:
    if wrong.any():
        row = wrong.argmax()
        raise ValueError(
            f"{row_name(row, data.origin.given_labels)} {problem}, so its {metric} distance is not "
            f"defined. Leave the row out, with data.without({quoted(data.names[row])}) or the "
            "command's --without, or choose another metric."
        )
