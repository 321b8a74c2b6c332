"""Lines of explanation: strings in which control characters mark each cluster's name.

That keeps the wording in plain f-strings, and lets the player light a cluster up when its name
is pointed at. Users' text never holds control characters by the time it gets here.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from hclust_teach.engine.clusters import Cluster
from hclust_teach.inputs.dataset import Dataset

MENTION = re.compile("\x01(-?\\d+)\x02(.*?)\x03")
MENTIONED_NAME = re.compile("\x02[^\x03]*")


class Passage(NamedTuple):
    """A few sentences, and the arithmetic that goes with them."""

    words: str
    working: tuple[str, ...] = ()


def mention(cluster: Cluster) -> str:
    return f"\x01{cluster.id}\x02{cluster!r}\x03"


def plain(line: str, names: Mapping[int, str] | None = None) -> str:
    """The line as text. `names` gives some clusters, by id, other names than their usual ones."""
    if not names:
        return MENTION.sub(r"\2", line)
    return MENTION.sub(lambda found: names.get(int(found[1]), found[2]), line)


def sentences(*parts: str) -> str:
    return " ".join(part for part in parts if part)


def series(items: Iterator[str] | list[str]) -> str:
    """The items as in "a, b and c"."""
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last


def counted(count: float, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def notes_on(data: Dataset) -> list[str]:
    """What a reader has to be told about the data, beside a plain figure of its tree."""
    notes = [data.caveats] if data.caveats else []
    if data.origin.weights is not None:
        notes.append(f"The leaves are prototypes of {data.origin.weights.sum():,.0f} rows.")
    return notes
