"""H.264 video, for PowerPoint and browsers."""

import errno
import os
import shutil
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import numpy as np
from PIL import Image

from hclust_teach.exports.film import Patch, record
from hclust_teach.exports.options import ExportOptions

RATE = 30
PIPE = 2**20  # The pipe's size in bytes. With the usual size, one frame would take twenty writes.
# Even sides, 4:2:0 and stated colours are what every player can show.
ENCODING = (
    f"-y -v error -f ivf -i - -vf fps={RATE},setparams=colorspace=bt709:color_primaries=bt709"
    ":color_trc=bt709 -c:v libx264 -preset ultrafast -qp 21 -g 300 -movflags +faststart -f mp4"
)
# From red, green and blue to brightness and two colour differences, by ITU-R BT.709.
TO_YUV = (0.1826, 0.6142, 0.062, 16, -0.1006, -0.3386, 0.4392, 128, 0.4392, -0.3989, -0.0403, 128)


class RawVideo:
    """Frames with their times, in an IVF container: a still is sent once, and ffmpeg holds it."""

    def __init__(self, stream: IO[bytes], size: tuple[int, int]) -> None:
        self.stream, self.seconds, self.frame = stream, 0.0, 0
        width, height = (side + side % 2 for side in size)
        self.planes = [np.zeros((height // k, width // k), np.uint8) for k in (1, 2, 2)]
        stream.write(
            struct.pack("<4s2H4s2H4I", b"DKIF", 0, 32, b"I420", width, height, RATE, 1, 0, 0)
        )

    def add(self, patches: list[Patch], seconds: float) -> None:
        for left, top, image in patches:
            if image.width % 2 or image.height % 2:
                odd = (0, image.height % 2), (0, image.width % 2), (0, 0)
                image = Image.fromarray(np.pad(np.asarray(image), odd, "edge"))
            brightness = image.convert("L", TO_YUV[:4])
            halved = image.reduce(2)
            parts = brightness, halved.convert("L", TO_YUV[4:8]), halved.convert("L", TO_YUV[8:])
            for plane, part, k in zip(self.planes, parts, (1, 2, 2), strict=True):
                x, y = left // k, top // k
                plane[y : y + part.height, x : x + part.width] = np.asarray(part)
        size = sum(plane.size for plane in self.planes)
        self.stream.write(struct.pack("<IQ", size, self.frame))
        self.stream.writelines(plane.data for plane in self.planes)
        self.seconds += seconds
        self.frame = max(self.frame + 1, round(self.seconds * RATE))


def write(options: ExportOptions, path: Path) -> None:
    program = _ffmpeg()
    # x264 would take half as many threads again, and leave no core for the drawing.
    command = [program, *ENCODING.split(), "-threads", str(os.cpu_count() or 1), str(path)]
    with tempfile.TemporaryFile() as complaints:
        ffmpeg = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints, pipesize=PIPE)
        with _until_the_pipe_breaks(), ffmpeg:
            assert ffmpeg.stdin
            video = RawVideo(ffmpeg.stdin, options.size)
            record(options, RATE, video.add)
            video.add([], 0)  # One more frame marks the time at which the last still ends.
        if ffmpeg.wait():
            complaints.seek(0)
            said = complaints.read().decode(errors="replace").strip()[-300:]
            raise ValueError(
                f"{program} could not write H.264 video: {said} Run `pip install imageio-ffmpeg` "
                "for one that can, or save a .gif."
            )


@contextmanager
def _until_the_pipe_breaks() -> Iterator[None]:
    """Ignores a broken pipe, since ffmpeg's own message says why it stopped reading.

    Windows reports a broken pipe as EINVAL.
    """
    try:
        yield
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise


def _ffmpeg() -> str:
    """The path of ffmpeg: the `video` extra's, which is sure to have H.264, or else the PATH's."""
    with suppress(ImportError, RuntimeError):
        from imageio_ffmpeg import get_ffmpeg_exe

        return get_ffmpeg_exe()
    if program := shutil.which("ffmpeg"):
        return program
    raise ValueError(
        "An .mp4 needs ffmpeg. Run `pip install imageio-ffmpeg`, or put ffmpeg on the PATH. "
        "A .gif needs neither."
    )
