import re
from pathlib import Path

import pandas as pd
import pytest

from hclust_teach.command import main
from hclust_teach.command.roster import names_in

MOODLE = """\
"First name","Last name","ID number","Email address","Quiz: Name the tree (Real)",\
"Last downloaded from this course"
Ada,Lovelace,1001,ada@example.org,71.00,1700000000
Bo,Li,,bo@example.org,-,1700000000
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,First quiz (12),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,100.00,(read only)
"Lovelace, Ada",11,1001,al7,Biology,71.00,71.00
"Li, Bo",12,1002,bl9,Biology,,
"Student, Test",13,,0a1b2c,Biology,,
"""
CANVAS_IN_TWO = """\
LastName;FirstName;ID;SIS Login ID;Section;Quiz (12)
    Points Possible;;;;;100,00
Lovelace;Ada;11;al7;Biology;71,00
Student;Test;13;0a1b2c;Biology;
"""
BLACKBOARD = """\
"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Last Access"\t"Total [Total Pts: 100] |7"
"Lovelace"\t"Ada"\t"al7"\t"1001"\t"2026-02-03 10:15:38"\t"71.00"
"Noor_PreviewUser"\t"Sam"\t"sn_previewuser"\t""\t""\t""
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def roster(text, encoding="utf-8"):
    (path := Path("class.csv")).write_text(text, encoding=encoding)
    return path


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Ada\n", ["Ada"]),
        ("Student ID\n1001", ["1001"]),
        ("Name (Last, First):\nLovelace, Ada", ["Lovelace, Ada"]),
        ("Student 1\nStudent 2", ["Student 1", "Student 2"]),
        ("1. Ada\n2. Bo", ["1. Ada", "2. Bo"]),
        ("Students in Biology 101\nAda", ["Ada"]),
        ("Ida Namesson\nBo", ["Ida Namesson", "Bo"]),
        ('"Lovelace, Ada"\nKing, Sam, Jr.', ["Lovelace, Ada", "King, Sam, Jr."]),
        ("Name\nLovelace, Ada\nBo", ["Lovelace, Ada", "Bo"]),
        ("\ufeffStudent name\r\nAda\r\n", ["Ada"]),
        ('ID,Name,Email\n7,"Lovelace, Ada",a\n8,Bo,b', ["Lovelace, Ada", "Bo"]),
        ("First name;Surname;Username\nAda;Lovelace;al7", ["Ada Lovelace"]),
        ("Name,Student ID,Role,Midterm\nAda L,1001,Student,71", ["Ada L"]),
        ("Name,Course name,First,Last exam\nAda L,Biology,A,B", ["Ada L"]),
        ("Student,Name\ns1001,Ada L", ["Ada L"]),
        ("Name, Grade\nAda, Pass", ["Ada"]),
        ("Last,First,Mark\nLovelace,Ada,A", ["Lovelace Ada"]),
        ("Name,First name,Last name\nAda L,Ada,L", ["Ada L"]),
        ("Vorname;Name;Note\nAda;Lovelace;1,3", ["Ada Lovelace"]),
        ("Prénom,Nom de famille,Nom d'utilisateur\nAda,Lovelace,al", ["Ada Lovelace"]),
        (
            "Biology, week 7\n\nName,Mark\nAda,71\nName,Mark\nBo,65\nAverage,68\nStd dev,3",
            ["Ada", "Bo"],
        ),
        (MOODLE, ["Ada Lovelace", "Bo Li"]),
        (CANVAS, ["Lovelace, Ada", "Li, Bo"]),
        (CANVAS_IN_TWO, ["Lovelace Ada"]),
    ],
)
def test_a_roster_gives_its_names_alone(text, names):
    assert names_in(roster(text)) == names


def test_blackboards_export_is_utf_16_with_tabs():
    assert names_in(roster(BLACKBOARD, "utf-16")) == ["Lovelace Ada"]


def test_a_workbook_is_a_roster_too():
    pd.DataFrame({"Mark": [71], "Name": ["Lovelace, Ada"]}).to_excel("class.xlsx", index=False)
    assert names_in(Path("class.xlsx")) == ["Lovelace, Ada"]


def test_it_says_which_columns_it_took_and_which_rows_it_left_out(capsys):
    names_in(roster(CANVAS))
    assert capsys.readouterr().err == (
        'class.csv: 2 names, from "Student". No sheet for line 2 (no name), '
        'line 3 ("Points Possible"), line 6 ("Student, Test").\n'
    )


@pytest.mark.parametrize(
    ("text", "columns", "names"),
    [
        ("Ada L,1001,Student,71\nBo,1002,Tutor,65", ["1"], ["Ada L", "Bo"]),
        ("Ada,B+\nBo,A", ["1"], ["Ada", "Bo"]),
        ("Ada, B+\nBo, A", ["1"], ["Ada", "Bo"]),
        ("Ada\tPass\nBo\tFail", ["1"], ["Ada", "Bo"]),
        ("Ada\nBo,71\nCy", ["1"], ["Ada", "Bo", "Cy"]),
        ("Mark,Who,Kin\n71,Ada,Lovelace", ["kin", "Who"], ["Lovelace Ada"]),
        ("ID,Mark\n1001,71", ["1"], ["1001"]),
        ("Student,Mark\n1001,71", ["Student"], ["1001"]),
        ("Name,Mark,Name\nAda,71,Dr Noor", ["1"], ["Ada"]),
    ],
)
def test_where_the_names_are_not_clear_it_asks(text, columns, names):
    with pytest.raises(ValueError, match=r"which columns .* --name-columns"):
        names_in(roster(text))
    assert names_in(roster(text), columns) == names


@pytest.mark.parametrize(
    ("text", "columns", "message"),
    [
        ("", None, "has no names"),
        ("Name,Mark\n", None, "has no names"),
        ("Ada L 71\nBo 65", None, "Line 1 .* more than a name"),
        ("Name Grade\nAda B+\nBo A", None, "Line 2 .* more than a name"),
        ("Name     Grade\nAna Ruiz B\nBo Li    F", None, "Line 3 .* more than a name"),
        ("Ana Ruiz, Pass\nBo Li, Fail", None, "Line 1 .* more than a name"),
        ("Name\nAda,71", None, "Line 2 .* 2 cells, and the header has 1"),
        ("Ada <ada@example.org>\nBo <bo@example.org>", None, "Line 1 .* more than a name"),
        ("Group,Mark,Name\nA,1,71,Ada", None, "Line 2 .* 4 cells, and the header has 3"),
        ("Who,Mark\nAda,71", ["Woh"], 'no column "Woh"'),
        ("Ada,71", ["3"], "from 1 to 2"),
    ],
)
def test_a_fault_in_a_roster_is_named(text, columns, message):
    with pytest.raises(ValueError, match=message):
        names_in(roster(text), columns)


def test_only_names_reach_the_sheets_and_their_files():
    roster("Who,Student ID,Role,Midterm\nAda L,1001,Student,71")
    main(["worksheet", "--students", "class.csv", "--name-columns", "Who", "-o", "w.md"])
    assert sorted(path.name for path in Path().glob("w*")) == ["w-1-Ada-L.md", "w-answers.csv"]
    assert re.search("Name: (.*)", Path("w-1-Ada-L.md").read_text(encoding="utf-8"))[1] == "Ada L"
    with pytest.raises(SystemExit, match="--name-columns is for a class list"):
        main(["worksheet", "--students", "3", "--name-columns", "Who"])
