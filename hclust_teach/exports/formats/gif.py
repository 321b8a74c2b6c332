"""An animation that plays anywhere."""

from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageColor

from hclust_teach.exports.film import record
from hclust_teach.exports.options import ExportOptions
from hclust_teach.scene import style

UNCHANGED = 255  # The transparent colour, through which the last frame shows.


def write(options: ExportOptions, path: Path) -> None:
    # Frame by frame, because Pillow's own `save` holds them all in memory.
    palette, previous = _palette(style.THEMES[options.theme]), None

    def encode(image: Image.Image, seconds: float) -> None:
        nonlocal previous
        frame = image.quantize(palette=palette, dither=Image.Dither.NONE)
        pixels = np.asarray(frame)
        if previous is None:
            frame.putpalette([*(palette.getpalette() or ()), 0, 0, 0])
            file.writelines(GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0])
        else:
            frame = Image.fromarray(
                pixels | (pixels == previous).view(np.uint8) * np.uint8(UNCHANGED)
            )
        duration = max(20, round(seconds * 100) * 10)
        file.writelines(
            GifImagePlugin.getdata(frame, duration=duration, transparency=UNCHANGED, disposal=1)
        )
        previous = pixels

    with path.open("wb") as file:
        record(options, encode)
        file.write(b";")


def _palette(theme: style.Theme) -> Image.Image:
    """Each colour of the scene, fading into the paper. One palette means that nothing flickers."""
    fades = [(theme.ink, theme.paper, 24), (style.ON_HIGHLIGHT, style.HIGHLIGHT, 11)]
    fades += [
        (colour, theme.paper, 16) for colour in (*style.PALETTE, style.NEUTRAL, style.HIGHLIGHT)
    ]
    fades += [(theme.ink, colour, 6) for colour in (*style.PALETTE, style.NEUTRAL, style.HIGHLIGHT)]
    ramps = [np.linspace(ImageColor.getrgb(a), ImageColor.getrgb(b), n) for a, b, n in fades]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.concatenate(ramps).round().astype(np.uint8).tobytes())
    return palette
