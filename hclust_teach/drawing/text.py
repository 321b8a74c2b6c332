"""Room for text, estimated for a wide sans-serif font, so that it suffices in any."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile

WIDTHS = {
    letter: width
    for letters, width in (
        ("ijlI'", 0.29),
        (" ,.:;/|J", 0.33),
        ("frt()[]!-", 0.41),
        ("²", 0.42),
        ("cszkxyv", 0.57),
        ("ABCDGHKNOQRUVXZ&", 0.75),
        ("w+=−×<>#→", 0.84),
        ("mMW%@…", 0.98),
    )
    for letter in letters
}


@lru_cache(maxsize=20_000)
def ems(text: str) -> float:
    """The width of a line, as a multiple of the font's size."""
    return sum([WIDTHS.get(letter) or _other(letter) for letter in text])


def _other(letter: str) -> float:
    return 0.64 if letter.isascii() else 1 if unicodedata.east_asian_width(letter) in "WF" else 0.7


@lru_cache(maxsize=20_000)
def clipped(text: str, room: float, tail: int = 3) -> str:
    """The text, shortened to `room` ems. Its end is kept, as that often tells names apart."""
    if ems(text) <= room:
        return text
    end = "…" + text[len(text) - tail :]
    start = text[: int(room / 0.29)]
    while len(start) > 1 and ems(start) + ems(end) > room:
        start = start[:-1]
    return start.rstrip(" …") + end


def wrapped(words: list[str], room: float, joint: str = " ") -> list[str]:
    """Lines of at most `room` ems, unless one word is wider."""
    lines, used = [words[0]], ems(words[0])
    for word in words[1:]:
        used += ems(joint) + ems(word)
        if used <= room:
            lines[-1] += joint + word
        else:
            lines.append(word)
            used = ems(word)
    return lines


class Names:
    """The points' names, shortened in such a way that no two look the same."""

    def __init__(self, names: Sequence[str]) -> None:
        self.whole = names
        self.widest = max(map(ems, names), default=0)
        self.within = cache(self._within)

    def _within(self, room: float) -> list[str]:
        names = self.whole
        short = [clipped(name, room, 3 if room > 6 else 0) for name in names]
        # Groups that are shortened alone may come to look like each other.
        turns = (_alike, _own_words), (_all_alike, _own_words), (_alike, _apart), (_alike, _apart)
        for groups, shorten in (*turns, (_all_alike, _both_ends)):
            for rows in groups(short):
                for row, text in zip(rows, shorten([names[r] for r in rows], room), strict=True):
                    short[row] = text
        for rows in _alike(short):
            for row in rows:
                short[row] = f"{clipped(names[row], room - 2.2, 0)}#{row + 1}"
        return short


def _alike(texts: list[str]) -> list[list[int]]:
    rows = defaultdict(list)
    for row, text in enumerate(texts):
        rows[text].append(row)
    return [same for same in rows.values() if len(same) > 1]


def _all_alike(texts: list[str]) -> list[list[int]]:
    rows = [row for same in _alike(texts) for row in same]
    return [rows] if rows else []


def _both_ends(names: list[str], room: float) -> list[str]:
    return [clipped(name, room, 3 if room > 4.5 else 2) for name in names]


def _own_words(names: list[str], room: float) -> list[str]:
    """Each name without the words that all of them have, and its others cut evenly to fit."""
    shared = set.intersection(*(set(name.split()) for name in names))
    short = []
    for name in names:
        words = [word for word in name.split() if word not in shared] or name.split()
        for letters in range(max(map(len, words)), 0, -1):
            text = " ".join(w if len(w) <= letters + 1 else f"{w[:letters]}." for w in words)
            if ems(text := f"…{text}" if shared and room > 6 else text) <= room:
                break
        short.append(clipped(text, room, 0))
    return short


def _apart(names: list[str], room: float) -> list[str]:
    """Shortens names that begin alike, by showing each from the word where they first differ."""
    same = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    shared = "".join(letters[0] for letters in same)
    word = re.search(r"[^\W_]*$", shared)
    skip = len(shared) - (len(word[0]) if word and ems(word[0]) < room / 3 else 0)
    start = shared[: int(room / 2) if room > 6 else 0].rstrip() + "…"
    if skip <= len(start):
        skip, start = 0, ""
    return [
        name if ems(name) <= room else start + clipped(name[skip:], room - ems(start), 0)
        for name in names
    ]
