"""Static word vectors, from a table of token vectors."""

from dataclasses import dataclass
from functools import cache, cached_property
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
from fewlabel.text.words import LONGEST_WORD

_AT_ONCE = 50


@dataclass(frozen=True)
class WordVectors:
    """Each word's vector is a weighted sum of its tokens' vectors: `tokens @ table`."""

    tokens: csr_array  # words × the tokens in use
    table: np.ndarray  # the tokens in use × dimensions
    ids: np.ndarray  # their numbers, which grow as tokens get rarer


class VectorTable:
    """A vector for each token, and the tokeniser that cuts words into them."""

    def __init__(self, vectors: Path, tokenizer: Path) -> None:
        self.vectors = load_file(vectors)["embedding.weight"]
        self.tokenizer = Tokenizer.from_file(str(tokenizer))
        digest = sha256(self.vectors.data)
        # WordLlama's releases differ only in this file's line ends.
        digest.update(tokenizer.read_bytes().replace(b"\r\n", b"\n").rstrip() + b"\n")
        self.checksum = digest.hexdigest()

    def embed(self, words: pl.Series) -> WordVectors:
        """The table knows names by their capitals, so a word in pieces is also tried with one.

        The spelling with fewer tokens counts, or half of each where they tie.
        """
        words = words.str.head(LONGEST_WORD)
        lower = self._count_tokens(words)
        sizes = np.diff(lower.indptr)
        tried = np.flatnonzero((sizes > 1) & words.str.contains("^[a-z]+$").to_numpy())
        capital = self._count_tokens(words.gather(tried).str.to_titlecase())
        share = (1 + np.sign(sizes[tried] - np.diff(capital.indptr), dtype=np.float32)) / 2
        kept = np.ones(len(words), np.float32)
        kept[tried] -= share
        placed = csr_array((share, (tried, np.arange(len(tried)))), (len(words), len(tried)))
        mixed = scale_rows(lower, kept) + placed @ capital
        mixed.sort_indices()
        tokens, used = drop_empty_columns(mixed)
        return WordVectors(tokens, self.vectors[used].astype(np.float32), used)

    @cached_property
    def whole_words(self) -> tuple[np.ndarray, np.ndarray]:
        """The vectors of the tokens that start an English word, and their lengths."""
        tokens = pl.Series(list(map(self.tokenizer.id_to_token, range(len(self.vectors)))))
        vectors = self.vectors[tokens.str.contains("^▁[A-Za-z]{3,}$").to_numpy()]
        vectors = vectors.astype(np.float32)
        return vectors, np.sqrt(np.einsum("ij,ij->i", vectors, vectors))

    def _count_tokens(self, words: pl.Series) -> csr_array:
        # Many words in one string are three times faster, and a line break joins no token.
        ended = (words + "\n").to_list()
        lines = [" ".join(ended[i : i + _AT_ONCE]) for i in range(0, len(ended), _AT_ONCE)]
        encodings = self.tokenizer.encode_batch_fast(lines, add_special_tokens=False)
        flat = np.fromiter(chain.from_iterable(each.ids for each in encodings), np.int32)
        is_break = flat == self.tokenizer.token_to_id("<0x0A>")
        starts = np.append(0, np.flatnonzero(is_break) - np.arange(len(words))).astype(np.int32)
        parts = (np.ones(starts[-1], np.float32), flat[~is_break], starts)
        return csr_array(parts, shape=(len(words), len(self.vectors)))


@cache
def wordllama_table() -> VectorTable:
    """The table that the WordLlama package installs."""
    # Not imported: the package would load an HTTP client and reconfigure logging.
    folder = Path(str(distribution("wordllama").locate_file("wordllama")))
    return VectorTable(
        folder / "weights/l2_supercat_256.safetensors",
        folder / "tokenizers/l2_supercat_tokenizer_config.json",
    )
