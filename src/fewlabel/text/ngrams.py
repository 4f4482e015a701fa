"""Character n-grams of words, hashed."""

import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.columns import lengths
from fewlabel.text.pieces import running
from fewlabel.text.sparse import from_parts
from fewlabel.text.words import LONGEST_WORD

# Model files store bucket numbers, so the hash is ours and these values are part of the format.
LENGTHS = (2, 3, 4, 5)
BUCKET_BITS = 19
BUCKETS = len(LENGTHS) << BUCKET_BITS
_MULTIPLIER = np.uint32(0x9E3779B1)
_FIRST_BUCKETS = np.arange(len(LENGTHS), dtype=np.uint32)[:, None] << BUCKET_BITS
# For each number of letters: which lengths fit into it, and how many n-grams it has.
_FITS = np.arange(LONGEST_WORD + 3)[:, None] >= LENGTHS
_N_NGRAMS = _FITS.sum(axis=1).cumsum()


def count_ngrams(words: list[str]) -> csr_array:
    """Words × buckets, with rows of unit length.

    A word has a space on each side, so its start and end are n-grams of their own.
    """
    heads = [word[:LONGEST_WORD] for word in words]
    sizes = lengths(heads) + 2
    ends = sizes.cumsum()
    padded = f" {'  '.join(heads)} " + " " * max(LENGTHS)
    n, letters = int(sizes.sum()), np.frombuffer(padded.encode("utf-32-le"), np.uint32)
    buckets, state = np.empty((len(LENGTHS), n), np.uint32), letters[:n] * _MULTIPLIER
    for place, length in enumerate(LENGTHS):
        state = ((state ^ (state >> 15)) + letters[length - 1 : length - 1 + n]) * _MULTIPLIER
        buckets[place] = state
    buckets >>= 32 - BUCKET_BITS
    buckets += _FIRST_BUCKETS
    inside = _FITS.take(ends.repeat(sizes) - np.arange(n), axis=0)
    per_word = _N_NGRAMS[sizes]
    values = (1 / np.sqrt(per_word, dtype=np.float32)).repeat(per_word)
    found = buckets.T[inside].view(np.int32)
    return from_parts(values, found, running(per_word), BUCKETS)
