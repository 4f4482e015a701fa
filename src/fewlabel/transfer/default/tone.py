"""Directions of tone among the word vectors, learned once, as a few examples cannot."""

import numpy as np

from fewlabel.text.vectors import VectorTable
from fewlabel.text.words import WordCounts
from fewlabel.transfer.default.lexicon import Lexicon, damp
from fewlabel.transfer.default.parameters import TONES

_RIDGE = 10.0
# A negation turns a word's polarity round, and cancels its other tones.
_NEGATED = np.array([-0.9 * (tone == "polarity") for tone in TONES])
_TONAL_SHARE = 0.25  # of an axis's variance that lies between the classes, where they go by it


def learn_tones(counts: WordCounts, marks: np.ndarray, table: VectorTable) -> np.ndarray:
    """Dimensions × TONES, by ridge regression on `marks`: 1 for, -1 against, 0 for neither."""
    lexicon, values = Lexicon.of(counts, table), damp(counts.matrix)
    vectors = lexicon.vectors.tokens @ lexicon.vectors.table
    whole, negated = values @ vectors, values @ (vectors * lexicon.is_negated[:, None])
    lengths = np.linalg.norm(whole, axis=1, keepdims=True) + 1e-6
    axes = np.zeros((whole.shape[1], len(TONES)))
    for tone, column in enumerate(marks.T):
        if column.min() < 0 < column.max():
            texts = (whole + (_NEGATED[tone] - 1) * negated) / lengths
            points = texts[column != 0] - texts[column != 0].mean(axis=0)
            gram = points.T @ points + _RIDGE * np.eye(len(axes))
            axis = np.linalg.solve(gram, points.T @ column[column != 0])
            axes[:, tone] = axis / (texts @ axis).std()
    return axes.round(3)


def tone_axes(axes: np.ndarray) -> np.ndarray | None:
    """For plain words and for negated ones. None for a g that has learned no tone."""
    return np.array([axes, axes * _NEGATED], np.float32) if axes.any() else None


def tone_evidence(
    tones: np.ndarray, vectors: np.ndarray, anchors: np.ndarray, sizes: np.ndarray
) -> np.ndarray:
    """For each tone, the log odds that it parts the classes more than any direction does.

    `tones` and `vectors` have the examples first, and `anchors` averages those of each class.
    """
    anchors, sizes = anchors[:, sizes > 0], sizes[sizes > 0]
    if len(sizes) < 2:
        return np.zeros(tones.shape[1])

    def between(points: np.ndarray) -> np.ndarray:
        means = anchors.T @ points[: len(anchors)]
        return sizes @ (means - np.average(means, 0, sizes)) ** 2 / (len(sizes) - 1)

    usual = max(between(vectors).sum() / (vectors.var(axis=0).sum() + 1e-6), 1)
    found = between(tones) / (tones.var(axis=0) + 2 / len(tones))
    tonal = usual + _TONAL_SHARE * (sizes.mean() - 1)
    return (len(sizes) - 1) / 2 * (found / usual - found / tonal - np.log(tonal / usual))
