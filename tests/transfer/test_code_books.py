"""Classes' names and descriptions, and several labels a text."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.special import expit
from sklearn.model_selection import cross_val_score

from fewlabel import FewShotClassifier
from fewlabel.errors import InputError

TEXTS = [
    *("the bus came an hour late", "we were delayed again", "the driver was rude to me"),
    *("he shouted and insulted us", "dirty seats and litter", "the floor was filthy"),
    *("late, and the driver was rude", "a pleasant trip"),
]
LISTS = [["late"], ["late"], ["rude"], ["rude"], ["dirty"], ["dirty"], ["late", "rude"], []]
NAMES = ["dirty", "late", "rude"]
MATRIX = np.array([[name in labels for name in NAMES] for labels in LISTS], int)
QUERIES = ["the train was delayed and late", "filthy dirty seats and a rude driver", "a nice trip"]


def test_names_alone_sort_texts(tickets):
    model = FewShotClassifier(codebook=sorted(set(tickets.labels))).fit([], [], tickets.pile)
    assert model.score(tickets.pile, tickets.answers) > 0.6


@pytest.mark.parametrize("with_pile", [False, True])
@pytest.mark.parametrize("n_examples", [0, None])
def test_an_other_without_examples_leaves_the_classes_their_texts(tickets, n_examples, with_pile):
    names = sorted(set(tickets.labels))
    given = tickets.texts[:n_examples], tickets.labels[:n_examples], tickets.pile * with_pile
    plain, with_other = (
        FewShotClassifier(codebook=book).fit(*given) for book in (names, [*names, "other"])
    )
    asked = tickets.pile, tickets.answers
    assert with_other.score(*asked) > plain.score(*asked) - 0.1  # four of the 44 tickets
    taken = with_other.predict(tickets.pile) == "other"
    assert with_other.confidence(tickets.pile)[taken].max(initial=0) < 0.8


def test_descriptions_stand_for_codes_and_classes_without_examples_are_answered(tmp_path):
    codebook = {1: "football, tennis and other sports", 2: "banks and loans", 3: ["soup", "bread"]}
    model = FewShotClassifier(codebook=codebook).fit(["he scored a goal", "a sick dog"], [1, 4])
    model.save(tmp_path / "model")
    texts = ["a basketball match", "my mortgage", "a cheese sandwich", "my dog and cat"]
    for each in (model, FewShotClassifier.load(tmp_path / "model")):
        assert each.predict(texts).tolist() == [1, 2, 3, 4]


def test_names_that_say_nothing_change_nothing(tickets):
    codes = dict(zip(sorted(set(tickets.labels)), ["7", "A", "c3", "yes"], strict=True))
    coded = FewShotClassifier().fit(tickets.texts, [codes[label] for label in tickets.labels])
    unnamed = FewShotClassifier(use_names=False).fit(tickets.texts, tickets.labels)
    np.testing.assert_allclose(
        *(m.predict_proba(tickets.pile) for m in (coded, unnamed)), atol=1e-6
    )


def test_examples_overrule_names_that_mislead(tickets):
    names = sorted(set(tickets.labels))
    shifted = dict(zip(names, names[1:] + names[:1], strict=True))
    labels, answers = ([shifted[x] for x in each] for each in (tickets.labels, tickets.answers))
    named, unnamed = (FewShotClassifier(use_names=use).fit(tickets.texts, labels) for use in (1, 0))
    assert named.score(tickets.pile, answers) >= unnamed.score(tickets.pile, answers) - 0.03


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"codebook": ["sport", "B"]}, "'B' says nothing"),
        ({"codebook": ["A", "B"]}, "names say nothing"),
        ({"codebook": ["sport", "money"], "use_names": False}, "names say nothing"),
        ({"codebook": ["sport", None]}, "the label None"),
        ({"codebook": "sport"}, "codebook must be a list"),
        ({"codebook": ["sport", "money"], "g": "tfidf"}, "cannot use a code book"),
    ],
)
def test_a_code_book_that_cannot_work_is_refused(settings, message):
    with pytest.raises(InputError, match=message):
        FewShotClassifier(**settings).fit([], [])


def test_lists_give_lists_with_several_labels_or_none(tmp_path):
    model = FewShotClassifier().fit(TEXTS, LISTS)
    model.save(tmp_path / "model")
    expected = [["late"], ["dirty", "rude"], []]
    for each in (
        model,
        FewShotClassifier.load(tmp_path / "model"),
        pickle.loads(pickle.dumps(model)),
    ):
        assert each.predict(QUERIES) == expected
    assert model.score(QUERIES, [["late"], ["rude", "dirty"], ["late"]]) == pytest.approx(2 / 3)
    assert model.model_.answer(QUERIES).evidence[1].startswith("dirty: ")


@pytest.mark.parametrize("form", [np.array, csr_array, np.ndarray.tolist, pd.DataFrame])
def test_a_matrix_gives_a_matrix_with_the_probabilities_of_lists(form):
    by_lists = FewShotClassifier(use_names=False).fit(TEXTS, LISTS)
    model = FewShotClassifier().fit(TEXTS, form(MATRIX))
    np.testing.assert_allclose(*(m.predict_proba(QUERIES) for m in (model, by_lists)), atol=1e-6)
    expected = [[name in labels for name in NAMES] for labels in by_lists.predict(QUERIES)]
    np.testing.assert_array_equal(model.predict(QUERIES), expected)


def test_a_data_frames_columns_are_the_classes_in_their_order():
    model = FewShotClassifier().fit(TEXTS, pd.DataFrame(MATRIX, columns=NAMES)[NAMES[::-1]])
    assert model.classes_.tolist() == NAMES[::-1]
    assert model.predict(QUERIES[:1]).tolist() == [[0, 1, 0]]
    assert len(cross_val_score(FewShotClassifier(), TEXTS, MATRIX, cv=2, scoring="f1_micro")) == 2


def test_each_labels_words_add_up_to_its_log_odds():
    model = FewShotClassifier().fit(TEXTS, LISTS, unlabeled=QUERIES)
    totals = [model.explain(QUERIES[1], name)["weight"].sum() for name in NAMES]
    np.testing.assert_allclose(expit(totals), model.predict_proba(QUERIES)[1], atol=1e-5)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (np.array([[0, 2], [1, 0]]), "row 1 of the labels"),
        (np.array([[0, 1], [np.nan, 0]]), "row 2 of the labels"),
        ([["a"], None], "label 2 is missing"),
        ([["a"], [["b"]]], "label 2 is a list"),
        ([[], []], "no examples"),
    ],
)
def test_bad_lists_and_matrices_are_named(labels, message):
    with pytest.raises(InputError, match=message):
        FewShotClassifier().fit(["a", "b"], labels)
