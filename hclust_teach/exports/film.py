"""The frames of an animation, each as what has changed and the seconds that it stays up."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import numpy as np
from PIL import Image

from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.exports.options import ExportOptions
from hclust_teach.exports.slides.frames import EVERYWHERE, Frames, Region
from hclust_teach.progress import progress
from hclust_teach.scene.choreography import GROW
from hclust_teach.scene.scene import Beat

LAST_HOLD = 4
AHEAD = 24  # Frames that may wait, so that drawing goes on while a long still is encoded.


class Patch(NamedTuple):
    """A changed part of a frame. Its edges are at even pixels, except at the frame's edge."""

    left: int
    top: int
    image: Image.Image


def beats(options: ExportOptions) -> Iterator[Beat]:
    """The beats that a film shows. Among many points, that is only the last of each step."""
    scene = options.scene
    if scene.points <= ON_SCREEN:
        return map(scene.beat, progress(options.beats(), "Drawing frames"))
    stops = progress(scene.stops[options.first : options.last + 1], "Drawing frames")
    return (scene.beat(index)._replace(motion=GROW) for index in stops)


def frames(options: ExportOptions, rate: float) -> Iterator[tuple[list[Patch], float]]:
    """Yields each frame's changed parts, and the seconds that it stays up.

    `rate` is the number of frames in each second of a motion.
    """
    painter, earlier = Frames(options.sheet()), None
    shown = np.zeros_like(painter.pixels)
    for beat in beats(options):
        moving, staying = (seconds / options.pace for seconds in options.scene.seconds(beat))
        if earlier is None:
            painter.still(beat)
            changes, count = iter([[EVERYWHERE]]), 1
        else:
            count = max(1, round(moving * rate))
            times = np.linspace(0, beat.motion.seconds, count + 1)[1:].tolist()
            changes = painter.motion(earlier, beat, times)
        if beat.step == options.last:
            staying = max(staying + 1, LAST_HOLD)
        for frame, regions in enumerate(changes, 1):
            patches = [_patch(shown, painter.pixels, region) for region in regions]
            yield list(filter(None, patches)), 1 / rate + (staying if frame == count else 0)
        earlier = beat


def _patch(shown: np.ndarray, pixels: np.ndarray, region: Region) -> Patch | None:
    """The smallest patch that brings `shown` up to date in a region, or None if it is already."""
    differs = shown.view(np.uint32)[region] != pixels.view(np.uint32)[region]
    rows = differs.any(axis=(1, 2)).nonzero()[0] + region[0].start
    if not len(rows):
        return None
    columns = differs.any(axis=(0, 2)).nonzero()[0] + region[1].start
    top, left = rows[0] // 2 * 2, columns[0] // 2 * 2
    part = slice(top, rows[-1] // 2 * 2 + 2), slice(left, columns[-1] // 2 * 2 + 2)
    shown[part] = pixels[part]
    height, width, _ = pixels[part].shape
    image = Image.frombytes("RGB", (width, height), pixels[part].tobytes(), "raw", "RGBX")
    return Patch(int(left), int(top), image)


def record(
    options: ExportOptions, rate: float, encode: Callable[[list[Patch], float], None]
) -> None:
    """Encodes each frame while the next is drawn. An unchanged frame lengthens the one before."""
    with ThreadPoolExecutor(1) as encoder:
        pending: deque[Future[None]] = deque()
        held: list[Patch] = []
        seconds = 0.0
        for patches, more in frames(options, rate):
            if patches and held:
                pending.append(encoder.submit(encode, held, seconds))
                seconds = 0
                if len(pending) > AHEAD:
                    pending.popleft().result()
            held, seconds = patches or held, seconds + more
        for frame in pending:
            frame.result()
        encode(held, seconds)
