"""The statistics of a task and of its words. Nothing here is learned."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.sparse import drop_empty_columns, with_values
from fewlabel.transfer.interface import Examples
from fewlabel.transfer.rich.gradients import row_products
from fewlabel.transfer.rich.lexicon import TRAITS, Lexicon, damp

WORD_STATISTICS = (
    "documents",
    "share",
    "bursts",
    "purity",
    "examples",
    "clashes",
    "fit",
    "cluster",
)
TASK_STATISTICS = ("constant", "pieces", "length", "shots", "classes", "pile")
_MOST_NGRAMS = 150_000
_SCALE_SAMPLE = 300


class Statistics:
    """Rows are the examples, then the pile, then (in training) queries that a fit must not see."""

    def __init__(self, examples: Examples, n_hidden: int = 0) -> None:
        counts = examples.counts
        self.labels, self.n_classes = examples.labels, examples.n_classes
        self.embeddings = examples.embeddings
        self.n_labelled, self.n_seen = len(self.labels), len(counts) - n_hidden
        self.class_sizes = np.bincount(self.labels, minlength=self.n_classes)
        self.lexicon = Lexicon.of(counts.words)
        self.values = damp(counts.matrix)
        seen = counts.matrix[: self.n_seen]
        self.frequency = np.bincount(seen.indices, minlength=seen.shape[1])
        self.of_words = self._word_statistics(seen)
        self.of_task = self._task_statistics()
        self.ngrams, self.buckets, self.ngram_weights = self._weighted_ngrams()

    @cached_property
    def ngram_products(self) -> np.ndarray:
        return row_products(self.values @ self.ngrams, self.ngram_weights)

    def _word_statistics(self, seen: csr_array) -> np.ndarray:
        """A column for each of WORD_STATISTICS. All are 0 for a word that the fit has not seen."""
        frequency, m = self.frequency, self.n_labelled
        present = with_values(seen, np.ones_like(seen.data))
        bursts = with_values(seen, np.log(seen.data)).sum(axis=0) / (frequency + 1)

        members = csr_array((np.ones(m), (np.arange(m), self.labels)), (m, self.n_classes))
        by_class = present[:m].T @ members
        in_examples = by_class.sum(axis=1)
        pairs = in_examples * (in_examples - 1)
        alike = by_class.power(2).sum(axis=1) - in_examples
        chance = self.class_sizes @ (self.class_sizes - 1) / (m * (m - 1))

        # Whether the documents that hold a word are about that word, and resemble each other.
        vectors = self.lexicon.vectors.tokens @ self.lexicon.vectors.table
        documents = _unit_rows(self.values[: self.n_seen] @ vectors)
        documents -= documents.mean(axis=0)
        company = present.T @ documents
        fit = np.einsum("ij,ij->i", company, _unit_rows(vectors)) / (frequency + 1)
        cross = np.square(company).sum(axis=1) - present.T @ np.square(documents).sum(axis=1)
        # Counts saturate, so that a task far larger than those of training stays in range.
        return np.column_stack(
            [
                frequency / (frequency + 3) * 2,
                np.sqrt(frequency / self.n_seen) * 2,
                bursts * 2,
                (alike - chance * pairs) / (pairs + 2) * 3,
                in_examples / (in_examples + 3) * 2,
                (pairs - alike) / (pairs - alike + 10),
                fit * 5,
                cross / (frequency * (frequency - 1) + 2) * 10,
            ]
        )

    def _task_statistics(self) -> np.ndarray:
        """One for each of TASK_STATISTICS, held to the range that training covers."""
        words = max(self.frequency.sum(), 1)
        pieces = self.frequency @ self.lexicon.traits[:, TRAITS.index("pieces")] / words
        return np.array(
            [
                1,
                np.tanh(2.5 * max(pieces, 0)),
                np.clip(np.log(words / self.n_seen) - 3, -1.5, 2.5) / 2,
                min(np.log(self.class_sizes).mean(), 4) - 1,
                min(np.log(self.n_classes / 8), 2),
                np.tanh((self.n_seen - self.n_labelled) / (self.n_labelled + 20)),
            ]
        )

    def _weighted_ngrams(self) -> tuple[csr_array, np.ndarray, np.ndarray]:
        """Words × n-grams, the n-grams' buckets, and weights that favour the rare ones."""
        ngrams, buckets = drop_empty_columns(self.lexicon.ngrams)
        frequency = with_values(ngrams, np.ones_like(ngrams.data)).T @ self.frequency
        if len(buckets) > _MOST_NGRAMS:
            kept = np.sort(np.argsort(-frequency, kind="stable")[:_MOST_NGRAMS])
            ngrams, buckets, frequency = ngrams[:, kept], buckets[kept], frequency[kept]
        weights = np.log1p(self.n_seen / (frequency + 0.5))
        sample = self.values[: self.n_seen : -(-self.n_seen // _SCALE_SAMPLE)]
        sums = sample @ ngrams
        actual = with_values(sums, sums.data**2) @ weights**2
        assumed = sample.power(2) @ self.lexicon.ngram_gate**2
        ratio = (actual / (assumed + 1e-8)).sum() / max(np.count_nonzero(assumed), 1)
        return ngrams, buckets, (weights / np.sqrt(ratio + 1e-8)).astype(np.float32)


def _unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / (np.linalg.norm(matrix, axis=1, keepdims=True) + 1e-8)
