"""H.264 video, for PowerPoint and browsers."""

import math
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from PIL import Image

from hclust_teach.exports.film import FADE_FRAME, has_transitions, record
from hclust_teach.exports.job import Job

# Even sides, 4:2:0 and stated colours are what every player can show.
ENCODING = (
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:flags=fast_bilinear "
    "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
    "-c:v libx264 -preset ultrafast -crf 20 -movflags +faststart -f mp4"
)


def write(job: Job, path: Path) -> None:
    program, scene = _ffmpeg(), job.scene
    shortest = scene.seconds(scene.beat(scene.stops[len(scene.stops) // 3])) / job.pace
    rate = (
        round(1 / FADE_FRAME) if has_transitions(job) else min(60, max(2, math.ceil(1 / shortest)))
    )
    source = f"-y -v error -f rawvideo -pix_fmt rgb24 -s {job.size[0]}x{job.size[1]} -r {rate} -i -"
    command = [program, *source.split(), *ENCODING.split(), str(path)]
    owed = 0.0

    def encode(image: Image.Image, seconds: float) -> None:
        nonlocal owed
        assert ffmpeg.stdin
        repeats = max(1, round(owed + seconds * rate))
        owed += seconds * rate - repeats
        ffmpeg.stdin.writelines([image.tobytes()] * repeats)

    with tempfile.TemporaryFile() as complaints:
        # If ffmpeg stops reading, its own message says why.
        with (
            suppress(BrokenPipeError),
            subprocess.Popen(command, stdin=subprocess.PIPE, stderr=complaints) as ffmpeg,
        ):
            record(job, encode)
        if ffmpeg.wait():
            complaints.seek(0)
            said = complaints.read().decode(errors="replace").strip()[-300:]
            raise ValueError(f"{program} could not write H.264 video: {said} Try a .gif instead.")


def _ffmpeg() -> str:
    if program := shutil.which("ffmpeg"):
        return program
    try:
        from imageio_ffmpeg import get_ffmpeg_exe

        return get_ffmpeg_exe()
    except (ImportError, RuntimeError):
        raise ValueError(
            "An .mp4 needs ffmpeg. Run `pip install imageio-ffmpeg`, or put ffmpeg on the PATH. "
            "A .gif needs neither."
        ) from None
