import csv
import io
import random

import numpy as np
import openpyxl
import pandas as pd
import pytest

import hclust_teach as hc
from hclust_teach.data.reading import reader

SQUARE = [[0, 1.5, 5, 7], [1.5, 0, 4, 6], [5, 4, 0, 2], [7, 6, 2, 0]]
LABELS = [
    "Zürich",
    "São Paulo",
    "NA",
    "001",
    "nan",
    "O'Neil",
    "a,b",
    "x;y",
    "=1+1",
    "Ayr",
    "St. Ives",
]


def test_the_sample_files(sample_files):
    for name, n, features, first, has_classes in [
        ("USArrests.csv", 50, 4, "Alabama", False),
        ("Temp_Tunisie.csv", 16, 14, "Bizerte", True),
        ("Mall_Customers.csv", 200, 3, "0001", True),
        ("iris.csv", 150, 4, "p1", True),
        ("cities_distance.csv", 25, 0, "vancouver", False),
        ("mice_simple.braycurtis.dist", 10, 0, "F3D0", False),
    ]:
        data = hc.read(sample_files / name)
        assert (len(data), len(data.features), data.labels[0]) == (n, features, first)
        assert bool(data.classes) == has_classes


def write_somehow(choose, path, header, rows):
    """The table in one of the ways in which people save one."""
    delimiter = choose.choice(",;\t| ")
    comma = delimiter in ";\t" and choose.random() < 0.5
    rows = [
        [f"{c:.2f}".replace(".", ".,"[comma]) if isinstance(c, float) else c for c in row]
        for row in rows
    ]
    rows = [header, *rows] if header else rows
    if delimiter != " " and choose.random() < 0.3:
        rows = [[*row[:1], "", *row[1:], ""] for row in rows]
    if choose.random() < 0.3:
        rows.insert(choose.randrange(2, len(rows)), [])
    if header and choose.random() < 0.4:
        rows = [["Weather"], *[[]] * choose.randrange(2), *rows]
    text = io.StringIO()
    quoting = choose.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = choose.choice(["\n", "\r\n", "\r"])
    csv.writer(text, delimiter=delimiter, quoting=quoting, lineterminator=ending).writerows(rows)
    path.write_bytes(
        text.getvalue().encode(choose.choice(["utf-8", "utf-8-sig", "cp1252", "utf-16"]))
    )


@pytest.mark.parametrize("seed", range(8))
def test_a_table_reads_back_from_any_ordinary_dialect(seed, tmp_path):
    choose, path = random.Random(seed), tmp_path / "table.txt"
    for _ in range(50):
        n, width = choose.randrange(6, 12), choose.randrange(1, 5)
        labels = choose.sample(LABELS, n)
        values = [[choose.randrange(-9999, 9999) / 100 for _ in range(width)] for _ in labels]
        features = ["pluie d'été", "sun", "wind (km/h)", "snow"][:width]
        header, rows = (
            [choose.choice(["town", ""]), *features],
            [[a, *b] for a, b in zip(labels, values, strict=True)],
        )
        if choose.random() < 0.3:
            header, rows = [*features, "town"], [[*row[1:], row[0]] for row in rows]
        header = None if choose.random() < 0.25 else header
        write_somehow(choose, path, header, rows)
        data = hc.read(path)
        assert (list(data.labels), data.points.tolist()) == (labels, values), path.read_bytes()
        assert header is None or list(data.features) == features, path.read_bytes()


@pytest.mark.parametrize(
    "text",
    [
        ",a,b,c,d\na,0,1.5,5,7\nb,1.5,0,4,6\nc,5,4,0,2\nd,7,6,2,0",
        "a,b,c,d\n0,1.5,5,7\n1.5,0,4,6\n5,4,0,2\n7,6,2,0",
        "a b c d\na 0 1.5 5 7\nb 1.5 0 4 6\nc 5 4 0 2\nd 7 6 2 0",
        "km;a;b;c;d\na;-;1,5;5;7\nb;1,5;-;4;6\nc;5;4;-;2\nd;7;6;2;-",
        ",b,a,c,d\na,1.5,0,5,7\nb,0,1.5,4,6\nc,4,5,0,2\nd,6,7,2,0",
        ",a,b,c,d,note\na,0,1.5,5,7,hi\nb,1.5,0,4,6,\nc,5,4,0,2,\nd,7,6,2,0,",
        "a 0\nb 1.5 0\nc 5 4 0\nd 7 6 2 0",
        "Road distances\n\na 0\nb 1.5 0\nc 5 4 0\nd 7 6 2 0",
        "a\nb 1.5\nc 5 4\nd 7 6 2",
        "  a b c\nb 1.5\nc 5 4\nd 7 6 2",
        ",a,b,c,d\na,0,,,\nb,1.5,0,,\nc,5,4,0,\nd,7,6,2,0",
        ",a,b,c,d\na,,,,\nb,1.5,,,\nc,5,4,,\nd,7,6,2,",
        ",a,b,c,d\na,0,1.5,5,7\nb,,0,4,6\nc,,,0,2\nd,,,,0",
        ",a,b,c,d\na,-,1.5,5,7\nb,,-,4,6\nc,,,-,2\nd,,,,-",
        ",b,c,d\na,1.5,5,7\nb,,4,6\nc,,,2",
        ",a,b,c,d\na,0,0,0,0\nb,1.5,0,0,0\nc,5,4,0,0\nd,7,6,2,0",
        "a b c d\n0\n1.5 0\n5 4 0\n7 6 2 0",
        "4\na\nb\t1.5\nc\t5\t4\nd\t7\t6\t2",
        "    4\na   0 1.5 5 7\nb   1.5 0 4 6\nc   5 4 0 2\nd   7 6 2 0",
        "4\na 0 1.5\n 5 7\nb 1.5 0\n 4 6\nc 5 4\n 0 2\nd 7 6\n 2 0",
        "| |a|b|c|d|\n|--|--|--|--|--|\n|a|0|1.5|5|7|\n|b|1.5|0|4|6|\n|c|5|4|0|2|\n|d|7|6|2|0|",
    ],
)
def test_matrices_as_people_type_them(text):
    data = hc.read(text)
    assert (data.kind, data.labels, data.values.tolist()) == ("distances", tuple("abcd"), SQUARE)


@pytest.mark.parametrize(
    "text",
    [
        "0,1.5,5,7\n1.5,0,4,6\n5,4,0,2\n7,6,2,0",
        "1.5\n5 4\n7 6 2",
        str(np.array(SQUARE)),
        "New York\nAyr 1.5\nSan Jose 5 4\nCork 7 6 2",
        "          Ayr New York Cork\nNew York  1.5              \n"
        "Cork      5.0        4     \nSt Ives 2 7.0        6    2",
        "4\nHomo_sapie0.0 1.5 5 7\nPan       1.5 0 4 6\nGorilla_go5 4 0 2\nPongo_abel7 6 2 0",
        "0\n1.5 0\n5 4 0\n7 6 2 0",
        pd.DataFrame(SQUARE).to_csv(),
        pd.DataFrame(SQUARE).to_csv(index=False),
        str(pd.DataFrame(SQUARE)),
        ",1,2,3,4\n1,0,,,\n2,1.5,0,,\n3,5,4,0,\n4,7,6,2,0",
        "    1   2   3\n2 1.5\n3 5.0 4.0\n4 7.0 6.0 2.0",
        "4\n1\n2 1.5\n3 5 4\n4 7 6 2",
    ],
)
def test_matrices_without_names(text):
    data = hc.read(text)
    assert (data.kind, data.values.tolist()) == ("distances", SQUARE)


@pytest.mark.parametrize(
    ("text", "labels", "values"),
    [
        ("name,x\nNA,1\n001,2\nnan,4", ["NA", "001", "nan"], [[1], [2], [4]]),
        ("id,x\n7,1\n3,2", ["7", "3"], [[1], [2]]),
        ("land,2019,2020\nA,1,2\nB,3,4", ["A", "B"], [[1, 2], [3, 4]]),
        (
            "town x y\nNew York 1 2\nAyr 3 4\nBath 5 7",
            ["New York", "Ayr", "Bath"],
            [[1, 2], [3, 4], [5, 7]],
        ),
        ("town   mean rain\nSite 1   2.5\nSite 2   3", ["Site 1", "Site 2"], [[2.5], [3]]),
        ('t,x\na,"1,234.5"\nb,"2,000"', ["a", "b"], [[1234.5], [2000]]),
        ("t;x\na;1.234,5\nb;2.000", ["a", "b"], [[1234.5], [2000]]),
        ("t;x;y\na;1 234;−2\nb;5 %;$3", ["a", "b"], [[1234, -2], [5, 3]]),
        ("t,x\n,cm\na,1\nb,2\nTotal,3\n\nSource: us", ["a", "b"], [[1], [2]]),
        ("sep=;\nt;x\na;1\nb;2", ["a", "b"], [[1], [2]]),
        ("t,fur,eggs\ncat,yes,no\nhen,No,Yes", ["cat", "hen"], [[1, 0], [0, 1]]),
        ("t\t\tx\ty\nlong name\t1\t2\nb\t\t3\t4", ["long name", "b"], [[1, 2], [3, 4]]),
        ("# x y\n1 2\n3 5", ["p1", "p2"], [[1, 2], [3, 5]]),
        ("A (1,2)\nB (3,-4)", ["A", "B"], [[1, 2], [3, -4]]),
        (
            "Points:\nA1(2, 10), A2(2, 5)\nB = (8, 4.5).",
            ["A1", "A2", "B"],
            [[2, 10], [2, 5], [8, 4.5]],
        ),
        ("A: 1, 2\nB: 3, 4", ["A", "B"], [[1, 2], [3, 4]]),
        (repr(np.array([[1.0, 2], [3, 5]])), ["p1", "p2"], [[1, 2], [3, 5]]),
        ("  Length Width\n1    5.1   3.5\n2    4.9   3.0", ["1", "2"], [[5.1, 3.5], [4.9, 3]]),
        ("  a b\n1    5.1   3.5\n2    4.9   3", ["1", "2"], [[5.1, 3.5], [4.9, 3]]),
        (
            str(pd.DataFrame({"mean x": [1, 20]}, ["Fiat 128", "Volvo"])),
            ["Fiat 128", "Volvo"],
            [[1], [20]],
        ),
        (str(pd.DataFrame({"name": ["a b", "c"], "x": [1, 2]})), ["a b", "c"], [[1], [2]]),
        ("gene,0,2\nA,1,2\nB,4,5", ["A", "B"], [[1, 2], [4, 5]]),
        ("nm,400,450,500\nA,.1,.2,.3\nB,.4,.5,.6", ["A", "B"], [[0.1, 0.2, 0.3], [0.4, 0.5, 0.6]]),
        ("town rain\nAyr 1,5\nBath 3,25", ["Ayr", "Bath"], [[1.5], [3.25]]),
        ("Site 1,5\nSite 2,7", ["Site 1", "Site 2"], [[5], [7]]),
        ("point,x\n1,0.4\n2,0.2", ["1", "2"], [[0.4], [0.2]]),
        ("t,NO,index\na,9,0.5\nb,8,0.25", ["a", "b"], [[9, 0.5], [8, 0.25]]),
        ("t,x\nAl,1\nBo,3\nMax,5\nMean,3\nSD,2", ["Al", "Bo", "Max"], [[1], [3], [5]]),
        ("5\n1\n2", ["p1", "p2", "p3"], [[5], [1], [2]]),
        ("1,2\n3,5", ["p1", "p2"], [[1, 2], [3, 5]]),
        ("1,5 2,5\n3,5 4,5", ["p1", "p2"], [[1.5, 2.5], [3.5, 4.5]]),
    ],
)
def test_points_as_people_type_them(text, labels, values):
    data = hc.read(text)
    assert (list(data.labels), data.points.tolist()) == (labels, values)


def test_a_column_that_counts_is_a_feature_only_in_a_short_table():
    def table(n):
        return "n1,x\n" + "\n".join(f"{row + 1},{row * row}" for row in range(n))

    assert hc.read(table(10)).features == ("n1", "x")
    assert hc.read(table(11)).features == ("x",)
    assert hc.read(table(11), features=["n1"]).features == ("n1",)


def test_the_summary_says_how_it_was_read():
    text = (
        "Survey\nCustomerID,name,age,sex,remark\n1,Al,30,m,\n2,Bo,40,f,late\n3,Cy,35,m,\n4,Di,20,f,"
    )
    assert str(hc.read(text)).splitlines() == [
        "4 points with 1 feature (age)",
        'Labels from "name".',
        'Classes from "sex".',
        'Left out: "CustomerID" (an id), "remark" (text).',
        'Skipped line 1: "Survey".',
    ]


def test_options_override_what_is_found():
    text = "a,b,c\n0,1,5\n1,0,4\n5,4,0"
    assert hc.read(text, kind="points").features == ("a", "b", "c")
    data = hc.read(text, kind="points", labels="c", classes=2)
    assert (data.labels, data.classes, data.features) == (("5", "4", "0"), ("1", "0", "4"), ("a",))
    assert hc.read("1,2\n3,4\n5,7", header=True).features == ("1", "2")
    assert hc.read("x\n1,5\n2,5", decimal=",").points.tolist() == [[1.5], [2.5]]
    assert hc.read("t;x\na;1.234\nb;2.345", decimal=",").points.tolist() == [[1234], [2345]]
    assert hc.read("9,9\n1,2\n3,4", skip=1).points.tolist() == [[1, 2], [3, 4]]
    assert hc.read("a 1\nb 0.2 1\nc 0.3 0.9 1").kind == "similarities"
    assert hc.read("word\ncat\nice cream").labels == ("cat", "ice cream")
    genes = hc.read("name,sequence\nx,ACGT\ny,ACCT", kind="strings")
    assert (genes.labels, genes.values) == (("x", "y"), ("ACGT", "ACCT"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "s,Murder,Assault\nUtah,1,2\nOhio,3,\nIowa,5,6",
            r'Row 2 \("Ohio"\) has no value for "Assault".*line 3',
        ),
        ("s,x,y\nUtah,1,2\nOhio,3,4\nIowa,,", r'Row 3 \("Iowa"\) has no value for "x"'),
        ("s,x,y\nUtah,,\nOhio,3,4\nIowa,5,6", r'Row 1 \("Utah"\) has no value for "x"'),
        ("s,x\nUtah,lots\nOhio,3\nIowa,5", r'Row 1 \("Utah"\) has "lots" for "x"'),
        ("s,x,y\nUtah,1,NA\nOhio,3,NA\nIowa,5,6", r'has "NA" for "y"'),
        ("s,x,y\nUtah,1,2 kg\nOhio,3,4 kg\nIowa,5,6 kg", r'has "2 kg" for "y"'),
        ("1,oops,3\n4,5,6\n7,8,9\n1,1,1", r'Row 1 has "oops" for "column 2"'),
        ("x,y\n1,2\n3,4,5\n6,7", "Line 3 has 3 cells where 2"),
        ("x,y\n1,5,2,5\n3,5,4,5", "Line 2 has 4 cells where 2"),
        ("x y\n1 2\n3\n6 7\n8 9", "Line 3 has 1 cells where 2"),
        ("t;x\na;1.234\nb;2.345", "could be 1.234 or 1234"),
        ("x\n1,5\n2,5", "one number or two"),
        (",a,b,c\na,0,1,5\nb,1,0,4\nc,5,3,0", r'Row 2 \("b"\) has 4 for "c", but the mirror'),
        (",a,b,c\na,0,1,5\nb,1,0,4\nc,5,4,0\nd,1,2,3", "no column for: d"),
        ("a 0\nb 1 0\nc 5 oops 0\nd 1 2 3 0", 'Line 3 has "oops"'),
        ("5\na\nb 1\nc 5 4\nd 1 2 3", "promises 5 rows"),
        ('t,x\na,1\n"b,2\nc,3', "never closed"),
        ("n,x,y\na,1,#DIV/0!\nb,3,<0.1\nc,5,2", 'has "#DIV/0!" for "y"'),
        ('x\n1\n""\n5\n7', 'Row 2 has "NaN" for "x"'),
        (",A,B,C\nA,0,1/2,3/4\nB,1/2,0,1\nC,3/4,1,0", 'has "1/2" for "A"'),
        (",A,B,C\nA,100,80,30\nB,80,100,50\nC,30,50,100", "look like similarities"),
        ("0,1,2\n4,4,4\n5,6,1\n7,7,7\n1,1,9", "a header or a point"),
        ("x,y\n1,2", "two points"),
        ("a,b\nc,d", "no numbers"),
        ("missing.csv", "can't be read: No such file"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(ValueError, match=message):
        hc.read(text)


@pytest.mark.parametrize("raw", [b"", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81", b"PK\x03\x04broken"])
def test_a_file_that_is_no_table_is_refused(raw, tmp_path):
    (tmp_path / "x.csv").write_bytes(raw)
    with pytest.raises(ValueError, match=r"no table|not a table|not a whole"):
        hc.read(tmp_path / "x.csv")


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(1_000_000_001)
    with pytest.raises(ValueError, match="limit is 1 GB"):
        hc.read(tmp_path / "big.csv")


def test_workbooks(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("Data")
    for row in (
        ["A title"],
        [],
        [None, "id", "x", "y"],
        [None, 1, 1.234, "2,5"],
        [None, 2, 3, "4,5"],
    ):
        sheet.append(row)
    sheet["B4"].number_format = sheet["B5"].number_format = "000"
    book.save(path := tmp_path / "book.xlsx")
    data = hc.read(path)
    assert (data.labels, data.points.tolist()) == (("001", "002"), [[1.234, 2.5], [3, 4.5]])
    assert 'Sheet "Data"' in str(data)
    with pytest.raises(ValueError, match='Did you mean "Data"'):
        hc.read(path, sheet="Dta")
    sheet["G5"] = "a remark"
    book.save(path)
    assert hc.read(path).features == ("x", "y")
    sheet["E4"] = "=C4*2"
    book.save(path)
    with pytest.raises(ValueError, match="E4 has a formula with no saved result"):
        hc.read(path)


@pytest.mark.parametrize(
    "dialect", [{}, {"sep": ";", "decimal": ",", "encoding": "utf-16"}, {"sep": " "}]
)
def test_a_large_file_reads_as_a_small_one(dialect, tmp_path, monkeypatch):
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(3000, 3)), columns=list("xyz"))
    frame = frame.assign(kind=["NA", "é"] * 1500).set_axis([f"{row:05}" for row in range(3000)])
    frame.to_csv(path := tmp_path / "large.csv", **dialect)
    careful = hc.read(path)
    monkeypatch.setattr(reader, "LARGE", 5000)
    with monkeypatch.context() as patch:
        patch.delattr(reader.Reader, "from_text")
        quick = hc.read(path)
    assert (quick.labels, quick.classes, str(quick)) == (
        careful.labels,
        careful.classes,
        str(careful),
    )
    assert careful.points.tolist() == frame[list("xyz")].to_numpy().tolist()
    np.testing.assert_allclose(quick.points, careful.points, atol=1e-15)  # pandas before 3.1
    frame.assign(y=[*frame.y[:2900], "oops", *frame.y[2901:]]).to_csv(path, **dialect)
    with pytest.raises(ValueError, match=r'Row 2901 \("02900"\) has "oops" for "y"'):
        hc.read(path)
