"""Lean each class's direction towards the English words that lie nearest to it.

Two examples fix a direction only roughly. The vocabulary's own clusters say what it is about.
"""

from functools import cache

import autograd.numpy as anp
import numpy as np
import polars as pl
from autograd.tracer import getval

from fewlabel.text.vectors import token_table, tokenizer

_NEAREST = 100


def feedback(directions: np.ndarray) -> np.ndarray:
    """For directions (dimensions × classes), those of their nearest words, about as long."""
    vectors, lengths = _whole_words()
    closeness = getval(directions).T.astype(np.float32) @ vectors.T / lengths
    closeness -= np.partition(closeness, -_NEAREST, axis=1)[:, -_NEAREST, None]
    means = (closeness.clip(min=0) @ vectors).T
    means /= np.linalg.norm(means, axis=0) + 1e-12
    return (means - means.mean(axis=1, keepdims=True)) * anp.mean(column_lengths(directions))


def column_lengths(matrix: np.ndarray) -> np.ndarray:
    return anp.sqrt(anp.sum(matrix**2, axis=0) + 1e-12)


@cache
def _whole_words() -> tuple[np.ndarray, np.ndarray]:
    tokens = pl.Series(list(map(tokenizer().id_to_token, range(len(token_table())))))
    vectors = token_table()[tokens.str.contains("^▁[A-Za-z]{3,}$").to_numpy()].astype(np.float32)
    return vectors, np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
