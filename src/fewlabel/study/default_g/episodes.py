"""The varied tasks that the default g is trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np
import polars as pl

from fewlabel.study.default_g.sources import Source
from fewlabel.study.seeds import Seed, seeded
from fewlabel.study.tasks import STRAY
from fewlabel.study.untidy import REST, untidy_tasks
from fewlabel.text.encoder import usual_spread
from fewlabel.transfer.default.digest import room_for_examples
from fewlabel.transfer.default.learn import Episode
from fewlabel.transfer.interface import Examples, as_members

_SHOTS = (1, 2, 2, 2, 3, 4, 5, 8, 8, 16, 32, 64)
_CLASSES = (2, 2, 3, 5, 7, 10, 10, 10, 10, 20, 40, 150)
_MOST_EXAMPLES, _MOST_A_CLASS = 300, 4.5  # whichever allows more
_MOST_PILE, _MOST_QUERIES = 400, 200
_MOST_WORDS = 16_000  # in a task's examples, and again in its pile: this bounds a step's time

Texts = list[list[int]]  # each joins these rows of a source


def draw_episodes(sources: Sequence[Source], seed: int) -> Iterator[Episode]:
    # Few corpora are in other languages, so they take two turns.
    sources = [*sources, *(source for source in sources if source.is_foreign)]
    for number in count():
        rng, source = seeded(seed, "episode", number), sources[number % len(sources)]
        group = str(rng.choice(source.documents["group"].unique().sort()))
        documents = source.documents.filter(pl.col("group") == group)
        if rng.random() < (0.65 if source.has_lists else 0.1 * source.is_short):
            episode = _several_labels(rng, source, documents)
        else:
            episode = _one_label(rng, source, documents, (seed, "episode task", number))
        examples = episode.examples
        if len(examples.labels) - examples.n_names <= room_for_examples(examples.n_classes):
            yield episode


def _one_label(
    rng: np.random.Generator, source: Source, documents: pl.DataFrame, seed: Seed
) -> Episode:
    pile = str(rng.choice(["none", "queries", "separate"], p=[0.35, 0.5, 0.15]))
    (task,) = untidy_tasks(documents, 1, seed, **_draw_shape(rng, source, documents, pile))
    task = source.with_aliens(rng, task, far=rng.random() < 0.2)
    classes, labels = list(task.classes), task.example_labels
    answers, pile_answers = task.query_labels, task.pile_labels
    catch_all = classes.index(REST) if REST in classes else None
    # Odd tasks are useful only where there are enough examples to tell that they are odd.
    odd = rng.random() if len(labels) >= 4 * len(classes) and catch_all is None else 1
    if odd < 0.07 and len(classes) > 3:  # classes that are mixtures of topics
        classes = [""] * (len(classes) // 2)
        labels, answers, pile_answers = (
            np.where(each == STRAY, STRAY, each % len(classes))
            for each in (labels, answers, pile_answers)
        )
    elif 0.07 <= odd < 0.09:  # labels that the words do not tell
        labels, classes = rng.permutation(labels), [""] * len(classes)
    names, unseen = _draw_names(rng, source, classes)
    kept = ~np.isin(labels, unseen)
    if kept.any() and len(unseen) and rng.random() < 0.6:
        # Where rows were labelled as they came, a class has no example because it is rare.
        queries, piled = (
            ~np.isin(each, unseen) | (rng.random(len(each)) < len(classes) / (2 * len(labels)))
            for each in (answers, pile_answers)
        )
        queries[0] = True
        task = replace(task, query_rows=task.query_rows[queries], pile_rows=task.pile_rows[piled])
        answers, pile_answers = answers[queries], pile_answers[piled]
    # Code books end with "other", whether or not the table has such texts.
    if catch_all is None and rng.random() < (0.45 if len(unseen) else 0.07):
        catch_all, classes, names = len(classes), [*classes, REST], [*names, []]
        unseen = np.append(unseen, catch_all)
        answers, pile_answers = (
            np.where(e == STRAY, catch_all, e) for e in (answers, pile_answers)
        )
    if pile == "queries":
        task, pile_answers = replace(task, pile_rows=task.query_rows), answers
    texts = [rows[:, None].tolist() for rows in (task.example_rows[kept], task.pile_rows)]
    examples = _examples(source, texts[0], labels[kept], names, texts[1], len(classes))
    # Most classes that take the rest are called "other" or "no", and so are some that don't.
    called = rng.integers(len(classes)) if catch_all is None else catch_all
    chance = 0.7 / len(classes) if catch_all is None else 1 if called in unseen else 0.7
    if rng.random() < chance:
        examples = replace(examples, rest_like=np.arange(len(classes)) == called)
    queries = task.query_rows[:, None].tolist()
    return Episode(
        examples, source.joined(queries), answers, source.embedded(queries), pile_answers, catch_all
    )


def _draw_shape(
    rng: np.random.Generator, source: Source, documents: pl.DataFrame, pile: str
) -> dict[str, Any]:
    sizes = np.sort(documents["label"].drop_nulls().value_counts()["count"].to_numpy())
    sizes = sizes[sizes >= min(12, sizes[-2])]
    affordable = int(_MOST_WORDS / source.mean_words)
    size = int(rng.choice([10, 50, 150, 150, 150, 300]))
    shape: dict[str, Any] = {}
    has_rest = len(sizes) > 4 and rng.random() < 0.2
    classes = min(int(rng.choice(_CLASSES)), len(sizes))
    # Two classes mostly divide all the texts between them.
    chance = (0.05 if pile == "none" else 0.38) * (0.6 if classes == 2 else 1)
    has_strays = not has_rest and len(sizes) > 3 and rng.random() < chance
    if has_rest or has_strays:
        classes = min(classes, 2 * len(sizes) // 3)
        shape["strays"] = rng.uniform(0.05, 0.3 if pile == "none" and has_strays else 0.7)
        shape["near"] = rng.random() < 0.6
    if has_rest and rng.random() < 0.6:  # one topic, often rare, against everything else
        classes, shape["strays"], size = 1, 1 - 10 ** rng.uniform(-1.9, -0.15), _MOST_PILE
    shots = np.full(classes, rng.choice(_SHOTS))
    kind = rng.choice(["even", "any", "by share"], p=[0.7, 0.1, 0.2])
    if kind == "any":
        shots = rng.choice([1, 1, 2, 5, 10, 20, 20], classes)
    elif kind == "by share" and classes > 1:  # as when the first rows of a table are labelled
        shares = 0.95 * rng.dirichlet(np.full(classes, rng.choice([0.3, 1.0]))) + 0.05 / classes
        shots = rng.multinomial(max(shots.sum(), rng.choice([20, 100])), shares).clip(min=1)
        shape["shares"] = shares[:-1].tolist()
    if "shares" not in shape and classes > 1 and rng.random() < 0.25:  # one very common or rare
        shape["shares"] = [float(rng.choice([0.8, 10 ** rng.uniform(-1.8, -1)]))]
    elif "shares" not in shape and classes > 1 and rng.random() < 0.2:
        shape["shares"] = []  # even
    most = min(max(_MOST_EXAMPLES, _MOST_A_CLASS * classes), affordable)
    shrink = min(1, most / shots.sum())
    shots = (shots * shrink).astype(int).clip(1, sizes[-max(classes, 2)] // 2)
    if has_rest:
        more = rng.choice([2, 5]) if kind == "by share" else 1
        shape["rest"] = min(int(shots.mean() * more) or 1, affordable // 2)
    size = min(max(size, int(rng.choice([2, 5])) * classes), _MOST_PILE, max(affordable, 20))
    sizes_of_sets = {
        "queries": size if pile == "queries" else min(_MOST_QUERIES, max(affordable, 80)),
        "pile": size * (pile == "separate"),
    }
    return shape | sizes_of_sets | {"shots": shots.tolist()}


def _several_labels(rng: np.random.Generator, source: Source, documents: pl.DataFrame) -> Episode:
    """A corpus's own lists, or texts joined from one to three of its documents."""
    n_examples, n_queries = int(rng.choice([10, 20, 50, 50, 100, 200])), 150
    classes = documents["labels"].explode(empty_as_null=False).unique().sort().to_list()
    classes = rng.permutation(classes)[: rng.choice([4, 8, 15, 30, 50])].tolist()
    joins = np.ones(n_examples + n_queries, int)
    if not source.has_lists:
        joins = rng.choice([1, 2, 3], len(joins), p=rng.dirichlet([6, 3, 1]))
    shares = dict(zip(classes, rng.dirichlet(np.full(len(classes), 1.5)), strict=True))
    odds = np.array(
        [max((shares.get(c, 0) for c in each), default=0) for each in documents["labels"].to_list()]
    )
    has_none, share_of_none = odds == 0, rng.choice([0.01, 0.15])
    odds = np.sign(odds) if source.has_lists else odds
    odds = odds / odds.sum() + share_of_none * has_none / max(int(has_none.sum()), 1) + 1e-9
    joins = joins[np.cumsum(joins) <= len(odds)]
    chosen = documents[
        rng.permutation(rng.choice(len(odds), joins.sum(), False, odds / odds.sum()))
    ]
    starts = np.cumsum(joins) - joins
    has = np.array([[c in each for c in classes] for each in chosen["labels"].to_list()])
    labels = np.logical_or.reduceat(has, starts)
    texts = [part.tolist() for part in np.split(chosen["row"].to_numpy(), starts[1:])]
    names, unseen = _draw_names(rng, source, classes)
    n = min(n_examples, len(texts) // 2)
    kept = n * (len(unseen) < len(classes))
    pile = texts[n:] if rng.random() < 0.6 else []
    examples = _examples(source, texts[:kept], labels[:kept], names, pile, len(classes))
    return Episode(examples, source.joined(texts[n:]), labels[n:], source.embedded(texts[n:]))


def _draw_names(
    rng: np.random.Generator, source: Source, classes: list[str]
) -> tuple[Texts, np.ndarray]:
    """Each class's name, if any, and the classes that get no example."""
    kinds = {
        "none": 0.4,
        "plain": 0.33,
        "some": 0.04,
        "shuffled": 0.06,
        "alone": 0.1,
        "partly alone": 0.07,
    }
    kind = rng.choice(list(kinds), p=list(kinds.values()))
    described = rng.random() < (0.6 if source.has_lists else 0.2)
    names = [source.name_of(rng, label, described) for label in classes]
    can_be_alone = [bool(name) or label == REST for name, label in zip(names, classes, strict=True)]
    if kind == "none" or not any(names):
        return [[]] * len(classes), np.empty(0, int)
    if kind == "some":
        names = [name if rng.random() < 0.5 else [] for name in names]
    elif kind == "shuffled":
        names = [names[place] for place in rng.permutation(len(names))]
    share = {"alone": 1, "partly alone": rng.random()}.get(kind, 0)
    return names, np.flatnonzero(can_be_alone & (rng.random(len(classes)) < share))


def _examples(
    source: Source, texts: Texts, labels: np.ndarray, names: Texts, pile: Texts, n_classes: int
) -> Examples:
    """As a fit has them: a class without examples has a name, if only an empty one."""
    seen = as_members(labels, n_classes).any(axis=0)
    named = np.flatnonzero(np.array(list(map(bool, names))) | ~seen)
    documents = [*texts, *(names[k] for k in named), *pile]
    of_names = named if labels.ndim == 1 else as_members(named, n_classes)
    labels = np.concatenate([labels, of_names])
    examples = Examples(source.joined(documents), labels, n_classes, n_names=len(named))
    if source.encoder is None:
        return examples
    spread = usual_spread(source.encoder)
    return replace(examples, embeddings=source.embedded(documents), usual_spread=spread)
