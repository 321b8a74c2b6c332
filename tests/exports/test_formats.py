import csv
import errno
import io
import re
import shutil
import subprocess
import sys
from unittest.mock import Mock
from xml.etree import ElementTree

import imageio_ffmpeg
import numpy as np
import pytest
from matplotlib.figure import Figure
from nbconvert.filters.markdown import markdown2html
from PIL import Image, ImageSequence
from pptx import Presentation
from pypdf import PdfReader

import hclust_teach as hc
from hclust_teach.exports.slides.sheet import Sheet
from tests.support import AWKWARD, awkward, points

TREE = hc.cluster(hc.datasets.six_points())
ENDINGS = ["html", "gif", "mp4", "pdf", "pptx", "png", "svg", "md", "tex", "csv"]
pytestmark = pytest.mark.filterwarnings("ignore:No installed font", "ignore:pdflatex has no font")


def still(tmp_path, tree, **options):
    return np.asarray(
        Image.open(tree.save(tmp_path / "still.png", **options)).convert("RGB"), float
    )


def test_a_gif_has_every_beat_and_holds_the_last(tmp_path):
    with Image.open(path := TREE.save(tmp_path / "x.gif")) as gif:
        held = [
            (np.asarray(frame.convert("RGB")), frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
            if frame.info["duration"] > 1000
        ]
        assert (len(held), gif.size) == (15, (1280, 720)) and gif.n_frames > 300
    assert held[-1][1] >= 4000 and path.stat().st_size < 3e6
    for step, beat in enumerate([0, 3, 6, 9, 12, 14]):
        assert (np.abs(held[beat][0] - still(tmp_path, TREE, step=step)) > 60).mean() < 1e-3


def test_a_large_trees_film_stops_once_for_each_step_and_moves_between(tmp_path):
    tree = hc.cluster(hc.datasets.moons(40), "diana")
    with Image.open(tree.save(tmp_path / "x.gif", size=(640, 360))) as gif:
        durations = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
    assert sum(ms > 300 for ms in durations) == 40 and len(durations) > 120


def test_an_mp4_is_h264_and_ends_on_the_last_step(tmp_path):
    options = {"size": (641, 361), "theme": "dark"}
    frames = imageio_ffmpeg.read_frames(TREE.save(tmp_path / "x.mp4", pace=4, **options))
    about, *_, last = frames
    assert (about["codec"], about["size"], about["pix_fmt"][:7]) == ("h264", (642, 362), "yuv420p")
    assert 20 < about["duration"] < 30 and about["fps"] == 30
    pixels = np.frombuffer(last, np.uint8).reshape(362, 642, 3)[:361, :641]
    assert np.abs(pixels - still(tmp_path, TREE, **options)).mean() < 4


def test_without_ffmpeg_it_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(ValueError, match="pip install imageio-ffmpeg"):
        TREE.save(tmp_path / "x.mp4")
    assert list(tmp_path.iterdir()) == []


@pytest.fixture
def ffmpeg_without_h264(tmp_path, monkeypatch):
    (program := tmp_path / "ffmpeg").write_text("#!/bin/sh\necho Unknown encoder >&2\nexit 1\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))


def test_the_extras_ffmpeg_comes_first(ffmpeg_without_h264, tmp_path):
    assert TREE.save(tmp_path / "x.mp4", steps=1, size=(320, 180)).stat().st_size > 1000


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL])
def test_a_dead_pipe_gives_ffmpegs_own_message(code, ffmpeg_without_h264, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    monkeypatch.setattr(
        "hclust_teach.exports.formats.mp4.record", Mock(side_effect=OSError(code, ""))
    )
    with pytest.raises(ValueError, match=r"Unknown encoder.*pip install imageio-ffmpeg"):
        TREE.save(tmp_path / "x.mp4")


def test_nothing_is_saved_over_the_file_that_was_read(tmp_path, monkeypatch):
    text = "x,y\n" + "".join(f"{row * row},{row % 3}\n" for row in range(9))
    for name in ("d.csv", "d.html"):
        (tmp_path / name).write_text(text)
    (tmp_path / "link.csv").symlink_to(tmp_path / "d.csv")
    monkeypatch.chdir(tmp_path)
    data, page = hc.read("d.csv"), hc.read("d.html")
    monkeypatch.chdir("..")
    for result, name in [
        (hc.cluster(data), "d.csv"),
        (hc.cluster(data.standardized()), "link.csv"),
        (hc.two_phase(data, prototypes=3).tree, "d.csv"),
        (hc.compare(page), "d.html"),
    ]:
        with pytest.raises(ValueError, match="is the input file"):
            result.save(tmp_path / name)
        assert (tmp_path / name).read_text() == text


def test_slides_have_a_page_for_each_beat(tmp_path):
    pages = PdfReader(TREE.save(tmp_path / "x.pdf", steps=(2, 3), title="Week 7")).pages
    assert len(pages) == 6 and not pages[0].images
    assert (pages[0].mediabox.width, pages[0].mediabox.height) == (960, 540)
    assert all(words in pages[3].extract_text() for words in ("Week 7", "Step 3 of 5", "0.148"))


def test_a_decks_title_table_and_caption_are_text_and_its_pictures_are_described(tmp_path):
    slides = Presentation(TREE.save(tmp_path / "x.pptx", title="<Week & 7>")).slides
    assert len(slides) == 15 and slides[2].shapes.title.text == "<Week & 7>"
    update, merge = ({shape.name: shape for shape in slides[i].shapes} for i in (2, 3))
    rows = [[cell.text for cell in row.cells] for row in update["Table"].table.rows]
    assert rows[-1] == ["min", "0.22", "0.15", "", "0.15", "0.28", ""]
    assert update["Table"].table.cell(1, 2).text_frame.paragraphs[0].runs[0].font.size.pt >= 20
    for text in (update["Caption"].text, slides[2].notes_slide.notes_text_frame.text):
        assert "min(0.22, 0.23) = 0.22" in text
    assert [
        merge[name]._element.nvPicPr.cNvPr.get("descr") for name in ("Points", "Dendrogram")
    ] == [
        "A plot of 6 points in 5 clusters: p1, p2, p4, p5 and {p3,p6}.",
        "A dendrogram of 6 points, with 1 bracket: p3 and p6 at 0.11.",
    ]
    picture = Image.open(io.BytesIO(merge["Points"].image.blob))
    assert picture.convert("RGB").getpixel((0, 0)) == (255, 255, 255)


def test_a_deck_lists_its_notes_master_and_claims_no_other_shape(tmp_path):
    deck = Presentation(TREE.save(tmp_path / "x.pptx", step=0))
    parts = {child.tag.partition("}")[2]: child for child in deck.element}
    assert [*parts][:4] == ["sldMasterIdLst", "notesMasterIdLst", "sldIdLst", "sldSz"]
    ((link,),) = (entry.attrib.values() for entry in parts["notesMasterIdLst"])
    assert deck.part.related_part(link) is deck.notes_master.part
    assert dict(parts["sldSz"].attrib) == {"cx": "12192000", "cy": "6858000"}


def test_the_worked_solution_ends_with_the_dendrogram(tmp_path):
    tree = hc.cluster(points([0, 1, 5, 13], list("abcd")))
    drawn = tree.save(tmp_path / "x.md").read_text().partition("## The dendrogram")[2]
    reaches = {name: len(line) for name, line in re.findall(r"^ *([a-d]) (-+)", drawn, re.M)}
    assert list(reaches) == list("abcd") and reaches["a"] == reaches["b"]
    assert (reaches["d"] - reaches["a"]) / (reaches["c"] - reaches["a"]) == pytest.approx(
        7 / 3, 0.1
    )
    assert tree.save(tmp_path / "x.tex").read_text().count(r"\line(") == 9


def test_the_page_is_small_and_self_contained(tmp_path):
    html = TREE.save(tmp_path / "x.html").read_text()
    assert len(html.encode()) < 400_000
    assert re.findall(r"https?://[^\"]*", html) == ["http://www.w3.org/2000/svg"]


def test_a_page_is_the_same_when_its_methods_are_worked_out_in_other_processes(
    tmp_path, monkeypatch
):
    alone = TREE.save(tmp_path / "alone.html", decimals=3).read_text()
    monkeypatch.setattr("hclust_teach.exports.formats.html.CROWD", 2)
    assert TREE.save(tmp_path / "shared.html", decimals=3).read_text() == alone


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("method", ["ward", "diana"])
def test_two_points_save_in_every_format(method, ending, tmp_path):
    path = hc.cluster([1, 2], method).save(
        tmp_path / f"x.{ending.upper()}", pace=20, size=(320, 180)
    )
    assert list(tmp_path.iterdir()) == [path]
    assert path.stat().st_size > 50


@pytest.mark.parametrize("ending", ["png", "svg", "md", "csv"])
def test_a_deep_tree_saves(ending, tmp_path):
    assert hc.cluster(np.arange(1100) ** 2).save(tmp_path / f"x.{ending}").stat().st_size > 10_000


def test_labels_stay_text(tmp_path):
    tree = hc.cluster(awkward())
    svg = ElementTree.parse(tree.save(tmp_path / "x.svg", step=0))
    assert set(AWKWARD[:-1]) <= {node.text for node in svg.iter()}
    html = markdown2html(tree.save(tmp_path / "x.md").read_text())
    heads = ElementTree.fromstring(re.search("<thead>.*?</thead>", html, re.S)[0])
    assert [head.text for head in heads.iter("th")][1:] == AWKWARD
    html = tree.save(tmp_path / "x.html", title="</title><i>").read_text()
    assert (html.count("</script>"), html.count("</title>"), html.count("<i>")) == (1, 1, 0)
    shapes = Presentation(tree.save(tmp_path / "x.pptx", step=0)).slides[0].shapes
    (table,) = (shape.table for shape in shapes if shape.has_table)
    assert {row.cells[0].text for row in table.rows} & {"<b>", "</script>"} == {"<b>", "</script>"}
    tex = tree.save(tmp_path / "x.tex").read_text()
    assert all(text in tex for text in (r"\$5 to \$10", r"a\_b \& 50\%", "東京"))


def test_no_cell_of_the_csv_is_a_formula(tmp_path):
    tree = hc.cluster(points([0, 1, 3, 7, 15], ["=1+1", "+x", "-y", "@z", "a;=b"]))
    with tree.save(tmp_path / "x.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert [row["right"] for row in rows] == ["'+x", "'-y", "'@z", "a;'=b"]
    assert (rows[0]["left"], [float(row["height"]) for row in rows]) == ("'=1+1", [1, 2, 4, 8])


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_the_latex_compiles(tmp_path):
    labels = [*AWKWARD, "[x]", "*", "\\end", "~^#{", 'é"ß--', "αβ", "😀"]
    data = points(np.random.default_rng(0).random((len(labels), 2)), labels)
    paths = [hc.cluster(data, m).save(tmp_path / f"{m}.tex") for m in ("ward", "diana")]
    paths += [hc.worksheet().save(tmp_path / f"{k}.tex", solutions=k) for k in (False, True)]
    for path in paths:
        run = subprocess.run(
            ["pdflatex", "-halt-on-error", path.name],
            cwd=tmp_path,
            capture_output=True,
            stdin=subprocess.DEVNULL,
        )
        assert run.returncode == 0, run.stdout[-800:]
        assert b"Overfull \\hbox" not in run.stdout


@pytest.mark.parametrize("program", ["pdflatex", "xelatex"])
def test_latex_keeps_accented_letters(program, tmp_path):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    hc.cluster(points([0, 1, 5], ["Łódź", "Plzeň", "Gießen"])).save(tmp_path / "x.tex")
    run = subprocess.run([program, "-halt-on-error", "x.tex"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0 and "Missing character" not in (tmp_path / "x.log").read_text("l1")
    if program == "xelatex":  # Without Latin Modern, pdflatex's letters are only pictures.
        text = PdfReader(tmp_path / "x.pdf").pages[0].extract_text()
        assert all(name in text for name in ("Łódź", "Plzeň", "Gießen"))


@pytest.mark.parametrize("ending", ["gif", "mp4", "pptx"])
def test_an_interrupted_save_leaves_the_old_file(ending, tmp_path, monkeypatch):
    (path := tmp_path / f"x.{ending}").write_text("old")
    draw = Sheet.shown

    def interrupted(self, beat):
        if beat.step == 2:
            raise KeyboardInterrupt
        return draw(self, beat)

    monkeypatch.setattr(Sheet, "shown", interrupted)
    with pytest.raises(KeyboardInterrupt):
        TREE.save(path, pace=20, size=(320, 180))
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        (
            "x.jpg",
            {},
            r"\.csv, \.gif, \.html, \.md, \.mp4, \.nwk, \.pdf, \.png, \.pptx, \.svg, \.tex",
        ),
        ("no/x.png", {}, "can't be written"),
        ("x.png", {"them": "dark"}, 'Did you mean "theme"'),
        ("x.png", {"steps": (4, 2)}, "last step must be from 4 to 5"),
        ("x.png", {"panels": ["dendogram"]}, 'Did you mean "dendrogram"'),
        ("x.gif", {"pace": 0}, "pace"),
        ("x.gif", {"size": 800}, "width and a height"),
    ],
)
def test_a_bad_option_is_named(name, options, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        TREE.save(tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []


def test_options_show_in_the_picture(tmp_path):
    svg = TREE.save(tmp_path / "x.svg", panels="matrix", steps=range(1, 2), decimals=4).read_text()
    assert "0.2843" in svg and "merge at" not in svg
    assert still(tmp_path, TREE, theme="dark", size=(800, 600)).shape == (600, 800, 3)
    assert still(tmp_path, TREE, theme="dark").mean() < 50 < 200 < still(tmp_path, TREE).mean()


def test_what_was_left_out_shows_wherever_the_tree_does(tmp_path):
    data = hc.read("t,id,x\na,7,1\nb,3,4\nc,9,9\nd,1,20").standardized()
    tree, said = hc.cluster(data), 'Left out: "id" (an id). Standardized to z-scores.'
    figures = [tree.figure(), tree.figure(ax=Figure().subplots()), hc.compare(data).figure()]
    views = [
        *map(repr, (tree, tree.tables(), hc.compare(data), hc.two_phase(data, prototypes=2))),
        *("".join(text.get_text() for ax in f.axes for text in ax.texts) for f in figures),
        tree.save(tmp_path / "x.md").read_text(encoding="utf-8"),
        PdfReader(tree.save(tmp_path / "x.pdf", steps=1)).pages[0].extract_text(),
    ]
    assert [view for view in views if said not in view] == []
