"""Outputs that stay readable on a phone. course.css and scrolling.js do the rest."""

import base64
import io
import re
from typing import Any

from PIL import Image

LINED_UP = re.compile(r"\S {2,}\S|^ {5,}")
LEAST_ZOOM, WIDE_ENOUGH = 0.85, 800  # Text in a figure is then about 12 pixels high.


def keep_readable(soup: Any) -> None:
    for image in soup.select('.output_area img[src^="data:image/png"]:not(.hct-output *)'):
        width = Image.open(io.BytesIO(base64.b64decode(image["src"].partition(",")[2]))).width
        width = int(image["width"]) if str(image.get("width")).isdecimal() else width
        least = min(round(LEAST_ZOOM * width), WIDE_ENOUGH)
        image["style"] = f"min-width: {least}px; {image.get('style', '')}"
    for text in soup.select(".output_text > pre"):
        if not text.get_text().strip():  # A widget leaves such an empty output.
            text.find_parent(class_="output_area").decompose()
        elif not text.find(True):
            _wrap_sentences(soup, text)


def _wrap_sentences(soup: Any, text: Any) -> None:
    """Puts each line in a span of its own, so that sentences wrap and a table's rows don't."""
    lines = text.get_text().strip("\n").split("\n")
    text.clear()
    for line in lines:
        kind = "row" if LINED_UP.search(line) else "sentence"
        text.append(soup.new_tag("span", attrs={"class": kind}, string=f"{line}\n"))
