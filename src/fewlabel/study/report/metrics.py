"""The headline measurements, which DVC compares between runs."""

import re

import polars as pl

from fewlabel.study.default_g.methods import CHARACTER_SVM, OURS, OURS_QUERIES
from fewlabel.study.do_ng.names import BASELINES, G
from fewlabel.study.harness.tabulate import mean_name
from fewlabel.study.mecac.names import BEST, PAPER

_IS_MEAN = pl.col("dataset") == pl.format(mean_name("{}"), "suite")


def headline_metrics(tables: dict[str, pl.DataFrame]) -> dict[str, dict[str, float]]:
    leads = tables["paper_leads"].filter(pl.col("experiment") != "curves", method=G)
    baselines = leads.filter(pl.col("against").is_in(BASELINES))
    narrowest = baselines.group_by("experiment", maintain_order=True).agg(pl.min("difference"))
    svm = leads.filter(against="TF-IDF + SVM")
    methods = pl.col("method").is_in([OURS, OURS_QUERIES, CHARACTER_SVM])
    accuracy = tables["fewshot_accuracy"].filter(_IS_MEAN, methods, kind="test")
    errors = tables["fewshot_confidence"].filter(_IS_MEAN, methods)
    metrics = {
        "paper": _named(narrowest, "{experiment} lead over best baseline", "difference")
        | _named(svm, "{experiment} lead over tfidf svm", "difference"),
        "fewshot": _named(accuracy, "{suite} {shots} shots {method}", "mean")
        | _named(errors, "{suite} {shots} shots {method} calibration error", "error"),
    }
    if "mecac_gains" in tables:
        gains = tables["mecac_gains"].filter(pairs=PAPER, method="Ens1", against=BEST)
        gains = gains.with_columns(f1=pl.col("base") * (1 + pl.col("gain")))
        metrics["mecac"] = _named(gains, "macro f1 {training}", "f1")
        metrics["mecac"] |= _named(gains, "gain {training}", "gain")
    return metrics


def _named(table: pl.DataFrame, name: str, value: str) -> dict[str, float]:
    return {
        re.sub(r"\W+", "_", name.format(**row)).lower(): round(row[value], 3)
        for row in table.rows(named=True)
    }
