"""The frames of an animation, one at a time, each with the seconds that it stays up."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from hclust_teach.explanation.tables import ON_SCREEN
from hclust_teach.exports.options import ExportOptions
from hclust_teach.figures.frames import Frames
from hclust_teach.progress import progress

FADE = (0.15, 0.5, 0.85)  # How far each frame of a transition has come.
FADE_FRAME = 1 / 15
LAST_HOLD = 4


def has_transitions(options: ExportOptions) -> bool:
    return options.scene.points <= ON_SCREEN


def frames(options: ExportOptions) -> Iterator[tuple[Image.Image, float]]:
    scene, painter = options.scene, Frames(options.sheet())
    indices = (
        options.beats()
        if has_transitions(options)
        else scene.stops[options.first : options.last + 1]
    )
    previous = None
    for index in progress(indices, "Drawing frames"):
        beat = scene.beat(index)
        image = painter.image(beat)
        if previous and has_transitions(options):
            yield from ((Image.blend(previous, image, share), FADE_FRAME) for share in FADE)
        seconds = scene.seconds(beat) / options.pace
        yield image, max(seconds + 1, LAST_HOLD) if index == indices[-1] else seconds
        previous = image


def record(options: ExportOptions, encode: Callable[[Image.Image, float], None]) -> None:
    """Encode each frame while the next is drawn. No more than two are ever held."""
    with ThreadPoolExecutor(1) as encoder:
        pending = encoder.submit(lambda: None)
        for frame in frames(options):
            pending.result()
            pending = encoder.submit(encode, *frame)
        pending.result()
