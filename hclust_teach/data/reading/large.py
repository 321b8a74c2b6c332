"""The rest of a large file, through pandas, once its first lines have shown how to read it."""

from codecs import BOM_UTF16_LE
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from hclust_teach.data.columns import Column
from hclust_teach.data.reading.grid import SPACES, STRAY, Grid
from hclust_teach.data.reading.layout import TOTAL


def first_lines(path: Path) -> bytes:
    """Enough whole lines to show what is in each column."""
    with path.open("rb") as file:
        start = b"".join(file.readlines(20_000) + list(islice(file, 5)))
        return start + file.read(start.startswith(BOM_UTF16_LE))  # Its line breaks are two bytes.


def whole_columns(
    path: Path, encoding: str, head: Grid, body: Grid, columns: list[Column], decimal: str | None
) -> list[Column] | None:
    """None if anything is out of the ordinary: the careful reader then finds out what."""
    import pandas as pd

    if len(head.rows[-1]) != len(columns) or head.delimiter == "\n":
        return None
    try:
        frame = pd.read_csv(
            path,
            compression=None,
            encoding=encoding.replace("_", "-"),
            sep=r"\s+" if head.delimiter == SPACES else head.delimiter,
            decimal=decimal or ".",
            header=None,
            skiprows=body.lines[0] - 1,
            dtype={j: object if c.numbers is None else np.float64 for j, c in enumerate(columns)},
            na_filter=False,
        )
    except ValueError:
        return None
    if frame.shape[1] != len(columns):
        return None
    whole = []
    for column, (_, series) in zip(columns, frame.items(), strict=True):
        if column.numbers is None:
            whole.append(replace(column, cells=[cell.strip(STRAY) for cell in series.tolist()]))
        else:
            whole.append(replace(column, cells=series.to_numpy(), numbers=series.to_numpy()))
    agrees = all(
        np.allclose(a.numbers, b.numbers[: len(a.numbers)], 1e-12, 0)
        and np.isfinite(b.numbers).all()
        if a.numbers is not None and b.numbers is not None
        else a.cells == b.cells[: len(a.cells)]
        for a, b in zip(columns, whole, strict=True)
    )
    last_labels = (whole[0].text(row) for row in range(len(frame))[-8:])
    return whole if agrees and not any(map(TOTAL.fullmatch, last_labels)) else None
