"""H.264 video, for PowerPoint and browsers."""

import errno
import math
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PIL import Image

from hclust_teach.exports.film import FADE_FRAME, has_transitions, record
from hclust_teach.exports.options import ExportOptions

# Even sides, 4:2:0 and stated colours are what every player can show.
ENCODING = (
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:flags=fast_bilinear "
    "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
    "-c:v libx264 -preset ultrafast -crf 20 -movflags +faststart -f mp4"
)


def write(options: ExportOptions, path: Path) -> None:
    program, scene = _ffmpeg(), options.scene
    shortest = scene.seconds(scene.beat(scene.stops[len(scene.stops) // 3])) / options.pace
    rate = (
        round(1 / FADE_FRAME)
        if has_transitions(options)
        else min(60, max(2, math.ceil(1 / shortest)))
    )
    width, height = options.size
    source = f"-y -v error -f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {rate} -i -"
    command = [program, *source.split(), *ENCODING.split(), str(path)]
    owed = 0.0

    def encode(image: Image.Image, seconds: float) -> None:
        nonlocal owed
        assert ffmpeg.stdin
        repeats = max(1, round(owed + seconds * rate))
        owed += seconds * rate - repeats
        ffmpeg.stdin.writelines([image.tobytes()] * repeats)

    with tempfile.TemporaryFile() as complaints:
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints)
        with _until_the_pipe_breaks(), ffmpeg:
            record(options, encode)
        if ffmpeg.wait():
            complaints.seek(0)
            said = complaints.read().decode(errors="replace").strip()[-300:]
            raise ValueError(
                f"{program} could not write H.264 video: {said} Run `pip install imageio-ffmpeg` "
                "for one that can, or save a .gif."
            )


@contextmanager
def _until_the_pipe_breaks() -> Iterator[None]:
    """If ffmpeg stops reading, its own message says why. Windows calls a dead pipe EINVAL."""
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise


def _ffmpeg() -> str:
    """The `video` extra's, which is sure to have H.264; or else the one on the PATH."""
    with suppress(ImportError, RuntimeError):
        from imageio_ffmpeg import get_ffmpeg_exe

        return get_ffmpeg_exe()
    if program := shutil.which("ffmpeg"):
        return program
    raise ValueError(
        "An .mp4 needs ffmpeg. Run `pip install imageio-ffmpeg`, or put ffmpeg on the PATH. "
        "A .gif needs neither."
    )
