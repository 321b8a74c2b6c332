"""Random tables, saved in many ways and at many sizes: each is right or refused."""

import csv
import io
import random
import re

import numpy as np
import pandas as pd
import pytest

import hclust_teach as hc
from hclust_teach.inputs.reading import text as stage

LABELS = ["Genève", "La Rochelle", "NA", "001", "nan", "O'Neil", "a,b", "x;y", "=1+1", "St. Ives"]
LABELS += ['5" nail', "Orléans", "Site 1", "Max"]
FEATURES = ["pluie d'été", "sun", "wind (km/h)", "snow"]


def random_table(choose):
    n, width = choose.randrange(6, 12), choose.randrange(1, 5)
    labels = choose.sample(LABELS, n)
    scales = [choose.choice([1, 100, 100, 1000]) for _ in range(width)]
    return labels, [[choose.randrange(-999_999, 999_999) / s for s in scales] for _ in labels]


def written(choose, labels, values):
    """The table in one of the ways in which people save one, and its features' names."""
    delimiter = choose.choice(",;\t| ")
    marks = str.maketrans(".,", ",.") if choose.random() < 0.3 else {}
    form = choose.choice(["{:.10g}", "{:.10g}", "{:.4f}", "{:,.10g}", "{:.7e}", "${:.4f}"])
    rows = [
        [a, *(form.format(v).translate(marks) for v in b)]
        for a, b in zip(labels, values, strict=True)
    ]
    if marks and delimiter != ";" and "," not in "".join(cell for row in rows for cell in row[1:]):
        return written(choose, labels, values)  # Nothing would show that 1.234 is no fraction.
    features = FEATURES[: len(values[0])] if choose.random() < 0.75 else None
    if features:
        rows.insert(0, [choose.choice(["town", ""]), *features])
    if choose.random() < 0.2:
        rows.append(["Total", *rows[-1][1:]])
    if features and rows[0][0] and choose.random() < 0.3:
        rows = [[*row[1:], row[0]] for row in rows]
    if delimiter != " " and choose.random() < 0.3:
        rows = [[*row[:1], "", *row[1:], ""] for row in rows]
    if choose.random() < 0.3:
        rows.insert(choose.randrange(2, len(rows) - 2), [])
    if features and choose.random() < 0.4:
        rows = [["Weather"], *[[]] * choose.randrange(2), *rows, [], ["Source: us"]]
    file = io.StringIO()
    quoting = choose.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = choose.choice(["\n", "\r\n", "\r"])
    csv.writer(file, delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    return file.getvalue(), features


@pytest.mark.parametrize("seed", range(8))
def test_a_table_reads_back_or_is_refused(seed, tmp_path):
    choose, path, refusals = random.Random(seed), tmp_path / "table.txt", []
    for _ in range(80):
        labels, values = random_table(choose)
        text, features = written(choose, labels, values)
        path.write_bytes(text.encode(choose.choice(["utf-8", "utf-8-sig", "utf-16"])))
        try:
            data = hc.read(path)
        except ValueError as refusal:
            refusals.append(str(refusal))
            continue
        assert (list(data.labels), data.points.tolist()) == (labels, values), text
        assert features is None or list(data.features) == features, text
    assert len(refusals) <= 6 and all("Say which" in said for said in refusals), refusals


def outcome(source):
    try:
        data = hc.read(source)
    except ValueError as refusal:
        return str(refusal)
    values = data.values if data.kind == "strings" else np.round(data.values, 9).tolist()
    return data.labels, data.classes, values, str(data)


def tables_with_a_late_surprise():
    n, random = 900, np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(n, 2)).round(4), columns=["x", "y"])
    frame = frame.assign(kind=["NA", "é", "c"] * (n // 3), n=random.integers(100, 999, n))

    def late(column, cell, rows=(500,)):
        return frame.astype({column: object}).assign(
            **{column: [cell if row in rows else old for row, old in enumerate(frame[column])]}
        )

    frames = [frame, late("y", "NA"), late("y", "oops"), late("n", "007"), late("n", "1,234.5")]
    frames += [late("x", "NA", range(420)), late("kind", "two\nlines"), late("x", float("inf"))]
    for one in frames:
        for dialect in ({}, {"sep": ";", "decimal": ","}, {"sep": " "}, {"sep": "\t"}):
            yield one.to_csv(index=False, **dialect)
    clean = frame.to_csv(index=False).splitlines()
    for line in ["", ",,,", "1,2", "1,2,c,4,5", '1,2,c,"5 inch', "True,2,c,4", "-1e3,+2, c ,4"]:
        yield "\n".join([*clean[:400], line, *clean[400:450], line, *clean[450:]])
    yield "\n".join([*clean, "Total,1,,2", "", "Source: us"])
    yield "\n".join(f"Site {row} {x} {y}" for row, (x, y) in enumerate(frame[["x", "y"]].values))
    yield "a;b\n" + "1;2\n" * 900 + "1.234,5;2,5\n" + "1;2\n" * 900
    yield "\n".join(f"p{i} " + " ".join(["1.5"] * i + ["0"]) for i in range(300))
    yield "\n".join(f"word{row}x" for row in range(n))


def test_a_file_reads_the_same_in_one_block_as_in_many(monkeypatch):
    texts = list(tables_with_a_late_surprise())
    whole = list(map(outcome, texts))
    for name, size in {"ONE_BLOCK": 0, "FIRST_BLOCK": 1000, "BLOCK": 1000}.items():
        monkeypatch.setattr(stage, name, size)
    assert all(len(stage.blocks_of(text.encode())) > 2 for text in texts)
    for text, wanted in zip(texts, whole, strict=True):
        assert outcome(text) == wanted, text[:80]
    assert sum(isinstance(wanted, str) for wanted in whole) in range(10, 30)


def test_seventy_thousand_rows(tmp_path):
    rows = [f"{row % 97}.5,{'abc'[row % 3]},{70_000 - row:03},ok" for row in range(70_000)]
    data = hc.read("\n".join(["x,kind,part,remark", *rows, "", "Source: us"]))
    assert (len(data), data.features, data.labels[-1]) == (70_000, ("x",), "001")
    assert data.classes[:4] == tuple("abca")
    for row in (40_000, 40_500):
        rows[row] = rows[row].replace("ok", '"5 inch')
    with pytest.raises(ValueError, match="on line 40001 is never closed"):
        hc.read("\n".join(rows))


SEEDS = [
    "town,x,y\nAyr,1.5,2\nBath,3,4\nCork,5,7\nTotal,9.5,13\n\nSource: us",
    "  a b c\nb 1.5\nc 5 4\nd 7 6 2",
    ",a,b,c\na,0,1,5\nb,1,0,4\nc,5,4,0",
    "    a   b\na 0.0 1.5\nb 1.5 0.0\nc 5.0 4.0\n  c\na 5\nb 4\nc 0",
    "3\nHomo sapie0.0 1.5\n 5\nPan       1.5 0 4\nGorilla   5 4 0",
    "A(2, 10), B = (2, 5)\nC: 8, 4",
    "from;to;d\nA;B;2,5\nA;C;6\nB;C;5",
    "x\ty\tk\nc\tc\td\n\t\tclass\n1\t2\ta\n3\t4\tb",
    "#mega\n!Format DataType=distance;\n#a\n#b\n#c\n1.5\n5 4",
    "@relation r\n@attribute x real\n@attribute k {a,b}\n@data\n1,a\n2,b",
    ">a\nACGT\n>b\nACGA",
    "2 4\na ACGT\nb ACGA",
    "word\ncat\nice cream",
]


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_file_is_read_or_refused_in_our_own_words(seed):
    choose = random.Random(seed)
    junk = [*'\n\n\t ,;"|-.()#>0123456789x\0²٣', "NA", "1e999", "\n\n", "  ", "Total", "9" * 30, ""]
    for _ in range(600):
        pieces = re.findall(r"\w+|\W", choose.choice(SEEDS))
        for _ in range(choose.randrange(1, 5)):
            start = choose.randrange(len(pieces) + 1)
            pieces[start : start + choose.choice([0, 1, 1, 5])] = [choose.choice(junk)]
        text = "".join(pieces) + "\n"
        options = choose.choice(
            [{}, {}, {}, {"kind": "distances"}, {"kind": "strings"}, {"header": True}]
        )
        try:
            hc.read(text, **options)
        except ValueError as refusal:  # NumPy's and Python's own messages don't end in a full stop.
            assert re.fullmatch(r'[A-Z0-9"].{10,500}[.?]', str(refusal)), (text, options)
        except Exception as crash:
            raise AssertionError((text, options)) from crash
