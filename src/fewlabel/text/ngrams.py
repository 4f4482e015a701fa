"""Character n-grams of words, hashed."""

import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.columns import lengths
from fewlabel.text.words import LONGEST_WORD

# Model files store bucket numbers, so the hash is ours and these values are part of the format.
LENGTHS = (2, 3, 4, 5)
BUCKET_BITS = 19
BUCKETS = len(LENGTHS) << BUCKET_BITS
_MULTIPLIER = np.uint32(0x9E3779B1)


def count_ngrams(words: list[str]) -> csr_array:
    """Words × buckets, with rows of unit length.

    A word has a space on each side, so its start and end are n-grams of their own.
    """
    padded = [f" {word[:LONGEST_WORD]} " for word in words]
    sizes = lengths(padded).astype(np.int32)
    letters = np.frombuffer("".join(padded).encode("utf-32-le"), np.uint32)
    room = np.repeat(np.cumsum(sizes), sizes) - np.arange(len(letters))
    buckets = np.empty((len(letters), len(LENGTHS)), np.int32)
    state = letters * _MULTIPLIER
    for place, length in enumerate(LENGTHS):
        state = ((state ^ (state >> 15)) + np.roll(letters, 1 - length)) * _MULTIPLIER
        buckets[:, place] = (state >> (32 - BUCKET_BITS)) + (place << BUCKET_BITS)
    per_word = sum(np.maximum(sizes - length + 1, 0) for length in LENGTHS)
    values = np.repeat(np.float32(1) / np.sqrt(per_word, dtype=np.float32), per_word)
    starts = np.concatenate([[0], np.cumsum(per_word)], dtype=np.int32)
    inside = np.column_stack([room >= length for length in LENGTHS])
    return csr_array((values, buckets[inside], starts), shape=(len(words), BUCKETS))
