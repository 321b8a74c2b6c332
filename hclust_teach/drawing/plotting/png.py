"""Pixels as a PNG file."""

import io

import numpy as np
from PIL import Image, ImageColor


def as_png(pixels: np.ndarray, paper: str | None = None) -> bytes:
    """The pixels as a PNG. With `paper`, the background's colour, it keeps only 256 colours.

    That makes the file about a third of the size.
    """
    image, file = Image.fromarray(pixels).convert("RGB"), io.BytesIO()
    if paper:
        image = image.quantize(method=Image.Quantize.FASTOCTREE)
        # Quantizing blends the paper's colour with similar ones, which would show on a white slide.
        # So put the exact colour back.
        palette, place = image.getpalette() or [], 3 * int(np.asarray(image)[0, 0])
        palette[place : place + 3] = ImageColor.getrgb(paper)
        image.putpalette(palette)
    image.save(file, "png", compress_level=3 if paper else 6)
    return file.getvalue()
