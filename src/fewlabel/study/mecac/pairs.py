"""The data sets: pairs of Reuters topics."""

from pathlib import Path

import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.mecac.names import PAPER
from fewlabel.study.seeds import seeded
from fewlabel.study.tables import write_table

_SMALLEST_TOPIC = 3  # an article each for training, validation and test


def choose_pairs(
    articles: Path,
    documents: Path,
    table: Path,
    seed: int,
    pairs: list[list[str]],
    hard_pairs: list[list[str]],
    disjoint_pairs: int,
    disjoint_topic_size: int,
) -> None:
    """Write `pairs` (the set's name), `pair`, `text` and `second`, true for the second topic."""
    every = pl.read_parquet(articles, glob=False)
    single = single_topic_sample(every, disjoint_topic_size, seed)
    chosen = pl.concat(
        [documents_of(every, PAPER, *pair) for pair in pairs]
        + [documents_of(every, "hard", *pair) for pair in hard_pairs]
        + [documents_of(single, "disjoint", *pair) for pair in pair_off(every, disjoint_pairs)]
    )
    chosen.write_parquet(documents)
    sizes = chosen.group_by("pairs", "pair", maintain_order=True).agg(
        first_topic=(~pl.col("second")).sum(), second_topic=pl.col("second").sum()
    )
    write_table(sizes, table)


def documents_of(articles: pl.DataFrame, pair_set: str, first: str, second: str) -> pl.DataFrame:
    """The articles that carry exactly one of the two topics, whatever others they carry."""
    has_first, has_second = (pl.col("topics").list.contains(topic) for topic in (first, second))
    found = articles.filter(has_first != has_second).select(
        pairs=pl.lit(pair_set), pair=pl.lit(f"{first}/{second}"), text="text", second=has_second
    )
    for topic, size in (first, (~found["second"]).sum()), (second, found["second"].sum()):
        if size < _SMALLEST_TOPIC:
            raise InputError(
                f"the pair {first}/{second} has {size} articles on {topic}, and needs "
                f"{_SMALLEST_TOPIC}: change mecac.pairs, hard_pairs or disjoint_pairs"
            )
    return found


def pair_off(articles: pl.DataFrame, n_pairs: int) -> list[tuple[str, str]]:
    """Up to `n_pairs` pairs of the topics with the most single-topic articles, in that order."""
    sizes = _single_topic(articles)["topic"].value_counts()
    ranked = sizes.sort("count", "topic", descending=[True, False])["topic"].head(2 * n_pairs)
    return list(zip(ranked[::2], ranked[1::2], strict=False))


def single_topic_sample(articles: pl.DataFrame, topic_size: int, seed: int) -> pl.DataFrame:
    single = _single_topic(articles)
    shuffled = single[seeded(seed, "mecac", "disjoint").permutation(single.height)]
    return shuffled.filter(pl.int_range(pl.len()).over("topic") < topic_size)


def _single_topic(articles: pl.DataFrame) -> pl.DataFrame:
    topics = pl.col("topics").list
    return articles.filter(topics.len() == 1).with_columns(topic=topics.first())
