import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from fewlabel import FewShotClassifier
from fewlabel.text.words import count_words
from fewlabel.transfer.default import weights as weights_module
from fewlabel.transfer.default import word_cache
from fewlabel.transfer.default.lexicon import TRAITS, Lexicon
from fewlabel.transfer.default.weights import DefaultWeights

TEXTS = ["the parcel is not late", "good good refund", "not good :(", "", "北京 42 " + "x" * 70]


@pytest.fixture(scope="module")
def weights(tickets):
    """With made-up tones, so that they count whatever g has learned."""
    fitted = FewShotClassifier().fit(tickets.texts, tickets.labels, tickets.pile).model_.weights
    rng = np.random.default_rng(0)
    axes = rng.normal(0, 0.1, (2, 256, 3)).astype(np.float32)
    tones = rng.normal(size=(3, len(fitted.bias)))
    probes = fitted.probes | {"tone": tones[:, :2]}
    return replace(fitted, tone_axes=axes, by_view=fitted.by_view | {"tone": tones}, probes=probes)


def answers(weights, texts):
    scoring = weights.score(count_words(texts, word_order=True))
    return np.column_stack([scoring.scores, scoring.confidence])


def sums_word_by_word(weights, text):
    counts, views = count_words([text], word_order=True), weights.by_view
    parts, head, squares = np.zeros((3, len(weights.bias))), np.zeros(32), np.zeros(2)
    for word, count in zip(counts.words, counts.matrix.toarray()[0], strict=True):
        lexicon, value = Lexicon.of_words([word], weights.table), count**0.8
        row = weights.words.index(word) if word in weights.words else -1
        gates = np.exp(lexicon.traits[0] @ weights.trait_gates + weights.task_gates[row])
        vector = lexicon.vectors.tokens.toarray()[0] @ lexicon.vectors.table
        scores = vector @ views["vectors"]
        scores += weights.peak_gain * (scores - lexicon.norms * weights.peak_thresholds).clip(0)
        tone = vector @ weights.tone_axes[int(" " in word)] @ views["tone"]
        ngrams = lexicon.ngrams.toarray()[0, weights.buckets] @ views["ngrams"][:-1]
        parts += value * np.array(
            [gates[0] * scores + tone, gates[1] * views["words"][row], ngrams]
        )
        head += value * gates[0] * vector[:32]
        squares += np.square([value * gates[1], value * lexicon.ngram_gate[0]])
    return (np.append(5 * head @ head, squares) + 1e-8) ** -0.5 @ parts + weights.bias


def test_scores_are_those_of_dense_arithmetic_on_each_word(weights):
    expected = [sums_word_by_word(weights, text) for text in TEXTS]
    found = weights.score(count_words(TEXTS, word_order=True)).sums
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_a_negated_term_is_otherwise_its_word(weights):
    lexicon = Lexicon.of_words(["good", "not good"], weights.table)
    assert lexicon.is_negated.tolist() == [False, True]
    assert np.diff(lexicon.traits, axis=0)[0].tolist() == [name == "negated" for name in TRAITS]
    vector = lexicon.vectors.tokens.toarray()[0] @ lexicon.vectors.table
    np.testing.assert_allclose(lexicon.tones(weights.tone_axes), vector @ weights.tone_axes, 1e-3)
    for rows in lexicon.ngrams, lexicon.vectors.tokens:
        assert (rows[[0]] != rows[[1]]).nnz == 0


def test_stored_and_pickled_weights_answer_alike(weights):
    expected = answers(weights, TEXTS)
    for copy in DefaultWeights.restore(weights.stored()), pickle.loads(pickle.dumps(weights)):
        np.testing.assert_array_equal(answers(copy, TEXTS), expected)


@pytest.mark.parametrize("most_bytes", [0, 20_000, 10**8])
def test_no_answer_depends_on_what_any_thread_asked_before(
    weights, tickets, most_bytes, monkeypatch
):
    texts = TEXTS + tickets.pile
    expected = answers(replace(weights), texts)
    monkeypatch.setattr(word_cache, "_MOST_BYTES", most_bytes)
    monkeypatch.setattr(word_cache, "_FEWEST_WORDS", 1)
    monkeypatch.setattr(weights_module, "_WORDS_AT_ONCE", 5)
    shared = replace(weights)
    with ThreadPoolExecutor(4) as pool:
        found = np.vstack(list(pool.map(lambda text: answers(shared, [text]), texts * 2)))
    np.testing.assert_array_equal(found[:, :-1], np.vstack([expected] * 2)[:, :-1])
    np.testing.assert_allclose(found[:, -1], np.tile(expected[:, -1], 2), atol=1e-5)


def test_the_cache_computes_a_word_once_until_it_is_full(monkeypatch):
    monkeypatch.setattr(word_cache, "_MOST_BYTES", 3 * (word_cache._BYTES_A_KEY + 8))
    cache, asked = word_cache.WordCache(), []

    def compute(words):
        asked.append("".join(words))
        return [np.array([ord(word) for word in words], np.int64)]

    for words in "ab", "bc", "abc", "ad", "ad":
        assert cache.tables(count_words(list(words)), compute)[0].tolist() == list(map(ord, words))
    assert asked == ["ab", "c", "d", "a"]
