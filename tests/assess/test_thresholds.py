import numpy as np
import pytest

from fewlabel.assess.thresholds import DECIMALS, ConfidenceTally


def threshold(confidence, precision, chunks=1):
    tally = ConfidenceTally()
    for chunk in np.array_split(np.array(confidence, float), chunks):
        tally.add(chunk)
    return tally.threshold(precision)


@pytest.mark.parametrize("decimals", [1, 2, 9])
@pytest.mark.parametrize("precision", [0.301, 0.801, 0.951])
def test_agrees_with_trying_every_threshold(decimals, precision):
    confidence = np.random.default_rng(decimals).beta(3, 1, 500).round(decimals)
    shown = confidence.round(DECIMALS)
    best = min(level for level in shown if shown[shown >= level].mean() >= precision)
    found = threshold(confidence, precision, chunks=7)
    assert found[:2] == (best, (shown >= best).sum())
    assert found.precision == pytest.approx(shown[shown >= best].mean())


def test_tied_rows_go_together():
    assert threshold([0.99] * 2 + [0.85] * 100, 0.9)[:2] == (0.99, 2)
    assert threshold([0.9] * 7, 0.9) == (0.9, 7, 0.9)


@pytest.mark.parametrize("confidence", [[], [0.5, 0.8]])
def test_no_row_may_be_sure_enough(confidence):
    assert threshold(confidence, 0.9)[:2] == (np.inf, 0)
