"""Train the default g on the corpora that a fold does not hold out."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.study.corpus import in_split, load_codebook, load_corpus
from fewlabel.study.default_g.episodes import draw_episodes
from fewlabel.study.default_g.sources import Source
from fewlabel.study.default_g.tones import by_polarity, tone_marks
from fewlabel.text.vectors import wordllama_table
from fewlabel.text.words import count_words
from fewlabel.transfer.default.function import DefaultG
from fewlabel.transfer.default.learn import learn_default_g, learn_encoder_part
from fewlabel.transfer.default.tone import learn_tones

_ALIENS = 150  # texts that each corpus lends the others
_ENCODED_A_TEXT, _ENCODED_A_CORPUS = 300, 160_000  # characters, since encoding is slow
_POLARITIES = dict.fromkeys(("positive", "negative", "neutral"))

Corpus = tuple[pl.DataFrame, dict[str, str | None]]  # documents and their code book


def train_g(
    corpora: list[Path],
    held_out: dict[str, Any],
    tones: dict[str, Any],
    without: str | None,
    learning: dict[str, Any],
    seed: int,
    model: Path,
) -> None:
    loaded, learned = load_training(corpora, held_out, tones)
    episodes = draw_episodes(as_sources(loaded), seed)
    _write(learn_default_g(episodes, without=without, tones=learned, **learning), model)


def train_encoder_part(
    g: Path,
    corpora: list[Path],
    held_out: dict[str, Any],
    tones: dict[str, Any],
    learning: dict[str, Any],
    seed: int,
    model: Path,
) -> None:
    """With the English encoder on every corpus, so that g also meets one that does not suit."""
    loaded = load_training(corpora, held_out, tones)[0]
    sources = as_sources([(_affordable(documents), book) for documents, book in loaded])
    others = [s for place, s in enumerate(sources) if s.is_foreign or place % 4 == 0]
    sources = [replace(source, encoder="english") for source in sources]
    sources += [replace(source, encoder="multilingual") for source in others]
    start = DefaultG.from_dict(json.loads(g.read_bytes()))
    _write(learn_encoder_part(start, draw_episodes(sources, seed), **learning), model)


def load_training(
    corpora: list[Path], held_out: dict[str, Any], tones: dict[str, Any]
) -> tuple[list[Corpus], np.ndarray | float]:
    """The corpora to draw tasks from, and the tones if any of them has such labels."""
    loaded = {
        path.stem: (training_documents(load_corpus(path), held_out), load_codebook(path))
        for path in corpora
    }
    toned = [
        loaded[name][0].drop("labels", strict=False) for name in tones["corpora"] if name in loaded
    ]
    if not toned:
        return list(loaded.values()), 0
    documents = pl.concat(toned)
    marks = tone_marks(documents, tones)
    counts = count_words(documents["text"], word_order=True)
    polar = by_polarity(documents, marks), _POLARITIES
    return [*loaded.values(), polar], learn_tones(counts, marks, wordllama_table())


def as_sources(corpora: list[Corpus]) -> list[Source]:
    samples = [table["text"].gather_every(len(table) // _ALIENS + 1) for table, _ in corpora]
    sources = []
    for place, (table, codebook) in enumerate(corpora):
        elsewhere = pl.concat([samples[place].clear(), *samples[:place], *samples[place + 1 :]])
        sources += Source.versions_of(table, codebook, elsewhere)
    return sources


def training_documents(corpus: pl.DataFrame, held_out: dict[str, Any]) -> pl.DataFrame:
    """Translations share their content, so a fold leaves out languages and sentences together."""
    languages = held_out.get("languages", [])
    if not corpus["group"].is_in(languages).any():
        return in_split(corpus, "train", "holdout")
    test_parity = ["even", "odd"].index(held_out["test_ids"])
    return corpus.filter(~pl.col("group").is_in(languages), pl.col("item") % 2 != test_parity)


def _affordable(documents: pl.DataFrame) -> pl.DataFrame:
    """An even sample of each class, cut short."""
    cut = documents.with_columns(pl.col("text").str.head(_ENCODED_A_TEXT)).sort("item", "group")
    turn = pl.int_range(pl.len()).over("group", "label")
    spent = pl.col("text").str.len_chars().cum_sum()
    return cut.sort(turn, maintain_order=True).filter(spent <= _ENCODED_A_CORPUS)


def _write(g: DefaultG, model: Path) -> None:
    with atomic_path(model) as draft:
        draft.write_text(json.dumps(g.to_dict()) + "\n")
