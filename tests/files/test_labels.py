"""Which rows are examples, and of which class."""

import json

import pytest

from fewlabel.errors import InputError
from fewlabel.files.documents import Documents, read_documents
from fewlabel.files.formats import open_table


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return save


def as_csv(cells):
    return "text;label\n" + "".join(f"text {i};{cell}\n" for i, cell in enumerate(cells))


def as_json(cells):
    return "".join(f'{{"text": "x", "label": {cell}}}\n' for cell in cells)


def labels(path):
    return read_documents(path)["label"].to_list()


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["#N/A", "#DIV/0!", "#NV", "\\N", "NULL", "nan", "a"], [""] * 6 + ["a"]),
        (["NA", "None", "TBD", "?", "#URGENT!", "#1", "[urgent]", "{x}", "[a, b]"], None),
        (["1.0", "1.0", "1", "2,00", "2", "-3.0", "-3"], ["1", "1", "1", "2", "2", "-3", "-3"]),
        (["1.1", "1.10", "1", "1.000", "01", "10"], None),
        (["['a']", '["a"]', "[]", "a", '{"choices": ["b"]}'], ["a", "a", "", "a", "b"]),
    ],
)
def test_label_cells_in_csv(saved, cells, expected):
    assert labels(saved(as_csv(cells))) == (expected or cells)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1.1", "1.10", "1.0", "2"], ["1.1", "1.10", "1.0", "2"]),
        (["1.0", "2.0", "NaN", "null"], ["1", "2", "", ""]),
        (['["a"]', "[]", '[""]', "[1.10]", '["a", "a"]'], ["a", "", "", "1.10", "a"]),
    ],
)
def test_label_values_in_json(saved, cells, expected):
    assert labels(saved(as_json(cells), "table.jsonl")) == expected


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["billing"] * 3 + ["biling", "login"], [(5, "biling", "billing")]),
        (["spam", "spam", "spma"], [(4, "spma", "spam")]),
        (["level 1"] * 9 + ["level 2"], []),
        (["relevant"] * 9 + ["irrelevant"], []),
        (["design", "resign"] * 3, []),
    ],
)
def test_likely_typos(saved, cells, expected):
    with open_table(saved(as_csv(cells))) as table:
        documents = Documents(table, ["text"], ["label"])
        list(documents.first_pass())
    assert list(documents.classes.likely_typos()) == expected


IDS = json.dumps({"ImportId": "QID1"}).replace('"', '""')


@pytest.mark.parametrize(
    "more",
    [
        f'Started,Why?,Theme\n"{IDS}","{IDS}",\n',
        "Start Date,Why?,Theme\n",
        ",Open-Ended Response,Response\n",
    ],
)
def test_a_survey_tools_further_headers_are_no_examples(saved, more):
    path = saved(f"StartDate,text,label\n{more}today,Why?,Theme\n")
    assert read_documents(path).rows() == [("", "")] * more.count("\n") + [("Why?", "Theme")]


SHORT_ROWS = "id,text,label,note\n1,late,post\n2,lost,post\n3,fee,bill\n4,where is it\n"


@pytest.mark.parametrize(
    "row",
    [
        "5,Torn, and wet,",
        "5,Torn, and wet",
        "5,It cost 1,200 euros,bill",
        "5,It cost 1,200 euros,",
        '5,"Torn,post\n6,a screen of 15",bill',
    ],
)
def test_a_slipped_cell_among_short_rows_is_refused(saved, row):
    with pytest.raises(InputError, match=r"row 6\b"):
        read_documents(saved(SHORT_ROWS + row))


@pytest.mark.parametrize(
    ("row", "label"),
    [
        ("5,locked,login,call back", "login"),
        ("5,fee, bill", "bill"),
        ('5,"Hi,\nlate",post,', "post"),
    ],
)
def test_short_rows_are_otherwise_fine(saved, row, label):
    assert labels(saved(SHORT_ROWS + row)) == ["post", "post", "bill", "", label]


def test_thousands_of_empty_columns_are_dropped(saved):
    gap = "," * 5000
    with open_table(saved(f"text,,label{gap}\nx,,a{gap}\ny,,b{gap}stray\n"), ["text"]) as table:
        (chunk,) = table.chunks()
    assert table.header == ["text", "", "label", ""]
    assert [column[1] for column in chunk.columns] == ["y", "", "b", "stray"]


@pytest.fixture
def letters(tmp_path):
    for name in ("letters/a", "elsewhere"):
        (tmp_path / name).mkdir(parents=True)
        (tmp_path / name / "1.txt").write_text(name)
    return tmp_path / "letters"


def test_a_class_may_be_a_link(letters):
    (letters / "b").symlink_to("../elsewhere")
    assert read_documents(letters).rows() == [("letters/a", "a"), ("elsewhere", "b")]


@pytest.mark.parametrize("target", ["..", "link", "nothing"])
def test_a_looping_or_broken_link_is_named(letters, target):
    (letters / "a/link").symlink_to(target)
    with pytest.raises(InputError, match="a/link"):
        read_documents(letters)
