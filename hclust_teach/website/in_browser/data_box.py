"""What stands in the box "Your data": text, and the options for reading it."""

import csv
import io
import re
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from hclust_teach.inputs.dataset import Dataset, amount_to_measure
from hclust_teach.inputs.limits import LIVE_BYTES, LIVE_POINTS, LIVE_VALUES
from hclust_teach.inputs.options import known_name
from hclust_teach.inputs.reading import read
from hclust_teach.inputs.reading.text import decoded
from hclust_teach.inputs.words import listed

OPTIONS = (
    *("kind", "header", "labels", "classes", "features"),
    *("decimal", "delimiter", "skip", "transpose", "standardize"),
)
INSTALL = "or install hclust-teach, which takes"


class TypedData(NamedTuple):
    text: str
    # The options as typed. One that is left for the reader to detect is absent.
    options: dict[str, str]

    def read(self) -> Dataset:
        check_length(len(self.text.encode(errors="replace")))
        options = {name: _meaning(name, typed) for name, typed in self.options.items() if typed}
        standardize, text = options.pop("standardize", False), self.text
        if not text.strip():
            raise ValueError(
                "The box is empty. Type points, a matrix or words, or take an example."
            )
        if "\n" not in text.strip() and not re.search(r"\b\d", text):  # Words on one line.
            words = re.split("[,;\t]", text) if re.search("[,;\t]", text) else text.split()
            text = "\n".join(word.strip() for word in words)
        if max(len(re.findall(r"[,;\t|]| +", line)) for line in text.split("\n")) > LIVE_VALUES:
            raise _too_much("a line has more")
        try:
            data = read(text + "\n", **options)  # With a line break, it is never a file's name.
        except ModuleNotFoundError:
            raise ValueError(
                f"This page can't read that format. Save it as CSV or FASTA, {INSTALL} it."
            ) from None
        check_live(len(data), amount_to_measure(data))
        return data.standardized() if standardize else data


def _meaning(name: str, typed: str) -> Any:
    if name == "features":
        return [feature.strip() for feature in typed.split(",")]
    if name == "skip" and typed.isdecimal() and len(typed) < 9:
        return int(typed)
    if name in ("labels", "classes") and typed.casefold() == "false":
        return False
    if name in ("header", "transpose", "standardize"):
        return known_name(name, typed, ("True", "False")) == "True"
    return typed


def check_length(size: int) -> None:
    if size > LIVE_BYTES:
        raise ValueError(f"This page takes at most 1 MB of text. Use less, {INSTALL} 1 GB.")


def check_live(points: int, values: int = 0) -> None:
    if points > LIVE_POINTS:
        raise ValueError(
            f"This page takes at most {LIVE_POINTS} points, but the data has {points:,}. Take a "
            f"sample, {INSTALL} thousands."
        )
    if values > LIVE_VALUES:
        raise _too_much(f"the data has {values:,}")


def _too_much(found: str) -> ValueError:
    return ValueError(
        f"This page measures at most {LIVE_VALUES:,} numbers or letters, but {found}. Use fewer, "
        f"{INSTALL} millions."
    )


def text_of(raw: bytes) -> str:
    """The text of a file that was dropped on the page, or chosen there."""
    check_length(len(raw))
    if raw.startswith(b"PK\x03\x04"):
        raise ValueError("This page can't open a workbook. Copy its cells, and paste them here.")
    try:
        return re.sub("\r\n?", "\n", decoded(raw, None)[0].decode().removeprefix("\ufeff"))
    except (LookupError, ValueError):
        raise ValueError("This is not a text file. Save the table as CSV, or paste it.") from None


def how_it_was_read(data: Dataset) -> str:
    names = "" if data.kind == "strings" else f"\nNames: {listed(data.names, 8)}."
    return f"{data!r}{names}"


def as_typed(data: Dataset) -> TypedData:
    """The box's text for a data set, with reading options only if it needs them."""
    if data.kind == "strings":
        return TypedData("\n".join(data.values), {})
    unit = " (z-score)" if data.origin.is_standardized else ""
    head = (
        ["name", *(name + unit for name in data.features)]
        if data.kind == "points"
        else ["", *data.labels]
    )
    numbers = ([repr(x).removesuffix(".0") for x in row] for row in data.values.tolist())
    rows = [head, *([label, *row] for label, row in zip(data.labels, numbers, strict=True))]
    options = {"kind": data.kind, "header": "True"}
    if data.kind == "points":
        features = ", ".join(str(2 + place) for place in range(len(data.features)))
        classes = str(len(head) + 1) if data.classes else "False"
        options |= {"labels": "1", "classes": classes, "features": features}
    for row, known in zip(rows, ["class", *data.classes] if data.classes else [], strict=False):
        row.append("unknown" if known is None else str(known))
    csv.writer(file := io.StringIO(), lineterminator="\n").writerows(rows)
    plain = TypedData(file.getvalue().rstrip("\n"), {})
    with suppress(ValueError):
        if _is_alike(plain.read(), data):
            return plain
    return plain._replace(options=options | {"delimiter": ",", "decimal": "."})


def _is_alike(a: Dataset, b: Dataset) -> bool:
    same = (a.kind, a.labels, bool(a.classes)) == (b.kind, b.labels, bool(b.classes))
    # Names that repeat would be a category to Gower distance, which the data does not have.
    return same and np.array_equal(a.values, b.values) and not a.origin.with_categories
