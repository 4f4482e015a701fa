"""Static word vectors, from the token table that the WordLlama package installs."""

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from importlib.metadata import distribution
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from fewlabel.text.sparse import drop_empty_columns, scale_rows

_TABLE = "weights/l2_supercat_256.safetensors"
_TOKENIZER = "tokenizers/l2_supercat_tokenizer_config.json"
_LONGEST_WORD = 40
_AT_ONCE = 50


@dataclass(frozen=True)
class WordVectors:
    """Each word's vector is a weighted sum of its tokens' vectors: `tokens @ table`."""

    tokens: csr_array  # words × the tokens in use
    table: np.ndarray  # the tokens in use × dimensions
    ids: np.ndarray  # their numbers, which grow as tokens get rarer

    @classmethod
    def of(cls, words: pl.Series) -> "WordVectors":
        """The table knows names by their capitals, so a word in pieces is also tried with one.

        The spelling with fewer tokens counts, or half of each where they tie.
        """
        words = words.str.head(_LONGEST_WORD)
        lower = _count_tokens(words)
        sizes = np.diff(lower.indptr)
        tried = np.flatnonzero((sizes > 1) & words.str.contains("^[a-z]+$").to_numpy())
        capital = _count_tokens(words.gather(tried).str.to_titlecase())
        share = (1 + np.sign(sizes[tried] - np.diff(capital.indptr), dtype=np.float32)) / 2
        kept = np.ones(len(words), np.float32)
        kept[tried] -= share
        placed = csr_array((share, (tried, np.arange(len(tried)))), (len(words), len(tried)))
        mixed = scale_rows(lower, kept) + placed @ capital
        mixed.sort_indices()
        tokens, used = drop_empty_columns(mixed)
        return cls(tokens, token_table()[used].astype(np.float32), used)


def _count_tokens(words: pl.Series) -> csr_array:
    # Many words in one string are three times faster, and a line break joins no token.
    ended = (words + "\n").to_list()
    lines = [" ".join(ended[i : i + _AT_ONCE]) for i in range(0, len(ended), _AT_ONCE)]
    encodings = tokenizer().encode_batch_fast(lines, add_special_tokens=False)
    flat = np.fromiter(chain.from_iterable(each.ids for each in encodings), np.int32)
    is_break = flat == tokenizer().token_to_id("<0x0A>")
    starts = np.append(0, np.flatnonzero(is_break) - np.arange(len(words))).astype(np.int32)
    parts = (np.ones(starts[-1], np.float32), flat[~is_break], starts)
    return csr_array(parts, shape=(len(words), len(token_table())))


@cache
def token_table() -> np.ndarray:
    """Tokens × dimensions, in half precision."""
    return load_file(_installed(_TABLE))["embedding.weight"]


@cache
def tokenizer() -> Tokenizer:
    return Tokenizer.from_file(str(_installed(_TOKENIZER)))


@cache
def vectors_checksum() -> str:
    digest = sha256(token_table().data)
    digest.update(_installed(_TOKENIZER).read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


def _installed(name: str) -> Path:
    # Not imported: the package would load an HTTP client and reconfigure logging.
    return Path(str(distribution("wordllama").locate_file(f"wordllama/{name}")))
