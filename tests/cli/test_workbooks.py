"""Workbooks with the things that people leave in them."""

import re
from zipfile import ZipFile

import openpyxl
import pytest
from openpyxl.worksheet.table import Table

ROWS = [
    ["text", "label"],
    *[["parcel is late", "post"], ["lost box", "post"], ["fee charged", "bill"]],
    *[["wrong invoice", "bill"], ["late box", None]],
]
EXPECTED = ["predicted_label", "post", "post", "bill", "bill", "post"]


@pytest.fixture
def sheet():
    sheet = openpyxl.Workbook().active
    for row in ROWS:
        sheet.append(row)
    return sheet


@pytest.fixture
def labelled(fewlabel):
    def run(sheet, edit=lambda name, xml: xml, **more):
        sheet.parent.save("saved.xlsx")
        with ZipFile("saved.xlsx") as old, ZipFile("in.xlsx", "w") as new:
            members = {name: old.read(name).decode() for name in old.namelist()}
            for name, xml in (members | more).items():
                new.writestr(name, edit(name, xml))
        result = fewlabel("label", "in.xlsx", "-o", "out.xlsx", "--review", 2)
        assert "4 are examples of 2 classes" in result.err
        return result

    return run


def output():
    return openpyxl.load_workbook("out.xlsx").active


def answers():
    return [output().cell(row, 3).value for row in range(1, 7)]


@pytest.mark.parametrize("total", [4, "=SUBTOTAL(103,B2:B6)", "=COUNTA($B$2:$B$6)"])
def test_a_row_of_totals_is_passed_over(labelled, sheet, total):
    sheet.append(["Total", total])
    if total == 4:
        sheet.add_table(Table(displayName="T", ref="A1:B7", totalsRowCount=1))
    assert "1 row of headers or totals: 7" in labelled(sheet).err
    assert [cell.value for cell in output()["C"]] == [*EXPECTED, None]


def test_a_merged_label_counts_for_each_row(labelled, sheet):
    sheet.merge_cells("B2:B3")
    sheet.merge_cells("B4:B5")
    labelled(sheet)
    assert answers() == EXPECTED
    assert set(map(str, output().merged_cells)) == {"B2:B3", "B4:B5"}


@pytest.mark.parametrize(("merged", "left"), [("C2:D4", []), ("A6:H6", ["A6:B6"]), ("B6:C6", [])])
def test_merged_cells_hide_no_answer(labelled, sheet, merged, left):
    sheet.merge_cells(merged)
    labelled(sheet)
    assert answers() == EXPECTED
    assert list(map(str, output().merged_cells)) == left


def test_only_our_columns_are_shown_again(labelled, sheet):
    sheet.column_dimensions.group("B", "H", hidden=True)
    labelled(sheet)
    ranges = [(c.min, c.max, c.hidden) for c in output().column_dimensions.values()]
    assert ranges == [(2, 2, True), (3, 6, False), (7, 8, True)]


@pytest.mark.parametrize(
    ("address", "value"), [("XFD900000", " "), ("XFD900000", "x"), ("XFD1", 1)]
)
def test_a_stray_cell_stays_and_moves_nothing(fewlabel, labelled, sheet, address, value):
    sheet[address] = value
    labelled(sheet)
    assert (answers(), output()[address].value) == (EXPECTED, value)
    fewlabel("label", "out.xlsx", "-o", "again.xlsx", "--min-confidence", 0.01)
    assert openpyxl.load_workbook("again.xlsx").active["G1"].value == "best_guess"
    assert len(fewlabel("label", "in.xlsx").rows) <= 6


def test_review_gives_the_sheets_row_after_a_gap(labelled, sheet):
    sheet["A500"] = "refund the fee"
    assert re.search(r"^ +500  bill", labelled(sheet).err, re.MULTILINE)


def test_codes_keep_the_digits_that_are_shown(labelled, sheet):
    for row, shown in enumerate(["General", "General", "0.00", "0.00"], 2):
        sheet.cell(row, 2, 1.1).number_format = shown
    labelled(sheet)
    assert answers()[1:] == ["1.1", "1.1", "1.10", "1.10", "1.1"]


def test_a_strict_workbook(fewlabel, labelled, sheet):
    def strict(name, xml):
        usual = (
            r"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/(main|relationships)"
        )
        return re.sub(usual, r"purl.oclc.org/ooxml/\1/\2", xml)

    labelled(sheet, strict)
    assert b"purl.oclc.org" in ZipFile("out.xlsx").read("xl/worksheets/sheet1.xml")
    assert fewlabel("label", "out.xlsx").column("predicted_label") == EXPECTED[1:]


def test_a_shared_strings_escapes_are_undone_once(fewlabel, labelled, sheet):
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    strings = (
        '<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        "<si><t>_x005F_x0041_ _x0042_</t></si></sst>"
    )

    def share(name, xml):
        xml = re.sub(r'<c r="A6".*?</c>', '<c r="A6" t="s"><v>0</v></c>', xml)
        xml = re.sub("<Override[^>]*sharedStrings[^>]*>", "", xml)
        return xml.replace(
            "</Types>", f'<Override PartName="/s.xml" ContentType="{kind}"/></Types>'
        )

    labelled(sheet, share, **{"s.xml": strings})
    assert fewlabel("label", "in.xlsx").column("text")[-1] == "_x0041_ B"
