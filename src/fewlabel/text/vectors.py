"""Static word vectors, from the token table that the WordLlama package installs."""

from functools import cache
from importlib.metadata import distribution
from itertools import chain
from pathlib import Path

import numpy as np
import polars as pl
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer


def _installed(name: str) -> Path:
    # Not imported: the package would load an HTTP client and reconfigure logging.
    return Path(str(distribution("wordllama").locate_file(f"wordllama/{name}")))


@cache
def token_table() -> np.ndarray:
    """Tokens × dimensions, in half precision."""
    return load_file(_installed("weights/l2_supercat_256.safetensors"))["embedding.weight"]


@cache
def tokenizer() -> Tokenizer:
    return Tokenizer.from_file(str(_installed("tokenizers/l2_supercat_tokenizer_config.json")))


def count_tokens(words: pl.Series) -> csr_array:
    """Words × tokens. A word's vector is the sum of its tokens' vectors."""
    encodings = tokenizer().encode_batch_fast(words.to_list(), add_special_tokens=False)
    ids = [encoding.ids for encoding in encodings]
    starts = np.cumsum([0, *map(len, ids)])
    flat = np.fromiter(chain.from_iterable(ids), np.int32)
    return csr_array((np.ones(len(flat), np.float32), flat, starts), shape=(len(words), 32000))
