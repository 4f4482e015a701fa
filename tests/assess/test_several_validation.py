import numpy as np
import polars as pl
import pytest
from sklearn.metrics import f1_score

from fewlabel.assess.folds import folds_for_several
from fewlabel.assess.several import SeveralTrial


def test_f1_is_that_of_scikit_learn():
    rng = np.random.default_rng(0)
    given = rng.random((60, 4)) < [0.5, 0.3, 0.2, 0.1]
    scores = given + rng.normal(size=given.shape)
    trial = SeveralTrial(given, scores > 0.5, np.ones(60), scores)
    for average, estimate in trial.ours._asdict().items():
        assert estimate.value == pytest.approx(f1_score(given, scores > 0.5, average=average))
        assert estimate.interval[0] < estimate.value < estimate.interval[1]
    best = max(f1_score(given.ravel(), scores.ravel() >= level) for level in scores.ravel())
    assert trial.svm.micro.value == pytest.approx(best)


def test_folds_hide_each_text_once_and_copies_together(table):
    texts = pl.concat([table["text"], table["text"][:2].str.to_uppercase()])
    members = np.column_stack([texts.str.contains(f"(?i){w}") for w in ("apple", "iron", "golf")])
    members[-1] = ~members[-1]  # a copy with other labels is kept
    folds = folds_for_several(texts, members)
    assert len(np.concatenate([fold.test for fold in folds])) == len(table) + 1
    for fold in folds:
        hidden, taught = (set(texts.gather(rows).str.to_lowercase()) for rows in fold[::-1])
        assert not hidden & taught
