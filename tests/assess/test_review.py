import numpy as np
import polars as pl
import pytest
from sklearn.gaussian_process import GaussianProcessRegressor
from sklearn.gaussian_process.kernels import DotProduct

from fewlabel.assess import review
from fewlabel.assess.review import Candidates, most_telling, text_vectors
from fewlabel.errors import InputError
from fewlabel.transfer.fitting import fit_model

TOPICS = ["apple pear", "iron copper", "tennis rugby"]
TEXTS = pl.Series([f"{topic} {end}" for topic in TOPICS for end in ("now", "here", "too")])


def choose(table, texts, count, find=None, chunks=1):
    examples = table.group_by("label", maintain_order=True).head(2)
    model = fit_model(examples["text"], examples["label"])
    candidates = Candidates(model, examples["text"], texts[:40], count, find)
    for rows in np.array_split(np.arange(len(texts)), chunks):
        candidates.offer(rows, texts[rows], model.answer(texts[rows]))
    return candidates.chosen(), examples["text"]


def test_the_list_spreads_over_the_doubtful_topics_that_no_example_covers():
    vectors, doubt = text_vectors(TEXTS), np.repeat([0.5, 0.01, 0.4], 3)
    assert [row // 3 for row in most_telling(vectors, vectors[:0], doubt, 2)] == [0, 2]
    assert most_telling(vectors, vectors[:2], doubt, 1)[0] // 3 == 2
    assert sorted(most_telling(vectors, vectors[:0], doubt, 99)) == list(range(9))


def test_each_choice_leaves_a_gaussian_process_the_least_variance():
    rng = np.random.default_rng(0)
    vectors, doubt = rng.normal(size=(25, 6)), rng.random(20)

    def variance(known):
        process = GaussianProcessRegressor(DotProduct(0, "fixed"), alpha=0.5)
        process.fit(vectors[known], np.zeros(len(known)))
        return doubt @ process.predict(vectors[:20], return_std=True)[1] ** 2

    known = list(range(20, 25))
    for _ in range(4):
        known.append(min(set(range(20)) - set(known), key=lambda row: variance([*known, row])))
    assert most_telling(vectors[:20], vectors[20:], doubt, 4) == known[5:]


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
