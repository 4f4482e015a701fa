import numpy as np
import pytest

from fewlabel import FewShotClassifier
from fewlabel.study.default_g.ours import Scorer
from fewlabel.study.default_g.trials import load_trials
from fewlabel.transfer.functions import resolve_g


@pytest.mark.parametrize("kind", ["test", "pile"])
def test_the_study_measures_what_users_get(toy, kind):
    texts, trials = load_trials(*toy, [kind])
    task = trials[0].task
    examples, queries = texts.gather(task.example_rows), texts.gather(task.query_rows)
    pile = texts.gather(task.pile_rows) if kind == "pile" else queries
    measured = Scorer.load(texts, trials, ["default"]).both_ways(task)
    for unlabeled, found in zip([None, pile], measured, strict=True):
        model = FewShotClassifier().fit(examples, task.example_labels, unlabeled=unlabeled)
        np.testing.assert_allclose(found, model.predict_proba(queries), atol=1e-3)


def test_each_language_gets_its_own_g(toy):
    scorer = Scorer.load(*load_trials(*toy), ["tfidf", "naive-bayes"], ["de", "ja"])
    assert type(scorer.functions["de"]) is type(resolve_g("tfidf"))
    assert type(scorer.functions["ja"]) is type(resolve_g("naive-bayes"))
