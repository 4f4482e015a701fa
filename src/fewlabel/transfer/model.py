"""A fitted classifier on raw texts: what Python, the command line and model files share."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from fewlabel.errors import InputError
from fewlabel.text import encoder as encoders
from fewlabel.text.boilerplate import without_markup, without_passages
from fewlabel.text.columns import as_texts, gather, is_blank, lengths
from fewlabel.text.words import count_words
from fewlabel.threads import even_runs
from fewlabel.transfer.evidence import strongest_words, word_shares
from fewlabel.transfer.interface import Weights
from fewlabel.transfer.labels import Form
from fewlabel.transfer.scoring import Scoring

_BATCH_BYTES = 256_000_000


class Answers(NamedTuple):
    probabilities: np.ndarray  # texts × classes
    evidence: list[str]  # the words that speak most for each text's answer
    blank: np.ndarray  # True where a text is empty
    confidence: np.ndarray  # the probability that the answer is right
    stray: np.ndarray  # the probability that the text fits no class
    chosen: np.ndarray  # texts × classes, True for each label of the answer


@dataclass
class Model:
    """Class names with the weights that tell them apart, and what made them."""

    classes: np.ndarray
    weights: Weights
    class_words: list[list[tuple[str, float]]]
    class_sizes: list[int | None]  # examples; format 1 did not record these and what follows
    settings: dict[str, Any]  # the parameters of FewShotClassifier
    version: str
    text_columns: list[str] | None = None
    encoder_fingerprint: str | None = None
    form: Form = "one"  # of the labels
    # Cut from every text, after its markup. None where texts are read as they are.
    passages: list[str] | None = None
    shares: np.ndarray | None = None  # of the classes and of none, as the probabilities assume
    word_order: bool = False  # how its words are counted

    @property
    def encoder(self) -> str | None:
        """The one that predicting needs."""
        return None if self.settings.get("distil") else self.settings["encoder"]

    @property
    def several(self) -> bool:
        """Whether a text may have several labels, or none."""
        return self.form != "one"

    def chosen(self, texts: Any) -> np.ndarray:
        return np.concatenate([batch.chosen for batch in self._batches(texts)])

    def leads(self, texts: Any) -> np.ndarray:
        return np.concatenate([batch.lead(batch.scores) for batch in self._batches(texts)])

    def scores(self, texts: Any) -> np.ndarray:
        return np.concatenate([batch.scores for batch in self._batches(texts)])

    def probabilities(self, texts: Any) -> np.ndarray:
        return np.concatenate([batch.probabilities for batch in self._batches(texts)])

    def confidence(self, texts: Any) -> np.ndarray:
        return np.concatenate([batch.confidence for batch in self._batches(texts)])

    def answer(self, texts: Any) -> Answers:
        texts = as_texts(texts)
        parts = [
            (self._evidence(b), b.probabilities, b.confidence, b.judgement.stray, b.chosen)
            for b in self._batches(texts)
        ]
        evidence, *arrays = zip(*parts, strict=True)
        probabilities, *others = map(np.concatenate, arrays)
        return Answers(probabilities, list(chain(*evidence)), is_blank(texts), *others)

    def explain(self, text: Any, label: Any = None) -> tuple[Any, list[tuple[str, float]]]:
        """A class (the likeliest by default), and the parts of its lead over the other classes."""
        (scoring,) = self._batches([text])
        if label is None:
            place = int(scoring.scores.argmax())
        elif label in self.classes.tolist():
            place = self.classes.tolist().index(label)
        else:
            raise InputError(f"no class {label!r}: choose from {self.classes.tolist()}")
        shares = word_shares(scoring, np.array([0]), np.array([place]))
        words = gather(scoring.counts.words, shares.indices)
        parts = list(zip(words, shares.data, strict=True))
        parts += [
            (f"({name})", scoring.lead(part).flat[place]) for name, part in scoring.wordless.items()
        ]
        tempered = [(word, float(part) * scoring.tempering.item()) for word, part in parts]
        return self.classes[place], sorted(tempered, key=lambda pair: -pair[1])

    def top_words(self, n: int = 10) -> dict[Any, list[tuple[str, float]]]:
        """For each class, the words that add most to its examples' scores, with that amount."""
        pairs = zip(self.classes.tolist(), self.class_words, strict=True)
        return {name: words[:n] for name, words in pairs}

    def _batches(self, texts: Any) -> Iterator[Scoring]:
        texts = as_texts(texts)
        # Large batches share the work on each word. Their memory grows with the classes.
        budget = _BATCH_BYTES / (1 + len(self.classes) / 20)
        for run in even_runs(lengths(texts) + 16, budget):
            batch = texts[run]
            if self.passages is not None:
                batch = without_passages(without_markup(batch), self.passages)
            yield self.weights.score(count_words(batch, self.word_order), self._embed(batch))

    def _evidence(self, scoring: Scoring) -> list[str]:
        rows, classes = np.nonzero(scoring.chosen)
        words = strongest_words(scoring, rows, classes)
        if not self.several:
            return words
        names = self.classes.tolist()
        by_text: list[list[str]] = [[] for _ in scoring.scores]
        for row, label, found in zip(rows.tolist(), classes.tolist(), words, strict=True):
            by_text[row].append(f"{names[label]}: {found}".rstrip())
        return list(map("; ".join, by_text))

    def _embed(self, texts: list[str]) -> np.ndarray | None:
        if self.encoder is None:
            return None
        if self.encoder_fingerprint and self.encoder_fingerprint != encoders.fingerprint(
            self.encoder
        ):
            raise InputError(
                f"the encoder {self.encoder!r} is not the one that the model was fitted with: "
                "put that one back, or train the model again"
            )
        return encoders.encode(self.encoder, texts)
