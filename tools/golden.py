"""Writes a wide sample of the product's output into a folder, by its public names alone.

To see that a change alters nothing for users, run this before and after it, and compare:

    python tools/golden.py before
    python tools/golden.py after
    diff -r before after

Scripts and style sheets are left out of pages, and a page's scenes are unpacked.
"""

import base64
import json
import re
import sys
import tempfile
import warnings
import zipfile
import zlib
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np

import hclust_teach as hc
from hclust_teach.command import main

METHODS = "single complete average weighted centroid median ward ward_sse diana".split()  # noqa: SIM905
METRICS = """sqeuclidean manhattan chebyshev mahalanobis cosine correlation spearman braycurtis
    canberra chord hellinger gower hamming matching""".split()  # noqa: SIM905
AWKWARD = ["<b>", "</script>", "$5 to $10", "a_b & 50%", "=1+1", "x|y", "O'Neil", "Łódź"]
DOCUMENTS = "md", "tex", "html", "pdf"
PACKED = re.compile(r"(?<![\w+/])eN[A-Za-z0-9+/=]{200,}")
CODE = re.compile(r"<style>.*?</style>|(?<=;)\nconst EDITION.*?</script>|<script>\(\(\).*", re.S)


def trees():
    examples, rows = hc.datasets, np.random.default_rng(0).integers(1, 60, (8, 3))
    mixed = [[1.5, "red"], [None, "red"], [4, "blue"], [2.5, "green"]]
    yield from ((f"six {method}", hc.cluster(examples.six_points(), method)) for method in METHODS)
    yield from ((metric, hc.cluster(rows[:5], "average", metric=metric)) for metric in METRICS)
    yield "flexible", hc.cluster(rows, hc.flexible())
    yield "own", hc.cluster(rows, np.median)
    yield "mixed", hc.cluster(mixed, "average", metric="gower")
    yield "words", hc.cluster(examples.words(), "complete")
    yield "tie", hc.cluster([0, 1, 2, 3, 7], "complete").take_tie(1)
    yield "similarities", hc.cluster(examples.five_similarities(), "complete")
    yield "cities", hc.cluster(examples.italian_cities().without("MI"), "diana")
    yield "awkward", hc.cluster(hc.Dataset.from_points(rows, AWKWARD).standardized(), "ward")
    yield "twelve", hc.cluster(examples.blobs(12), "average")
    yield "animals", hc.cluster(examples.animals(), "average", metric="jaccard")
    yield "blobs", hc.cluster(examples.blobs(70), "diana")
    yield "prototypes", hc.two_phase(examples.blobs(900), prototypes=18).tree


def readable(text):
    def unpacked(found):
        scene = json.loads(zlib.decompress(base64.b64decode(found[0])))
        return "".join(f"\n{key}: {json.dumps(scene[key])}" for key in sorted(scene))

    text = re.sub(r"(hct-|data-player=\")[0-9a-f]{8}", r"\1edition", CODE.sub("", text))
    pictures = re.sub(r"(?<=base64,)[^\"]+", lambda png: str(zlib.crc32(png[0].encode())), text)
    return PACKED.sub(unpacked, pictures)


def saved(thing, ending, **options):
    """The file as text; or where it is no text, a checksum of it without its dates."""
    with tempfile.TemporaryDirectory() as folder:
        path = thing.save(Path(folder, f"file.{ending}"), **options)
        if ending in ("zip", "pptx"):
            with zipfile.ZipFile(path) as file:
                names = [name for name in file.namelist() if "docProps" not in name]
                return "\n".join(f"{name} {as_text(file.read(name))}" for name in names)
        return as_text(path.read_bytes())


def as_text(content):
    try:
        return readable(content.decode())
    except UnicodeDecodeError:
        return str(zlib.crc32(re.sub(rb"\(D:\d+[^)]*\)|/ID\s*\[.*?\]", b"", content, flags=re.S)))


def pixels(drawn):
    figure = drawn.figure
    with tempfile.TemporaryFile() as file:
        figure.savefig(file, format="raw")
        plt.close("all")
        file.seek(0)
        return zlib.crc32(file.read())


def of_tree(name, tree):
    yield from (tree, tree.data, tree.clusters(2), tree.cut(3), tree.to_scipy(), tree.to_newick())
    yield from (tree.tables(working=True), tree.tables(3)._repr_html_(), tree[0].after)
    yield from (step.explain() for step in tree[:8])
    yield from (tree.cophenetic().explain(), tree.ultrametric(), tree.coefficient())
    yield tree.validity(2, [row % 3 for row in range(len(tree.data))]).explain()
    yield from (tree.validity(3), saved(tree, "md"), saved(tree, "tex"), saved(tree, "csv"))
    if name in METRICS:
        return
    yield readable(tree._repr_html_())
    yield from (saved(tree, "png", step=2), saved(tree, "pdf", steps=(0, 2)))
    if not name.startswith("six"):
        yield from map(pixels, (tree.dendrogram(k=3, halved=True), tree.shepard(), tree.heatmap()))
        yield from (pixels(tree.validity(3).figure()), pixels(tree.figure(k=2, theme="dark")))
    if name in ("six ward", "cities", "animals"):
        yield from (saved(tree, ending, steps=(1, 2)) for ending in ("gif", "pptx", "svg"))
        for panel in ("points", "matrix", "dendrogram", "caption", "chart"):
            yield pixels(tree.figure(2, panels=panel, ax=plt.subplots()[1]))
            yield pixels(tree.figure(2, panels=["points", panel], size=(600, 900)))
    if name in ("awkward", "twelve"):
        yield saved(tree, "html", panels=["matrix", "dendrogram", "chart"], title="R&D")


def of_answers(tree):
    for step in tree[:-1]:
        old = step.after
        for other in (c for c in old.clusters if c not in (step.whole, step.left, step.right)):
            for answer in np.arange(0.1, 0.5, 0.02):
                verdict = hc.check_distance(step, other.label, f"{answer:.2f}")
                yield verdict.correct, verdict.mistake, verdict.message
    for method in METHODS:
        yield hc.check_tree(tree.to_scipy(), tree.data, method)


def of_bank(bank):
    for question in bank:
        yield question, question.answer, question.about, question.solution()
        yield readable(question._repr_html_())
    yield from (saved(bank, "xml"), saved(bank, "zip"))
    yield from (saved(bank, end, solutions=key) for end in DOCUMENTS for key in (False, True))


def of_widget(widget):
    """With the quiz's answers shown one by one, as its front end asks for them."""
    for turn in range(1, 7):
        yield from (widget, readable(widget._packed))
        action = {"action": "show", "turn": turn} if hasattr(widget, "summary") else None
        widget._handle_custom_msg(action or {"action": "add"}, [])


def of_command(*words):
    with tempfile.TemporaryDirectory() as folder:
        main([word.replace("OUT", f"{folder}/out") for word in words])
        yield from (as_text(path.read_bytes()) for path in sorted(Path(folder).iterdir()))


def outputs():
    examples, long_names = hc.datasets, [f"Saint {letter * 9}" for letter in "abcdefgh"]
    named = hc.Dataset.from_points(examples.blobs(10).points[:8], long_names)
    for name, tree in trees():
        yield f"tree {name}", of_tree(name, tree)
    for method in ("single", "average", "ward", "diana"):
        yield f"answers {method}", of_answers(hc.cluster(examples.six_points(), method))
        yield f"quiz {method}", of_widget(hc.quiz(method=method))
        for own in ({}, {"start": "matrix"}, {"data": named}):
            sheet = hc.worksheet(6, method, 1, **own)
            files = (saved(sheet, end, solutions=key) for end in DOCUMENTS for key in (False, True))
            yield f"sheet {method} {''.join(own)}", [sheet, sheet._repr_html_(), *files]
    yield "explore", of_widget(hc.explore())
    yield "bank", of_bank(hc.questions(24, seed=1))
    yield "bank rare", of_bank(hc.questions(16, methods=["ward", "diana"], seed=2))
    yield "bank named", of_bank(hc.questions(16, data=named, seed=3))
    for name, data in (("six", None), ("animals", examples.animals())):
        both = hc.compare(data, ["single", "diana"])
        pictures = pixels(both.tanglegram(k=3)), pixels(both.figure(k=2))
        yield f"compare {name}", [both, readable(both._repr_html_()), saved(both, "png"), pictures]
    yield "class", of_command("worksheet", "--students=3", "--solutions", "-o", "OUT.md")
    for picture in ("dendrogram", "heatmap", "silhouette"):
        yield picture, of_command("export", "animals", "--picture", picture, "-k3", "-o", "OUT.png")


if __name__ == "__main__":
    plt.switch_backend("agg")
    warnings.simplefilter("ignore")
    (target := Path(sys.argv[1])).mkdir(parents=True, exist_ok=True)
    for name, parts in outputs():
        text = "\n\n".join(map(str, parts))
        (target / f"{name.strip().replace(' ', '_')}.txt").write_text(text, encoding="utf-8")
