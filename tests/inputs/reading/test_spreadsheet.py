import openpyxl
import pandas as pd
import pytest

import hclust_teach as hc


def saved(tmp_path, change=id, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    change(sheet)
    book.save(tmp_path / "book.xlsx")
    return tmp_path / "book.xlsx"


def test_the_sheet_with_the_numbers_is_read(tmp_path):
    def change(sheet):
        sheet["B4"].number_format = sheet["B5"].number_format = "000"
        sheet["G5"] = "a remark"

    notes = [["Field", "Type", "Length", "Source", "Kind", "Meaning"]]
    notes += [[name, "NUMBER", 8, "Raw", "Count", "Miles flown"] for name in "xyz"]
    table = [["A title"], [], [None, "id", "x", "y"], [None, 1, 1.234, "2,5"], [None, 2, 3, "4,5"]]
    path = saved(tmp_path, change, Notes=notes, Data=table)
    data = hc.read(path)
    assert (data.labels, data.points.tolist()) == (("001", "002"), [[1.234, 2.5], [3, 4.5]])
    assert 'Sheet "Data", of: Notes, Data.' in str(data)
    assert hc.read(path, sheet=1).features == ("Length",)
    with pytest.raises(ValueError, match='Did you mean "Data"'):
        hc.read(path, sheet="Dta")
    with pytest.raises(ValueError, match=r"no column.*of: Notes, Data"):
        hc.read(path, labels="town")


def test_a_sheet_reads_as_it_shows(tmp_path):
    def change(sheet):
        sheet.merge_cells("B2:B4")
        sheet.merge_cells("B5:B6")
        sheet.row_dimensions[3].hidden = True
        for cell in sheet["C"]:
            cell.number_format = "0%"

    rows = zip("abcde", ["u", None, None, "v", None], [0.12, 0.07, 1, 0.5, 0.125], strict=True)
    data = hc.read(saved(tmp_path, change, Data=[["t", "kind", "share"], *rows]))
    assert (data.classes, data.points.ravel().tolist()) == (tuple("uuuvv"), [12, 7, 100, 50, 12.5])
    assert "The hidden rows are read too: 3." in str(data)


@pytest.mark.parametrize("engine", ["openpyxl", "xlsxwriter"])
def test_a_formula_that_was_never_worked_out_is_refused(engine, tmp_path):
    frame = pd.DataFrame({"a": [1, 2], "b": [3, 5], "c": ["=B2*C2", "=B3*C3"]})
    frame.to_excel(tmp_path / "x.xlsx", engine=engine)
    with pytest.raises(ValueError, match="D2 has a formula with no saved result"):
        hc.read(tmp_path / "x.xlsx")


@pytest.mark.parametrize(
    "change",
    [lambda sheet: sheet.cell(200, 16384, 1), lambda sheet: sheet.merged_cells.add("C1:XFD999")],
)
def test_a_workbook_that_spans_too_many_cells_is_refused_unread(change, tmp_path, monkeypatch):
    path = saved(tmp_path, change, Data=[[1, 2], [3, 4]])
    monkeypatch.delattr(openpyxl, "load_workbook")
    with pytest.raises(ValueError, match="may have 2,000,000 cells"):
        hc.read(path)
