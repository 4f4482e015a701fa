"""The statistics of a task and of its words. Nothing here is learned."""

import autograd.numpy as anp
import numpy as np
from scipy.sparse import csr_array

from fewlabel.text.sparse import drop_empty_columns, with_values
from fewlabel.text.vectors import VectorTable
from fewlabel.transfer.default.lexicon import TRAITS, Lexicon, damp
from fewlabel.transfer.default.parameters import AXES, Parameters
from fewlabel.transfer.interface import Examples

_MOST_NGRAMS = 150_000
_SCALE_SAMPLE = 300


class Statistics:
    """Rows are the examples, then the pile."""

    def __init__(self, examples: Examples, table: VectorTable) -> None:
        counts, self.table = examples.counts, table
        self.labels, self.n_classes = examples.labels, examples.n_classes
        self.embeddings = examples.embeddings
        self.n_labelled, self.n_documents = len(self.labels), len(counts)
        self.weights = np.ones(self.n_labelled) if examples.weights is None else examples.weights
        self.class_sizes = np.bincount(self.labels, minlength=self.n_classes)
        self.log_sizes = np.log(self.class_sizes) - np.log(self.class_sizes).mean()
        self.members = np.eye(self.n_classes)[self.labels]
        self.words, self.lexicon = counts.words, Lexicon.of(counts.words, table)
        self.word_vectors = self.lexicon.vectors.tokens @ self.lexicon.vectors.table
        self.values = damp(counts.matrix)
        self.frequency = np.bincount(counts.matrix.indices, minlength=len(counts.words))
        self.of_words = self._word_statistics(counts.matrix)
        self.of_task = self._task_statistics()
        self.ngrams, self.buckets, self.ngram_weights = self._weighted_ngrams()

    def decide(self, g: Parameters, part: str) -> np.ndarray:
        """What a part of g makes of the task's statistics that its first axis names."""
        return anp.tensordot(np.array([self.of_task[name] for name in AXES[part][0]]), g[part], 1)

    def _word_statistics(self, counts: csr_array) -> np.ndarray:
        """A column for each of WORD_STATISTICS. All are 0 for a word that the fit has not seen."""
        frequency, m = self.frequency, self.n_labelled
        present = with_values(counts, np.ones_like(counts.data))
        bursts = with_values(counts, np.log(counts.data)).sum(axis=0) / (frequency + 1)

        members = csr_array((np.ones(m), (np.arange(m), self.labels)), (m, self.n_classes))
        by_class = present[:m].T @ members
        in_examples = by_class.sum(axis=1)
        pairs = in_examples * (in_examples - 1)
        alike = by_class.power(2).sum(axis=1) - in_examples
        chance = self.class_sizes @ (self.class_sizes - 1) / (m * (m - 1))

        # Whether the documents that hold a word are about that word, and resemble each other.
        vectors = self.word_vectors
        documents = _unit_rows(self.values @ vectors)
        documents -= documents.mean(axis=0)
        company = present.T @ documents
        fit = np.einsum("ij,ij->i", company, _unit_rows(vectors)) / (frequency + 1)
        cross = np.square(company).sum(axis=1) - present.T @ np.square(documents).sum(axis=1)
        # Counts saturate, so that a task far larger than those of training stays in range.
        return np.column_stack(
            [
                frequency / (frequency + 3) * 2,
                np.sqrt(frequency / self.n_documents) * 2,
                bursts * 2,
                (alike - chance * pairs) / (pairs + 2) * 3,
                in_examples / (in_examples + 3) * 2,
                (pairs - alike) / (pairs - alike + 10),
                fit * 5,
                cross / (frequency * (frequency - 1) + 2) * 10,
            ]
        )

    def _task_statistics(self) -> dict[str, float]:
        """Each is held to the range that training covers."""
        words = max(self.frequency.sum(), 1)
        pieces = self.frequency @ self.lexicon.traits[:, TRAITS.index("pieces")] / words
        return {
            "constant": 1.0,
            # High where the vectors fit the language badly.
            "pieces": np.tanh(2.5 * max(pieces, 0)),
            "length": np.clip(np.log(words / self.n_documents) - 3, -1.5, 2.5) / 2,
            "shots": min(np.log(self.class_sizes).mean(), 2.8) - 1,
            "thin": 3 * np.mean(1 / self.class_sizes) - 1,
            "largest": np.clip(np.log(self.class_sizes.max() / 20), 0, 1.5),
            "classes": min(np.log(self.n_classes / 8), 3) * 0.6,
            "imbalance": np.tanh(1.5 * self.log_sizes.std()),
            "pile": np.tanh((self.n_documents - self.n_labelled) / (self.n_labelled + 20)),
        }

    def _weighted_ngrams(self) -> tuple[csr_array, np.ndarray, np.ndarray]:
        """Words × n-grams, the n-grams' buckets, and weights that favour the rare ones."""
        ngrams, buckets = drop_empty_columns(self.lexicon.ngrams)
        frequency = with_values(ngrams, np.ones_like(ngrams.data)).T @ self.frequency
        if len(buckets) > _MOST_NGRAMS:
            kept = np.sort(np.argsort(-frequency, kind="stable")[:_MOST_NGRAMS])
            ngrams, buckets, frequency = ngrams[:, kept], buckets[kept], frequency[kept]
        weights = np.log1p(self.n_documents / (frequency + 0.5))
        sample = self.values[:: -(-self.n_documents // _SCALE_SAMPLE)]
        sums = sample @ ngrams
        actual = with_values(sums, sums.data**2) @ weights**2
        assumed = sample.power(2) @ self.lexicon.ngram_gate**2
        ratio = (actual / (assumed + 1e-8)).sum() / max(np.count_nonzero(assumed), 1)
        return ngrams, buckets, (weights / np.sqrt(ratio + 1e-8)).astype(np.float32)


def _unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / (np.linalg.norm(matrix, axis=1, keepdims=True) + 1e-8)
