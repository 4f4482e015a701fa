"""Made-up words mean nothing to the word model, and the encoder here knows their topics."""

import pickle

import numpy as np
import pytest
from scipy.special import expit, softmax

from fewlabel import FewShotClassifier
from fewlabel.errors import InputError
from fewlabel.text import encoder
from fewlabel.transfer import pile as pile_module
from fewlabel.transfer.default.distil import _calibration

_rng = np.random.default_rng(0)
WORDS = np.array(["".join(_rng.choice(list("bcdfgklmprstaeiou"), 7)) for _ in range(240)])
TOPIC_OF = {word: number // 30 for number, word in enumerate(WORDS.tolist())}
TOPICS = [0, 1, 2]


def written(topics, seed):
    """A text for each topic or list of topics."""
    rng, by_topic = np.random.default_rng(seed), WORDS.reshape(8, 30)
    return [" ".join(rng.choice(by_topic[each].ravel(), 5, replace=False)) for each in topics]


@pytest.fixture
def read(monkeypatch):
    """All that the encoder is given."""
    seen = []

    def encode(name, texts):
        seen.extend(texts)
        found = [[TOPIC_OF.get(word, 8) for word in text.split()] for text in texts]
        counts = np.array([np.bincount(each, minlength=9) + 0.01 for each in found], np.float32)
        return counts / np.linalg.norm(counts, axis=1, keepdims=True)

    monkeypatch.setattr(encoder, "encode", encode)
    monkeypatch.setattr(encoder, "fingerprint", lambda name: name)
    monkeypatch.setattr(encoder, "usual_spread", lambda name: 0.8)
    return seen


def distilled(labels, pile):
    return FewShotClassifier(encoder="topics", distil=True).fit(written(labels, 0), labels, pile)


def test_the_pupil_knows_what_the_encoder_knew_and_never_asks_it(read, monkeypatch, tmp_path):
    labels, truth = TOPICS * 2, TOPICS * 40
    model, new = distilled(labels, written(truth, 1)), written(truth, 2)
    for name in "encode", "fingerprint", "usual_spread":
        monkeypatch.delattr(encoder, name)
    alone = FewShotClassifier().fit(written(labels, 0), labels)
    assert model.score(new, truth) > max(0.97, alone.score(new, truth))
    assert model.confidence(new).mean() > 0.75
    why = model.explain(new[0])
    assert set(why["word"]) == {*new[0].split(), "(baseline)"}
    assert why["weight"].sum() == pytest.approx(model.decision_function(new)[0, 0], abs=1e-4)
    model.save(tmp_path / "model")
    for copy in FewShotClassifier.load(tmp_path / "model"), pickle.loads(pickle.dumps(model)):
        assert copy.get_params() == model.get_params()
        np.testing.assert_allclose(copy.confidence(new), model.confidence(new), atol=1e-6)


def test_the_encoder_reads_only_the_examples_and_a_sample(read, monkeypatch):
    monkeypatch.setattr(pile_module, "MAX_TAUGHT_TEXTS", 40)
    distilled(TOPICS * 2, written(TOPICS * 40, 1))
    assert len(read) == 6 + 40


def test_strays_do_not_become_examples(read):
    strays = [3, 4, 5, 6, 7] * 14
    model = distilled(TOPICS * 4, written(TOPICS * 30 + strays, 1))
    of_strays, of_members = (model.confidence(written(each, 2)) for each in (strays, TOPICS * 20))
    assert of_strays.mean() < 0.2 and of_members.mean() > 0.75


def test_several_labels_are_taught_too(read):
    labels = [[0], [1], [2], [0, 1], [1, 2]]
    model, truth = distilled(labels * 2, written(labels * 40, 1)), labels[:3] * 30
    alone = FewShotClassifier().fit(written(labels * 2, 0), labels * 2)
    new = written(truth, 2)
    assert model.score(new, truth) > alone.score(new, truth) + 0.1


@pytest.mark.parametrize("size", [1, 2, 7])
def test_a_handful_of_texts_does_no_harm(read, size):
    model = distilled(TOPICS * 2, written((TOPICS * 3)[:size], 1))
    assert model.predict(written(TOPICS * 2, 0)).tolist() == TOPICS * 2


def test_without_a_pile_it_is_the_word_model(read):
    with pytest.warns(UserWarning, match="nothing to teach on"):
        model = distilled(TOPICS, ["", " "])
    alone, new = FewShotClassifier().fit(written(TOPICS, 0), TOPICS), written(TOPICS, 1)
    np.testing.assert_array_equal(model.predict_proba(new), alone.predict_proba(new))
    assert not read


def test_a_code_book_alone_can_be_distilled(read):
    codebook = dict(zip(TOPICS, written(TOPICS, 0), strict=True))
    model = FewShotClassifier(encoder="topics", codebook=codebook, distil=True)
    model.fit([], [], written(TOPICS * 40, 1))
    assert model.score(written(TOPICS * 20, 2), TOPICS * 20) > 0.9


def test_there_must_be_an_encoder():
    with pytest.raises(InputError, match="no encoder to distil"):
        FewShotClassifier(distil=True).fit(["late", "rude"], [0, 1], ["slow"])


@pytest.mark.parametrize("several", [False, True])
def test_calibration_finds_the_line_that_made_the_labels(several):
    scores = np.random.default_rng(0).normal(0, 0.3, (4_000, 3))
    slopes, offsets = np.array([5, 7, 9] if several else [6, 6, 6]), np.array([-1, 0.2, 0.8])
    odds = scores * slopes + offsets
    found = _calibration(scores, expit(odds) if several else softmax(odds, axis=1), several)
    np.testing.assert_allclose(found, [slopes, offsets], atol=0.1)
