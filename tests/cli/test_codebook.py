import json
import stat
from pathlib import Path

import openpyxl
import pytest

from fewlabel import FewShotClassifier

CODES = {"fruit": "apples and pears", "metal": "iron, copper and zinc", "sport": "tennis or rugby"}
TEXTS = ["ripe apples", "rusty iron", "a tennis match"]
BOOK = ["--codebook", "codes.csv"]


@pytest.fixture(autouse=True)
def files(folder, save):
    save("codes.csv", [["label", "description"], *CODES.items()])
    save("t.csv", [["text"], *([text] for text in TEXTS)])


def test_a_code_book_alone_labels_as_in_python(fewlabel):
    result = fewlabel("label", "t.csv", *BOOK)
    assert result.column("predicted_label") == list(CODES)
    assert result.column("label") == [""] * 3
    model = FewShotClassifier(codebook=CODES).fit([], [], unlabeled=TEXTS)
    confidence = list(map(float, result.column("confidence")))
    assert confidence == pytest.approx(model.confidence(TEXTS), abs=1e-4)
    fewlabel("train", "t.csv", *BOOK, "-o", "my.model")
    assert fewlabel("predict", "my.model", "t.csv").column("evidence") == result.column("evidence")
    fewlabel("label", "t.csv", *BOOK, "-o", "out.csv")
    assert fewlabel("label", "out.csv", *BOOK).out == result.out


def test_given_labels_take_its_spelling_or_are_named(fewlabel, save):
    given = [["plums", "FRUIT."], ["violin", "music"], ["lead", "metel"], ["a tennis match", ""]]
    result = fewlabel("label", save("t.csv", [["text", "label"], *given]), *BOOK)
    assert result.column("predicted_label") == ["fruit", "music", "metel", "sport"]
    assert "Not in the code book, but kept among the classes: 'music', 'metel'." in result.err
    assert "'metel', kept as a class. Is it 'metal'?" in result.err


def test_numbered_codes_stay_numbers(fewlabel, save):
    save("codes.csv", [["code", "name"], *enumerate(CODES.values(), 1)])
    records = [{"text": "plums", "label": 1}, {"text": "rusty iron"}]
    Path("t.json").write_text(json.dumps(records))
    fewlabel("label", "t.json", *BOOK, "-o", "out.json")
    assert [r["predicted_label"] for r in json.loads(Path("out.json").read_text())] == [1, 2]


def test_it_may_be_a_sheet_of_the_tables_workbook(fewlabel):
    book = openpyxl.Workbook()
    codes = book.create_sheet("codes")
    for sheet, rows in [(book.active, zip(["text", *TEXTS])), (codes, [["code", "definition"]])]:
        for row in rows:
            sheet.append(row)
    for row in CODES.items():
        codes.append(row)
    book.save("t.xlsx")
    result = fewlabel("label", "t.xlsx", "--codebook", "t.xlsx")
    assert result.column("predicted_label") == list(CODES)


@pytest.mark.parametrize("command", ["label", "train", "count"])
def test_the_output_never_replaces_it(fewlabel, command):
    before = Path("codes.csv").read_bytes()
    fewlabel(command, "t.csv", *BOOK, "-o", "codes.csv").assert_refused("overwrite")
    assert Path("codes.csv").read_bytes() == before


def test_a_model_is_as_private_as_its_code_book(fewlabel):
    Path("codes.csv").chmod(0o600)
    fewlabel("train", "t.csv", *BOOK, "-o", "my.model")
    assert stat.S_IMODE(Path("my.model").stat().st_mode) == 0o600


def test_what_it_cannot_do_is_refused(fewlabel, save):
    fewlabel("evaluate", "t.csv", *BOOK).assert_refused("too few examples")
    fewlabel("evaluate", "t.csv", *BOOK, "--multi-label").assert_refused("too few examples")
    fewlabel("count", "t.csv", *BOOK, "--random").assert_refused("no row is labelled")
    fewlabel("label", "t.csv", *BOOK, "--label", "team").assert_refused("no column 'team'")
    fewlabel("label", "t.csv", *BOOK, "--g", "tfidf").assert_refused("a code book")
    fewlabel("label", "tickets.csv", "--codebook", "tickets.csv").assert_refused("table itself")
    save("codes.csv", [["label"], ["fruit"]])
    fewlabel("label", "t.csv", *BOOK).assert_refused("codes.csv", "at least two")


@pytest.mark.slow
def test_evaluate_lists_a_class_without_examples(fewlabel):
    result = fewlabel("evaluate", "tickets.csv", *BOOK, "--report", "page.html")
    assert "Too few examples to test: 'fruit', 'metal', 'sport'" in result.out


def test_no_names_is_the_switch_of_python(fewlabel):
    fewlabel("train", "tickets.csv", "--no-names", "-o", "my.model")
    assert FewShotClassifier.load("my.model").use_names is False
    assert (
        fewlabel("label", "tickets.csv", "--no-names").out != fewlabel("label", "tickets.csv").out
    )
