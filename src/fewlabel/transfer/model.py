"""A fitted classifier on raw texts: what Python, the command line and model files share."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from os import PathLike, fspath
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.limits import MAX_CLASSES
from fewlabel.text.columns import as_cells, as_texts, is_blank, is_missing
from fewlabel.text.words import WordCounts, count_words
from fewlabel.threads import even_runs
from fewlabel.transfer.evidence import lead, strongest_words, word_shares
from fewlabel.transfer.functions import resolve_g
from fewlabel.transfer.interface import Examples, Weights
from fewlabel.transfer.pile import sample_pile

__all__ = ["Answers", "Model", "fit_model", "sample_pile"]

_BATCH_BYTES = 256_000_000
_TOP_WORDS = 30


class Answers(NamedTuple):
    probabilities: np.ndarray  # texts × classes
    evidence: pl.Series  # the words that speak most for each text's likeliest class
    blank: np.ndarray  # True where a text is empty


@dataclass
class Model:
    """Class names with the weights that tell them apart."""

    classes: np.ndarray
    weights: Weights
    class_words: list[list[tuple[str, float]]]
    g: str
    encoder: str | None = None

    def scores(self, texts: Any) -> np.ndarray:
        return np.concatenate(list(starmap(self.weights.scores, self._batches(as_texts(texts)))))

    def probabilities(self, texts: Any) -> np.ndarray:
        return softmax(self.scores(texts))

    def answer(self, texts: Any) -> Answers:
        texts = as_texts(texts)
        scores, evidence = zip(*starmap(self._with_evidence, self._batches(texts)), strict=True)
        return Answers(softmax(np.concatenate(scores)), pl.concat(evidence), is_blank(texts))

    def explain(self, text: Any, label: Any = None) -> tuple[Any, pl.DataFrame]:
        """A class (the likeliest by default), and the parts of its lead over the other classes."""
        ((counts, embeddings),) = self._batches(as_texts([text]))
        views = self.weights.views(counts)
        sums = self.weights.add_up(views, embeddings)
        if label is None:
            place = int(sums.argmax())
        elif label in self.classes.tolist():
            place = self.classes.tolist().index(label)
        else:
            raise InputError(f"no class {label!r}: choose from {self.classes.tolist()}")
        shares = word_shares(counts, views, np.array([place]))
        parts = list(zip(counts.words.gather(counts.matrix.indices), shares, strict=True))
        parts.append(("(baseline)", float(lead(self.weights.bias)[place])))
        if self.weights.encoder_weights is not None:
            share = lead(embeddings @ self.weights.encoder_weights)[0, place]
            parts.append(("(encoder)", float(share)))
        table = pl.DataFrame(parts, {"word": pl.String, "weight": pl.Float64}, orient="row")
        table = table.with_columns(pl.col("weight") * self.weights.tempering(sums).item())
        return self.classes[place], table.sort("weight", descending=True, maintain_order=True)

    def top_words(self, n: int = 10) -> dict[Any, list[tuple[str, float]]]:
        """For each class, the words that add most to its examples' scores, with that amount."""
        pairs = zip(self.classes.tolist(), self.class_words, strict=True)
        return {name: words[:n] for name, words in pairs}

    def _with_evidence(
        self, counts: WordCounts, embeddings: np.ndarray | None
    ) -> tuple[np.ndarray, pl.Series]:
        views = self.weights.views(counts)
        sums = self.weights.add_up(views, embeddings)
        shares = word_shares(counts, views, sums.argmax(axis=1))
        return sums * self.weights.tempering(sums), strongest_words(counts, shares)

    def _batches(self, texts: pl.Series) -> Iterator[tuple[WordCounts, np.ndarray | None]]:
        # Large batches share the work on each word. Their memory grows with the classes.
        budget = _BATCH_BYTES / (1 + len(self.classes) / 20)
        for run in even_runs(texts.str.len_bytes().to_numpy() + 16, budget):
            yield count_words(texts[run]), _embed(self.encoder, texts[run])


def fit_model(
    texts: Any,
    labels: Any,
    unlabeled: Any = None,
    g: str | PathLike[str] = "default",
    encoder: str | PathLike[str] | None = None,
) -> Model:
    """Apply the parameter function `g` to the examples and to a sample of the unlabelled texts."""
    function = resolve_g(g)
    encoder = None if encoder is None else fspath(encoder)
    texts = as_texts(texts)
    classes, numbers = _number_classes(as_cells(labels, "labels"), len(texts))
    # An empty example teaches nothing. It stays only where its class has no other.
    filled = ~is_blank(texts)
    if not filled.any():
        raise InputError("every labelled text is empty: label some rows that have text")
    kept = filled | ~np.isin(numbers, numbers[filled])
    # Sorted, so that not even rounding depends on the order of the examples.
    order = texts.filter(kept).arg_sort().to_numpy()
    texts, numbers = texts.filter(kept).gather(order), numbers[kept][order]
    if unlabeled is not None:
        texts = pl.concat([texts, sample_pile(unlabeled)])
    examples = Examples(count_words(texts), numbers, len(classes), _embed(encoder, texts))
    weights = function.fit(examples)
    return Model(classes, weights, _class_words(examples, weights), fspath(g), encoder)


def softmax(scores: np.ndarray) -> np.ndarray:
    powers = np.exp(scores - scores.max(axis=1, keepdims=True))
    powers /= powers.sum(axis=1, keepdims=True)
    return powers


def _number_classes(labels: list[Any], n_texts: int) -> tuple[np.ndarray, np.ndarray]:
    if len(labels) != n_texts:
        raise InputError(f"{n_texts} texts but {len(labels)} labels: give one label for each text")
    for row, label in enumerate(labels, start=1):
        if not isinstance(label, str | int | float | np.generic) and not is_missing(label):
            raise InputError(f"label {row} is a {type(label).__name__}: use strings or integers")
        if is_missing(label) or (isinstance(label, str) and not label.strip()):
            raise InputError(f"label {row} is missing: pass unlabelled texts as `unlabeled`")
    if len({isinstance(label, str) for label in labels}) > 1:
        raise InputError("the labels mix strings and numbers: use one kind")
    classes = sorted(set(labels))
    if any(isinstance(label, float | np.floating) and not label.is_integer() for label in classes):
        raise InputError("the labels are continuous values: use strings or integers")
    if len(classes) < 2:
        found = f"one class, {str(classes[0])!r}" if len(classes) else "no examples"
        raise InputError(f"there is {found}: label examples of at least two classes")
    if len(classes) > MAX_CLASSES:
        raise InputError(
            f"{len(classes):,} classes are over the limit of {MAX_CLASSES:,}: "
            "check that these are the labels, or merge classes"
        )
    number_of = {label: number for number, label in enumerate(classes)}
    return np.array(classes), np.array([number_of[label] for label in labels])


def _embed(encoder: str | None, texts: pl.Series) -> np.ndarray | None:
    if encoder is None:
        return None
    from fewlabel.text.encoder import encode

    return encode(encoder, texts)


def _class_words(examples: Examples, weights: Weights) -> list[list[tuple[str, float]]]:
    counts, labels = examples.counts.take(np.arange(len(examples.labels))), examples.labels
    entry_classes = np.repeat(labels, np.diff(counts.matrix.indptr))
    shares = word_shares(counts, weights.views(counts), labels) / np.bincount(labels)[entry_classes]
    top = (
        pl.DataFrame({"label": entry_classes, "word": counts.matrix.indices, "share": shares})
        .group_by("label", "word")
        .sum()
        .filter(pl.col("share") > 0)
        .sort("share", "word", descending=[True, False])
        .group_by("label", maintain_order=True)
        .head(_TOP_WORDS)
    )
    class_words: list[list[tuple[str, float]]] = [[] for _ in range(examples.n_classes)]
    for label, word, share in top.iter_rows():
        class_words[label].append((counts.words[word], share))
    return class_words
