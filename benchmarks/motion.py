"""A 1080p film of the six points at 30 frames a second, beside Manim on a like scene.

Each time is that of a fresh process, for each second of film. Manim has to be on the PATH.
"""

import json
import subprocess
import sys
import tempfile
import textwrap
from functools import partial
from pathlib import Path

import imageio_ffmpeg
from scipy.cluster.hierarchy import dendrogram

import hclust_teach as hc
from benchmarks.support import best
from hclust_teach.engine.tree import Tree
from hclust_teach.explanation.lines import plain
from hclust_teach.scene.motion import cell_key
from hclust_teach.scene.tree_scene import TreeScene

OURS = (
    "import hclust_teach as hc; "
    "hc.cluster(hc.datasets.six_points()).save('ours.mp4', size=(1920, 1080))"
)
MANIM = "manim -r 1920,1080 --fps 30 --disable_caching -v ERROR --progress_bar none -o peer"


def told(scene, beat, brackets):
    table, narration = beat.table, beat.narration
    rows, columns = [None, *table.rows], [None, *table.columns]
    cells = [
        (cell_key(row, column), text, i, j)
        for i, row in enumerate(rows)
        for j, column in enumerate(columns)
        if (i or j)
        and (text := table.cells[i - 1][j - 1].text if i and j else (row or column).text)
    ]
    workings = [narration.working, *(entry.working for entry in narration.entries)]
    is_merge = beat.taking and beat.step == beat.number
    moving, staying = scene.seconds(beat)
    return {
        "cells": cells,
        "caption": [
            *textwrap.wrap(plain(beat.passage.words), 90),
            *map(plain, beat.passage.working),
        ],
        "pairs": [pair for working in workings if working for pair in working.pairs],
        "members": beat.taking.whole.members if is_merge else [],
        "bracket": brackets[beat.step - 1],
        "trips": [(trip.source, trip.target) for trip in beat.motion.trips],
        "moving": moving,
        "staying": staying,
    }


def rows():
    tree = hc.cluster(hc.datasets.six_points())
    scene, drawn = TreeScene(Tree(tree)), dendrogram(tree.to_scipy(), no_plot=True)
    brackets = sorted(
        (
            [(x / 10, y) for x, y in zip(xs, ys, strict=True)]
            for xs, ys in zip(drawn["icoord"], drawn["dcoord"], strict=True)
        ),
        key=lambda corners: corners[1][1],
    )
    beats = [told(scene, scene.beat(index), brackets) for index in range(len(scene))]
    story = {"title": scene.title, "points": tree.data.points.tolist(), "beats": beats}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "story.json").write_text(json.dumps(story), encoding="utf-8")
        times = []
        for name, command in (
            ("ours", [sys.executable, "-c", OURS]),
            ("peer", [*MANIM.split(), Path(__file__).with_name("manim_scene.py").resolve()]),
        ):
            work = best(partial(subprocess.run, command, cwd=folder, check=True), 2)
            (film,) = Path(folder).rglob(f"{name}.mp4")
            times.append(work / next(imageio_ffmpeg.read_frames(film))["duration"])
        yield "A second of film", *times
