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

from fewlabel.text.sparse import drop_empty_columns

_TABLE = "weights/l2_supercat_256.safetensors"
_TOKENIZER = "tokenizers/l2_supercat_tokenizer_config.json"
_LONGEST_WORD = 40
_AT_ONCE = 50


@dataclass(frozen=True)
class WordVectors:
    """Each word's vector is the sum of its tokens' vectors: `tokens @ table`."""

    tokens: csr_array  # words × the tokens in use
    table: np.ndarray  # the tokens in use × dimensions
    ids: np.ndarray  # their numbers, which grow as tokens get rarer

    @classmethod
    def of(cls, words: pl.Series) -> "WordVectors":
        # Many words in one string are three times faster, and a line break joins no token.
        heads = (words.str.head(_LONGEST_WORD) + "\n").to_list()
        lines = [" ".join(heads[i : i + _AT_ONCE]) for i in range(0, len(heads), _AT_ONCE)]
        encodings = tokenizer().encode_batch_fast(lines, add_special_tokens=False)
        flat = np.fromiter(chain.from_iterable(each.ids for each in encodings), np.int32)
        is_break = flat == tokenizer().token_to_id("<0x0A>")
        starts = np.append(0, np.flatnonzero(is_break) - np.arange(len(words))).astype(np.int32)
        flat = flat[~is_break]
        shape = (len(words), len(token_table()))
        tokens, used = drop_empty_columns(
            csr_array((np.ones(len(flat), "f4"), flat, starts), shape)
        )
        return cls(tokens, token_table()[used].astype(np.float32), used)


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
