from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from fewlabel.limits import MAX_CLASSES, MAX_DOCUMENT_BYTES


def zipped(name, content):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return file.getvalue()


ODS = "application/vnd.oasis.opendocument.spreadsheet"
GOOD = "text,label\nrefund me,a\nlate parcel,b\n"
MANY = "text,label\n" + "".join(f"t,c{i}\n" for i in range(MAX_CLASSES + 1))
BAD_FILES = {
    "no text column": ("t.csv", "id,body,label\n1,x,a\n", "'id', 'body', 'label' with --text"),
    "no label column": ("t.csv", "text,team\nx,a\n", "'text', 'team' with --label"),
    "two text columns": ("t.csv", "text,text,label\nx,y,a\n", "columns 1 and 2"),
    "no labels": ("t.csv", "text,label\nx,\n", "no labelled rows in column 'label'"),
    "one class": ("t.csv", "text,label\nx,a\ny,A \n,b\n", "only one class"),
    "no texts": ("t.csv", "text,label\n,a\n,b\n", "no labelled row has a text"),
    "header only": ("t.csv", "text,label\n", "no rows"),
    "empty": ("t.csv", "", "is empty"),
    "blank": ("t.csv", "\n\n", "is empty"),
    "unquoted comma": ("t.csv", GOOD + "hello, there,\n", "row 4 has 3 cells"),
    "unclosed quote": ("t.csv", GOOD + '"hello,\nmore,\n', "row 4 has a stray or unclosed quote"),
    "long text": ("t.csv", GOOD + "x" * (MAX_DOCUMENT_BYTES + 1) + ",\n", "row 4"),
    "long in bytes": ("t.csv", GOOD + "é" * (MAX_DOCUMENT_BYTES // 2 + 1) + ",\n", "row 4"),
    "many classes": ("t.csv", MANY, "different labels"),
    "cut-off JSON": ("t.jsonl", '{"text": "x", "label": "a"}\n{"text": "y', "line 2"),
    "JSON array of texts": ("t.json", '["x", "y"]', "row 1 is not an object"),
    "cut-off array": ("t.json", '[\n{"text": "x"},\n{"te', "line 3"),
    "deep JSON": ("t.jsonl", '{"text": ' + "[" * 400 + "]" * 400 + "}", "100 levels"),
    "deeper JSON": ("t.json", '[{"text": ' + "[" * 100_000, "100 levels"),
    "plain text": ("t.txt", "late, again\nrefund me\n", "plain text"),
    "web page": ("t.xls", "<html><table>", "HTML"),
    "OpenDocument": ("t.ods", zipped("mimetype", ODS), "(.ods) file; save it as .xlsx"),
    "archive": ("t.zip", zipped("t.csv", GOOD), "unpack it"),
    "damaged workbook": ("t.xlsx", b"PK\x03\x04 and no more", "damaged"),
    "old workbook": ("t.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "save it as plain .xlsx"),
    "damaged Parquet": ("t.parquet", b"PAR1 and no more", "damaged"),
}


@pytest.mark.parametrize("case", BAD_FILES)
def test_a_bad_table_gets_one_line(fewlabel, case):
    name, content, phrase = BAD_FILES[case]
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    fewlabel("label", name).assert_refused(name, phrase)


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("label missing.csv", "missing.csv: no such file"),
        ("label tickets.csv -o out.doc", "end the name in .csv"),
        ("label tickets.csv -o nowhere/out.csv", "no folder nowhere"),
        ("label tickets.csv -o .", "folder"),
        ("label tickets.csv --encoding klingon", "no encoding is called 'klingon'"),
        ("label tickets.csv --encoding ascii", "not ascii text"),
        ("label tickets.csv --sheet Data", "leave out --sheet"),
        ("label tickets.csv --text label", "both text and label"),
        ("label tickets.csv --g nonesuch", "nonesuch"),
        ("train tickets.csv -o scores.csv", "a model, not a table"),
        ("predict scores.csv tickets.csv", "scores.csv: damaged"),
        ("predict missing.model tickets.csv", "missing.model"),
        ("evaluate tickets.csv --report scores.csv", ".html"),
    ],
)
def test_a_bad_option_gets_one_line(fewlabel, arguments, phrase):
    fewlabel(*arguments.split()).assert_refused(phrase)


def test_a_damaged_model_is_refused(fewlabel):
    fewlabel("train", "tickets.csv", "-o", "my.model")
    Path("my.model").write_bytes(Path("my.model").read_bytes()[:-40])
    fewlabel("predict", "my.model", "tickets.csv").assert_refused("my.model", "damaged")


@pytest.mark.parametrize(
    "arguments",
    [
        "label tickets.csv -o ./tickets.csv",
        "label tickets.csv -o soft.csv",
        "label tickets.csv -o hard.csv",
        "train tickets.csv -o tickets.csv",
        "predict my.model tickets.csv -o tickets.csv",
        "evaluate tickets.csv --report tickets.csv",
        "compare tickets.csv --latex tickets.csv",
    ],
)
def test_the_input_is_never_overwritten(fewlabel, arguments):
    before = Path("tickets.csv").read_bytes()
    Path("soft.csv").symlink_to("tickets.csv")
    Path("hard.csv").hardlink_to("tickets.csv")
    fewlabel(*arguments.split()).assert_refused("overwrite the input")
    assert Path("tickets.csv").read_bytes() == before


def test_a_text_too_long_for_excel_is_not_cut(fewlabel, tickets, save):
    save("long.csv", [*tickets, ["1", "", "word " * 7000, ""]])
    fewlabel("label", "long.csv", "-o", "out.xlsx").assert_refused("row 62", "32,767")
    assert not Path("out.xlsx").exists()
