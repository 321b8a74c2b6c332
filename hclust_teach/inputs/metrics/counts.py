"""The metrics that count differences: Hamming, matching and Jaccard distance."""

import numpy as np

from hclust_teach.inputs.arrays import Floats
from hclust_teach.inputs.checks import column_name, row_name
from hclust_teach.inputs.dataset import Dataset
from hclust_teach.inputs.metrics.edits import letter_codes
from hclust_teach.inputs.metrics.pairwise import pairwise
from hclust_teach.inputs.metrics.refusals import refuse_rows


def hamming(data: Dataset) -> Floats:
    """The number of places where two rows differ, as taught. SciPy gives the fraction instead."""
    rows = letter_codes(data.values) if data.kind == "strings" else data.values
    table = pairwise(rows, "hamming")
    table *= rows.shape[1]
    return np.round(table, out=table)


def matching(data: Dataset) -> Floats:
    """One less the simple matching coefficient. For sequences, it is the biologists' p-distance."""
    return hamming(data) / max(1, len(data.values[0]))


def jaccard(data: Dataset) -> Floats:
    return pairwise(data.values.astype(bool), "jaccard")


def equal_lengths(data: Dataset, metric: str = "Hamming") -> None:
    if data.kind == "strings":
        length = len(data.values[0])
        for row, word in enumerate(data.values):
            if len(word) != length:
                raise ValueError(
                    f"{row_name(row, data.origin.given_labels)} differs in length from row 1, "
                    f"which has {length:,} letters, so its {metric} distance is not defined. "
                    'Align the sequences first, or use the metric "levenshtein".'
                )


def all_comparable(data: Dataset) -> None:
    equal_lengths(data, "matching")
    if data.kind == "mixed":
        refuse_rows(data, np.isnan(data.values).any(axis=1), "has a missing value", "matching")


def yes_or_no(data: Dataset) -> None:
    for i, j in np.argwhere((data.values != 0) & (data.values != 1))[:1].tolist():
        raise ValueError(
            f"{row_name(i, data.origin.given_labels)} has {data.values[i, j]:g} for "
            f"{column_name(j, data.features)}, but Jaccard distance needs yes-or-no features, "
            "as 1 and 0. Convert them, or choose another metric."
        )
