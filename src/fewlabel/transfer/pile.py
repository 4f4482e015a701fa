"""The part of an unlabelled pile that a fit learns from."""

from typing import Any
from zlib import crc32

import numpy as np
import polars as pl

from fewlabel.text.columns import as_texts, is_blank

MAX_PILE_TEXTS = 1_500
MAX_PILE_BYTES = 8_000_000
_SCATTER = np.uint32(0x9E3779B1)  # a checksum alone keeps some order among similar texts


def sample_pile(texts: Any) -> pl.Series:
    """A sample of the distinct texts that depends on them alone, and not on their order.

    It takes the texts with the lowest checksums, so sampling the chunks of a file and then the
    chunks' samples gives the sample of the whole file.
    """
    texts = as_texts(texts)
    texts = texts.filter(~is_blank(texts))
    order = np.fromiter(map(crc32, texts.cast(pl.Binary)), np.uint32, len(texts)) * _SCATTER
    size = pl.col("text").str.len_bytes().cast(pl.Int64)
    return (
        pl.DataFrame({"text": texts, "order": order})
        .filter(pl.col("order").rank("dense") <= MAX_PILE_TEXTS)
        .unique("text")
        .sort("order", "text")
        .head(MAX_PILE_TEXTS)
        .filter(size.cum_sum() - size < MAX_PILE_BYTES)
        .get_column("text")
    )
