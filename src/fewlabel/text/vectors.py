"""Static word vectors, from a table of token vectors."""

import re
from array import array
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from importlib.metadata import distribution
from itertools import repeat
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from scipy.sparse import csr_array

from fewlabel.text.columns import blocks, lengths
from fewlabel.text.pieces import running
from fewlabel.text.sparse import from_parts, renumber
from fewlabel.text.tokens import load_tokenizer
from fewlabel.text.words import LONGEST_WORD

_WHOLE_WORD = re.compile("▁[A-Za-z]{3,}")
_AT_ONCE = 50  # words
_MOST_KNOWN = 300_000
_HALF = 1 << 16  # added to the number of a token that counts half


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
        self.definition = tokenizer.read_text("utf-8")  # with line ends as on Linux
        self.tokenizer = load_tokenizer(self.definition)
        self._line_break = chr(self.tokenizer.encode("\n").ids[-1])
        self._known: dict[str, str] = {}  # words' tokens, with a character for each
        self._halved = range(_HALF, _HALF + len(self.vectors))
        digest = sha256(self.vectors.data)
        # WordLlama's releases differ only in this file's line ends.
        digest.update(self.definition.encode().rstrip() + b"\n")
        self.checksum = digest.hexdigest()

    def embed(self, words: list[str]) -> WordVectors:
        known = self._known
        found = list(map(known.get, words, repeat("")))
        if missing := [place for place, tokens in enumerate(found) if not tokens]:
            new = [words[place][:LONGEST_WORD] for place in missing]
            for place, word, tokens in zip(missing, new, self._best_spellings(new), strict=True):
                found[place] = known[word] = tokens
        if len(known) > _MOST_KNOWN:
            self._known = {}  # not cleared, as another thread may be reading it
        codes = np.frombuffer("".join(found).encode("utf-32-le"), np.int32)
        used, columns = renumber(codes & (_HALF - 1), len(self.vectors))
        shares = np.where(codes < _HALF, np.float32(1), np.float32(0.5))
        tokens = from_parts(shares, columns, running(lengths(found)), len(used))
        return WordVectors(tokens, self.vectors[used].astype(np.float32), used)

    @cached_property
    def whole_words(self) -> tuple[np.ndarray, np.ndarray]:
        """The vectors of the tokens that start an English word, and their lengths."""
        tokens = map(self.tokenizer.id_to_token, range(len(self.vectors)))
        vectors = self.vectors[[bool(_WHOLE_WORD.fullmatch(token or "")) for token in tokens]]
        vectors = vectors.astype(np.float32)
        return vectors, np.sqrt(np.einsum("ij,ij->i", vectors, vectors))

    def _best_spellings(self, words: list[str]) -> list[str]:
        """The table knows names by their capitals, so a word in pieces is also tried with one.

        The spelling with fewer tokens counts, or half of each where they tie.
        """
        found = self._tokens(words)
        tried = [
            i for i, w in enumerate(words) if len(found[i]) > 1 and w.isalpha() and w.isascii()
        ]
        for i, capital in zip(tried, self._tokens([words[i].title() for i in tried]), strict=True):
            if len(capital) < len(found[i]):
                found[i] = capital
            elif len(capital) == len(found[i]):
                found[i] = (found[i] + capital).translate(self._halved)
        return found

    def _tokens(self, words: list[str]) -> list[str]:
        # Many words in one string are faster, and a line break joins no token.
        lines = ["\n ".join(some) + "\n" for some in blocks(words, _AT_ONCE) if some]
        ids = array("I")
        for line in lines:
            ids.fromlist(self.tokenizer.encode(line, add_special_tokens=False).ids)
        return ids.tobytes().decode("utf-32").split(self._line_break)[:-1]


@cache
def wordllama_table() -> VectorTable:
    """The table that the WordLlama package installs."""
    # Not imported: the package would load an HTTP client and reconfigure logging.
    folder = Path(str(distribution("wordllama").locate_file("wordllama")))
    return VectorTable(
        folder / "weights/l2_supercat_256.safetensors",
        folder / "tokenizers/l2_supercat_tokenizer_config.json",
    )
