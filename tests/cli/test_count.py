import re
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pytest

from fewlabel import FewShotClassifier
from fewlabel.files import table


def test_given_labels_are_counted_as_given(fewlabel, save):
    rows = [["late", "post", "North"], ["", "Post", "north "], ["fee", "bill", ""], ["", "", "x"]]
    save("t.csv", [["text", "label", "area"], *rows])
    result = fewlabel("count", "t.csv", "--by", "AREA", "-o", "-")
    assert [tuple(row.values()) for row in result.rows if row["high"] != "0"] == [
        ("(blank)", "bill", "1", "1", "1", "1"),
        ("North", "post", "2", "2", "2", "1"),
    ]
    assert "Left out 1 row with no text and no label" in result.err


def test_blank_rows_add_the_estimate_of_python(fewlabel, tickets, monkeypatch):
    monkeypatch.setattr(table, "CHUNK_ROWS", 25)
    texts, labels = zip(*(row[2:] for row in tickets[1:] if row[3]), strict=True)
    blank = [row[2] for row in tickets[1:] if not row[3]]
    expected = FewShotClassifier().fit(texts, labels, unlabeled=blank).count(blank)
    rows = fewlabel("count", "tickets.csv", "-o", "-").rows
    assert [row["label"] for row in rows] == list(expected.index)
    assert sum(int(row["count"]) for row in rows) == 60
    for row, (name, count, low, high) in zip(rows, expected.itertuples(), strict=True):
        given = labels.count(name)
        assert abs(int(row["count"]) - given - count) < 1
        assert (int(row["low"]), int(row["high"])) == (low + given, high + given)


@pytest.mark.parametrize("more", [[], ["--random"]])
def test_each_groups_counts_add_up_to_its_rows(fewlabel, tickets, save, more):
    save(
        "t.csv", [[*tickets[0], "count"]] + [[*r, "aab"[i % 3]] for i, r in enumerate(tickets[1:])]
    )
    sums = Counter()
    for row in fewlabel("count", "t.csv", "--by", "count", *more, "-o", "-").rows:
        sums[row["by_count"]] += int(row["count"])
    assert sums == {"a": 40, "b": 20}


@pytest.mark.slow
def test_labels_stay_text_in_the_table_and_the_chart(fewlabel, save):
    names = ["=1+1", r"$5 to $\x", "<b>遅い\x07"]
    book = openpyxl.Workbook()
    book.active.append(["text", "label"])
    for name in names[:2]:
        book.active.append(["some words", f" {name}"])
    book.save("t.xlsx")
    fewlabel("count", "t.xlsx", "-o", "counts.xlsx")
    cells = openpyxl.load_workbook("counts.xlsx").active["A"]
    assert [(c.value, c.data_type) for c in cells[1:3]] == [(n, "s") for n in sorted(names[:2])]

    save("t.csv", [["text", "label", "$a$"], *(["words", n, n] for n in names)], delimiter=";")
    result = fewlabel("count", "t.csv", "--by", "$a$", "-o", "counts.csv", "--chart", "c.svg")
    assert re.search(r"=1\+1 +=1\+1 +1 +1 to 1 +100.0%", result.out)
    assert "'=1+1;'=1+1;1;1;1;1" in Path("counts.csv").read_text(encoding="utf-8")
    drawn = set(ElementTree.parse("c.svg").getroot().itertext())
    assert {*names[:2], "<b>遅い", "$a$: =1+1", "(no class)"} <= drawn
    assert "font lacks" in fewlabel("count", "t.csv", "--chart", "c.png").err


@pytest.mark.slow
def test_bad_options_are_refused_before_anything_is_written(fewlabel, tickets, save):
    fewlabel("count", "tickets.csv", "--by", "area").assert_refused("no column 'area'", "--by")
    fewlabel("count", "tickets.csv", "-o", "c.csv", "--chart", "c.jpg").assert_refused(".png")
    for rows, message in [(100, "bars are over the limit"), (1001, "more than 1,000")]:
        save("t.csv", tickets + [[f"x{i}", "", "hello", ""] for i in range(rows)])
        result = fewlabel("count", "t.csv", "--by", "id", "-o", "c.csv", "--chart", "c.png")
        result.assert_refused(message)
    assert not list(Path().glob("c.*"))
