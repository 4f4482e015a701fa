"""The part of an unlabelled pile that a fit learns from."""

from typing import Any
from zlib import crc32

import numpy as np

from fewlabel.text.columns import as_texts, gather, is_blank, lengths

MAX_PILE_TEXTS = 1_500
MAX_PILE_BYTES = 8_000_000
_SCATTER = np.uint32(0x9E3779B1)  # a checksum alone keeps some order among similar texts


def sample_pile(texts: Any) -> list[str]:
    """A sample of the distinct texts that depends on them alone, and not on their order.

    It takes the texts with the lowest checksums, so sampling the chunks of a file and then the
    chunks' samples gives the sample of the whole file.
    """
    texts = as_texts(texts)
    order = np.fromiter(map(crc32, map(str.encode, texts)), np.uint32, len(texts)) * _SCATTER
    rows = np.flatnonzero(~is_blank(texts))
    lowest = np.unique(order[rows])[:MAX_PILE_TEXTS]
    rows = rows[order[rows] <= lowest.max(initial=0)]
    found = sorted(set(zip(order[rows].tolist(), gather(texts, rows), strict=True)))
    sample = [text for _, text in found[:MAX_PILE_TEXTS]]
    sizes = lengths(list(map(str.encode, sample)))
    return sample[: np.count_nonzero(sizes.cumsum() - sizes < MAX_PILE_BYTES)]
