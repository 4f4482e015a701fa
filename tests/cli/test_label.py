import csv
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from fewlabel import FewShotClassifier
from fewlabel.files import table

ADDED = ["predicted_label", "confidence", "evidence"]


def answers(result):
    return [[row[name] for name in ADDED] for row in result.rows]


def test_keeps_every_cell_and_adds_three_columns(fewlabel, tickets):
    result = fewlabel("label", "tickets.csv")
    assert list(result.rows[0]) == tickets[0] + ADDED
    assert [list(row.values())[:4] for row in result.rows] == tickets[1:]
    assert all(row["predicted_label"] == row["label"] for row in result.rows if row["label"])
    assert "60 rows, of which 16 are examples of 4 classes" in result.err
    assert "Labelled 44 rows" in result.err


def test_evidence_is_words_of_the_text(fewlabel):
    for row in fewlabel("label", "tickets.csv").rows:
        if not row["label"]:
            words = [term.removeprefix("not ") for term in row["evidence"].split(", ")]
            assert all(word in row["text"].lower() for word in words)


@pytest.mark.parametrize("g", ["default", "do-ng"])
def test_label_predict_and_python_agree(fewlabel, tickets, g):
    labelled = fewlabel("label", "tickets.csv", "--g", g)
    assert fewlabel("train", "tickets.csv", "--g", g, "-o", "my.model").status == 0
    assert fewlabel("predict", "my.model", "tickets.csv").out == labelled.out

    texts, labels = zip(*(row[2:] for row in tickets[1:] if row[3]), strict=True)
    blank = [row[2] for row in tickets[1:] if not row[3]]
    model = FewShotClassifier(g=g).fit(texts, labels, unlabeled=blank)
    rows = [row for row in labelled.rows if not row["label"]]
    assert [row["predicted_label"] for row in rows] == model.predict(blank).tolist()
    confidence = [float(row["confidence"]) for row in rows]
    np.testing.assert_allclose(confidence, model.confidence(blank), atol=6e-5)
    assert (
        FewShotClassifier.load("my.model").predict(blank).tolist() == model.predict(blank).tolist()
    )


def test_predict_needs_no_labels_and_can_ignore_them(fewlabel, tickets, save):
    fewlabel("train", "tickets.csv", "-o", "my.model")
    bare = fewlabel("predict", "my.model", save("bare.csv", [row[:3] for row in tickets]))
    wrong = save("wrong.csv", [tickets[0]] + [[*row[:3], "other"] for row in tickets[1:]])
    assert set(fewlabel("predict", "my.model", wrong).column("predicted_label")) == {"other"}
    assert answers(fewlabel("predict", "my.model", wrong, "--ignore-labels")) == answers(bare)


def test_chunk_size_changes_nothing(fewlabel, monkeypatch):
    whole = fewlabel("label", "tickets.csv", "--review", 5)
    monkeypatch.setattr(table, "CHUNK_ROWS", 7)
    assert fewlabel("label", "tickets.csv", "--review", 5) == whole


def test_min_confidence_blanks_only_doubtful_rows(fewlabel):
    plain = fewlabel("label", "tickets.csv").rows
    least = sorted(float(row["confidence"]) for row in plain)[20]
    strict = fewlabel("label", "tickets.csv", "--min-confidence", least)
    expected = [r["predicted_label"] if float(r["confidence"]) >= least else "" for r in plain]
    assert strict.column("predicted_label") == expected
    assert f"Left {expected.count('')} rows blank" in strict.err


def test_several_text_columns_are_read_as_one(fewlabel, tickets, save):
    rows = [["Subject", "Body", "Team"]] + [
        [*t.split(" ", 1), label] for *_, t, label in tickets[1:]
    ]
    options = ["--text", "subject", "--text", "BODY", "--label", "team"]
    joined = save("joined.csv", [["text", "label"]] + [[f"{s}\n{b}", t] for s, b, t in rows[1:]])
    split = fewlabel("label", save("mail.csv", rows), *options)
    assert answers(split) == answers(fewlabel("label", joined))


def test_empty_texts_get_no_label_and_change_nothing(fewlabel, tickets, save):
    more = [["1", "", "", ""], ["2", "", "  ", ""], ["3"], ["4", "", "", "login"]]
    result = answers(fewlabel("label", save("gaps.csv", tickets + more)))
    assert result[:60] == answers(fewlabel("label", "tickets.csv"))
    assert result[60:] == [["", "", ""]] * 3 + [["login", "1", "(given)"]]


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "jsonl", "parquet"])
def test_takes_its_own_output(fewlabel, suffix):
    assert fewlabel("label", "tickets.csv", "-o", f"first.{suffix}", "--g", "tfidf").status == 0
    assert fewlabel("label", f"first.{suffix}", "-o", f"second.{suffix}").status == 0
    assert fewlabel("label", f"second.{suffix}").out == fewlabel("label", "tickets.csv").out


def test_a_users_own_confidence_column_survives_the_loop(fewlabel, tickets, save):
    save("own.csv", [[*tickets[0], "Confidence"]] + [[*row, "high"] for row in tickets[1:]])
    assert "'fewlabel_confidence'" in fewlabel("label", "own.csv", "-o", "first.csv").err
    again = fewlabel("label", "first.csv")
    assert list(again.rows[0])[4:] == ["Confidence", ADDED[0], "fewlabel_confidence", ADDED[2]]
    assert set(again.column("Confidence")) == {"high"}


def test_odd_labels_are_labels(fewlabel, tickets, save):
    odd = {"billing": "-1", "delivery": "NA", "login": "007", "faulty product": "None", "": ""}
    rows = [tickets[0]] + [[*row[:3], odd[row[3]]] for row in tickets[1:]]
    plain = fewlabel("label", "tickets.csv", "--no-names")
    expected = [odd[name] for name in plain.column("predicted_label")]
    assert fewlabel("label", save("odd.csv", rows), "--no-names", "-o", "out.csv").status == 0
    with Path("out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["predicted_label"] for row in csv.DictReader(file)] == expected


@pytest.mark.parametrize("spelling", [" login\xa0", "LOGIN", "login.", "ｌｏｇｉｎ"])
def test_another_spelling_is_the_same_class(fewlabel, tickets, save, spelling):
    row = next(i for i, cells in enumerate(tickets) if cells[3] == "login")
    tickets[row][3] = spelling
    result = fewlabel("label", save("spelt.csv", tickets))
    assert answers(result) == answers(fewlabel("label", "tickets.csv"))
    assert result.rows[row - 1]["label"] == spelling
    assert (repr(spelling) in result.err) == (spelling.strip() != "login")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl", "parquet"])
def test_standard_input(fewlabel, suffix):
    expected = fewlabel("label", "tickets.csv").out
    fewlabel("label", "tickets.csv", "-o", f"in.{suffix}")
    assert fewlabel("label", "-", stdin=Path(f"in.{suffix}").read_bytes()).out == expected


def test_a_folder_a_class_trains_the_same_model(fewlabel, tickets):
    for number, _, text, label in tickets[1:]:
        Path("mail", label).mkdir(parents=True, exist_ok=True)
        Path("mail", label, f"{number}.txt").write_text(text, encoding="cp1252")
    Path("mail/login/.DS_Store").write_bytes(b"\0\x81")
    assert fewlabel("train", "mail", "-o", "my.model").status == 0
    predicted = fewlabel("predict", "my.model", "tickets.csv").column("predicted_label")
    assert predicted == fewlabel("label", "tickets.csv").column("predicted_label")


def test_review_lists_distinct_blank_rows_by_their_place_in_the_output(fewlabel, tickets, save):
    save("twice.csv", [["Export of March"], [], *tickets, *tickets[1:]])
    result = fewlabel("label", "twice.csv", "--review", 6)
    listed = re.findall(r"^ +(\d+)  (.+?) +[01]\.\d\d  (.{15})", result.err, re.MULTILINE)
    rows = [result.rows[int(number) - 2] for number, _, _ in listed]
    assert len({row["text"] for row in rows}) == 6
    for row, (_, guess, start) in zip(rows, listed, strict=True):
        assert (row["label"], row["predicted_label"], row["text"][:15]) == ("", guess, start)
    assert "The 44 rows most worth" in fewlabel("label", "twice.csv", "--review", 999).err


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["label", "tickets.csv"], {"sklearn", "pandas", "matplotlib", "openpyxl", "torch"}),
        (["--help"], {"numpy", "polars", "rich"}),
    ],
)
def test_start_up_imports_only_what_it_needs(command, arguments, unwanted):
    run = [sys.executable, "-X", "importtime", command, *arguments]
    log = subprocess.run(run, capture_output=True, text=True, check=True).stderr
    imported = set(re.findall(r"\| +(\w+)$", log, re.MULTILINE))
    assert "typer" in imported
    assert not imported & unwanted


@pytest.fixture
def letters(monkeypatch):
    def letter_counts(name, texts):
        counts = np.array([[text.count(c) + 0.1 for c in name] for text in texts], np.float32)
        return counts / np.linalg.norm(counts, axis=1, keepdims=True)

    monkeypatch.setattr("fewlabel.text.encoder.encode", letter_counts)
    monkeypatch.setattr("fewlabel.text.encoder.fingerprint", lambda name: name)


def test_a_distilled_model_needs_no_encoder(fewlabel, letters, monkeypatch):
    taught = ("tickets.csv", "--encoder", "aeiou", "--distil")
    labelled = fewlabel("label", *taught)
    assert answers(labelled) != answers(fewlabel("label", "tickets.csv"))
    assert fewlabel("count", *taught).status == fewlabel("evaluate", *taught).status == 0
    fewlabel("label", "tickets.csv", "--distil").assert_refused("--distil needs an encoder")
    fewlabel("train", *taught, "-o", "my.model")
    monkeypatch.delattr("fewlabel.text.encoder.encode")
    monkeypatch.delattr("fewlabel.text.encoder.fingerprint")
    assert answers(fewlabel("predict", "my.model", "tickets.csv")) == answers(labelled)


def test_an_encoder_is_used_and_saved(fewlabel, letters, monkeypatch):
    labelled = fewlabel("label", "tickets.csv", "--encoder", "aeiou")
    assert answers(labelled) != answers(fewlabel("label", "tickets.csv"))
    fewlabel("train", "tickets.csv", "--encoder", "aeiou", "-o", "my.model")
    monkeypatch.setattr("fewlabel.cli.answers._ENCODER_ROWS", 7)
    assert answers(fewlabel("predict", "my.model", "tickets.csv")) == answers(labelled)
