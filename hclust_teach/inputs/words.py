"""Users' text, as messages and summaries show it."""

import unicodedata
from collections.abc import Sequence
from typing import Any


class Caveat(str):
    """A note about something left out or changed, which shows wherever the tree does."""


def one_line(text: str) -> str:
    """A user's text without line breaks or control characters."""
    if not text.isprintable():
        text = "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in text)
    return " ".join(text.split())


def shortened(text: Any, most: int = 40) -> str:
    line = one_line(str(text)[: 4 * most])
    return line if len(line) <= most else line[: most - 1] + "…"


def quoted(text: Any) -> str:
    return f'"{shortened(text)}"'


def listed(names: Sequence[Any], most: int = 20) -> str:
    """Names with commas between them, cut short when there are many or they are long."""
    shown: list[str] = []
    for name in names[:most]:
        if sum(map(len, shown)) < 200:
            shown.append(shortened(name, 60))
    more = f" and {len(names) - len(shown):,} more" if len(names) > len(shown) else ""
    return ", ".join(shown) + more
