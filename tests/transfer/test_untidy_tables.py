"""Strays, copies, weights, markup and signatures."""

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import MultinomialNB

from fewlabel import FewShotClassifier
from fewlabel.errors import InputError

STRAYS = [
    f"{start} {topic}"
    for start in ("tell me a story about", "who painted", "I dream of")
    for topic in ("volcanoes", "a medieval king", "jazz piano", "the moon", "wild horses")
]
LETTER = "Dear team, my order {} has still not arrived although you promised delivery last week"


def fitted(tickets, texts=(), labels=(), pile=(), **options):
    everything = [*tickets.texts, *texts], [*tickets.labels, *labels]
    return FewShotClassifier().fit(*everything, unlabeled=[*tickets.pile, *pile], **options)


def assert_same_answers(first, second, texts):
    np.testing.assert_allclose(first.predict_proba(texts), second.predict_proba(texts), atol=1e-4)


@pytest.mark.parametrize("with_pile", [False, True])
def test_texts_that_fit_no_class_get_little_confidence(tickets, with_pile):
    pile = tickets.pile + STRAYS if with_pile else None
    model = FewShotClassifier().fit(tickets.texts, tickets.labels, pile)
    assert model.confidence(["", None, "..."]).tolist() == [0, 0, 0]
    assert model.confidence(["xqzvkj", "wwpfd gkkq", "今天天气很好", "Где мой кот"]).max() < 0.4
    assert model.confidence(STRAYS).mean() < 0.5 < 0.7 < model.confidence(tickets.pile).mean()


def test_strays_are_counted_on_a_line_of_their_own(tickets):
    counts = fitted(tickets, pile=STRAYS).count(tickets.pile + STRAYS)
    assert counts["count"].sum() == pytest.approx(len(tickets.pile + STRAYS))
    truth = {name: tickets.answers.count(name) for name in tickets.labels}
    for name, rows in (truth | {"(no class)": len(STRAYS)}).items():
        assert counts.loc[name, "low"] <= rows <= counts.loc[name, "high"]


def test_an_other_class_takes_strays_unlike_its_examples(tickets):
    examples = ["what is the capital of Peru", "sing me a song", "do penguins have knees"]
    model = fitted(tickets, examples, ["other"] * 3, STRAYS)
    assert np.mean(model.predict(STRAYS) == "other") > 0.8
    assert model.score(tickets.pile, tickets.answers) > 0.8


def test_confidence_does_not_depend_on_the_batch(tickets):
    model, texts = fitted(tickets), [*tickets.pile[:5], *STRAYS[:3], ""]
    alone = [model.confidence([text]).item() for text in texts]
    np.testing.assert_allclose(model.confidence(texts), alone, atol=1e-5)
    assert model.confidence([]).shape == (0,)


def test_copies_and_near_copies_count_once(tickets):
    once = fitted(tickets, [LETTER.format(1000)], ["delivery"])
    letters = [LETTER.format(number) for number in range(1000, 1040)]
    copies = [tickets.texts[0].lower() + " "] * 20
    labels = ["delivery"] * 40 + tickets.labels[:1] * 20
    often = fitted(tickets, letters + copies, labels, [LETTER.format(77_777), *copies])
    assert_same_answers(once, often, tickets.pile)


def test_a_weight_scales_an_example_and_0_drops_it(tickets):
    odd, ones = "the courier asked for a fee", [1] * len(tickets.texts)
    dropped = fitted(tickets, [odd], ["unheard of"], sample_weight=[*ones, 0])
    assert_same_answers(dropped, fitted(tickets), tickets.pile)
    models = [fitted(tickets, [odd], ["billing"], sample_weight=[*ones, w]) for w in (0.1, 1, 10)]
    place = models[0].classes_.tolist().index("billing")
    assert (np.diff([model.predict_proba([odd])[0, place] for model in models]) > 0).all()


def test_weights_in_naive_bayes_are_scikit_learns():
    texts, labels, weights = ["ant bee", "bee cat cat", "dog ant"], [0, 1, 1], [2, 0.5, 3]
    counts = CountVectorizer().fit_transform(texts)
    expected = MultinomialNB().fit(counts, labels, weights).predict_proba(counts)
    model = FewShotClassifier(g="naive-bayes").fit(texts, labels, sample_weight=weights)
    np.testing.assert_allclose(model.predict_proba(texts), expected, atol=1e-6)


@pytest.mark.parametrize("weights", [[1], [1, -1], [1, np.nan], ["a", "b"], [0, 0], 3])
def test_bad_weights_are_refused(weights):
    with pytest.raises(InputError, match="sample_weight"):
        FewShotClassifier().fit(["a", "b"], [0, 1], sample_weight=weights)


@pytest.mark.parametrize(
    "form",
    [
        '<html><body><p style="margin: 0">{}</p><br>&nbsp;</body></html>',
        "{}\n\nKind regards\nThe Acme shop, 1 High Street. This message is confidential.",
    ],
)
def test_markup_and_a_shared_signature_change_nothing(tickets, form, tmp_path):
    texts, pile = ([form.format(text) for text in each] for each in (tickets.texts, tickets.pile))
    FewShotClassifier().fit(texts, tickets.labels, pile).save(tmp_path / "model")
    found = FewShotClassifier.load(tmp_path / "model").predict_proba(pile)
    np.testing.assert_allclose(found, fitted(tickets).predict_proba(tickets.pile), atol=1e-3)


def test_minus_one_marks_an_unlabelled_text_among_named_classes(tickets):
    marked = [*tickets.labels, *[-1] * len(tickets.pile)]
    model = FewShotClassifier().fit(tickets.texts + tickets.pile, marked)
    assert_same_answers(model, fitted(tickets), tickets.pile)
    assert FewShotClassifier().fit(["a", "b"], [-1, 1]).classes_.tolist() == [-1, 1]


def test_a_dict_is_not_read_as_its_keys():
    with pytest.raises(InputError, match="not one dict"):
        FewShotClassifier().fit({"a": "cat", "b": "dog"}, [0, 1])
