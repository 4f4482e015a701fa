"""The statistics of a task and of its words. Nothing here is learned."""

from typing import Any

import autograd.numpy as anp
import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from fewlabel.text.sparse import drop_empty_columns, unit_rows, with_values
from fewlabel.text.vectors import VectorTable
from fewlabel.transfer.default.lexicon import TRAITS, Lexicon, damp
from fewlabel.transfer.default.parameters import AXES, TONES, Parameters
from fewlabel.transfer.default.tone import tone_evidence
from fewlabel.transfer.gradients import precision, side_by_side
from fewlabel.transfer.interface import Examples

_MOST_NGRAMS = 150_000
_SCALE_SAMPLE, _TONE_SAMPLE = 300, 6_000
_TONAL_NAMES = 3.0  # the variance of names such as "good" and "bad", where that of texts is 1


class Statistics:
    """Rows are the examples, then any classes' names, then the pile."""

    def __init__(
        self, examples: Examples, table: VectorTable, tone_axes: np.ndarray | None = None
    ) -> None:
        counts, self.table, self.tone_axes = examples.counts, table, tone_axes
        self.usual_spread = examples.usual_spread
        self.embeddings, self.n_classes = examples.embeddings, examples.n_classes
        self.n_labelled, self.n_documents = len(examples.labels), len(counts)
        self.n_names, self.n_examples = examples.n_names, self.n_labelled - examples.n_names
        rows = np.arange(self.n_documents)
        self.is_name = (rows >= self.n_examples) & (rows < self.n_labelled)
        self.weights = np.ones(self.n_labelled) if examples.weights is None else examples.weights
        self.examples = examples
        self._count_classes(examples)
        self.words, self.lexicon = counts.words, Lexicon.of(counts, table)
        self.word_vectors = self.lexicon.vectors.tokens @ self.lexicon.vectors.table
        self.values = damp(counts.matrix)
        self.frequency = np.bincount(counts.matrix.indices, minlength=len(counts.words))
        sums = self.values @ self.word_vectors
        self.documents = documents = unit_rows(sums)
        self.tones = np.zeros((self.n_documents, len(TONES)), np.float32)
        if tone_axes is not None:
            self.tones = self.values @ self.lexicon.tones(tone_axes)
        self.of_tones = self._tone_statistics(sums, documents)
        self.of_words = self._word_statistics(counts.matrix, documents)
        self.of_names = self._name_statistics(documents)
        self.of_task = self._task_statistics()
        self.ngrams, self.buckets, self.ngram_weights = self._weighted_ngrams()

    def inputs(self, part: str, more: dict[str, Any], axis: int = 0) -> np.ndarray:
        """What an axis of a part of g names, from `more` or else the task's statistics.

        Where some of `more` have a value for each text or class, there is a row for each.
        """
        known = self.of_task | more
        return side_by_side(*(known[name] for name in AXES[part][axis]))

    def decide(self, g: Parameters, part: str, more: dict[str, Any] | None = None) -> np.ndarray:
        """What a part of g makes of the inputs that its first axis names."""
        inputs, values = self.inputs(part, more or {}), g[part]
        return anp.dot(inputs, values) if values.ndim < 3 else anp.tensordot(inputs, values, 1)

    def _count_classes(self, examples: Examples) -> None:
        n, self.several = self.n_examples, examples.labels.ndim == 2
        self.members: np.ndarray = examples.members.astype(precision(self.n_labelled))
        self.labels = self.members.argmax(axis=1)
        self.examples_of = self.members[:n].sum(axis=0, dtype=float)
        self.class_sizes = self.examples_of.clip(min=1)
        self.log_sizes = np.log(self.class_sizes) - np.log(self.class_sizes).mean()
        # Each class as a mean of rows: its examples, or else its name.
        self.anchors = self.members / self.class_sizes.astype(self.members.dtype)
        self.anchors[n:] *= self.examples_of == 0
        sizes = np.diff(examples.counts.matrix.indptr)[: self.n_labelled]
        self.is_wordless = sizes.astype(self.anchors.dtype) @ self.anchors == 0
        self.rest_like = examples.rest_like is not None and examples.rest_like
        # A class's only example has nothing to be recognised by.
        self.testable = np.flatnonzero(self.examples_of[self.labels[:n]] > 1)

    def _word_statistics(self, counts: csr_array, documents: np.ndarray) -> np.ndarray:
        """A column for each of WORD_STATISTICS. All are 0 for a word that the fit has not seen."""
        frequency, n = self.frequency, self.n_examples
        holders = with_values(counts, np.ones_like(counts.data)).T  # words × documents
        bursts = np.bincount(counts.indices, np.log(counts.data), len(frequency)) / (frequency + 1)

        members = self.members[:n] / np.sqrt(self.members[:n].sum(axis=1, keepdims=True)).clip(1)
        roles = np.zeros((self.n_documents, 3))  # an example, one with a label, a name
        roles[:n, 0], roles[:n, 1], roles[:, 2] = 1, members.any(axis=1), self.is_name
        self.in_examples, in_members, in_names = (holders @ roles).T
        in_examples, sizes = self.in_examples, members.sum(axis=0, dtype=float)
        pairs = in_examples * (in_examples - 1)
        by_class = (holders if n == self.n_documents else holders[:, :n]) @ members
        alike = np.einsum("wk,wk->w", by_class, by_class, dtype=float) - in_members
        chance = (sizes @ sizes - roles[:, 1].sum()) / max(n * (n - 1), 1)

        # Whether the documents that hold a word are about that word, and resemble each other.
        vectors, documents = self.word_vectors, documents - documents.mean(axis=0)
        company = holders @ documents
        fit = np.einsum("ij,ij->i", company, unit_rows(vectors)) / (frequency + 1)
        cross = np.square(company).sum(axis=1) - holders @ np.einsum(
            "ij,ij->i", documents, documents
        )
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
                (in_names > 0) / in_names.clip(min=1),
            ]
        )

    def _name_statistics(self, documents: np.ndarray) -> dict[str, Any]:
        """For each name: its length, and whether it lies nearer its own examples than others."""
        n, m = self.n_examples, self.n_labelled
        named, lengths = self.labels[n:], np.diff(self.values.indptr)[n:m]
        tested = (self.examples_of[named] > 0) & (lengths > 0)
        own = np.zeros(self.n_names)
        if tested.any():
            means = self.anchors[:n].T @ documents[:n] - documents[~self.is_name].mean(axis=0)
            cosines = means[self.examples_of > 0] @ documents[n:m][lengths > 0].T
            cosines -= cosines.mean(axis=1, keepdims=True) * (cosines.shape[1] > 1)
            cosines -= cosines.mean(axis=0) * (len(cosines) > 1)
            rows = np.cumsum(self.examples_of > 0)[named[tested]] - 1
            own[tested] = cosines[rows, np.cumsum(lengths > 0)[tested] - 1]
            own /= np.sqrt(np.mean(cosines**2)) + 0.005
        # Under shuffled names, about a standard normal.
        evidence = own.sum() / np.sqrt(max(tested.sum(), 1))
        return {
            "name agreement": np.tanh(evidence / 3),
            "few names": 2 / max(tested.sum(), 1.5),
            "name fit": np.tanh(own / 2),
            "name length": np.log(lengths.clip(1, 30)) / 2,
            "no examples": self.examples_of[named] == 0,
        }

    def _tone_statistics(self, sums: np.ndarray, documents: np.ndarray) -> dict[str, np.ndarray]:
        """For each tone, whether the classes differ in it: by their examples and by their names."""
        tones = self.tones / (np.sqrt(np.einsum("ij,ij->i", sums, sums))[:, None] + 1e-6)
        rows = np.flatnonzero(~self.is_name)[:: -(-self.n_documents // _TONE_SAMPLE)]
        members = self.members[rows[rows < self.n_examples]]
        sizes = members.sum(axis=0)
        shown = tone_evidence(tones[rows], documents[rows], members / sizes.clip(1), sizes)
        named = np.zeros(len(TONES))
        if self.n_names > 1:
            named = np.tanh((tones[self.is_name].var(axis=0) / _TONAL_NAMES) ** 2)
        strength = (np.square(tones[rows]).sum(axis=0) + 3) / (len(rows) + 5)
        return {"tone shown": 3 * np.tanh(shown / 6), "tone named": named, "strength": strength}

    def _task_statistics(self) -> dict[str, float]:
        """Each is held to the range that training covers."""
        words = max(self.frequency.sum(), 1)
        by_word = self.lexicon.traits[:, TRAITS.index("pieces")]
        pieces = self.frequency @ by_word / words
        # A pile may be in other languages too; a few examples need its help to say what is usual.
        self.example_pieces = (self.in_examples @ by_word + 10 * pieces) / (
            self.in_examples.sum() + 10
        )
        lengths = np.diff(self.values.indptr)[~self.is_name]
        self.log_length = float(np.log1p(lengths).mean()) if len(lengths) else 2.7
        agreement = np.clip(1.5 * self.of_names["name agreement"], 0, 1)
        shown, named = self.of_tones["tone shown"], self.of_tones["tone named"]
        unseen, pile = np.mean(self.examples_of == 0), self.n_documents - self.n_labelled
        return {
            "constant": 1.0,
            # High where the vectors fit the language badly.
            "pieces": np.tanh(2.5 * max(pieces, 0)),
            "length": np.clip(np.log((lengths.sum() + 1e-3) / (len(lengths) + 7e-5)) - 3, -1.5, 2.5)
            / 2,
            "shots": min(np.log(self.class_sizes).mean(), 2.8) - 1,
            "thin": 3 * np.mean(1 / self.class_sizes) - 1,
            "largest": np.clip(np.log(self.class_sizes.max() / 20), 0, 1.5),
            "classes": min(np.log(self.n_classes / 8), 3) * 0.6,
            "imbalance": np.tanh(1.5 * self.log_sizes.std()),
            "pile": np.tanh(pile / (self.n_examples + 20)),
            "names": self.n_names / self.n_classes * max(agreement, unseen),
            "unseen": unseen,
            "some unseen": 4 * unseen * (1 - unseen),
            "wordless": float(self.is_wordless.any()),
            "several": float(self.several),
            "pile a class": np.tanh(np.log1p(pile / self.n_classes / 5) / 2),
            "tonal": expit(2 * shown + 6 * named - 4).max(),
            "opinions": 2 * np.tanh(np.log(self.of_tones["strength"][TONES.index("polarity")])),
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
