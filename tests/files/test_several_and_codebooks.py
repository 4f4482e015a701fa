"""Cells of several labels, and code books."""

import csv
import json

import pytest

from fewlabel.errors import InputError
from fewlabel.files.codebook import Codebook
from fewlabel.files.documents import Documents
from fewlabel.files.formats import open_table
from fewlabel.files.several import seeming_joins


@pytest.fixture
def saved(tmp_path):
    def save(rows):
        with (tmp_path / "t.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / "t.csv"

    return save


def labels(path, columns=("label",), known=()):
    with open_table(path) as table:
        documents = Documents(table, ["text"], columns, several=True)
        cells = [cell for batch in documents.first_pass() for cell in batch.labels]
    documents.classes.settle(known)
    return list(map(documents.classes.labels().get, cells))


@pytest.mark.parametrize(
    ("cells", "known", "expected"),
    [
        (["a; b", "A;a ;", "b|a", "a\nb"], [], [["a", "b"], ["a"], ["b", "a"], ["a", "b"]]),
        (["a, b", "c"], [], [["a", "b"], ["c"]]),
        (["food, drink; b", "b"], [], [["food, drink", "b"], ["b"]]),
        (["Food, drink, b"], ["food, drink"], [["food, drink", "b"]]),
        (["a; b", "a, b", "a / b", "a/c"], [], [["a", "b"]] * 3 + [["a/c"]]),
        (["a; b", "a & b"], ["a & b"], [["a", "b"], ["a & b"]]),
        (["None", "(none)", "-", "[]", "", "#N/A"], [], [[]] * 4 + [None] * 2),
        (["['a', 'b; c']", '["a"]'], [], [["a", "b; c"], ["a"]]),
    ],
)
def test_how_cells_split(saved, cells, known, expected):
    assert labels(saved([["text", "label"], *(["x", c] for c in cells)]), known=known) == expected


def test_a_column_for_each_class(saved):
    ticks = [["1", "0"], ["x", ""], ["TRUE", "1.0"], ["0", "no"], ["", ""], ["", "B"]]
    rows = [["text", "a", "b"], *(["t", *each] for each in ticks)]
    assert labels(saved(rows), ["a", "b"]) == [["a"], ["a"], ["a", "b"], [], None, ["b"]]
    with pytest.raises(InputError, match="row 8 has '2' in column 'b'"):
        labels(saved([*rows, ["t", "1", "2"]]), ["a", "b"])


def test_too_many_labels_are_refused(saved):
    with pytest.raises(InputError, match="more than 1,000"):
        labels(saved([["text", "label"], ["x", ";".join(f"c{i}" for i in range(1001))]]))


def test_seeming_joins():
    found = ["late", "x; y", "late, rude", "Late and lost", "food & drink", "late/early"]
    assert seeming_joins(found, ["late/early"]) == ["x; y", "late, rude", "Late and lost"]


@pytest.mark.parametrize(
    ("rows", "given", "expected"),
    [
        (["Label", "a", "", "b"], [], {"a": None, "b": None}),
        (["My codes", "Keywords,Code name", "kk,a", ",b"], [], {"a": "kk", "b": None}),
        (["categories,what it is", "a,dd"], [], {"a": "dd"}),
        (["id,label,keyword", "1,a,kk", "2,A,ll"], [], {"a": "kk; ll"}),
        (["code,name,definition", "1,late,dd"], [], {"late": "dd"}),
        (["code,name,definition", "1,late,dd"], ["1.0"], {"1": "late; dd"}),
        (["theme,code,description", "tt,a,dd", "tt,b,ee"], [], {"a": "tt; dd", "b": "tt; ee"}),
        (["label,description,exclusion examples,owner", "a,dd,ee,Ann"], [], {"a": "dd"}),
    ],
)
def test_a_code_books_columns(saved, rows, given, expected):
    assert Codebook(saved(row.split(",") for row in rows)).codes(given).described == expected


def test_keywords_may_be_a_list(tmp_path):
    (tmp_path / "c.json").write_text(json.dumps([{"label": 1, "keywords": ["late", "slow"]}]))
    assert Codebook(tmp_path / "c.json").codes().described == {"1": "late, slow"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (["late,slow parcels", "rude,bad manners"], "header with 'label'"),
        (["label,description", "a,dd", ",ee"], "row 3 has no label"),
        (["label,description"], "is empty"),
        (["label", *map(str, range(1001))], "1,000 labels"),
    ],
)
def test_a_bad_code_book(saved, rows, message):
    with pytest.raises(InputError, match=message):
        Codebook(saved(row.split(",") for row in rows)).codes()
