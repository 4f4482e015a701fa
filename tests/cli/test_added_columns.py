"""Thresholds, and running again on an output."""

import csv
import re
from pathlib import Path

import numpy as np
import pytest

from fewlabel import FewShotClassifier
from fewlabel.files import table
from fewlabel.files.formats import open_table

ADDED = ["predicted_label", "confidence", "evidence"]


def read(name):
    with Path(name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def blank_rows(result):
    return [row for row in result.rows if not row["label"]]


def test_target_precision_answers_as_many_rows_as_it_can(fewlabel, monkeypatch):
    plain = blank_rows(fewlabel("label", "tickets.csv"))
    confidence = np.sort([float(row["confidence"]) for row in plain])[::-1]
    precision = confidence[:20].mean() - 1e-6
    monkeypatch.setattr(table, "CHUNK_ROWS", 25)
    result = fewlabel("label", "tickets.csv", "--target-precision", precision)
    for old, new in zip(plain, blank_rows(result), strict=True):
        answered = float(old["confidence"]) >= confidence[19]
        pair = (old["predicted_label"], "")
        assert (new["predicted_label"], new["best_guess"]) == (pair if answered else pair[::-1])
    assert "20 of 44 rows" in result.err
    fewlabel("train", "tickets.csv", "-o", "my.model")
    predicted = fewlabel("predict", "my.model", "tickets.csv", "--target-precision", precision)
    assert predicted.out == result.out


def test_a_precision_out_of_reach_answers_nothing(fewlabel, tickets, save):
    save("vague.csv", [row for row in tickets if row[3]] + [["1", "", "hello", ""]])
    result = fewlabel("label", "vague.csv", "--target-precision", 1)
    assert "0 of 1 row" in result.err
    assert (result.rows[-1]["predicted_label"], bool(result.rows[-1]["best_guess"])) == ("", True)


def test_the_summary_counts_strays(fewlabel, monkeypatch):
    from fewlabel.transfer.model import Model

    answer = Model.answer
    monkeypatch.setattr(
        Model, "answer", lambda self, x: answer(self, x)._replace(stray=np.full(len(x), 0.25))
    )
    assert "About 11 rows seem to fit no class" in fewlabel("label", "tickets.csv").err


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "parquet"])
@pytest.mark.parametrize(("first", "second"), [(0, 0.9), (0.9, 0), (1, 0.9)])
def test_our_columns_are_known_with_or_without_best_guess(fewlabel, suffix, first, second):
    fewlabel("label", "tickets.csv", "-o", f"out.{suffix}", "--min-confidence", first)
    again = fewlabel("label", f"out.{suffix}", "--min-confidence", second)
    fresh = fewlabel("label", "tickets.csv", "--min-confidence", second)
    assert again.rows == [{"best_guess": ""} | row for row in fresh.rows]
    assert "Replaced" not in again.err


def test_an_output_without_given_labels_is_known(fewlabel, tickets, save):
    fewlabel("train", "tickets.csv", "-o", "my.model")
    fewlabel("predict", "my.model", save("bare.csv", [row[:3] for row in tickets]), "-o", "out.csv")
    assert list(fewlabel("predict", "my.model", "out.csv").rows[0])[3:] == ADDED


@pytest.mark.parametrize(
    "own", [["x", "0.12", "call log 7"], ["x", "high", ""], ["x", "0.9", "log-zq"], ["x", "1", ""]]
)
def test_the_users_own_three_columns_stay(fewlabel, tickets, save, own):
    rows = [tickets[0] + ADDED] + [row + own for row in tickets[1:]]
    fewlabel("label", save("own.csv", rows), "-o", "first.csv")
    fewlabel("label", "first.csv", "-o", "second.csv")
    assert [row[:7] for row in read("second.csv")] == rows
    assert read("second.csv")[0][7:] == [f"fewlabel_{name}" for name in ADDED]


def test_the_users_own_best_guess_stays(fewlabel, tickets, save):
    save("own.csv", [[*tickets[0], "best_guess"]] + [[*row, "mine"] for row in tickets[1:]])
    fewlabel("label", "own.csv", "-o", "first.csv")
    again = fewlabel("label", "first.csv", "--min-confidence", 0.9)
    assert set(again.column("best_guess")) == {"mine"}
    assert list(again.rows[0])[5:] == [*ADDED, "fewlabel_best_guess"]


def test_a_correction_in_the_wrong_column_is_named(fewlabel, save):
    fewlabel("label", "tickets.csv", "-o", "out.csv")
    rows = read("out.csv")
    number = next(n for n, row in enumerate(rows, 1) if not row[3] and row[4] != "login")
    rows[number - 1][4] = "login"
    result = fewlabel("label", save("out.csv", rows))
    assert f"in 1 row: row {number} had 'login'" in result.err
    taught = fewlabel("label", "out.csv", "--label", "predicted_label")
    assert taught.column("predicted_label") == [row[4] for row in rows[1:]]


def test_predict_uses_the_columns_of_training(fewlabel, tickets, save):
    save("mail.csv", [["id", "text", "Body", "label"], *tickets[1:]])
    fewlabel("train", "mail.csv", "--text", "body", "-o", "my.model")
    expected = fewlabel("label", "tickets.csv").column("confidence")
    assert fewlabel("predict", "my.model", "mail.csv").column("confidence") == expected
    assert fewlabel("predict", "my.model", "tickets.csv").column("confidence") == expected
    named = fewlabel("predict", "my.model", "mail.csv", "--text", "text")
    assert named.column("confidence") != expected
    fewlabel("predict", "my.model", "scores.csv").assert_refused("no column 'Body'", "--text")


def test_a_model_from_python_reads_the_default_column(fewlabel):
    FewShotClassifier().fit(["late parcel", "refund"], ["post", "bill"]).save("my.model")
    result = fewlabel("predict", "my.model", "tickets.csv", "--ignore-labels")
    assert set(result.column("predicted_label")) == {"post", "bill"}


def test_the_summary_names_odd_labels(fewlabel, tickets, save):
    odd = [["1", "", "hello", label] for label in ("#N/A", "TBD", "bililng")]
    err = fewlabel("label", save("odd.csv", tickets + odd)).err
    assert "Read '#N/A' as no label, in 1 row" in err
    assert "Kept 'TBD' among the classes" in err
    assert "Row 64 has the rare label 'bililng', kept as a class. Is it 'billing'?" in err
    assert "Read as" not in err


def test_a_given_label_takes_the_models_spelling(fewlabel, save):
    FewShotClassifier().fit(["late", "refund", "locked"], ["A", "a", "1"]).save("my.model")
    save("in.csv", [["text", "label"], ["x", "A"], ["y", "a"], ["z", "1.0"]])
    assert fewlabel("predict", "my.model", "in.csv").column("predicted_label") == ["A", "a", "1"]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_review_marks_the_listed_rows_and_a_new_run_clears_them(fewlabel, monkeypatch, suffix):
    monkeypatch.setattr(table, "CHUNK_ROWS", 25)
    fewlabel("label", "tickets.csv", "-o", f"in.{suffix}")
    err = fewlabel("label", f"in.{suffix}", "--review", 5, "-o", f"out.{suffix}").err
    listed = list(map(int, re.findall(r"^ +(\d+)  ", err, re.MULTILINE)))
    with open_table(f"out.{suffix}") as output:
        assert output.header[-1] == "review_order"
        marks = [
            pair for c in output.chunks() for pair in zip(c.columns[-1], c.numbers, strict=True)
        ]
    assert sorted((int(mark), row) for mark, row in marks if mark) == list(enumerate(listed, 1))
    assert len(listed) == 5
    assert set(fewlabel("label", f"out.{suffix}").column("review_order")) == {""}


def test_the_users_own_review_order_stays(fewlabel, tickets, save):
    save("own.csv", [[*tickets[0], "review_order"]] + [[*row, "7"] for row in tickets[1:]])
    fewlabel("label", "own.csv", "-o", "first.csv")
    again = fewlabel("label", "first.csv", "--review", 2)
    assert set(again.column("review_order")) == {"7"}
    assert set(again.column("fewlabel_review_order")) == {"", "1", "2"}


def test_find_marks_the_likeliest_rows_of_a_class(fewlabel):
    rows = fewlabel("label", "tickets.csv", "--review", 4, "--find", "LOGIN").rows
    marked = [(row["label"], row["predicted_label"]) for row in rows if row["review_order"]]
    assert marked == [("", "login")] * 4
    assert "The 20 rows likeliest" in fewlabel("label", "tickets.csv", "--find", "login").err
    fewlabel("label", "tickets.csv", "--find", "logon").assert_refused("'logon'", "'login'")
