"""Tables come out as they went in, as read by other libraries."""

import csv
import json
import re
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from uuid import UUID
from zipfile import ZipFile

import openpyxl
import polars as pl
import pytest
from arro3.core import Array, DataType, RecordBatch
from arro3.io import read_parquet, write_parquet
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from fewlabel import FewShotClassifier

ADDED = ["predicted_label", "confidence", "evidence"]
FORMULA = '=HYPERLINK("http://example.com","refund")'


def read_csv(name, encoding="utf-8-sig", **dialect):
    with Path(name).open(encoding=encoding, newline="") as file:
        return list(csv.reader(file, **dialect))


def sheet_values(name, **options):
    return [list(row) for row in openpyxl.load_workbook(name, **options).active.values]


@pytest.fixture
def expected(fewlabel):
    return fewlabel("label", "tickets.csv").column("predicted_label")


@pytest.mark.parametrize(
    ("source", "saved_as", "target", "start"),
    [
        ("in.csv", ("cp1252", ";"), "out.csv", "\ufeffid;received".encode()),
        ("in.csv", ("utf-8", ";"), "OUT.TSV", "\ufeffid\treceived".encode()),
        ("in.tsv", ("utf-8", "\t"), "out.csv", "\ufeffid,received".encode()),
        ("in.csv", ("utf-16", "\t"), "out.csv", "id\treceived".encode("utf-16")),
    ],
)
def test_a_file_suits_excel(fewlabel, tickets, save, source, saved_as, target, start):
    save(source, tickets, encoding=saved_as[0], delimiter=saved_as[1])
    assert fewlabel("label", source).out == fewlabel("label", "tickets.csv").out
    fewlabel("label", source, "-o", target)
    assert Path(target).read_bytes().startswith(start)


def test_repeated_and_empty_column_names_keep_their_cells(fewlabel, tickets, save):
    rows = [[*tickets[0], "id", ""]] + [[*row, "second", "third"] for row in tickets[1:]]
    fewlabel("label", save("in.csv", rows), "-o", "out.csv")
    assert [row[:6] for row in read_csv("out.csv")] == rows
    fewlabel("label", "in.csv", "-o", "out.parquet")
    frame = pl.read_parquet("out.parquet")
    assert frame.columns == [*tickets[0], "id_5", "column_6", *ADDED]
    assert [list(row[:6]) for row in frame.rows()] == rows[1:]


def test_text_never_becomes_a_formula(fewlabel, tickets, save):
    texts = [FORMULA, "@SUM(1)", "-2+cmd|x!A1", "@ann thanks!", "-1"]
    save("in.csv", tickets + [["1", "", text, ""] for text in texts])
    fewlabel("label", "in.csv", "-o", "out.xlsx")
    rows = list(openpyxl.load_workbook("out.xlsx").active.rows)
    assert [row[2].value for row in rows[-5:]] == texts
    assert {cell.data_type for row in rows for cell in row} == {"s", "n"}

    fewlabel("label", "in.csv", "-o", "same.csv")
    assert [row[2] for row in read_csv("same.csv")[-5:]] == texts
    assert not any(row[-1].startswith(tuple("=+-@")) for row in read_csv("same.csv"))

    assert "3 cells" in fewlabel("label", "out.xlsx", "-o", "converted.csv").err
    guarded = [f"'{text}" for text in texts[:3]] + texts[3:]
    assert [row[2] for row in read_csv("converted.csv")[-5:]] == guarded


def test_json_values_stay_exactly_as_they_were(fewlabel, tickets, expected):
    numbers = {"billing": 1, "delivery": 2, "login": -1, "faulty product": 10}
    extras = '"big": 12345678901234567890123, "price": 1.10, "deep": {"a": [null, true, "\\ud83d"]}'
    lines = [
        json.dumps(
            {"text": text} | ({"label": numbers[label]} if label else {}), ensure_ascii=False
        )
        for *_, text, label in tickets[1:]
    ]
    lines[5] = f"{lines[5][:-1]}, {extras}}}"
    Path("in.jsonl").write_text("\n".join(lines), encoding="utf-8")
    fewlabel("label", "in.jsonl", "-o", "out.jsonl")
    written = Path("out.jsonl").read_text(encoding="utf-8").splitlines()
    assert all(new.startswith(old[:-1]) for old, new in zip(lines, written, strict=True))
    assert [json.loads(line)["predicted_label"] for line in written] == [
        numbers[e] for e in expected
    ]

    fewlabel("label", "in.jsonl", "-o", "out.parquet")
    row = pl.read_parquet("out.parquet").row(5, named=True)
    assert (row["big"], row["price"]) == ("12345678901234567890123", 1.1)
    assert json.loads(row["deep"]) == {"a": [None, True, "\ud83d"]}


def test_parquet_keeps_its_types(fewlabel, expected):
    numbers = {"billing": 1.0, "delivery": 2.0, "login": 3.0, "faulty product": 4.0}
    frame = pl.read_csv("tickets.csv", infer_schema=False).with_columns(
        pl.col("received").str.to_date(),
        pl.col("label").replace_strict(numbers, default=float("nan")),
        kind=pl.lit("mail", pl.Categorical),
        price=pl.lit(Decimal("1.10")),
        at=pl.lit(datetime(2026, 3, 1, 9, tzinfo=UTC)),
        tags=pl.lit(["a", "b"]),
        raw=pl.lit(b"\xff"),
        small=pl.lit(3, pl.Int8),
    )
    frame.write_parquet("in [1].parquet")
    fewlabel("label", "in [1].parquet", "-o", "out.parquet")
    written = pl.read_parquet("out.parquet")
    assert written.drop(ADDED).schema == frame.schema
    assert written.drop(ADDED).equals(frame)
    assert written["predicted_label"].to_list() == [numbers[name] for name in expected]
    for suffix in ("csv", "xlsx", "jsonl"):
        fewlabel("label", "in [1].parquet", "-o", f"out.{suffix}")
        row = fewlabel("label", f"out.{suffix}").rows[0]
        cells = [row[name] for name in ("id", "received", "at", "tags", "small")]
        assert cells == ["00101", "2026-03-02", "2026-03-01 09:00:00+00:00", '["a", "b"]', "3"]


@pytest.fixture
def workbook(tickets):
    """Notes first; then a title, an Excel table with dates and formulas, and a chart."""
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active["A1"] = "=COUNTA(Data!A:A)"
    sheet = book.create_sheet("Data")
    sheet.append(["Tickets of March"])
    sheet.append([*tickets[0], "length"])
    sheet["E2"].font = Font(bold=True)
    for row, (number, day, text, label) in enumerate(tickets[1:], 3):
        sheet.append([int(number), date.fromisoformat(day), text, label or None, f"=LEN(C{row})"])
        sheet.cell(row, 1).number_format = "00000"
    sheet.add_table(Table(displayName="Tickets", ref="A2:E62"))
    chart = BarChart()
    chart.add_data(Reference(sheet, min_col=5, min_row=3, max_row=62))
    sheet.add_chart(chart, "K2")
    book.save("in.xlsx")
    return book


def edit_member(name, member, edit):
    with ZipFile(name) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    members[member] = edit(members[member].decode()).encode()
    with ZipFile(name, "w") as archive:
        for each, content in members.items():
            archive.writestr(each, content)


def test_a_workbook_keeps_all_that_it_had(fewlabel, workbook, expected):
    edit_member(
        "in.xlsx", "xl/worksheets/sheet2.xml", lambda x: re.sub("<v ?/>|<v></v>", "<v>7</v>", x)
    )
    assert fewlabel("label", "in.xlsx", "-o", "out.xlsx").status == 0
    with ZipFile("in.xlsx") as old, ZipFile("out.xlsx") as new:
        changed = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert changed == ["xl/worksheets/sheet2.xml", "xl/tables/table1.xml"]
    for data_only in (False, True):
        old, new = (
            openpyxl.load_workbook(n, data_only=data_only)["Data"] for n in ("in.xlsx", "out.xlsx")
        )
        assert [row[:5] for row in new.values] == list(old.values)
    assert new["E3"].value == 7
    assert [cell.value for cell in new["F"]] == [None, "predicted_label", *expected]
    assert new["H2"].font.bold
    table = new.tables["Tickets"]
    assert (table.ref, table.autoFilter.ref, table.column_names[5:]) == ("A2:H62", "A2:H62", ADDED)


def test_a_workbook_as_csv_shows_ids_and_dates(fewlabel, workbook, tickets):
    result = fewlabel("label", "in.xlsx", "--sheet", "data")
    assert [list(row.values())[:4] for row in result.rows] == tickets[1:]
    assert result.rows[0]["length"] == "=LEN(C3)"  # saved without a result
    assert "leaves out 1 row above the header" in result.err


@pytest.mark.parametrize(
    "edit",
    [
        lambda xml: re.sub(r'(<row|<c) r="\w+"', r"\1", xml),
        lambda xml: re.sub(r'<dimension ref="[^"]*"', '<dimension ref="A1"', xml),
        lambda xml: re.sub("<(/?)(?=[a-z])", r"<\1x:", xml).replace("xmlns=", "xmlns:x="),
    ],
    ids=["no addresses", "wrong size", "prefixed tags"],
)
def test_workbooks_from_export_tools(fewlabel, tickets, expected, edit):
    book = openpyxl.Workbook()
    for row in tickets:
        book.active.append(row)
    book.active.auto_filter.ref = "A1:D61"
    book.save("in.xlsx")
    edit_member("in.xlsx", "xl/worksheets/sheet1.xml", edit)
    fewlabel("label", "in.xlsx", "-o", "out.xlsx")
    rows = sheet_values("out.xlsx")
    assert [[cell or "" for cell in row[:4]] for row in rows] == tickets
    assert [row[4] for row in rows[1:]] == expected
    assert openpyxl.load_workbook("out.xlsx").active.auto_filter.ref == "A1:G61"


def test_workbook_errors(fewlabel, workbook):
    fewlabel("label", "in.xlsx", "--sheet", "x").assert_refused("'Notes', 'Data' with --sheet")
    fewlabel("label", "in.xlsx", "--text", "length").assert_refused("row 3", "no saved result")


@pytest.mark.parametrize("label", ["=1+1", " =1+1", "+1+1", "-A1", "@SUM(1)"])
def test_a_models_label_never_becomes_a_formula(fewlabel, save, label):
    FewShotClassifier().fit(["late parcel", "refund"], [label, "-1"]).save("my.model")
    save("in.csv", [["text"], ["late parcel"], ["refund"]])
    fewlabel("predict", "my.model", "in.csv", "-o", "out.csv")
    assert [row[1] for row in read_csv("out.csv")[1:]] == [f"'{label}", "-1"]
    assert fewlabel("predict", "my.model", "in.csv").column("predicted_label")[0] == f"'{label}"


@pytest.mark.parametrize(
    ("separator", "price", "mark"),
    [(";", "", ","), (";", "1.50", "."), (";", "1.500", ","), ("\t", "1,50", ","), ("\t", "", ".")],
)
def test_confidence_has_the_files_decimal_mark(fewlabel, tickets, save, separator, price, mark):
    rows = [[*tickets[0], "price"]] + [[*row, price] for row in tickets[1:]]
    fewlabel("label", save("in.csv", rows, delimiter=separator), "-o", "out.csv")
    cells = [row[-2] for row in read_csv("out.csv", delimiter=separator)[1:]]
    expected = fewlabel("label", "tickets.csv").column("confidence")
    assert cells == [cell.replace(".", mark) for cell in expected]
    assert fewlabel("label", "out.csv").column("confidence") == expected


def test_parquet_types_that_python_or_polars_lack(fewlabel):
    def column(cells, kind):
        return Array(cells, DataType.int64()).cast(kind)

    digits, key = "1" * 50 + ".25", UUID(int=2**127)
    columns = {
        "text": Array(["late parcel", "refund"], DataType.string()),
        "label": Array(["post", "bill"], DataType.string()),
        "zone": column([0, None], DataType.timestamp("us", tz="+05:30")),
        "fine": column([1, None], DataType.timestamp("ns")),
        "far": column([3 * 10**14, 0], DataType.timestamp("ms")),
        "end": column([2**63 - 1, 0], DataType.timestamp("us")),
        "wide": Array([digits, None], DataType.string()).cast(DataType.decimal256(60, 2)),
        "key": Array([key.bytes, key.bytes], DataType.binary(16)),
        "ratio": Array([float("inf"), float("nan")], DataType.float64()),
    }
    write_parquet(RecordBatch.from_pydict(columns), "in.parquet", key_value_metadata={"by": "me"})
    fewlabel("label", "in.parquet", "-o", "out.parquet")
    (old,), (new,) = read_parquet("in.parquet"), read_parquet("out.parquet")
    assert new.columns[:8] == old.columns[:8]
    assert b"by" in Path("out.parquet").read_bytes()
    assert fewlabel("label", "in.parquet", "-o", "out.xlsx").status == 0
    fewlabel("label", "in.parquet", "-o", "out.json")
    first, second = json.loads(Path("out.json").read_text(), parse_float=str, parse_constant=1)
    assert list(first.values())[2:9] == [
        *["1970-01-01 05:30:00+05:30", "1970-01-01 00:00:00.000000001", "+11476-08-15 05:20:00"],
        *["infinity", digits, str(key), "Infinity"],
    ]
    assert second["ratio"] is None
