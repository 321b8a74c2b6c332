"""The first stage of `hc.read`: decodes bytes to text, in blocks of whole lines.

The text is kept as UTF-8, because one euro sign would double the memory that a str takes.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import chardet

from hclust_teach.inputs.limits import LIVE_BYTES

ONE_BLOCK = LIVE_BYTES  # Up to this size, reading cell by cell is quicker than loading pandas.
FIRST_BLOCK = 250_000
BLOCK = 2_000_000
LAST_LINES = 50


class Chunk(NamedTuple):
    first: int  # The number of the chunk's first line.
    lines: int  # How many lines the chunk has.
    utf8: memoryview

    def text(self) -> str:
        return str(self.utf8, "utf-8").removeprefix("\ufeff")


def decoded(raw: bytes, given: str | None) -> tuple[bytes, str]:
    """The text as UTF-8, and the encoding that it had."""
    encoding = given or _detected(raw)
    if encoding is None:
        raise ValueError("This is not a table in text or XLSX. Save it as one, or give encoding.")
    is_ready = not given and encoding in ("ascii", "utf-8")
    return raw if is_ready else raw.decode(encoding).encode(), encoding


def _detected(raw: bytes) -> str | None:
    # Colab imports an older chardet before pip can replace it.
    if not hasattr(chardet, "EncodingEra"):
        raise ValueError(
            f"Python had loaded chardet {chardet.__version__} before this package was installed, "
            "and reading a file needs the newer one. Restart Python and run the cell again. In "
            'Colab, that is "Restart session" in the Runtime menu.'
        )
    era = chardet.EncodingEra.MODERN_WEB
    return chardet.detect(raw, encoding_era=era, max_bytes=len(raw) + 1)["encoding"]


def blocks_of(text: bytes, skip: int = 0) -> list[Chunk]:
    """Divides text into blocks of lines. The first and last, read cell by cell, are small."""
    if b"\r" in text:
        text = text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    start, line, last = _after(text, 0, skip), skip + 1, len(text)
    for _ in range(LAST_LINES):
        last = text.rfind(b"\n", 0, max(0, last - 1)) + 1
    blocks: list[Chunk] = []
    while start < len(text) or not blocks:
        size, fewest = (BLOCK, 250) if blocks else (FIRST_BLOCK, 30)
        end = max(_after(text, start + size, 1), _after(text, start, fewest))
        if end >= last or len(text) <= ONE_BLOCK:
            end = last if blocks and last > _after(text, start, 20) else len(text)
        is_odd = text.find(b'"', start, end) >= 0 and text.count(b'"', start, end) % 2
        if is_odd and (close := text.find(b'"', end, _after(text, end, 20))) >= 0:
            end = _after(text, close, 1)  # A quoted cell may hold line breaks.
        blocks.append(Chunk(line, text.count(b"\n", start, end), memoryview(text)[start:end]))
        start, line = end, line + blocks[-1].lines
    return blocks


def _after(text: bytes, place: int, lines: int) -> int:
    """The position just after the next `lines` line breaks, counted from `place`."""
    for _ in range(lines):
        place = text.find(b"\n", place) + 1 or len(text)
    return place


def lines_of(blocks: Iterable[Chunk]) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank, each with its number."""
    for block in blocks:
        lines = enumerate(block.text().split("\n"), block.first)
        yield from ((number, line) for number, line in lines if line.strip())
