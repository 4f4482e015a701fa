import re
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer

from fewlabel.errors import InputError
from fewlabel.limits import MAX_DOCUMENT_BYTES
from fewlabel.text.columns import as_texts
from fewlabel.text.ngrams import count_ngrams
from fewlabel.text.tally import tally
from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import count_words

seeded = settings(derandomize=True, deadline=None, max_examples=60)


def bags(texts):
    counts = count_words(texts)
    rows = counts.matrix.toarray()
    return [{word: n for word, n in zip(counts.words, row, strict=True) if n} for row in rows]


@seeded
@given(st.lists(st.text("abAB1 \n\t,.-", max_size=30), max_size=8))
def test_plain_text_is_counted_as_a_regular_expression_counts_it(texts):
    assert bags(texts) == [Counter(re.findall("[ab1]+", text.lower())) for text in texts]


@seeded
@given(st.lists(st.text(max_size=20), min_size=1, max_size=5))
def test_a_text_has_the_same_words_in_any_batch(texts):
    assert bags(texts) == [bags([text])[0] for text in texts]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("हिन्दी भाषा", ["हिन्दी", "भाषा"]),
        ("я и ты", ["я", "и", "ты"]),
        ("cafe\u0301 CAFÉ", ["café", "café"]),
        ("İZMİR izmir", ["izmir", "izmir"]),
        ("don’t ＡＢＣ hy\u00adphen", ["don't", "abc", "hyphen"]),
        ("C++ or C#? 👍", ["c++", "or", "c#", "?", "👍"]),
        ("北京大学 好", ["北京", "京大", "大学", "好"]),
        ("新しいiPhoneです", ["新し", "しい", "iphone", "です"]),
        ("กินข้าว", ["กินข้", "นข้า", "ข้าว"]),
        (" \u200b", []),
    ],
)
def test_words_in_each_script(text, words):
    assert bags([text]) == [Counter(words)]


def test_many_distinct_strings_keep_their_own_columns():
    strings = np.random.default_rng(0).integers(300_000, size=400_000).astype(str).tolist()
    matrix, distinct = tally(pl.Series([strings]))
    assert distinct.gather(matrix.indices).to_list() == strings
    assert len(distinct) == len(set(strings))


@pytest.mark.parametrize(
    "column",
    [
        ["a", None],
        ["a", float("nan")],
        np.array(["a", None]),
        pd.Series(["a", None]),
        pd.Series(["a", pd.NA], dtype="string"),
        pd.Series(["a", None], dtype="category"),
        pd.DataFrame({"text": ["a", None]}),
        pl.Series(["a", None], dtype=pl.Categorical),
        pl.DataFrame({"text": ["a", None]}),
        iter(["a", ""]),
        ["a\ud800", ""],
    ],
)
def test_a_missing_text_is_empty(column):
    assert as_texts(column).to_list() == ["a", ""]


@pytest.mark.parametrize(
    ("texts", "message"),
    [
        ("one text", "list or a column"),
        (np.array([["a", "b"]]), "one column"),
        ([["a"], ["b"]], "must be a string"),
        ([b"a"], "must be a string"),
        (["", "a" * (MAX_DOCUMENT_BYTES + 1)], "text 2 is over the limit"),
    ],
)
def test_what_is_not_a_column_of_texts_is_refused(texts, message):
    with pytest.raises(InputError, match=message):
        as_texts(texts)


def test_ngrams_give_the_cosines_of_scikit_learn():
    words = ["a", "ab", "banana", "bandana", "книга", "книги", "北京"]
    ours = count_ngrams(pl.Series(words))

    def grams(word):
        return [f" {word} "[i : i + n] for n in range(2, 6) for i in range(len(word) + 3 - n)]

    theirs = CountVectorizer(analyzer=grams).fit_transform(words).toarray().astype(float)
    theirs /= np.sqrt(theirs.sum(axis=1, keepdims=True))
    np.testing.assert_allclose((ours @ ours.T).toarray(), theirs @ theirs.T, atol=1e-6)


def test_a_words_vector_sums_the_tokens_that_it_has_alone():
    words = ["card", "the", "北京", "👍", "▁", "c++", "42"] * 20
    vectors = wordllama_table().embed(pl.Series(words))
    alone = [
        wordllama_table().tokenizer.encode(word, add_special_tokens=False).ids for word in words
    ]
    expected = [wordllama_table().vectors[ids].astype(float).sum(axis=0) for ids in alone]
    np.testing.assert_allclose(vectors.tokens @ vectors.table, expected, atol=1e-4)


def test_a_name_gets_the_vector_of_its_capitalised_spelling():
    vectors = wordllama_table().embed(pl.Series(["card", "armenia", "jerusalem"]))
    expected = wordllama_table().vectors[wordllama_table().tokenizer.token_to_id("▁Jerusalem")]
    np.testing.assert_allclose((vectors.tokens @ vectors.table)[2], expected)
