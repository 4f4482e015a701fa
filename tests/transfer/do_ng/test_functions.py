import json
from dataclasses import replace

import numpy as np
import pytest
from scipy.special import softmax
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from fewlabel.errors import InputError
from fewlabel.text.words import count_words
from fewlabel.transfer.do_ng.fixed import NaiveBayes, Tfidf
from fewlabel.transfer.do_ng.function import DoNgG
from fewlabel.transfer.do_ng.learn import learn_g
from fewlabel.transfer.do_ng.problems import Problems
from fewlabel.transfer.do_ng.statistics import FLOORS, Tally
from fewlabel.transfer.interface import Examples

TEXTS = ["ant ant bee", "ant cat", "bee cat cat cat dog"]
LABELS = np.array([0, 0, 1])
EXAMPLES = Examples(count_words(TEXTS), LABELS, 2)


@pytest.fixture(scope="module", params=[None, 1.0], ids=["linear", "rbf"])
def g(request, draw_tasks):
    return learn_g(Problems.of(draw_tasks(30, seed=0), "task"), "softmax", [1], request.param)[0]


@pytest.mark.parametrize(
    ("reading", "document_shares"),
    [
        ("task", [[2 / 3, 2 / 3], [2 / 3, 2 / 3], [2 / 3, 2 / 3], [1 / 3, 1 / 3]]),
        ("class", [[1, FLOORS[1]], [1 / 2, 1], [1 / 2, 1], [FLOORS[1], 1]]),
    ],
)
def test_statistics_of_a_worked_example(reading, document_shares):
    points, index = Tally.of(EXAMPLES).statistics(reading)
    word_shares = [[3 / 5, FLOORS[0]], [1 / 5, 1 / 5], [1 / 5, 3 / 5], [FLOORS[0], 1 / 5]]
    np.testing.assert_allclose(np.exp(points[index]), np.dstack([word_shares, document_shares]))


@pytest.mark.parametrize("smoothing", [1, 0.01])
def test_naive_bayes_agrees_with_scikit_learn(draw_texts, smoothing):
    rng, labels = np.random.default_rng(0), np.array([0, 1, 1, 2, 2, 2, 2])
    texts, queries = draw_texts(labels, rng), draw_texts(labels, rng)
    vectoriser = CountVectorizer().fit(texts)
    oracle = MultinomialNB(alpha=smoothing).fit(vectoriser.transform(texts), labels)
    weights = NaiveBayes(smoothing).fit(Examples(count_words(texts), labels, 3))
    np.testing.assert_allclose(
        softmax(weights.score(count_words(queries)).scores, axis=1),
        oracle.predict_proba(vectoriser.transform(queries)),
        atol=1e-9,
    )


def test_tfidf_of_a_worked_example():
    scores = Tfidf().fit(EXAMPLES).score(count_words(["ant ant dog emu"])).scores
    np.testing.assert_allclose(scores, [[2 * 1.5 * np.log(3 / 2) ** 2, np.log(3) ** 2]])


def test_unlabelled_rows_change_nothing(g):
    with_pile = Examples(count_words([*TEXTS, "ant emu emu", "dog"]), LABELS, 2)
    queries = count_words(["ant emu", "dog cat"])
    for function in (g, NaiveBayes(), Tfidf()):
        expected = function.fit(EXAMPLES).score(queries).scores
        np.testing.assert_array_equal(function.fit(with_pile).score(queries).scores, expected)


@pytest.mark.parametrize("texts", [["", "", ""], ["ant", "bee", ""]])
def test_classes_without_words_give_finite_scores(g, texts):
    for function in (g, NaiveBayes(), Tfidf()):
        weights = function.fit(Examples(count_words(texts), LABELS, 2))
        assert np.isfinite(weights.score(count_words(["ant emu", ""])).scores).all()


def test_aligned_queries_score_as_the_fitted_weights_do(g):
    tally, queries = Tally.of(EXAMPLES), count_words(["emu", "dog ant ant aardvark", ""])
    expected = g.fit(EXAMPLES).score(queries).scores
    np.testing.assert_allclose(tally.align(queries) @ g.theta(tally), expected)


def test_g_survives_json(g):
    loaded = DoNgG.from_dict(json.loads(json.dumps(g.to_dict())))
    np.testing.assert_array_equal(loaded.fit(EXAMPLES).theta, g.fit(EXAMPLES).theta)


@pytest.mark.parametrize("junk", [None, "x", [], [[1]], [1, float("nan")], {"a": 1}, 10**400])
def test_any_damaged_field_is_an_input_error(g, junk):
    content = g.to_dict()
    for key in content:
        lacking = junk if key == "floors" else {k: v for k, v in content.items() if k != key}
        for damaged in ({**content, key: junk}, lacking, junk):
            with pytest.raises(InputError, match="damaged"):
                DoNgG.from_dict(damaged)


def test_a_weighted_example_counts_as_so_many_copies(g):
    copies = Examples(count_words([*TEXTS, TEXTS[0], TEXTS[0]]), np.array([*LABELS, 0, 0]), 2)
    weighted = replace(EXAMPLES, weights=np.array([3.0, 1, 1]))
    for function in g, replace(g, reading="class"), NaiveBayes(), Tfidf():
        found, expected = function.fit(weighted), function.fit(copies)
        np.testing.assert_allclose(found.theta, expected.theta)
        np.testing.assert_allclose(found.bias, expected.bias)


def test_a_file_from_before_floors_were_stored_has_the_usual_ones(g):
    content = g.to_dict()
    del content["floors"]
    assert DoNgG.from_dict(content).floors == FLOORS
