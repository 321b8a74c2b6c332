"""`hc.read` beside `pandas.read_csv`."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import hclust_teach as hc
from benchmarks.support import best


def rows():
    numbers = pd.DataFrame(
        np.random.default_rng(0).normal(size=(1_000_000, 10)).round(4)
    ).add_prefix("x")
    named = numbers.iloc[:, 2:].assign(
        name=[f"né{k}" for k in numbers.index], kind=["a", "b"] * 500_000
    )
    european = {"sep": ";", "decimal": ",", "encoding": "cp1252"}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "x.csv")
        for what, frame, dialect in [
            ("100,000 x 10", numbers[:100_000], {}),
            ("A million x 10", numbers, {}),
            ("The same with labels, classes, semicolons and Windows-1252", named, european),
        ]:
            frame.to_csv(path, index=False, **dialect)
            yield what, best(partial(hc.read, path)), best(partial(pd.read_csv, path, **dialect))
