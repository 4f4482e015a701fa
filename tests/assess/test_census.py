import numpy as np
import polars as pl
import pytest

from fewlabel import FewShotClassifier
from fewlabel.assess.census import Rows, count_by_model, count_by_sample
from fewlabel.transfer.fitting import fit_model


def lines(counts, group=""):
    return {label: rest for _, label, *rest in counts.filter(group=group).iter_rows()}


def test_given_labels_are_added_as_they_are_to_their_groups(table):
    model = fit_model(table["text"], table["label"])
    fruit = table.filter(label="fruit")["text"]
    blank = [Rows(fruit[start : start + 10], pl.Series(["north"] * 10)) for start in (0, 10)]
    labelled = Rows(pl.Series(["x", "y", "z"]), pl.Series(["north", None, None]))
    counts = count_by_model(model, blank, labelled, ["fruit", "metal", "music"])
    none, one = [0, 0, 0], [1, 1, 1]
    assert lines(counts) == {"fruit": none, "metal": one, "sport": none, "music": one, None: none}
    count, low, high = lines(counts, "north")["fruit"]
    assert low <= count <= high == 21
    assert count == pytest.approx(21, abs=2)
    assert counts["count"].sum() == pytest.approx(23)


def test_a_table_without_rows_counts_nothing(table):
    counts = count_by_model(fit_model(table["text"], table["label"]), [Rows(table["text"][:0])])
    assert counts["high"].to_list() == [0] * 4


def test_a_sample_and_a_good_model_come_closer_than_the_sample_alone(table):
    table = table[np.random.default_rng(1).permutation(60)]
    sample, rest = table[:25], table[25:]
    blank = [Rows(rest["text"][:20]), Rows(rest["text"][20:])]
    counts = count_by_sample(Rows(sample["text"]), sample["label"].to_list(), blank, rest["text"])
    alone = sample["label"].value_counts()["count"] * 60 / 25
    assert (counts["count"][:3] - 20).abs().sum() < (alone - 20).abs().sum() / 2
    assert ((counts["low"][:3] <= 20) & (counts["high"][:3] >= 20)).all()
    assert counts["count"].sum() == pytest.approx(60)


def test_asking_one_model_a_row_gives_the_count_of_asking_all(table, monkeypatch):
    labelled, texts = Rows(table["text"][::4]), pl.concat([table["text"]] * 50)
    counts = []
    for first in (len(texts), 100):
        monkeypatch.setattr("fewlabel.assess.census._ROWS_FOR_ALL_MODELS", first)
        found = count_by_sample(labelled, table["label"][::4].to_list(), [Rows(texts)], texts[:0])
        counts.append(found["count"].to_list())
    assert counts[0] != counts[1]
    assert counts[0] == pytest.approx(counts[1], abs=30)


def test_a_sample_of_one_class_needs_no_model_and_an_unsampled_group_is_unknown(table):
    labelled = Rows(table["text"][:4], pl.Series(["a"] * 4))
    blank = [Rows(table["text"][4:], pl.Series(["a"] * 46 + ["b"] * 10))]
    counts = count_by_sample(labelled, [["x"]] * 3 + [[]], blank, table["text"], multi_label=True)
    assert [line[0] for line in lines(counts, "a").values()] == pytest.approx([37.5, 12.5])
    assert lines(counts, "b")["x"][1:] == [0, 10]


def test_several_labels_are_counted_as_the_classifier_counts_them(table):
    labels = [[label] + ["ball"] * ("tennis" in text) for text, label in table.iter_rows()]
    expected = FewShotClassifier().fit(table["text"][:30], labels[:30]).count(table["text"][30:])
    model = fit_model(table["text"][:30], labels[:30])
    counts = count_by_model(model, [Rows(table["text"][30:40]), Rows(table["text"][40:])])
    assert counts[:, 2:].to_numpy() == pytest.approx(expected.to_numpy(), abs=1e-3)
