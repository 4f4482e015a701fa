"""Encode short and long texts on ONNX Runtime, against sentence-transformers on the same model."""

import os
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from benchmarks.clock import Clock
from benchmarks.documents import shuffled
from benchmarks.harness import Bench, Result
from fewlabel.text.encoder import encode

ORIGINALS = {
    "english": "sentence-transformers/all-MiniLM-L6-v2",
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}
WORK = (
    ("english", "banking77", 500),
    ("english", "newsgroups", 100),
    ("multilingual", "sib200", 200),
)
_WARM_UP = [f"some words {'and more ' * n}to load the model" for n in range(32)]


def run(bench: Bench) -> Iterator[Result]:
    for name, corpus, full in WORK:
        path, size = bench.scratch / f"{corpus}.parquet", bench.size(full)
        shuffled(bench, corpus).unique("text", maintain_order=True).head(size).write_parquet(path)
        peer = "sentence-transformers", bench.call(with_library, name, path, in_peers=True)
        work = f"Python: encode {size} texts of {corpus} with {name}, already loaded"
        yield Result(work, bench.call(with_fewlabel, name, path), *peer)
        yield Result(f"{work}; a second run", bench.call(with_fewlabel, name, path), *peer)


def with_fewlabel(clock: Clock, name: str, path: str) -> None:
    os.environ["FEWLABEL_CACHE"] = str(Path(path).parent)
    texts = pl.read_parquet(path)["text"]
    encode(name, pl.Series(_WARM_UP) + path)  # texts that only a second run finds in the cache
    with clock:
        encode(name, texts)


def with_library(clock: Clock, name: str, path: str) -> None:
    from sentence_transformers import SentenceTransformer

    texts, model = pl.read_parquet(path)["text"].to_list(), SentenceTransformer(ORIGINALS[name])
    model.encode(_WARM_UP)
    with clock:
        model.encode(texts, normalize_embeddings=True)
