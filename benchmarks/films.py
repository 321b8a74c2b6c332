"""GIF and MP4 at 1280 x 720, beside `FuncAnimation` clearing and redrawing each step."""

import tempfile
from functools import partial
from pathlib import Path

import imageio_ffmpeg
import matplotlib
from matplotlib.animation import FuncAnimation
from matplotlib.figure import Figure
from scipy.cluster.hierarchy import linkage

import hclust_teach as hc
from benchmarks.support import best
from benchmarks.usual import draw


def usual(points, path):
    figure = Figure((12.8, 7.2), 100)
    axes, matrix = figure.subplots(1, 3), linkage(points, "average")

    def frame(step):
        for ax in axes:
            ax.clear()
        draw(axes, points, step, matrix=matrix)

    matplotlib.rcParams["animation.ffmpeg_path"] = imageio_ffmpeg.get_ffmpeg_exe()
    writer = "pillow" if path.suffix == ".gif" else "ffmpeg"
    FuncAnimation(figure, frame, len(points)).save(path, writer, fps=5)


def ours(points, path):
    hc.cluster(points, "average").save(path)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for n in (50, 200):
            for ending in ("gif", "mp4"):
                job = hc.datasets.blobs(n).points, Path(folder, f"x.{ending}")
                yield (
                    f"{ending}, {n} points",
                    best(partial(ours, *job), 2),
                    best(partial(usual, *job), 1),
                )
