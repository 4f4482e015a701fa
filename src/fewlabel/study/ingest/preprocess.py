"""The preprocessing rules: a corpus's files in, its documents and a count of the losses out."""

import json
from importlib import import_module
from pathlib import Path
from typing import Any

import polars as pl

from fewlabel.atomic import atomic_path
from fewlabel.study.corpus import CODEBOOK, OFF_TOPIC
from fewlabel.study.ingest.bundle import Source, read_bundle
from fewlabel.study.ingest.cleaning import clean, split


def preprocess(corpus: str, bundle: Path, source: Source, **settings: Any) -> None:
    reader = import_module(f"fewlabel.study.ingest.readers.{corpus}")
    files = read_bundle(bundle, corpus, source)
    descriptions = reader.describe(files) if hasattr(reader, "describe") else None
    store(reader.read(files), corpus, descriptions=descriptions, **settings)


def store(
    raw: pl.DataFrame,
    corpus: str,
    *,
    documents: Path,
    counts: Path,
    seed: int,
    smallest_class: int,
    splits: dict[str, Any],
    descriptions: dict[str, str] | None = None,
) -> None:
    table, dropped = raw, dict[str, int]()
    if (
        "split" not in raw.columns
    ):  # published splits stay whole, or their figures would not compare
        kept, dropped = clean(raw, corpus, smallest_class)
        table = split(kept, seed, splits["shares"], splits["smallest_class"])
    labelled = table.filter(pl.col("split") != OFF_TOPIC)
    members = labelled.select("group", "label")
    if "labels" in table.columns:
        members = labelled.select("group", label="labels").explode("label").drop_nulls()
    sizes = members.group_by("group", "label").len()["len"]
    codebook = {name: (descriptions or {}).get(name) for name in members["label"].unique().sort()}
    summary = {
        "corpus": corpus,
        "read": raw.height,
        **dropped,
        "off_topic": table.height - labelled.height,
        "kept": labelled.height,
        "groups": labelled["group"].n_unique(),
        "classes": len(sizes),
        "smallest_class": sizes.min(),
        "largest_class": sizes.max(),
        "median_characters": labelled["text"].str.len_chars().sort()[labelled.height // 2],
    }
    print(summary)
    with atomic_path(documents) as draft:
        table.write_parquet(draft, metadata={CODEBOOK: json.dumps(codebook)})
    with atomic_path(counts) as draft:
        draft.write_text(json.dumps(summary), encoding="utf-8")
