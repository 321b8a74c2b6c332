"""Fonts for users' labels, in whatever script they are written."""

import re
import warnings
from contextlib import suppress
from functools import cache, lru_cache

import matplotlib
from matplotlib import font_manager
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font

USUAL = "DejaVu Sans"
BASELINE = 0.35  # How far below the middle of a line its letters stand, in ems.
ANCHORS = {"start": 0, "middle": 0.5, "end": 1}  # How much of a text stands before its place.
LEFTWARD = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"  # Hebrew, Arabic and their neighbours.
LEFTWARD_NAME = re.compile(rf"[{LEFTWARD}](?:[{LEFTWARD}\d\u200c\u200d '_…-]*[{LEFTWARD}\d])?")
RIGHTWARD = "\u200e"  # Unicode's left-to-right mark: unseen, but it counts as a Latin letter.


def is_left_to_right(text: str) -> bool:
    return text.isascii() or not LEFTWARD_NAME.search(text)


def in_reading_order(line: str) -> str:
    """One of our sentences or sums, marked so that only the names in it can run right to left.

    Otherwise such a name turns the whole line round if it comes first, and the numbers after it.
    """
    if is_left_to_right(line):
        return line
    return RIGHTWARD + LEFTWARD_NAME.sub(rf"\g<0>{RIGHTWARD}", line)


def is_usual(text: str) -> bool:
    """Whether the usual font has every letter of the text, and none runs right to left."""
    return text.isascii() or (
        is_left_to_right(text) and all(_family_with(x) == USUAL for x in text)
    )


class Fonts:
    """Chooses fonts for one figure or film, and says once if some letters can't be drawn."""

    def __init__(self, warn: bool = True) -> None:
        self._warn = self._warn_of_order = warn

    def lettering(self, text: str, size: float, bold: bool) -> tuple[str, FontProperties]:
        """The text as it can be drawn, and its font."""
        families = {} if text.isascii() else {letter: _family_with(letter) for letter in text}
        if missing := [letter for letter, family in families.items() if family is None]:
            text = text.translate(dict.fromkeys(map(ord, missing), "□"))
            if self._warn:
                self._warn = False
                warnings.warn(
                    f'No installed font has "{"".join(missing)}", so boxes are drawn instead. '
                    "Install a font for that script, such as one of the Noto fonts.",
                    stacklevel=2,
                )
        if (
            self._warn_of_order
            and not is_left_to_right(text)
            and matplotlib.__version_info__ < (3, 11)
        ):
            self._warn_of_order = False
            warnings.warn(
                "This version of matplotlib draws Arabic and Hebrew backwards. For pictures and "
                'PDFs, run pip install "matplotlib>=3.11" and restart Python.',
                stacklevel=2,
            )
        others = sorted({family for family in families.values() if family and family != USUAL})
        return text, _font((USUAL, *others), size, bold and not others)


@lru_cache(maxsize=500)
def _font(families: tuple[str, ...], size: float, bold: bool) -> FontProperties:
    return FontProperties(family=list(families), weight="bold" if bold else "normal", size=size)


@cache
def advance(letter: str, weight: str) -> float:
    """How far a letter of the usual font moves the pen, in ems."""
    font = font_manager.get_font(font_manager.findfont(_font((USUAL,), 100, weight == "bold")))
    font.set_size(100, 72)
    return font.load_char(ord(letter)).linearHoriAdvance / 2**16 / 100


@cache
def _family_with(letter: str) -> str | None:
    usual = font_manager.get_font(font_manager.findfont(FontProperties(family=[USUAL])))
    if usual.get_char_index(ord(letter)):
        return USUAL
    for entry in _plain_fonts():
        with suppress(OSError, RuntimeError):
            if FT2Font(entry.fname).get_char_index(ord(letter)):
                return entry.name
    return None


@cache
def _plain_fonts() -> list[font_manager.FontEntry]:
    # The "last resort" fonts claim every letter, and draw a box for it.
    fonts = [
        entry
        for entry in font_manager.fontManager.ttflist
        if entry.style == "normal" and entry.weight in (400, "normal")
        if "lastresort" not in entry.name.lower().replace(" ", "")
    ]
    return sorted(
        fonts, key=lambda entry: ("Sans" not in entry.name, "Mono" in entry.name, entry.name)
    )
