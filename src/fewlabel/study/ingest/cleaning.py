"""What a corpus loses before tasks are drawn from it, and how the rest is split."""

import numpy as np
import polars as pl

from fewlabel.errors import InputError
from fewlabel.study.corpus import OFF_TOPIC, SPLITS, UNSPLIT
from fewlabel.study.seeds import seeded

_CLASS = ("group", "label")
# Texts that differ only in case, spacing or punctuation are one text.
_WORDING = (
    pl.col("text")
    .str.normalize("NFKC")
    .str.to_lowercase()
    .str.replace_all(r"[^\p{L}\p{N}\p{M}\p{So}]+", " ")
    .str.strip_chars()
)


def clean(documents: pl.DataFrame, name: str, smallest_class: int) -> tuple[pl.DataFrame, dict]:
    """The documents to keep, and how many went for each reason, in the order applied."""
    defaults = {"group": pl.lit(name), "item": pl.int_range(pl.len()), "off_topic": pl.lit(False)}
    table = documents.with_columns(
        pl.col("text").fill_null("").str.strip_chars(),
        wording=_WORDING.fill_null(""),
        **{column: value for column, value in defaults.items() if column not in documents},
    )
    reasons = {
        "no_single_label": pl.col("label").is_null(),
        "no_text": pl.col("wording") == "",
        "conflicting_copies": pl.struct(_CLASS).n_unique().over("wording") > 1,
        "duplicates": ~pl.col("wording").is_first_distinct(),
        "in_small_classes": pl.len().over(_CLASS) < smallest_class,
    }
    dropped = {}
    for reason, applies in reasons.items():
        before = table.height
        table = table.filter(~applies)
        dropped[reason] = before - table.height
    if table.filter(~pl.col("off_topic"))["label"].n_unique() < 2:
        raise InputError(
            f"corpus {name} has fewer than two classes with {smallest_class} distinct texts each; "
            "add documents, or check which column holds the labels"
        )
    return table.drop("wording"), dropped


def split(table: pl.DataFrame, seed: int, shares: dict[str, float], smallest: int) -> pl.DataFrame:
    """Deal each class's documents to the splits. Translations share an item, and so a split."""
    bounds = np.cumsum([shares[name] for name in SPLITS]) / sum(shares.values())
    # A class is dealt as a whole unless its items occur in several groups.
    owners = ["label"] if table["item"].is_duplicated().any() else list(_CLASS)
    dealt = []
    for key, members in table.group_by(owners):
        items = seeded(seed, "split", *key).permutation(members["item"].unique().sort().to_numpy())
        places = np.searchsorted(bounds, (np.arange(len(items)) + 0.5) / len(items))
        names = np.array(SPLITS)[places] if len(items) >= smallest else [UNSPLIT] * len(items)
        dealt.append(pl.DataFrame({"item": items, "split": names}))
    off_topic = pl.col("off_topic")
    return (
        table.join(pl.concat(dealt), on="item", maintain_order="left", validate="m:1")
        .sort("off_topic", maintain_order=True)
        .select(
            "text",
            label=pl.when(~off_topic).then("label"),
            group="group",
            split=pl.when(off_topic).then(pl.lit(OFF_TOPIC)).otherwise("split"),
            item="item",
        )
    )


def distinct_articles(articles: pl.DataFrame) -> pl.DataFrame:
    """Articles with a text and a topic, once each, under every topic that a copy carries."""
    return (
        articles.filter(_WORDING != "", pl.col("topics").list.len() > 0)
        .group_by(wording=_WORDING, maintain_order=True)
        .agg(pl.col("text").first(), pl.col("topics").explode().unique().sort())
        .drop("wording")
    )
