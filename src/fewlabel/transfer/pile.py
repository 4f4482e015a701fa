"""The part of an unlabelled pile that a fit learns from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import numpy as np

from fewlabel.text.columns import as_texts, gather, is_blank, lengths
from fewlabel.transfer.default.digest import MOST_PILE

MAX_TAUGHT_TEXTS = 3_000  # for an encoder to label
MAX_PILE_BYTES = 8_000_000
_SCATTER = np.uint32(0x9E3779B1)  # a checksum alone keeps some order among similar texts


@dataclass(frozen=True, eq=False)
class Pile:
    """Unlabelled texts for ``fit(unlabeled=...)`` that cross-validation hands whole to each fold.

    scikit-learn cuts any argument of `fit` that is as long as `X`, and this has no length.
    """

    texts: Any

    def __iter__(self) -> Iterator[str]:
        return iter(as_texts(self.texts))


def sample_pile(texts: Any, distil: bool = False) -> list[str]:
    """A sample of the distinct texts that depends on them alone, and not on their order.

    It takes the texts with the lowest checksums, so sampling the chunks of a file and then the
    chunks' samples gives the sample of the whole file.
    """
    texts, most = as_texts(texts), MAX_TAUGHT_TEXTS if distil else MOST_PILE
    order = np.fromiter(map(crc32, map(str.encode, texts)), np.uint32, len(texts)) * _SCATTER
    rows = np.flatnonzero(~is_blank(texts))
    lowest = np.unique(order[rows])[:most]
    rows = rows[order[rows] <= lowest.max(initial=0)]
    found = sorted(set(zip(order[rows].tolist(), gather(texts, rows), strict=True)))
    sample = [text for _, text in found[:most]]
    sizes = lengths(list(map(str.encode, sample)))
    return sample[: np.count_nonzero(sizes.cumsum() - sizes < MAX_PILE_BYTES)]
