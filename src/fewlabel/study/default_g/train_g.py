"""Train the default g on the corpora that a fold does not hold out."""

import json
from pathlib import Path
from typing import Any

import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.study.corpus import in_split, load_codebook, load_corpus
from fewlabel.study.default_g.episodes import draw_episodes
from fewlabel.study.default_g.sources import Source
from fewlabel.transfer.default.learn import learn_default_g

_ALIENS = 150  # texts that each corpus lends the others


def train_g(
    corpora: list[Path],
    held_out: dict[str, Any],
    without: str | None,
    learning: dict[str, Any],
    seed: int,
    model: Path,
) -> None:
    sources = load_sources(corpora, held_out)
    g = learn_default_g(draw_episodes(sources, seed), without=without, **learning)
    with atomic_path(model) as draft:
        draft.write_text(json.dumps(g.to_dict()) + "\n")


def load_sources(corpora: list[Path], held_out: dict[str, Any]) -> list[Source]:
    tables = [training_documents(load_corpus(path), held_out) for path in corpora]
    samples = [table["text"].gather_every(len(table) // _ALIENS + 1) for table in tables]
    sources = []
    for place, (path, table) in enumerate(zip(corpora, tables, strict=True)):
        elsewhere = pl.concat([samples[place].clear(), *samples[:place], *samples[place + 1 :]])
        sources += Source.versions_of(table, load_codebook(path), elsewhere)
    return sources


def training_documents(corpus: pl.DataFrame, held_out: dict[str, Any]) -> pl.DataFrame:
    """Translations share their content, so a fold leaves out languages and sentences together."""
    languages = held_out.get("languages", [])
    if not corpus["group"].is_in(languages).any():
        return in_split(corpus, "train", "holdout")
    test_parity = ["even", "odd"].index(held_out["test_ids"])
    return corpus.filter(~pl.col("group").is_in(languages), pl.col("item") % 2 != test_parity)
