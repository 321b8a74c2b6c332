"""Waits that have no peer."""

import tempfile
from functools import partial
from pathlib import Path

import hclust_teach as hc
from benchmarks.support import best
from tests.support import METHODS


def show(make, *arguments):
    return make(*arguments)._repr_mimebundle_()


def answer(quiz):
    quiz._handle_custom_msg({"action": "show", "turn": quiz._activity._turn}, [])


def bank(folder, ending):
    hc.questions(200).save(Path(folder, f"bank.{ending}"), solutions=True)


def rows():
    six, blobs = hc.datasets.six_points(), hc.datasets.blobs
    for n in (50, 200, 2000):
        for method in ("ward", "diana"):
            yield (
                f"A player, {n:,} points, {method}",
                best(partial(show, hc.cluster, blobs(n), method), 2),
                None,
            )
    for data in (six, blobs(15)):
        yield (
            f"A quiz's reply, {len(data)} points",
            best(partial(answer, hc.quiz(data, "ward"))),
            None,
        )
    for data in (six, blobs(200)):
        yield f"A comparison, {len(data)} points", best(partial(show, hc.compare, data)), None
    times = [best(partial(hc.worksheet, n, m, 1), 1) for m in METHODS for n in (4, 5, 6, 10)]
    yield "A worksheet, slowest of every method at four sizes", max(times), None
    with tempfile.TemporaryDirectory() as folder:
        yield (
            "Its key as PDF",
            best(partial(hc.worksheet().save, Path(folder, "k.pdf"), solutions=True)),
            None,
        )
        for ending in ("xml", "zip", "pdf"):
            yield (
                f"A bank of 200 questions, .{ending}",
                best(partial(bank, folder, ending), 1),
                None,
            )
        for data in (six, blobs(50)):
            tree = hc.cluster(data, "average")
            for ending in ["html", "gif", "mp4", "pdf", "pptx", "png", "svg", "md", "tex", "csv"]:
                yield (
                    f".{ending}, {len(data)} points",
                    best(partial(tree.save, Path(folder, f"x.{ending}")), 1),
                    None,
                )
