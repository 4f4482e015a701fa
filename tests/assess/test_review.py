import numpy as np
import polars as pl
import pytest

from fewlabel.assess import review
from fewlabel.assess.review import Candidates, cover
from fewlabel.errors import InputError
from fewlabel.transfer.fitting import fit_model

TOPICS = ["apple pear", "iron copper", "tennis rugby"]
TEXTS = pl.Series([f"{topic} {end}" for topic in TOPICS for end in ("now", "here", "too")])
PROBABILITIES = np.eye(3).repeat(3, axis=0)


def choose(table, texts, count, find=None, chunks=1):
    examples = table.group_by("label", maintain_order=True).head(2)
    model = fit_model(examples["text"], examples["label"])
    candidates = Candidates(model, examples["text"], texts[:40], count, find)
    for rows in np.array_split(np.arange(len(texts)), chunks):
        candidates.offer(rows, texts[rows], model.answer(texts[rows]))
    return candidates.chosen(), examples["text"]


def test_the_list_spreads_over_the_doubtful_topics():
    doubt = np.repeat([0.5, 0.01, 0.4], 3)
    assert [row // 3 for row in cover(TEXTS, PROBABILITIES, doubt, np.full(3, 5), 2)] == [0, 2]
    assert sorted(cover(TEXTS, PROBABILITIES, doubt, np.full(3, 5), 99)) == list(range(9))


def test_a_class_with_few_examples_comes_first_though_less_doubtful():
    doubt = np.repeat([0.5, 0.1, 0.4], 3)
    assert cover(TEXTS, PROBABILITIES, doubt, np.array([9, 1, 9]), 1)[0] // 3 == 1


@pytest.mark.parametrize("find", [None, "metal"])
def test_no_copy_of_an_example_or_of_another_row_is_listed(table, find):
    texts = pl.concat([table["text"], table["text"].str.to_uppercase() + "!", pl.Series([" "])])
    chosen, examples = choose(table, texts, 999, find)
    listed = chosen["text"].str.to_lowercase().str.strip_chars("!")
    assert sorted(listed) == sorted(set(table["text"]) - set(examples))
    assert texts[chosen["row"]].to_list() == chosen["text"].to_list()


def test_find_lists_the_likeliest_rows_whatever_it_drops_on_the_way(table, monkeypatch):
    whole, _ = choose(table, table["text"], 8, "metal")
    assert table["label"][whole["row"]].to_list() == ["metal"] * 8
    monkeypatch.setattr(review, "_SPARE_ROWS", 0)
    assert choose(table, table["text"], 8, "metal", chunks=9)[0].equals(whole)


def test_find_refuses_an_unknown_class(table):
    with pytest.raises(InputError, match=r"no class 'metl'.*'metal'"):
        choose(table, table["text"], 8, "metl")
