"""The part of an unlabelled pile that a fit learns from."""

from typing import Any

import polars as pl

from fewlabel.text.columns import as_texts, is_blank

MAX_PILE_TEXTS = 1_500
MAX_PILE_BYTES = 8_000_000
_SEED = 0


def sample_pile(texts: Any) -> pl.Series:
    """A seeded sample of the distinct texts, whatever their order.

    It takes the texts with the lowest hashes, so sampling the chunks of a file and then the
    chunks' samples gives the sample of the whole file.
    """
    texts = as_texts(texts)
    text = pl.col("text")
    size = text.str.len_bytes().cast(pl.Int64)
    return (
        texts.filter(~is_blank(texts))
        .to_frame()
        .with_columns(order=text.hash(_SEED))
        .unique("order")
        .bottom_k(MAX_PILE_TEXTS, by="order")
        .sort("order")
        .filter(size.cum_sum() - size < MAX_PILE_BYTES)
        .get_column("text")
    )
