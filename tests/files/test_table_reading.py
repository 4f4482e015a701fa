"""Files as people save them give the same texts and labels as a clean one."""

import csv
import io
import json
from contextlib import suppress

import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from fewlabel.errors import InputError
from fewlabel.files.cells import column_text
from fewlabel.files.documents import read_documents
from fewlabel.files.formats import open_table, write_table
from fewlabel.files.table import Output

CLEAN = 'id,text,label\n007,"Café, €5; naïve",NA\n008,"two\nlines ""quoted""",-1\n009,plain,\n'
DOCUMENTS = [("Café, €5; naïve", "NA"), ('two\nlines "quoted"', "-1"), ("plain", "")]
quick = settings(
    max_examples=60,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)


def as_text(rows, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue()


def redone(**dialect):
    return as_text(csv.reader(io.StringIO(CLEAN)), **dialect)


def all_cells(path, wanted=("text", "label")):
    with open_table(path, wanted) as table:
        chunks = (zip(*map(column_text, c.columns), strict=True) for c in table.chunks())
        return [table.header] + [list(row) for rows in chunks for row in rows]


FORMS = {
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
    "big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "semicolons": redone(delimiter=";"),
    "tabs": redone(delimiter="\t"),
    "bars": redone(delimiter="|"),
    "all quoted": redone(quoting=csv.QUOTE_ALL),
    "old Mac": redone(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "separator line": "sep=;\n" + redone(delimiter=";"),
    "title": "Tickets, March\n\nExported,2026-03-31,by me\n" + CLEAN,
    "header case": CLEAN.replace("text,label", " Text ,LABEL"),
    "blank lines": CLEAN.replace("009", "\n   \n009") + "\n\n",
    "no last line end": CLEAN.rstrip(),
    "short row": CLEAN.replace("plain,", "plain"),
    "closed rows": CLEAN.replace("NA", "NA,").replace("-1", "-1,").replace("plain,", "plain,,"),
    "padded": 'id, text, label\n1, "Café, €5; naïve", NA\n2, "two\nlines ""quoted""", -1\n3, plain',
    "code fence": f"```csv\n{CLEAN}```\n",
    "JSON array": json.dumps([{"text": t, "label": c} for t, c in DOCUMENTS], indent=2),
    "JSON Lines": "".join(
        json.dumps({"Text": t, "label": c or None}) + "\r\n" for t, c in DOCUMENTS
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_reads_the_same(tmp_path, form):
    content = FORMS[form]
    path = tmp_path / "table.txt"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    assert read_documents(path).rows() == DOCUMENTS


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
@pytest.mark.parametrize("text", ["café", "não é, atenção", "£5 ½ — “ok” …", "élève à côté où ça"])
def test_an_accent_is_read_rightly_however_late_it_comes(tmp_path, text, encoding):
    path = tmp_path / "table.csv"
    for filler in (0, 300):
        rows = [["text", "label"], *[["x" * 1000, ""]] * filler, [text, "a"]]
        path.write_bytes(as_text(rows).encode(encoding))
        assert read_documents(path)["text"][-1] == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Где моя посылка", "cp1251"),
        ("荷物がまだ届きません。返金を希望します", "cp932"),
        ("我的貨在哪裡 order 31", "big5"),
        ("我的包裹在哪里", "gb18030"),
        ("£5", "cp1252"),
        ("naïve", "cp1252"),
        ("perché è così", "cp1252"),
        ("§ 4", "cp1252"),
        ("Przesyłka wciąż nie dotarła i proszę o zwrot pieniędzy", "cp1250"),
        ("<meta charset=iso-8859-1> déjà vu", "utf-8"),
    ],
)
def test_legacy_encodings_are_detected(tmp_path, text, encoding):
    path = tmp_path / "table.csv"
    path.write_bytes(f"text,label\n{text},a\n".encode(encoding))
    assert read_documents(path).rows() == [(text, "a")]


def test_a_named_encoding_is_not_second_guessed(tmp_path):
    path = tmp_path / "table.csv"
    path.write_bytes("text,label\nGröße,a\n".encode("cp850"))
    assert read_documents(path, encoding="cp850").rows() == [("Größe", "a")]


@pytest.mark.parametrize("texts", [['"Hi" she said', "b"], ['"open', "b", 'closed"']])
def test_tsv_without_quoting_keeps_its_quotes_and_rows(tmp_path, texts):
    path = tmp_path / "table.tsv"
    path.write_text("text\tlabel\n" + "".join(f"{text}\ta\n" for text in texts))
    assert read_documents(path)["text"].to_list() == texts


def test_one_column_may_hold_bare_commas_and_empty_texts(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("text\nHello, there\n\nmore\n\n")
    assert all_cells(path) == [["text"], ["Hello, there"], [""], ["more"]]


def test_a_repeated_header_is_no_class(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(CLEAN * 2, encoding="utf-8")
    assert read_documents(path).rows() == [*DOCUMENTS, ("", ""), *DOCUMENTS]


def test_a_value_is_not_taken_for_the_header(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("type,message\nimage,look\ntext,hello\ntext,bye\n")
    assert all_cells(path)[0] == ["type", "message"]


cells = st.text(
    st.sampled_from(list('ab ,;\t|"\r\n\0=0é€中😀\u2028')), max_size=6
) | st.sampled_from(["NA", "007", "1e5", "_x0041_", "true"])
tables = st.lists(st.lists(cells, min_size=3, max_size=3), min_size=1, max_size=5).map(
    lambda rows: [["text", "label", "note", "id"]] + [[*row, str(i)] for i, row in enumerate(rows)]
)


@quick
@given(tables, st.sampled_from(",;\t|"), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_reads_what_the_csv_module_wrote(tmp_path, rows, separator, encoding):
    path = tmp_path / "table.csv"
    path.write_bytes(as_text(rows, delimiter=separator).encode(encoding))
    assert all_cells(path) == rows


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".parquet"])
@quick
@given(rows=tables)
def test_every_format_gives_back_every_cell(tmp_path, suffix, rows):
    source, copy = tmp_path / "source.csv", tmp_path / f"copy{suffix}"
    source.write_bytes(as_text(rows).encode())
    with open_table(source, ["text", "label"]) as table:
        write_table(Output(table, table.header, [], table.chunks()), copy)
    assert all_cells(copy) == rows


@pytest.mark.slow
@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".json", ".jsonl", ".parquet"])
@quick
@given(place=st.floats(0, 1), junk=st.binary(max_size=8), cut=st.booleans())
def test_damage_gives_a_table_or_a_message(tmp_path, suffix, place, junk, cut):
    source, path = tmp_path / "source.csv", tmp_path / f"damaged{suffix}"
    source.write_text(CLEAN, encoding="utf-8")
    with open_table(source, ["text", "label"]) as table:
        write_table(Output(table, table.header, [], table.chunks()), path)
    whole = path.read_bytes()
    at = int(place * len(whole))
    path.write_bytes(whole[:at] + junk + (b"" if cut else whole[at + len(junk) :]))
    with suppress(InputError):
        assert read_documents(path).columns == ["text", "label"]


def test_a_long_parquet_file_is_read_whole_and_in_order(tmp_path, monkeypatch):
    monkeypatch.setattr("fewlabel.files.parquet.CHUNK_ROWS", 300)
    frame = pl.DataFrame({"text": [f"row {i}" for i in range(1200)], "label": "a"})
    frame.write_parquet(tmp_path / "long.parquet", row_group_size=70)
    assert read_documents(tmp_path / "long.parquet").equals(frame)
