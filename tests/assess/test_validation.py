import numpy as np
import polars as pl
import pytest
from sklearn.metrics import precision_score, recall_score

from fewlabel.assess.folds import make_folds
from fewlabel.assess.trial import Trial
from fewlabel.assess.validation import CrossValidation
from fewlabel.transfer.fitting import fit_model


def trial_of(probabilities, given):
    return Trial(np.arange(len(given)), given, probabilities, probabilities.max(axis=1), given, 0)


def calibrated(rng, rows, classes, concentration):
    probabilities = rng.dirichlet(np.full(classes, concentration), rows)
    return probabilities, rng.multinomial(1, probabilities).argmax(axis=1)


def test_folds_test_each_distinct_text_once_and_never_learn_from_it():
    texts = pl.Series(["a", "a!", "b", "c", "d", "e", "b", "alone"])
    folds = make_folds(texts, np.array([0, 0, 0, 0, 1, 1, 1, 2]))
    assert sorted(np.concatenate([fold.test for fold in folds])) == [0, 2, 3, 4, 5, 6]
    for fold in folds:
        assert not set(texts[fold.train].str.strip_chars("!")) & set(texts[fold.test])
        assert 7 in fold.train


def test_the_fits_get_the_labels_own_names_in_any_order():
    seen = set()

    def fit(texts, labels, pile):
        seen.update(labels)
        return fit_model(texts, labels, pile)

    texts = pl.Series(["iron and steel", "steel and zinc", "apple and pear", "pear and plum"])
    classes = ["metal", "unused", "fruit"]
    trial = CrossValidation(texts, np.array([0, 0, 2, 2]), classes, texts[:0], fit).trial
    assert seen == {"metal", "fruit"}
    assert trial.ours == (4, 4, 0)


def test_precision_recall_and_the_baseline_are_scikit_learns():
    probabilities, given = calibrated(np.random.default_rng(0), 200, 4, 0.5)
    trial = trial_of(probabilities, given)
    for ours, theirs in (trial.precision, precision_score), (trial.recall, recall_score):
        expected = theirs(given, probabilities.argmax(axis=1), average=None)
        assert [ours(label).value for label in range(4)] == pytest.approx(expected)
    assert trial.majority.right == max((given == label).sum() for label in range(4))


def test_a_level_holds_the_rows_that_its_confidence_lets_through():
    top = np.array([0.9996, 0.8, 0.8, 0.6127])
    trial = trial_of(np.column_stack([top, 1 - top]), np.array([0, 0, 1, 1]))
    found = [(*level[:2], level.accuracy.right) for level in trial.answered([1, 0.75, 0.5, 0.25])]
    assert found == [(0.612, 1, 2), (0.8, 0.75, 2), (0.999, 0.25, 1)]


@pytest.mark.parametrize("power", [1, 0.5])
def test_planted_errors_are_found_by_a_timid_classifier_too(power):
    rng = np.random.default_rng(0)
    probabilities, given = calibrated(rng, 500, 10, 0.1)
    probabilities = probabilities**power / (probabilities**power).sum(axis=1, keepdims=True)
    assert len(trial_of(probabilities, given).suspects()) <= 5
    given[:50] = (given[:50] + rng.integers(1, 10, 50)) % 10
    suspects = trial_of(probabilities, given).suspects()
    assert (suspects < 50).sum() >= max(35, len(suspects) / 2)
