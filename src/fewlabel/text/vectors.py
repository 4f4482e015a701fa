"""Static word vectors, from a table of token vectors."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from importlib.metadata import distribution
from itertools import chain
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_array
from tokenizers import Tokenizer

from fewlabel.text.columns import gather
from fewlabel.text.sparse import drop_empty_columns, scale_rows
from fewlabel.text.words import LONGEST_WORD

_WHOLE_WORD = re.compile("▁[A-Za-z]{3,}")
_AT_ONCE = 50
_MOST_KNOWN = 300_000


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
        self._line_break = chr(self.tokenizer.encode("\n").ids[-1])
        self._known: dict[str, str] = {}  # words' tokens, with a character for each
        digest = sha256(self.vectors.data)
        # WordLlama's releases differ only in this file's line ends.
        digest.update(tokenizer.read_bytes().replace(b"\r\n", b"\n").rstrip() + b"\n")
        self.checksum = digest.hexdigest()

    def embed(self, words: list[str]) -> WordVectors:
        """The table knows names by their capitals, so a word in pieces is also tried with one.

        The spelling with fewer tokens counts, or half of each where they tie.
        """
        words = [word[:LONGEST_WORD] for word in words]
        lower = self._count_tokens(words)
        sizes = np.diff(lower.indptr)
        tried = np.flatnonzero(
            (sizes > 1) & np.array([w.isascii() and w.isalpha() for w in words], bool)
        )
        capital = self._count_tokens(list(map(str.capitalize, gather(words, tried))))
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
        tokens = map(self.tokenizer.id_to_token, range(len(self.vectors)))
        vectors = self.vectors[[bool(_WHOLE_WORD.fullmatch(token or "")) for token in tokens]]
        vectors = vectors.astype(np.float32)
        return vectors, np.sqrt(np.einsum("ij,ij->i", vectors, vectors))

    def _count_tokens(self, words: list[str]) -> csr_array:
        known = self._known
        new = [word for word in words if word not in known]
        # Many words in one string are three times faster, and a line break joins no token.
        lines = ["\n ".join(new[i : i + _AT_ONCE]) + "\n" for i in range(0, len(new), _AT_ONCE)]
        # Not as a batch, whose threads do not survive a fork.
        encodings = (self.tokenizer.encode(line, add_special_tokens=False) for line in lines)
        ids = "".join(map(chr, chain.from_iterable(each.ids for each in encodings)))
        known.update(zip(new, ids.split(self._line_break), strict=False))
        if len(known) > _MOST_KNOWN:
            self._known = {}  # not cleared, as another thread may be reading it
        found = list(map(known.__getitem__, words))
        starts = np.cumsum([0, *map(len, found)], dtype=np.int32)
        flat = np.frombuffer("".join(found).encode("utf-32-le"), np.int32).copy()
        parts = (np.ones(len(flat), np.float32), flat, starts)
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
