"""From users' texts and labels to a model."""

from dataclasses import replace
from functools import cache
from importlib.metadata import version
from numbers import Integral
from os import PathLike, fspath
from typing import Any

import numpy as np

from fewlabel.errors import InputError
from fewlabel.text import encoder as encoders
from fewlabel.text.boilerplate import shared_passages, without_markup, without_passages
from fewlabel.text.columns import as_texts, gather, is_blank
from fewlabel.text.copies import copy_groups
from fewlabel.text.names import class_texts, is_rest_like, takes_the_rest
from fewlabel.text.words import WordCounts, count_words
from fewlabel.transfer.default.digest import room_for_pile
from fewlabel.transfer.default.function import DefaultG
from fewlabel.transfer.evidence import class_words
from fewlabel.transfer.functions import G, resolve_g
from fewlabel.transfer.interface import Examples, ParameterFunction, Weights, as_members
from fewlabel.transfer.labels import UNLABELLED, Labels, read_codebook, read_labels
from fewlabel.transfer.model import Model
from fewlabel.transfer.pile import sample_pile

_LIGHTEST_WEIGHT = 1e-3  # and its inverse is the heaviest: past these the fit changes no more


def fit_model(
    texts: Any,
    labels: Any,
    unlabeled: Any = None,
    g: G = "default",
    encoder: str | PathLike[str] | None = None,
    sample_weight: Any = None,
    text_columns: list[str] | None = None,
    codebook: Any = None,
    use_names: bool = True,
    distil: bool = False,
) -> Model:
    """Apply the parameter function `g` to the examples and to a sample of the unlabelled texts."""
    function, texts, described = resolve_g(g), as_texts(texts), read_codebook(codebook)
    encoder = None if encoder is None else fspath(encoder)
    if distil and encoder is None:
        raise InputError("there is no encoder to distil: name one, such as english")
    marked = isinstance(unlabeled, Integral) and unlabeled == UNLABELLED
    given = read_labels(labels, sample_weight, len(texts), list(described), marked)
    name = fspath(g) if isinstance(g, str | PathLike) else type(g).__name__
    # A g without tones was learned on single words.
    word_order = isinstance(function, DefaultG) and function.tone_axes is not None
    if isinstance(function, DefaultG):
        more = as_texts([] if marked or unlabeled is None else unlabeled)
        pile = gather(texts, given.unlabelled) + more
        examples, passages = _read(
            texts, given, pile, described, use_names, encoder, distil, word_order
        )
    else:
        _refuse_extras(name, encoder, described, given)
        given, passages = _teaching(texts, given), None
        counts = count_words(gather(texts, given.rows))
        weights = None if sample_weight is None else given.weights
        examples = Examples(counts, given.numbers, len(given.classes), weights=weights)
    fitted, m = _weights(function, examples, distil), len(examples.labels)
    scoring = fitted.score(examples.counts, examples.embeddings)
    if len(examples.counts) > m:
        shares = scoring.shares(slice(m, None))
    else:  # without a pile, the probabilities assume the examples' shares and next to no strays
        shares = np.append(scoring.probabilities.mean(axis=0), 0)
    return Model(
        classes=given.classes,
        weights=fitted,
        class_words=class_words(scoring, examples),
        class_sizes=examples.members[: m - examples.n_names].sum(axis=0).tolist(),
        settings={"g": name, "encoder": encoder, "codebook": described or None}
        | {"use_names": bool(use_names), "distil": bool(distil)},
        version=_version(),
        text_columns=text_columns,
        encoder_fingerprint=None
        if examples.embeddings is None
        else encoders.fingerprint(str(encoder)),
        form=given.form,
        passages=passages,
        shares=shares,
        word_order=word_order,
    )


def _weights(function: ParameterFunction, examples: Examples, distil: bool) -> Weights:
    if distil and isinstance(function, DefaultG) and examples.embeddings is not None:
        from fewlabel.transfer.default.distil import distil_g  # SciPy's optimisers load slowly

        return distil_g(function, examples)
    return function.fit(examples)


def _refuse_extras(g: str, encoder: str | None, described: dict[Any, Any], given: Labels) -> None:
    extras = {"an encoder": encoder is not None, "a code book": described}
    for extra, is_given in (extras | {"several labels a text": given.form != "one"}).items():
        if is_given:
            raise InputError(f"the g {g!r} counts words and cannot use {extra}: take the default g")


def _read(
    texts: list[str],
    given: Labels,
    pile: list[str],
    described: dict[Any, str | None],
    use_names: bool,
    encoder: str | None,
    distil: bool,
    word_order: bool,
) -> tuple[Examples, list[str]]:
    """The task as the default g takes it, and the passages that were cut from its texts."""
    classes, texts = given.classes.tolist(), without_markup(texts)
    sizes = as_members(given.numbers, len(classes)).sum(axis=0)
    unseen = {label for label, size in zip(classes, sizes, strict=True) if not size}
    shown = classes if use_names else [None] * len(classes)
    names = class_texts(shown, [described.get(label) for label in classes], unseen)
    given = _teaching(texts, given, np.array(list(map(bool, names))) if described else None)
    members = as_members(given.numbers, len(classes))
    named = np.flatnonzero(np.array(list(map(bool, names))) | ~members.any(axis=0))
    for label in (classes[k] for k in named if not names[k] and given.form == "one"):
        if not takes_the_rest(label):
            what = "says nothing" if use_names else "says nothing without its name"
            raise InputError(f"the class {label!r} {what}: describe it, or give an example")

    room = None if distil else room_for_pile(len(given.rows), len(named), len(classes))
    pile = without_markup(sample_pile(pile, distil)[:room])
    documents = gather(texts, given.rows) + pile
    passages = shared_passages(documents, members)
    documents = without_passages(documents, passages) + gather(as_texts(names), named)
    counts = count_words(documents, word_order)
    n = len(given.rows)
    rows, weights = _once_each(counts.take(np.arange(n + len(pile))), given)
    if len(weights):  # such as shares of 1, which would leave no example much of a say
        weights /= min(weights.max(), 1)
    order = np.insert(rows, len(weights), n + len(pile) + np.arange(len(named)))
    of_names = named if given.form == "one" else as_members(named, len(classes))
    examples = Examples(
        counts.take(order),
        np.concatenate([given.numbers[rows[: len(weights)]], of_names]),
        len(classes),
        None,
        np.append(weights.clip(_LIGHTEST_WEIGHT, 1 / _LIGHTEST_WEIGHT), np.ones(len(named))),
        len(named),
        np.array(list(map(is_rest_like, classes))) & use_names,
    )
    if encoder is not None and (len(rows) > len(weights) or not distil):
        embeddings = encoders.encode(encoder, gather(documents, order))
        spread = encoders.usual_spread(encoder)
        examples = replace(examples, embeddings=embeddings, usual_spread=spread)
    return examples, passages


def _teaching(texts: list[str], given: Labels, is_named: np.ndarray | None = None) -> Labels:
    """Sorted by text, so that not even rounding depends on the order of the examples."""
    texts, members = gather(texts, given.rows), as_members(given.numbers, len(given.classes))
    filled = ~is_blank(texts)
    taught = members[filled].any(axis=0) | (False if is_named is None else is_named)
    if not filled.any() and not taught.any():
        raise InputError(
            "every labelled text is empty: label some rows that have text"
            if len(texts)
            else "there are no examples, and the classes' names say nothing: describe the classes"
        )
    # An empty example teaches nothing. It stays only where its class has nothing else.
    kept = np.flatnonzero(filled | members[:, ~taught].any(axis=1))
    kept = np.array(sorted(kept.tolist(), key=texts.__getitem__), np.intp)
    return given._replace(
        rows=given.rows[kept], numbers=given.numbers[kept], weights=given.weights[kept]
    )


def _once_each(counts: WordCounts, given: Labels) -> tuple[np.ndarray, np.ndarray]:
    """The first of each text's copies, and for those that are examples their greatest weight.

    Copies with different labels all stay. `counts` has the examples and then the pile.
    """
    groups, n = copy_groups(counts), len(given.rows)
    labels = given.numbers if given.form == "one" else np.packbits(given.numbers, axis=1)
    keys = np.column_stack([groups[:n], labels])
    _, firsts, places = np.unique(keys, axis=0, return_index=True, return_inverse=True)
    weights = np.zeros(n)
    np.maximum.at(weights, firsts[places.ravel()], given.weights)
    rows = np.union1d(firsts, np.unique(groups, return_index=True)[1])
    rows = rows[(rows < n) | (np.diff(counts.matrix.indptr)[rows] > 0)]
    return rows, weights[rows[rows < n]]


@cache
def _version() -> str:
    return version("fewlabel")
