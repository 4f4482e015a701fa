"""Lean each class's direction towards the English words that lie nearest to it.

Two examples fix a direction only roughly. The vocabulary's own clusters say what it is about.
"""

import autograd.numpy as anp
import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.vectors import VectorTable
from fewlabel.transfer.gradients import held

_NEAREST = 100


def feedback(directions: np.ndarray, table: VectorTable) -> np.ndarray:
    """For directions (dimensions × classes), those of their nearest words, about as long."""
    vectors, lengths = table.whole_words
    closeness = held(directions).T.astype(np.float32) @ vectors.T
    closeness /= lengths
    cuts = np.partition(closeness, -_NEAREST, axis=1)[:, -_NEAREST]
    classes, words = np.divmod(np.flatnonzero(closeness > cuts[:, None]), len(vectors))
    starts = np.searchsorted(classes, np.arange(len(cuts) + 1))
    nearest = csr_array((closeness[classes, words] - cuts[classes], words, starts), closeness.shape)
    means = (nearest @ vectors).T
    means /= np.linalg.norm(means, axis=0) + 1e-12
    return (means - means.mean(axis=1, keepdims=True)) * anp.mean(column_lengths(directions))


def column_lengths(matrix: np.ndarray) -> np.ndarray:
    return anp.sqrt(anp.sum(matrix**2, axis=0) + 1e-12)
