import numpy as np
import pytest
from Bio import Phylo
from PIL import Image

from hclust_teach.command import main


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("dendrogram --k 3 --truncate 5 --orientation left --halved", "half the Ward distance"),
        ("heatmap --height 5 --no-columns", "gives milk"),
        ("tanglegram --against complete", "Complete linkage"),
        ("tanglegram --against chord", "chord distance"),
        ("silhouette --k 3", "cluster 2"),
        ("shepard", "Cophenetic correlation"),
    ],
)
def test_each_picture_is_exported(options, said, tmp_path):
    start = [
        "export",
        "animals",
        "--method",
        "ward",
        "--title",
        "$5 to $10",
        "--picture",
        *options.split(),
    ]
    main([*start, "-o", str(tmp_path / "x.svg")])
    text = (tmp_path / "x.svg").read_text(encoding="utf-8").casefold()
    assert said.casefold() in text and ">$5 to $10<" in text
    main([*start, "-o", str(tmp_path / "x.png"), "--size", "1000x700", "--theme", "dark"])
    image = Image.open(tmp_path / "x.png")
    assert image.size == (1000, 700) and np.asarray(image)[0, 0, :3].max() < 40


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("--truncate 3 -o x.png", "--truncate goes with a --picture"),
        ("--picture shepard --k 3 -o x.png", "--picture shepard has no --k"),
        ("--picture heatmap -o x.gif", ".png, .svg, .pdf"),
        ("--picture silhouette -o x.png", "needs a cut"),
        ("--picture tanglegram -o x.png", "--against complete"),
        ("--halved -o x.png", "halved is for"),
    ],
)
def test_an_option_that_would_do_nothing_is_refused(options, said, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=said):
        main(["export", *options.split()])
    assert not list(tmp_path.iterdir())


def test_from_fasta_to_newick(tmp_path):
    (tmp_path / "x.fa").write_text(">ape\nACGTACGT\n>man\nACGTACGA\n>rat\nTCGAACCC\n")
    main(
        [
            "export",
            str(tmp_path / "x.fa"),
            "--method",
            "upgma",
            "--metric",
            "p-distance",
            "--halved",
            "-o",
            str(tmp_path / "x.nwk"),
        ]
    )
    tree = Phylo.read(tmp_path / "x.nwk", "newick")
    assert (tree.distance("ape", "man"), tree.distance("man", "rat")) == (1 / 8, 4 / 8)
