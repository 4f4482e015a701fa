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
    one_label, answer = pl.lit(True), pl.struct(_CLASS)
    if "labels" in table.columns:  # any number of labels is an answer, and no class is too small
        labels = pl.col("labels").list.unique().list.sort()
        table = table.with_columns(labels, label=only(labels))
        one_label, answer = pl.lit(False), pl.col("labels").list.join("\n")
    reasons = {
        "no_single_label": one_label & pl.col("label").is_null(),
        "no_text": pl.col("wording") == "",
        "conflicting_copies": answer.n_unique().over("wording") > 1,
        "duplicates": ~pl.col("wording").is_first_distinct(),
        "in_small_classes": one_label & (pl.len().over(_CLASS) < smallest_class),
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


def only(names: pl.Expr) -> pl.Expr:
    """A list's one element, or null where it has none or several."""
    return pl.when(names.list.len() == 1).then(names.list.first())


def split(table: pl.DataFrame, seed: int, shares: dict[str, float], smallest: int) -> pl.DataFrame:
    """Deal each class's documents to the splits. Translations share an item, and so a split."""
    bounds = np.cumsum([shares[name] for name in SPLITS]) / sum(shares.values())
    translated = table.select("item", "group").n_unique() > table["item"].n_unique()
    table = table.with_columns(unit=pl.col("item") if translated else pl.int_range(pl.len()))
    if "labels" in table.columns:
        smallest = 0  # its tasks mix all classes, so a shared text would be on both sides of one
    dealt = []
    for key, members in table.group_by(["label"] if translated else list(_CLASS)):
        units = seeded(seed, "split", *key).permutation(members["unit"].unique().sort().to_numpy())
        places = np.searchsorted(bounds, (np.arange(len(units)) + 0.5) / len(units))
        names = np.array(SPLITS)[places] if len(units) >= smallest else [UNSPLIT] * len(units)
        dealt.append(pl.DataFrame({"unit": units, "split": names}))
    off_topic = pl.col("off_topic")
    return (
        table.join(pl.concat(dealt), on="unit", maintain_order="left", validate="m:1")
        .sort("off_topic", maintain_order=True)
        .select(
            "text",
            pl.when(~off_topic).then("label").alias("label"),
            "group",
            pl.when(off_topic).then(pl.lit(OFF_TOPIC)).otherwise("split").alias("split"),
            "item",
            pl.col("^labels$"),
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
