"""An animation that plays anywhere."""

from pathlib import Path

import numpy as np
from PIL import GifImagePlugin, Image, ImageColor

from hclust_teach.drawing import style
from hclust_teach.exports.film import Patch, record
from hclust_teach.exports.options import ExportOptions

UNCHANGED = 255  # The transparent colour, through which the last frame shows.
RATE = 100 / 6  # A GIF counts its time in hundredths of a second.


def write(options: ExportOptions, path: Path) -> None:
    # The file is written frame by frame, because Pillow's own `save` holds all frames in memory.
    palette = _palette(style.THEMES[options.theme])
    shown = np.full(options.size[::-1], UNCHANGED, np.uint8)

    def encode(patches: list[Patch], seconds: float) -> None:
        left, top = min(p.left for p in patches), min(p.top for p in patches)
        right = max(p.left + p.image.width for p in patches)
        bottom = max(p.top + p.image.height for p in patches)
        frame = np.full_like(shown, UNCHANGED)
        for x, y, image in patches:
            part = slice(y, y + image.height), slice(x, x + image.width)
            pixels = np.asarray(image.quantize(palette=palette, dither=Image.Dither.NONE))
            np.copyto(frame[part], pixels, where=pixels != shown[part])
            shown[part] = pixels
        file.writelines(
            GifImagePlugin.getdata(
                Image.fromarray(frame[top:bottom, left:right]),
                (left, top),
                duration=max(20, round(seconds * 100) * 10),
                transparency=UNCHANGED,
                disposal=1,
            )
        )

    with path.open("wb") as file:
        screen = Image.new("P", options.size)
        screen.putpalette([*(palette.getpalette() or ()), 0, 0, 0])
        file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])
        record(options, RATE, encode)
        file.write(b";")


def _palette(theme: style.Theme) -> Image.Image:
    """Blends of the scene's colours, for all frames. With one palette, nothing flickers."""
    fades = [(theme.ink, theme.paper, 24), (style.ON_HIGHLIGHT, style.HIGHLIGHT, 11)]
    fades += [
        (colour, theme.paper, 16) for colour in (*style.PALETTE, style.NEUTRAL, style.HIGHLIGHT)
    ]
    fades += [(theme.ink, colour, 6) for colour in (*style.PALETTE, style.NEUTRAL, style.HIGHLIGHT)]
    ramps = [np.linspace(ImageColor.getrgb(a), ImageColor.getrgb(b), n) for a, b, n in fades]
    palette = Image.new("P", (1, 1))
    palette.putpalette(np.concatenate(ramps).round().astype(np.uint8).tobytes())
    return palette
