import numpy as np
import pytest
from sklearn.linear_model import Ridge

from fewlabel import FewShotClassifier
from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import count_words
from fewlabel.transfer.default.parameters import TONES
from fewlabel.transfer.default.tone import learn_tones, tone_evidence

PRAISE = ["lovely", "superb", "a delight", "wonderful", "great fun", "brilliant"]
BLAME = ["awful", "dreadful", "a disgrace", "terrible", "so boring", "useless"]


def test_an_axis_is_ridge_regression_on_the_texts_that_speak_of_its_tone():
    table, counts = wordllama_table(), count_words([*PRAISE, *BLAME, "a chair"])
    marks = np.zeros((len(counts), len(TONES)))
    marks[:12, 0] = np.repeat([1, -1], 6)
    words = table.embed(counts.words)
    texts = counts.matrix @ (words.tokens @ words.table)
    texts /= np.linalg.norm(texts, axis=1, keepdims=True)
    expected = Ridge(10).fit(texts[:12], marks[:12, 0]).coef_
    axes = learn_tones(counts, marks, table)
    np.testing.assert_allclose(axes[:, 0], expected / (texts @ expected).std(), atol=1e-3)
    assert not axes[:, 1:].any()


def test_the_evidence_is_for_the_tone_that_parts_the_classes_and_against_the_other():
    rng, labels = np.random.default_rng(0), np.repeat([0, 1], 16)
    tones = rng.normal(size=(32, 2)) + np.outer(labels, [1.5, 0])
    anchors, sizes = np.eye(2)[labels] / 16, np.array([16, 16])
    parting, other = tone_evidence(tones, rng.normal(size=(32, 50)), anchors, sizes)
    assert parting > 2 and other < 0


@pytest.fixture(scope="module")
def reviews():
    texts = ["loved the pasta", "the staff were so kind", "the soup was awful", "a rude waiter"]
    return FewShotClassifier().fit(texts, ["positive"] * 2 + ["negative"] * 2)


def test_tone_carries_over_to_words_and_things_that_no_example_has(reviews):
    texts = [f"this film is {word}" for word in (*PRAISE, *BLAME)]
    assert reviews.score(texts, ["positive"] * 6 + ["negative"] * 6) > 0.9


@pytest.mark.parametrize("word", ["good", "great", "nice", "happy"])
def test_a_negation_turns_praise_round(reviews, word):
    texts = [f"it was {word}", f"it wasn't {word}", f"it was not very {word}"]
    assert reviews.predict(texts).tolist() == ["positive", "negative", "negative"]


def test_a_negated_complaint_is_milder_and_its_explanation_adds_up(reviews):
    bad, not_bad = reviews.decision_function(["the food was bad", "the food was not bad"])
    assert not_bad > bad
    parts = reviews.explain("the food was not bad", "positive").set_index("word")["weight"]
    assert parts["not bad"] > 0
    assert parts.sum() == pytest.approx(not_bad, abs=1e-4)
