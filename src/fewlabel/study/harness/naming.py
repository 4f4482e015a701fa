"""The ways in which a user might write a task's labels. Each gives a code book, in class order."""

from collections.abc import Callable
from functools import cache
from string import ascii_lowercase
from typing import Any

from fewlabel.study.corpus import load_codebook
from fewlabel.study.harness.trials import Corpus, Trial
from fewlabel.study.seeds import seeded
from fewlabel.text.names import class_texts

Codebook = dict[Any, str | None]
_CODES = ("A", "7", "other", "yes", "B2", "class 9")
_load_codebook = cache(load_codebook)


def real_names(corpus: Corpus, classes: list[str]) -> Codebook:
    """A class that goes by a number has its name in the corpus's code book."""
    book, found = _load_codebook(corpus.path), {}
    for label in classes:
        is_number = label.isdigit() and book[label]
        found[book[label] if is_number else label] = None if is_number else book[label]
    # A name that says nothing is repeated as a description, since a class must have some words.
    words = class_texts(list(found), list(found.values()))
    return {name: found[name] if text else name for name, text in zip(found, words, strict=True)}


def _shuffled(corpus: Corpus, trial: Trial) -> Codebook:
    rng = seeded(trial.seed, "shuffled names", trial.number)
    return real_names(corpus, rng.permutation(trial.task.classes).tolist())


def _meaningless(corpus: Corpus, trial: Trial) -> Codebook:
    """Codes, and then made-up words."""
    rng, size = seeded(trial.seed, "meaningless names", trial.number), trial.task.n_classes
    words = map("".join, rng.choice(list(ascii_lowercase), (size, 7)))
    return dict.fromkeys([*_CODES, *words][:size])


NAMINGS: dict[str, Callable[[Corpus, Trial], Codebook]] = {
    "numbers": lambda corpus, trial: dict.fromkeys(range(trial.task.n_classes)),
    "as stored": lambda corpus, trial: dict.fromkeys(trial.task.classes),
    "names": lambda corpus, trial: real_names(corpus, list(trial.task.classes)),
    "shuffled": _shuffled,
    "meaningless": _meaningless,
}
