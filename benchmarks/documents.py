"""Documents to time with, from the study's corpora."""

from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import Bench

SHORT = ("banking77", "clinc150", "stackoverflow", "huffpost", "dmoz")
LONG = ("newsgroups", "reuters", "sector")
MIXED = ("yahoo", "tweeteval", "goemotions", "sib200", "newsgroups")  # for a large vocabulary


def shuffled(bench: Bench, *corpora: str) -> pl.DataFrame:
    """`text`, `label` and `corpus` of all the labelled documents of those corpora."""
    parts = (
        pl.read_parquet(bench.corpus(name)).select("text", "label", corpus=pl.lit(name))
        for name in corpora
    )
    return pl.concat(parts).drop_nulls().sample(fraction=1, shuffle=True, seed=0)


def take_examples(
    documents: pl.DataFrame, corpus: str, classes: int, shots: int
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Examples of some classes of one corpus, and all the other documents."""
    labels = documents.filter(corpus=corpus)["label"].unique(maintain_order=True).head(classes)
    chosen = (pl.col("corpus") == corpus) & pl.col("label").is_in(labels.to_list())
    is_example = chosen & (pl.int_range(pl.len()).over("corpus", "label") < shots)
    return documents.filter(is_example), documents.filter(~is_example)


def grown_to(documents: pl.DataFrame, size: int) -> pl.DataFrame:
    """`size` distinct documents. Past the real ones, each joins halves of two of one class."""
    words = documents.with_columns(pl.col("text").str.split(" "))
    text, seed = pl.col("text").list, 0
    first, second = text.head(text.len() // 2), text.slice(text.len() // 2)
    while len(documents) < size:
        seed += 1
        joined = pl.concat_list(first, second.shuffle(seed).over("corpus", "label"))
        more = words.with_columns(text=joined.list.join(" "))
        documents = pl.concat([documents, more]).unique("text", keep="first", maintain_order=True)
    return documents.head(size)


def save_job(path: Path, examples: pl.DataFrame, queries: pl.DataFrame) -> Path:
    """Store the work for another process. A query keeps its label only if that can be learned."""
    learnable = pl.col("label").is_in(examples["label"].unique().to_list())
    same_corpus = pl.col("corpus") == examples["corpus"][0]
    queries = queries.with_columns(label=pl.when(learnable & same_corpus).then("label"))
    parts = examples.with_columns(example=True), queries.with_columns(example=False)
    pl.concat(parts).write_parquet(path, compression="lz4")
    return path


class Job:
    """What `save_job` stored, as the Python lists that every method starts from."""

    def __init__(self, path: str) -> None:
        table = pl.read_parquet(path)
        examples, queries = table.filter(example=True), table.filter(example=False)
        self.texts, self.labels = examples["text"].to_list(), examples["label"].to_list()
        self.queries, self._truth = queries["text"].to_list(), queries["label"]

    def accuracy(self, predicted: object) -> float | None:
        right = (self._truth == pl.Series(np.asarray(predicted).tolist())).drop_nulls()
        return right.sum() / len(right) if len(right) else None
