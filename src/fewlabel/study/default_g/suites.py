"""Data sets, and the suites that figures are averaged over."""

import polars as pl

ENGLISH, LANGUAGES, OWN = "English", "SIB-200", "own"


def with_suite(scores: pl.DataFrame, suites: dict[str, str]) -> pl.DataFrame:
    """Add each corpus's `suite`, and `dataset`: the language in SIB-200, or else the corpus."""
    translated = pl.col("suite") == LANGUAGES
    return scores.with_columns(suite=pl.col("corpus").replace_strict(suites)).with_columns(
        dataset=pl.when(translated).then("group").otherwise("corpus")
    )


def mean_name(suite: str) -> str:
    """What stands for a data set's name in the row of a suite's mean."""
    return f"{suite} mean"
