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
from fewlabel.text.pieces import split
from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import count_words

seeded = settings(derandomize=True, deadline=None, max_examples=60)
phrases = st.lists(st.sampled_from([*" \n\t-.Σ北\u200d👍", "not ", "a ", "good", ":)", ":D"])).map(
    "".join
)
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


def bags(texts, word_order=False):
    counts = count_words(texts, word_order)
    rows = counts.matrix.toarray()
    return [{word: n for word, n in zip(counts.words, row, strict=True) if n} for row in rows]


@seeded
@given(st.lists(st.text("abAB1 \n\t,.-", max_size=30), max_size=8))
def test_plain_text_is_counted_as_a_regular_expression_counts_it(texts):
    assert bags(texts) == [Counter(re.findall("[ab1]+", text.lower())) for text in texts]


@seeded
@given(st.lists(st.text(max_size=20) | phrases, min_size=1, max_size=5), st.booleans())
def test_a_text_has_the_same_words_in_any_batch(texts, word_order):
    *together, _ = bags([*texts, "a long text " * 500], word_order)
    assert together == [bags([text], word_order)[0] for text in texts]


@seeded
@given(st.lists(st.lists(st.sampled_from(["not", "very", "good", ",", "but"])).map(" ".join)))
def test_negation_agrees_with_a_regular_expression(texts):
    marked = [re.sub(r"not ((?:very ){0,3})good", r"\1not_good", text) for text in texts]
    expected = [[word.replace("_", " ") for word in re.findall(r"\w+", text)] for text in marked]
    assert bags(texts, word_order=True) == list(map(Counter, expected))


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("It wasn’t at all GOOD food", "it|at|all|not good|food"),
        ("dont like\nnever\nagain", "not like|not again"),
        ("No, thanks. Why not? Fine - or not - go", "no|thanks|why|not|?|fine|or|not|go"),
        ("no 5 not 👍", "no|5|not|👍"),
        ("=) :-))) great:( ;-) :D :P! <33 ^__^ T_T", ":)|:)|great|:(|;)|:d|:p|!|<3|^_^|t_t"),
        ("f(x:D) a[1:] g(y:) 8:30 http://p.io :/x", "f|x|d|a|1|g|y|8|30|http|p|io|x"),
        ("🇩🇪🇫🇷👍🏽👨\u200d👩\u200d👧 ❤\ufe0f", "🇩🇪|🇫🇷|👍🏽|👨\u200d👩\u200d👧|❤"),
        (f"{WALES}wa\U000e0067les", f"{WALES}|wales"),
    ],
)
def test_terms_that_depend_on_the_order_of_words_and_signs(text, terms):
    assert bags([text], word_order=True) == [Counter(terms.split("|"))]


def test_a_letter_may_have_any_number_of_marks():
    (word,) = count_words(["x" + "\u0301\u0316" * 100_000]).words
    assert Counter(word) == {"x": 1, "\u0301": 100_000, "\u0316": 100_000}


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
    strings = [string.rjust(int(string) % 45, "é") for string in strings]
    runs, distinct = split([" ".join(strings[i : i + 100]) for i in range(0, len(strings), 100)])
    assert [distinct[number] for run in runs for number in run.pieces[run.texts.numbers]] == strings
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
    assert as_texts(column) == ["a", ""]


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
    ours = count_ngrams(words)

    def grams(word):
        return [f" {word} "[i : i + n] for n in range(2, 6) for i in range(len(word) + 3 - n)]

    theirs = CountVectorizer(analyzer=grams).fit_transform(words).toarray().astype(float)
    theirs /= np.sqrt(theirs.sum(axis=1, keepdims=True))
    np.testing.assert_allclose((ours @ ours.T).toarray(), theirs @ theirs.T, atol=1e-6)


def test_a_words_vector_sums_the_tokens_that_it_has_alone():
    words = ["card", "the", "北京", "👍", "▁", "c++", "42"] * 20
    vectors = wordllama_table().embed(words)
    alone = [
        wordllama_table().tokenizer.encode(word, add_special_tokens=False).ids for word in words
    ]
    expected = [wordllama_table().vectors[ids].astype(float).sum(axis=0) for ids in alone]
    np.testing.assert_allclose(vectors.tokens @ vectors.table, expected, atol=1e-4)


def test_a_name_gets_the_vector_of_its_capitalised_spelling():
    vectors = wordllama_table().embed(["card", "armenia", "jerusalem"])
    expected = wordllama_table().vectors[wordllama_table().tokenizer.token_to_id("▁Jerusalem")]
    np.testing.assert_allclose((vectors.tokens @ vectors.table)[2], expected)
