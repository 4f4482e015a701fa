"""Macro F1 and Cohen's kappa for two classes. scikit-learn's would cost more than the fits."""

import numpy as np

from fewlabel.study.mecac.names import KAPPA, MACRO_F1


def measures(truth: np.ndarray, labels: np.ndarray) -> dict[str, float]:
    confusion = np.bincount(2 * truth + labels, minlength=4).reshape(2, 2) / len(truth)
    actual, predicted, right = confusion.sum(axis=1), confusion.sum(axis=0), confusion.diagonal()
    chance = actual @ predicted
    return {
        MACRO_F1: float(np.mean(2 * right / (actual + predicted))),
        KAPPA: float((right.sum() - chance) / (1 - chance)),
    }
