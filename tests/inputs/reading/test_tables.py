import io

import numpy as np
import pandas as pd
import pytest

import hclust_teach as hc

SQUARE = [[0, 1.5, 5, 7], [1.5, 0, 4, 6], [5, 4, 0, 2], [7, 6, 2, 0]]


def test_the_sample_files(sample_files):
    for name, n, features, first, has_classes in [
        ("USArrests.csv", 50, 4, "Alabama", False),
        ("Temp_Tunisie.csv", 16, 14, "Bizerte", True),
        ("Mall_Customers.csv", 200, 3, "0001", True),
        ("iris.csv", 150, 4, "p1", True),
        ("cities_distance.csv", 25, 0, "vancouver", False),
        ("NCI60.csv", 64, 6830, "p1", True),
        ("Ch12Ex13.csv", 1000, 40, "p1", False),
        ("DoubsSpe.csv", 30, 27, "1", False),
        ("DoubsEnv.csv", 30, 11, "1", False),
        ("seeds_dataset.txt", 210, 7, "p1", True),
        ("hepta.arff", 212, 3, "p1", True),
        ("iris.tab", 150, 4, "p1", True),
        ("EastWestAirlines.xlsx", 3999, 11, "1", False),
        ("exam0818.data", 31, 8, "北京", False),
        ("opuntia.fasta", 7, 0, "gi|6273291|gb|AF191665.1|AF191665", False),
        ("msa.phy", 5, 0, "Alpha", False),
        ("Hum_Dist.meg", 15, 0, "Pygmy", False),
        ("mice_simple.braycurtis.dist", 10, 0, "F3D0", False),
    ]:
        data = hc.read(sample_files / name)
        assert (len(data), len(data.features), data.labels[0]) == (n, features, first)
        assert bool(data.classes) == has_classes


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
        "from,to,km\na,b,1.5\na,c,5\nb,c,4\nd,a,7\nd,b,6\nd,c,2\nb,a,1.5",
        "    a   b\na 0.0 1.5\nb 1.5 0.0\nc 5.0 4.0\nd 7.0 6.0\n  c d\na 5 7\nb 4 6\nc 0 2\nd 2 0",
        "    a   b\nb 1.5\nc 5.0 4.0\nd 7.0 6.0\n  c\nb\nc\nd 2",
        "#mega\n!Format DataType=distance;\n[1] #a\n#b\n#c\n#d\n[2] 1.5\n5 4\n7 6 2",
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
        "4\nHomo sapie0.0 1.5\n 5 7\nPan trog 11.5 0 4 6\nGorilla   5 4 0 2\nPongo     7 6 2 0",
        "4\nHomo sapie0.0\nPan troglo1.5 0\nGorilla go5.0 4 0\nPongo abel7.0 6 2 0",
        "source,target,weight\n1,2,1.5\n1,3,5\n2,3,4\n1,4,7\n2,4,6\n3,4,2",
        "1 2 1.5\n1 3 5\n2 3 4\n1 4 7\n2 4 6\n3 4 2",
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
        ("A,5,7,9\nB,1.5,2.5,0.5", ["A", "B"], [[5, 7, 9], [1.5, 2.5, 0.5]]),
        ("A,1900,2000\nB,1500,2500", ["A", "B"], [[1900, 2000], [1500, 2500]]),
        ("Site 1 1 2\nSite 2 3 4", ["Site 1", "Site 2"], [[1, 2], [3, 4]]),
        ("Country,2019,2020\nFrance,1,2\nSpain,3,4", ["France", "Spain"], [[1, 2], [3, 4]]),
        ('"x","y"\n"a",1,234\n"b",12,500', ["a", "b"], [[1, 234], [12, 500]]),
        ('t,"rain\n(mm)",n\na,1,"two\nlines"\nb,2,', ["a", "b"], [[1], [2]]),
        ("t,x\nND,1\nOH,2\nSD,3", ["ND", "OH", "SD"], [[1], [2], [3]]),
        ("x,t,y\n1.5,a,2\n8,b,9\n9.5,Total,11", ["a", "b"], [[1.5, 2], [8, 9]]),
        *((f"t,x\na,1\nb,2\n{word},7", ["a", "b"], [[1], [2]]) for word in ("All", "Median", "SD")),
        ("1.5\t2\n3\t\t4\n5\t6", ["p1", "p2", "p3"], [[1.5, 2], [3, 4], [5, 6]]),
        ("18, 22, 25\n", ["p1", "p2", "p3"], [[18], [22], [25]]),
        ("[1] 18 22\n[3] 25", ["p1", "p2", "p3"], [[18], [22], [25]]),
        (str(pd.Series([18, 22, 25], name="sun")), ["p1", "p2", "p3"], [[18], [22], [25]]),
        ("Obs. a b\n1 1 4\n2 1 3", ["1", "2"], [[1, 4], [1, 3]]),
        (
            "Country,2019,2020\nFrance,2010,2250\nItaly,1900,1850",
            ["France", "Italy"],
            [[2010, 2250], [1900, 1850]],
        ),
        (
            str(pd.DataFrame({"town": ["New York", "Bath"], "x": [1, 5]})),
            ["New York", "Bath"],
            [[1], [5]],
        ),
        (
            "# a\n# g(n, c(1, 1), 2)\n# end\n1.5,2\n3,4\n8,1",
            ["p1", "p2", "p3"],
            [[1.5, 2], [3, 4], [8, 1]],
        ),
        (
            "# A tibble: 2 × 2\n  t         x\n  <chr> <dbl>\n1 a       1.5\n2 b       3",
            ["a", "b"],
            [[1.5], [3]],
        ),
        ("5\n1\n2", ["p1", "p2", "p3"], [[5], [1], [2]]),
        ("1,2\n3,5", ["p1", "p2"], [[1, 2], [3, 5]]),
        ("1,5 2,5\n3,5 4,5", ["p1", "p2"], [[1.5, 2.5], [3.5, 4.5]]),
    ],
)
def test_points_as_people_type_them(text, labels, values):
    data = hc.read(text)
    assert (list(data.labels), data.points.tolist()) == (labels, values)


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
        ('name,kind,a\nA,x,1\nB,",2\nC,",3\nD,y,9', "on line 3 is never closed"),
        ("town,pop,area\nA,1,234,5\nB,12,500,7", "Line 2 has 4 cells where 3"),
        ("A\t1\t\t3\nB\t\t2\t4\nC\t5\t6", r'Row 2 \("B"\) has no value for "column 2"'),
        ("Ayr,5,7,9\nBath,1.5,2.5,0.5\nCork,4.1,0.3,2.2", "a header or a point.*header=True"),
        ("Student,x\n17,1\n4,2\n9,4", 'the labels or a feature.*labels="Student"'),
        (
            "doc\tapple\tgroup\tclass\tpear\na\t1\t0\t1\t2\nb\t0\t1\t1\t3\nc\t4\t1\t0\t0",
            "classes=False",
        ),
        ("a 0\nb 1 0\nc 5 0\nd 1 2 3 0\ne 1 2 3 4 0", "Line 3 has 2 numbers.*needs 3"),
        ("1\n2 3\n4 5\n7 8 9 1\n1 2 3 4 5", "Line 3 has 2 numbers.*needs 3"),
        ("4\na 0\nb 1 0\nc 5 0\nd 1 2 3 0", "Line 4 is not the next row"),
        ("from,to,d\nA,B,2\nA,C,6\nB,C,5\nC,D,1", 'no value for "A" and "D"'),
        ("from,to,d\nA,B,2\nA,C,6\nB,C,5\nB,A,3", "listed twice"),
        ("#NEXUS\nbegin data;", "NEXUS file.*FASTA"),
        ("#mega\n!Title x;\n#a ACGT\n#b ACGA", "MEGA.*FASTA"),
        ("3 4\none ACGT\ntwo ACGA", "alignment of 3 sequences"),
        ("@relation r\n@attribute x real\n@data\n1\n?\n3", 'Row 2 has no value for "x"'),
        ("@relation r\n@attribute x real\n@data\n1,2", "ARFF file can't be read.*line 4"),
        ("Medicine,a,b\n1,1,1\n2,2,1\n3,4,3\n4,5,4", "the labels or a feature"),
        ("Student,a\n1,9\n2,7\n3,3\n3,5\n4,1", "the labels or a feature"),
        ("Ayr,1990,1991\nBath,1985,1999\nCork,2001,2004", "a header or a point"),
        (
            "a,b,what" + "".join(f"\n{i}.5,{i % 7}.5,{i // 10}" for i in range(30)),
            "the classes or a",
        ),
        ("Exercise 3\n1.5 2\n3 4\n8 1", "use the option skip"),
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


def counted(header, first, n=12):
    return header + "".join(f"\n{first + row},{row * row % 7}.5,{row % 5}.25" for row in range(n))


def coded(header, codes):
    return header + "".join(
        f"\n{row}.5,{row * row % 7}.25,{code}" for row, code in enumerate(codes)
    )


@pytest.mark.parametrize(
    ("text", "features", "said"),
    [
        (counted("x,y,z", 1), ("x", "y", "z"), ""),
        (counted("age,a,b", 20), ("age", "a", "b"), ""),
        (counted("Wine,a,b", 1), ("a", "b"), 'Labels from "Wine".'),
        (counted("", 1), ("column 2", "column 3"), 'Labels from "column 1".'),
        ("ID#,x\n17,1\n4,2\n9,4", ("x",), 'Labels from "ID#".'),
        ("Customer No,x\n17,1\n4,2\n9,4", ("x",), 'Labels from "Customer No".'),
        ("t,students,x\na,17,1\nb,4,2\nc,9,4", ("students", "x"), ""),
        (coded("", "111222333"), ("column 1", "column 2"), 'Classes from "column 3".'),
        *(
            (coded(f"a,b,{word}", "1212"), ("a", "b"), f'Classes from "{word}".')
            for word in ("type", "species", "variety")
        ),
        (coded("a,b,legs", "2244"), ("a", "b", "legs"), ""),
        ("t,fur,eggs,legs\ncat,yes,no,4\nhen,no,yes,2", ("fur", "eggs", "legs"), ""),
        (
            "t,x,note\na,1,\nb,2,\nc,4,hi\nTotal,7,",
            ("x",),
            'Left out: "note" (text). Skipped line 5: "Total 7".',
        ),
    ],
)
def test_each_column_gets_its_role_from_a_file_and_from_a_frame(text, features, said):
    data = hc.read(text)
    assert (data.features, data.caveats) == (features, said)
    if "Total" not in text:
        frame = pd.read_csv(io.StringIO(text), header=None if text[0] == "\n" else 0)
        framed = hc.Dataset.from_points(frame)
        assert (framed.features, framed.caveats) == (features, said)


@pytest.mark.parametrize("heading", ["Point", "Data point", "datapoint", "Obs."])
def test_even_three_numbered_points_are_labels(heading):
    assert hc.read(f"{heading},X1,X2\n1,1,4\n2,1,3\n3,0,4").features == ("X1", "X2")


def test_an_option_settles_each_doubt():
    counts = "doc,apple,group,class,pear\na,1,0,1,2\nb,0,1,1,3\nc,4,1,0,0"
    assert hc.read(counts, classes=False).features == ("apple", "group", "class", "pear")
    assert hc.read("Student,x\n17,1\n4,2\n9,4", labels=False).features == ("Student", "x")
    assert hc.read("a,b\nA,1,234\nB,12,500", labels=1).points.tolist() == [[1, 234], [12, 500]]
    frame = pd.DataFrame({"name": list("ABC"), "Index": [101, 195, 102], "price": [1.0, 2, 9]})
    with pytest.raises(ValueError, match='"Index" could be the labels or a feature'):
        hc.cluster(frame)
    assert hc.Dataset.from_points(frame, labels="name").features == ("Index", "price")


def test_a_comment_is_no_header():
    assert hc.read("# Web: example.org\n1.5 2\n3 4\n8 1").features == ("column 1", "column 2")


def test_a_frames_margin_is_no_point():
    table = pd.crosstab(pd.Series([*"aabbc"]), pd.Series([*"xyxxy"]), margins=True)
    with pytest.raises(ValueError, match='"All", sums up the others'):
        hc.cluster(table)


def test_the_summary_names_the_other_reading():
    assert 'use decimal=","' in str(hc.read("4,5\n4,5\n0,8"))
    assert hc.read("4,5\n4,5\n0,8", decimal=",").points.tolist() == [[4.5], [4.5], [0.8]]
    assert 'kind="similarities"' in str(hc.read("0.9\n0.2 0.3\n0.1 0.2 0.8"))
    assert 'kind="similarities"' not in str(hc.read("9\n2 3\n1 2 8"))


def test_pairs_can_be_given_in_python():
    pairs = [("A", "B", 2), ("A", "C", 6), ("B", "C", 5)]
    for given in (pairs, pd.DataFrame(pairs)):
        data = hc.Dataset.from_distances(given)
        assert (data.labels, data.values[2].tolist()) == (("A", "B", "C"), [6, 5, 0])
    with pytest.raises(ValueError, match="from_distances"):
        hc.cluster(pd.DataFrame(pairs))
    assert hc.read("a,b,similarity\nA,B,.2\nA,C,.6\nB,C,.5").kind == "similarities"


@pytest.mark.parametrize("turn", [np.array, np.transpose])
def test_a_bare_triangle_is_not_taken_for_points(turn):
    with pytest.raises(ValueError, match="looks like distances"):
        hc.cluster(turn([[0, 0, 0], [2, 0, 0], [6, 5, 0]]))


def test_genes_in_rows():
    data = hc.read("gene,s1,s2,s3\nA,1,2,3\nB,4,5,7", transpose=True)
    assert (data.labels, data.features) == (("s1", "s2", "s3"), ("A", "B"))
    assert data.points.tolist() == [[1, 4], [2, 5], [3, 7]]
    with pytest.raises(ValueError, match="Only points"):
        hc.datasets.five_bacteria().transposed()


@pytest.mark.parametrize(
    "text",
    [
        ">one\nACGTAC\n>two first copy\nACG\nTTC\n\n>three\ntcgttc",
        " 3 6\none       ACGTAC\ntwo       ACGTTC\nthree     TCGTTC",
        "3 6\none ACG\ntwo ACG\nthree TCG\n\nTAC\nTTC\nTTC",
    ],
)
def test_named_sequences(text):
    data = hc.read(text)
    assert (data.labels, data.values) == (("one", "two", "three"), ("ACGTAC", "ACGTTC", "TCGTTC"))


@pytest.mark.parametrize(
    "text",
    [
        "% A note\n@RELATION r\n@attribute name string\n@attribute k {1,2}\n"
        "@attribute 'x x' integer\n"
        "@attribute class {3,4}\n@attribute y real\n@data\na,1,1.5,3,2\n% b\n'b c',2,4,4,5",
        "name\tk\tx x\tkind\ty\nstring\tc\tc\t3 4\tcontinuous\nmeta\tignore\t\tclass\t\n"
        "a\t1\t1.5\t3\t2\nb c\t2\t4\t4\t5",
    ],
)
def test_declared_types_and_classes(text):
    data = hc.read(text)
    assert (data.labels, data.classes, data.features) == (("a", "b c"), ("3", "4"), ("x x", "y"))
    assert data.points.tolist() == [[1.5, 2], [4, 5]] and '"k"' in data.caveats


@pytest.mark.parametrize(
    ("encoding", "towns"),
    [
        ("utf-8", "tea rice oil"),
        ("utf-16", "Zürich Plzeň 東京"),
        ("cp1252", "Orléans Genève Besançon"),
        ("cp1250", "Plzeň Brno Třebíč"),
        ("cp1251", "Москва Казань Самара"),
        ("gbk", "北京 天津 上海"),
        ("shift_jis", "東京 大阪 名古屋"),
        ("cp949", "서울 부산 대구"),
    ],
)
def test_encodings(encoding, towns, tmp_path):
    prices = ["€3.50", "−2.1", "€7"] if "utf" in encoding else ["3.5", "-2.1", "7"]
    rows = (
        f"{town},{price},1{len(price)}\n" for town, price in zip(towns.split(), prices, strict=True)
    )
    (path := tmp_path / "x.csv").write_text("town,price,kg\n" + "".join(rows), encoding)
    for data in (hc.read(path), hc.read(path, encoding=encoding)):
        assert (list(data.labels), data.points[:, 0].tolist()) == (towns.split(), [3.5, -2.1, 7])
        assert ("Encoding: " in str(data)) == (encoding != "utf-8")
    for wrong in ("ascii", "klingon"):
        with pytest.raises(ValueError, match=f'read as "{wrong}"'):
            hc.read(path, encoding=wrong)


def test_an_error_is_short_however_wide_the_table():
    wide = "\n".join(",".join(f"{letter * 90}{j}" for j in range(900)) for letter in "abc")
    for text, options in [(wide, {}), (wide + "\n1" + ",2" * 899, {"labels": "nope" * 500})]:
        with pytest.raises(ValueError) as raised:
            hc.read(text, **options)
        assert len(str(raised.value)) < 500


def test_a_first_row_that_repeats_the_first_column_by_chance_is_a_point():
    assert len(hc.read("0,1,0,1\n0,0,1,1\n1,1,1,0\n0,1,1,1\n1,0,0,0")) == 5


@pytest.mark.parametrize("text", ["{7, 10, 20}", "[7 10 20]", "X = {7, 10, 20}"])
def test_a_set_or_a_list_of_numbers_is_points_on_a_line(text):
    assert hc.read(f"{text}\n").points.tolist() == [[7], [10], [20]]


def test_a_set_of_pairs_is_points_and_one_row_under_names_is_explained():
    assert hc.read("{(1,2),(3,4),(5,9)}\n").points.tolist() == [[1, 2], [3, 4], [5, 9]]
    with pytest.raises(ValueError, match="put each on a line of its own"):
        hc.read("A B C D\n1 2 5 9")
