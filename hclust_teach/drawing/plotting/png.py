"""Pixels as a PNG file."""

import io

import numpy as np
from PIL import Image, ImageColor


def as_png(pixels: np.ndarray, paper: str | None = None) -> bytes:
    """Given the paper's colour, it keeps 256 colours, which makes a third of the bytes."""
    image, file = Image.fromarray(pixels).convert("RGB"), io.BytesIO()
    if paper:
        image = image.quantize(method=Image.Quantize.FASTOCTREE)
        # That averages the paper with its neighbours, which would show on a white slide.
        palette, place = image.getpalette() or [], 3 * int(np.asarray(image)[0, 0])
        palette[place : place + 3] = ImageColor.getrgb(paper)
        image.putpalette(palette)
    image.save(file, "png", compress_level=3 if paper else 6)
    return file.getvalue()
