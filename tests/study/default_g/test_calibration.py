from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from sklearn.calibration import calibration_curve

from fewlabel.study.default_g.calibration import calibration_table, reliability
from fewlabel.study.harness.measures import Answer, probability_bins


def bins_of(probabilities, truth):
    answer = Answer(probabilities.argmax(axis=1), probabilities=probabilities)
    return probability_bins(answer, SimpleNamespace(query_labels=truth))


def table_of(datasets):
    rows = [
        {"suite": "English", "shots": 2, "method": "m", "dataset": name, "bins": bins_of(*task)}
        for name, tasks in datasets.items()
        for task in tasks
    ]
    return calibration_table(pl.DataFrame(rows), seed=0)


def test_the_error_is_that_of_scikit_learns_reliability_curve():
    rng = np.random.default_rng(0)
    tasks = [(rng.dirichlet([0.4] * 4, n), rng.integers(4, size=n)) for n in (30, 80, 200)]
    probabilities, truth = (np.concatenate(part) for part in zip(*tasks, strict=True))
    confidence = probabilities.max(axis=1)
    right, said = calibration_curve(
        probabilities.argmax(axis=1) == truth, confidence, n_bins=10, strategy="uniform"
    )
    sizes = np.histogram(confidence, 10, (0, 1))[0]
    expected = np.average(np.abs(right - said), weights=sizes[sizes > 0])
    error, low, high = table_of({"a": tasks}).select("error", "low", "high").row(0)
    assert error == pytest.approx(expected)
    assert low < error < high
    curve = pl.DataFrame(reliability(np.array([bins_of(*task) for task in tasks])))
    np.testing.assert_allclose(curve.select("right", "confidence"), np.transpose([right, said]))


def test_tasks_pool_but_data_sets_do_not():
    sure = np.tile([0.75, 0.25], (4, 1))
    always, half = (sure, np.zeros(4)), (sure, np.array([0, 0, 1, 1]))
    errors = table_of({"both": [always, half], "timid": [always], "bold": [half] * 5})
    assert errors["error"].to_list() == pytest.approx([0, 0.25, 0.25, 0.5 / 3])
    assert errors["dataset"][-1] == "English mean"


def test_full_confidence_falls_in_the_last_bin():
    assert bins_of(np.array([[1.0, 0.0]]), np.array([1]))[1] == [0] * 9 + [1]
