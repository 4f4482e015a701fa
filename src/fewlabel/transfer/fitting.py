"""From users' texts and labels to a model."""

from functools import cache
from importlib.metadata import version
from itertools import compress
from os import PathLike, fspath
from typing import Any

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.text.columns import as_texts, is_blank
from fewlabel.text.encoder import encode, fingerprint
from fewlabel.text.words import count_words
from fewlabel.transfer.default.function import KERNEL_LIMIT, DefaultG
from fewlabel.transfer.evidence import class_words
from fewlabel.transfer.functions import G, resolve_g
from fewlabel.transfer.interface import Examples
from fewlabel.transfer.labels import checked_labels, checked_weights, number_classes
from fewlabel.transfer.model import Model
from fewlabel.transfer.pile import sample_pile


def fit_model(
    texts: Any,
    labels: Any,
    unlabeled: Any = None,
    g: G = "default",
    encoder: str | PathLike[str] | None = None,
    sample_weight: Any = None,
    text_columns: list[str] | None = None,
) -> Model:
    """Apply the parameter function `g` to the examples and to a sample of the unlabelled texts."""
    function = resolve_g(g)
    name = fspath(g) if isinstance(g, str | PathLike) else type(g).__name__
    is_default = isinstance(function, DefaultG)
    if encoder is not None and not is_default:
        raise InputError(f"the g {name!r} counts words and cannot use an encoder: leave one out")
    encoder = None if encoder is None else fspath(encoder)
    texts = as_texts(texts)
    labels = checked_labels(labels, len(texts))
    weights = checked_weights(sample_weight, len(texts))
    classes, numbers = number_classes(list(compress(labels, weights)))
    texts, weights = texts.filter(weights > 0), weights[weights > 0]
    rows = _teaching_rows(texts, numbers)
    texts, numbers, weights = texts.gather(rows), numbers[rows], weights[rows]
    if unlabeled is not None and is_default and len(texts) < KERNEL_LIMIT:
        texts = pl.concat([texts, sample_pile(unlabeled).head(KERNEL_LIMIT - len(texts))])
    embeddings = None if encoder is None else encode(encoder, texts)
    examples = Examples(count_words(texts), numbers, len(classes), embeddings, weights)
    fitted = function.fit(examples)
    return Model(
        classes,
        fitted,
        class_words(examples, fitted),
        np.bincount(numbers).tolist(),
        {"g": name, "encoder": encoder},
        _version(),
        text_columns,
        None if encoder is None else fingerprint(encoder),
    )


def _teaching_rows(texts: pl.Series, numbers: np.ndarray) -> np.ndarray:
    """Sorted by text, so that not even rounding depends on the order of the examples."""
    # An empty example teaches nothing. It stays only where its class has no other.
    filled = ~is_blank(texts)
    if not filled.any():
        raise InputError("every labelled text is empty: label some rows that have text")
    rows = np.flatnonzero(filled | ~np.isin(numbers, numbers[filled]))
    return rows[texts.gather(rows).arg_sort().to_numpy()]


@cache
def _version() -> str:
    return version("fewlabel")
