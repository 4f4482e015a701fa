"""What is known of a word before any task, and how words add up to a document.

Fitted weights are stored against these definitions: changing one needs a new model format.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import autograd.numpy as anp
import numpy as np
import regex
from scipy.sparse import csr_array

from fewlabel.text.columns import lengths
from fewlabel.text.negation import NEGATED
from fewlabel.text.ngrams import count_ngrams
from fewlabel.text.sparse import scale_rows, with_values
from fewlabel.text.vectors import VectorTable, WordVectors
from fewlabel.text.words import LONGEST_WORD, WordCounts
from fewlabel.transfer.gradients import product

TRAITS = ("tokens", "token norm", "norm", "length", "rarity", "digit", "symbol", "script", "pieces")
GATED = ("vectors", "words")  # the views in which g gives each word a weight
_COUNT_POWER = np.float32(0.8)
_CONTENT_NORM = 13.0  # function words have shorter vectors than this
_PLAIN_NORM = 6.75  # just below that of "not"
_NGRAM_POWER = 0.35
# The table was trained so that its first dimensions stand for the rest.
_LENGTH_DIMENSIONS = 32
_DIGIT, _LETTER = regex.compile(r"\d"), regex.compile(r"[\p{L}\d]")
_FOREIGN = regex.compile(r"(?V1)[\p{L}--\p{Latin}]")
_LEXICONS: WeakKeyDictionary[WordCounts, dict[VectorTable, "Lexicon"]] = WeakKeyDictionary()


@dataclass(frozen=True)
class Lexicon:
    """A row for each word."""

    vectors: WordVectors
    norms: np.ndarray  # of the vectors, were their tokens' at right angles
    traits: np.ndarray  # a column for each of TRAITS, about 0 for a typical English word
    ngrams: csr_array
    ngram_gate: np.ndarray  # the length of a word's row in `ngrams`
    is_negated: np.ndarray  # such a term is otherwise the same as its word

    @classmethod
    def of(cls, counts: WordCounts, table: VectorTable) -> "Lexicon":
        """Kept for as long as the counts are, since a fit scores the documents that it read."""
        by_table = _LEXICONS.setdefault(counts, {})
        if table not in by_table:
            by_table[table] = cls._of_words(counts.words, table)
        return by_table[table]

    @classmethod
    def _of_words(cls, terms: list[str], table: VectorTable) -> "Lexicon":
        words = [term.removeprefix(NEGATED) for term in terms]
        vectors, ngrams = table.embed(words), count_ngrams(words)
        tokens = vectors.tokens
        n_tokens = tokens @ np.ones(tokens.shape[1])
        norm = np.sqrt(tokens @ np.square(vectors.table).sum(axis=1))
        letters = lengths(words)
        rarest = vectors.ids[np.maximum.reduceat(tokens.indices, tokens.indptr[:-1])]
        traits = np.column_stack(
            [
                np.log(n_tokens),
                np.log(norm / np.sqrt(n_tokens)) - 2.3,
                np.log(norm) - 2.5,
                np.log(letters.clip(max=LONGEST_WORD)) - 1.7,
                np.log(rarest) - 9,
                *np.array(list(map(_spelling, words)), bool).reshape(-1, 3).T,
                2 * (n_tokens / letters).clip(max=1) - 0.6,
            ]
        )
        gate = np.diff(ngrams.indptr) ** _NGRAM_POWER * np.minimum(norm / _CONTENT_NORM, 1)
        ngrams, is_negated = scale_rows(ngrams, gate), lengths(terms) > letters
        return cls(vectors, norm, traits, ngrams, gate.astype(np.float32), is_negated)

    def tones(self, axes: np.ndarray) -> np.ndarray:
        """Words × tones: each word's vector along `axes[0]` or, if it is negated, `axes[1]`."""
        by_token = anp.einsum(
            "td,nkd->ntk", self.vectors.table, in_c_order(anp.swapaxes(axes, 1, 2))
        )
        plain, negated = (product(self.vectors.tokens, by_token[side]) for side in (0, 1))
        return anp.where(self.is_negated[:, None], negated, plain)

    @property
    def is_plain(self) -> np.ndarray:
        """True for words like "the" and "of"."""
        return self.norms < _PLAIN_NORM


def in_c_order(array: np.ndarray) -> np.ndarray:
    return anp.reshape(anp.ravel(array), array.shape).astype(np.float32)


def _spelling(word: str) -> tuple[bool, bool, bool]:
    """Whether it has a digit, is a symbol, and has a letter that is not Latin."""
    if word.isascii() and word.isalpha():
        return False, False, False
    return bool(_DIGIT.search(word)), not _LETTER.search(word), bool(_FOREIGN.search(word))


def damp(counts: csr_array) -> csr_array:
    """A repeated word counts for less each time."""
    return with_values(counts, counts.data**_COUNT_POWER)


def document_scales(values: csr_array, lexicon: Lexicon, gates: np.ndarray) -> list[np.ndarray]:
    """What brings each document to about unit length in the vector, word and n-gram views.

    `gates` has each word's weight in the first two. The lengths are estimates that need neither a
    document's whole vector nor its n-grams, which would cost more than scoring it.
    """
    heads = lexicon.vectors.tokens @ lexicon.vectors.table[:, :_LENGTH_DIMENSIONS]
    sums = product(values, heads * gates[:, :1])
    squares = with_values(values, np.square(values.data))
    squared = (
        5 * anp.einsum("ij,ij->i", sums, sums),
        product(squares, gates[:, 1] ** 2),
        squares @ lexicon.ngram_gate**2,
    )
    return [(length + 1e-8) ** -0.5 for length in squared]
