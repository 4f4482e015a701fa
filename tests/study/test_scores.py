import numpy as np
import polars as pl
import pytest
from scipy import stats

from fewlabel.study.scores import load_scores, paired_difference, save_scores, summarise

A, B = np.random.default_rng(0).random((2, 12))


def scores(corpus="x", **methods):
    return pl.DataFrame(
        {"corpus": corpus, "method": method, "task": task, "score": score}
        for method, values in methods.items()
        for task, score in enumerate(values)
    )


def test_the_interval_is_students():
    row = summarise(scores(a=A, b=B), ["method"]).row(1)
    expected = stats.ttest_1samp(B, 0).confidence_interval()
    assert row == pytest.approx(("b", B.mean(), *expected, 12))


def test_corpora_count_the_same_and_the_interval_is_welchs():
    both = pl.concat([scores("x", a=A), scores("y", a=B[:4])])
    expected = stats.ttest_ind(A / 2, -B[:4] / 2, equal_var=False).confidence_interval()
    mean = (A.mean() + B[:4].mean()) / 2
    assert summarise(both, [], across="corpus").row(0) == pytest.approx((mean, *expected, 16))


def test_differences_pair_by_task_and_skip_what_one_method_lacks():
    shuffled = scores(a=A, b=B[:8]).sample(fraction=1, shuffle=True, seed=0)
    row = paired_difference(shuffled, "a", "b").select("low", "high", "tasks").row(0)
    assert row == pytest.approx((*stats.ttest_rel(A[:8], B[:8]).confidence_interval(), 8))


@pytest.mark.parametrize(
    ("other", "expected"),
    [(A - 0.01, "holds"), (A + 0.01, "fails"), (A, "undecided"), ([-5.0], "undecided")],
)
def test_verdicts(other, expected):
    assert paired_difference(scores(a=A, b=other), "a", "b")["verdict"].item() == expected


def test_only_whole_tables_of_scores_are_stored(tmp_path):
    path = tmp_path / "scores.parquet"
    save_scores(scores(a=A), path)
    for bad, fault in [(scores(a=[np.nan]), "missing"), (pl.concat([scores(a=A)] * 2), "two")]:
        with pytest.raises(ValueError, match=fault):
            save_scores(bad, path)
    assert load_scores(path).equals(scores(a=A))
