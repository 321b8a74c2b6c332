"""Room for text, estimated for a wide sans-serif font, so that it suffices in any."""

import unicodedata
from functools import lru_cache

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
