"""The ways in which scikit-learn's users hand over unlabelled texts."""

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import KFold, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.semi_supervised import SelfTrainingClassifier

from fewlabel import FewShotClassifier, Pile
from fewlabel.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")
FOLDS = KFold(2, shuffle=True, random_state=0)


@pytest.fixture(scope="module")
def numbers(tickets):
    return np.unique(tickets.labels, return_inverse=True)[1].tolist()


def test_a_pile_as_long_as_the_examples_reaches_each_fold_whole(tickets):
    texts, labels = np.array(tickets.texts), np.array(tickets.labels)
    pile = tickets.pile[: len(texts)]
    params = {"unlabeled": Pile(pd.Series(pile))}
    found = cross_validate(
        FewShotClassifier(), texts, labels, cv=FOLDS, params=params, return_estimator=True
    )
    for model, (rows, _) in zip(found["estimator"], FOLDS.split(texts), strict=True):
        direct = FewShotClassifier().fit(texts[rows], labels[rows], pile)
        np.testing.assert_array_equal(model.predict_proba(pile), direct.predict_proba(pile))


def test_a_list_is_warned_of_only_where_it_is_cut(tickets):
    pile = tickets.pile[: len(tickets.texts)]
    FewShotClassifier().fit(tickets.texts, tickets.labels, pile)
    given = (FewShotClassifier(), tickets.texts, tickets.labels)
    cross_validate(*given, cv=FOLDS, params={"unlabeled": tickets.pile})
    with pytest.warns(UserWarning, match=r"fewlabel\.Pile"):
        cross_validate(*given, cv=FOLDS, params={"unlabeled": pile})


@pytest.mark.parametrize("column", [list, np.array, lambda cells: pd.Series(cells, dtype=float)])
def test_marked_rows_are_the_pile(tickets, numbers, column):
    rows, marks = tickets.pile + tickets.texts, column([-1] * len(tickets.pile) + numbers)
    marked = FewShotClassifier().fit(rows, marks, unlabeled=-1)
    apart = FewShotClassifier().fit(tickets.texts, numbers, tickets.pile)
    np.testing.assert_array_equal(marked.predict_proba(rows), apart.predict_proba(rows))
    assert marked.score(rows, marks) == apart.score(tickets.texts, numbers) == 1


def test_minus_one_is_otherwise_a_class():
    texts, labels = ["awful, I hate it", "it is a table", "lovely, the best"], [-1, 0, 1]
    model = FewShotClassifier().fit(texts, labels, ["a chair"])
    assert model.predict(texts).tolist() == labels
    assert model.score(texts, [-1, -1, 1]) == pytest.approx(2 / 3)


def test_several_labels_take_no_mark():
    with pytest.raises(InputError, match="-1 marks no text among several labels"):
        FewShotClassifier().fit(["late", "rude"], [["a"], ["b"]], unlabeled=-1)


def test_self_training_labels_the_marked_rows(tickets, numbers):
    rows = np.array(tickets.texts + tickets.pile, object)
    marks = numbers + [-1] * len(tickets.pile)
    steps = make_pipeline(FunctionTransformer(rows.take), FewShotClassifier())
    trainer = SelfTrainingClassifier(steps, max_iter=2).fit(np.arange(len(rows))[:, None], marks)
    found = trainer.transduction_[len(numbers) :]
    truth = np.unique(tickets.answers, return_inverse=True)[1]
    assert (found >= 0).mean() > 0.3 and (found == truth)[found >= 0].mean() > 0.85
