"""What is known of a word before any task, and how words add up to a document.

Fitted weights are stored against these definitions: changing one needs a new model format.
"""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import autograd.numpy as anp
import numpy as np
import regex
from scipy.sparse import csr_array

from fewlabel.text.columns import gather, lengths
from fewlabel.text.negation import NEGATED
from fewlabel.text.ngrams import count_ngrams
from fewlabel.text.pieces import running
from fewlabel.text.sparse import scale_rows, with_values
from fewlabel.text.vectors import VectorTable, WordVectors
from fewlabel.text.words import LONGEST_WORD, WordCounts
from fewlabel.transfer.gradients import product

TRAITS = (
    "tokens",
    "token norm",
    "norm",
    "length",
    "rarity",
    "digit",
    "symbol",
    "script",
    "pieces",
    "negated",
)
GATED = ("vectors", "words")  # the views in which g gives each word a weight
_TYPICAL_LOGS = np.array([0, 2.3, 2.5, 1.7, 9])  # of the first traits
_COUNT_POWER = np.float32(0.8)
_CONTENT_NORM = 13.0  # function words have shorter vectors than this
_PLAIN_NORM = 6.75  # just below that of "not"
_NGRAM_POWER = 0.35
# The table was trained so that its first dimensions stand for the rest.
_LENGTH_DIMENSIONS = 32
_CLASSES = [regex.compile(each) for each in (r"\d", r"\p{L}", r"(?V1)[\p{L}--\p{Latin}]")]
_BITS = np.array([[1], [2], [4]], np.uint8)
_LEXICONS: WeakKeyDictionary[WordCounts, dict[VectorTable, Lexicon]] = WeakKeyDictionary()


class _Kinds(dict[int, int]):
    """Each character's bits for the _CLASSES that it is in."""

    def __missing__(self, code: int) -> int:
        self[code] = sum(1 << bit for bit, each in enumerate(_CLASSES) if each.match(chr(code)))
        return self[code]


_KINDS = _Kinds()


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
    def of(cls, counts: WordCounts, table: VectorTable) -> Lexicon:
        """Kept for as long as the counts are, since a fit scores the documents that it read."""
        by_table = _LEXICONS.setdefault(counts, {})
        if table not in by_table:
            by_table[table] = cls.of_words(counts.words, table)
        return by_table[table]

    @staticmethod
    def kept(counts: WordCounts, table: VectorTable) -> Lexicon | None:
        return _LEXICONS.get(counts, {}).get(table)

    @classmethod
    def of_words(cls, terms: list[str], table: VectorTable) -> Lexicon:
        words = _bare(terms)
        vectors, ngrams, letters = table.embed(words), count_ngrams(words), lengths(words)
        tokens = vectors.tokens
        n_tokens = tokens @ np.ones(tokens.shape[1])
        norm = np.sqrt(tokens @ np.einsum("td,td->t", vectors.table, vectors.table))
        rarest = vectors.ids[np.maximum.reduceat(tokens.indices, tokens.indptr[:-1])]
        sizes = [
            n_tokens,
            norm / np.sqrt(n_tokens),
            norm,
            np.minimum(letters, LONGEST_WORD),
            rarest,
        ]
        traits = np.zeros((len(words), len(TRAITS)))
        traits[:, :5] = np.log(sizes).T - _TYPICAL_LOGS
        if odd := [i for i, word in enumerate(words) if not (word.isalpha() and word.isascii())]:
            traits[odd, 5:8] = _spellings(gather(words, odd))
        traits[:, 8] = 2 * np.minimum(n_tokens / letters, 1) - 0.6
        traits[:, 9] = is_negated = lengths(terms) > letters
        n_ngrams = ngrams.indptr[1:] - ngrams.indptr[:-1]
        gate = (n_ngrams**_NGRAM_POWER * np.minimum(norm / _CONTENT_NORM, 1)).astype(np.float32)
        return cls(vectors, norm, traits, scale_rows(ngrams, gate), gate, is_negated)

    def along(self, directions: np.ndarray) -> np.ndarray:
        """Words × directions: the words' vectors along each row of `directions`."""
        # Not BLAS, whose rounding depends on the batch and whose idle threads hold the cores.
        return product(self.vectors.tokens, anp.einsum("td,kd->tk", self.vectors.table, directions))

    def tones(self, axes: np.ndarray) -> np.ndarray:
        """Words × tones: each word's vector along `axes[0]` or, if it is negated, `axes[1]`."""
        return self.own_tones(self.along(as_rows(anp.concatenate([axes[0], axes[1]], axis=1))))

    def own_tones(self, both: np.ndarray) -> np.ndarray:
        """From the words along the plain axes and then along the negated ones."""
        half = both.shape[1] // 2
        return anp.where(self.is_negated[:, None], both[:, half:], both[:, :half])

    def sizes(self, gates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """What `scales_from` needs of each word, given its weights in the GATED views."""
        heads = self.vectors.tokens @ self.vectors.table[:, :_LENGTH_DIMENSIONS]
        others = anp.concatenate([gates[:, 1:], self.ngram_gate[:, None]], axis=1)
        return heads * gates[:, :1], others * others

    @property
    def is_plain(self) -> np.ndarray:
        """True for words like "the" and "of"."""
        return self.norms < _PLAIN_NORM


def embed(terms: list[str], table: VectorTable) -> WordVectors:
    return table.embed(_bare(terms))


def _bare(terms: list[str]) -> list[str]:
    return [term.removeprefix(NEGATED) for term in terms]


def as_rows(columns: np.ndarray) -> np.ndarray:
    """The transpose, in single precision and with each row in one stretch of memory."""
    return anp.reshape(anp.ravel(columns.T), columns.shape[::-1]).astype(np.float32)


def _spellings(words: list[str]) -> np.ndarray:
    """Whether each word has a digit, is a symbol, and has a letter that is not Latin."""
    kinds = np.frombuffer("".join(words).translate(_KINDS).encode(), np.uint8)
    digit, letter, foreign = np.bitwise_or.reduceat(kinds, running(lengths(words))[:-1]) & _BITS > 0
    return np.array([digit, ~(digit | letter), foreign]).T


def damp(counts: csr_array) -> csr_array:
    """A repeated word counts for less each time."""
    return with_values(counts, counts.data**_COUNT_POWER)


def document_scales(values: csr_array, lexicon: Lexicon, gates: np.ndarray) -> list[np.ndarray]:
    """What brings each document to about unit length in the vector, word and n-gram views."""
    scales = scales_from(values, *lexicon.sizes(gates))
    return [scales[:, view] for view in range(scales.shape[1])]


def scales_from(values: csr_array, heads: np.ndarray, squares: np.ndarray) -> np.ndarray:
    """Documents × views, from `Lexicon.sizes`.

    The lengths are estimates that need neither a document's whole vector nor its n-grams, which
    would cost more than scoring it.
    """
    sums = product(values, heads)
    of_vectors = 5 * anp.einsum("ij,ij->i", sums, sums)
    of_others = product(with_values(values, np.square(values.data)), squares)
    return (anp.concatenate([of_vectors[:, None], of_others], axis=1) + 1e-8) ** -0.5
