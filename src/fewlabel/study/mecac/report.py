"""MECAC's section of the report, from its tables."""

from pathlib import Path

import polars as pl

from fewlabel.study.mecac import claims, names
from fewlabel.study.mecac.claims import hundredths, interval, pvalue
from fewlabel.study.mecac.ranking import comparisons
from fewlabel.study.report.section import Section, markdown_figure, markdown_table
from fewlabel.study.tables import read_table


def section(results: Path) -> Section:
    def table(name: str) -> pl.DataFrame:
        return read_table(results / "tables" / f"mecac_{name}.csv")

    scores, gains, friedman, agreement = map(table, ("scores", "gains", "friedman", "agreement"))
    timing_file = results / "timings" / "mecac_cores.csv"
    timings = read_table(timing_file) if timing_file.exists() else None
    parts = [
        "## MECAC",
        *_scores(scores, table("pairs")),
        *_gains(gains),
        *_ranks(scores, friedman),
        *_clusters(table("clusters"), agreement, table("patterns")),
    ]
    verdicts = [
        claims.better_than_the_best(gains),
        claims.significant(friedman),
        claims.parallel_and_informative(agreement, timings),
    ]
    return Section("\n\n".join(parts), verdicts, _metrics(scores, gains))


def _scores(scores: pl.DataFrame, pairs: pl.DataFrame) -> list[str]:
    papers = scores.filter(pairs="paper")
    sizes = ", ".join(
        f"{pair} ({first}/{second})"
        for _, pair, first, second in pairs.filter(pairs="paper").rows()
    )
    parts = [
        f"Reuters topic pairs, with their articles: {sizes}. Each is split {papers['tasks'][0]} "
        "times. EnsB is the majority vote of the four classifiers, Ens1 is MECAC on the four, and "
        "Ens2 is MECAC without naive Bayes. The verdicts use the usual co-association; (slides) "
        "marks the other reading of the matrix."
    ]
    for part in papers.partition_by("training"):
        f1 = part.filter(metric=names.MACRO_F1).pivot("pair", index="method", values="mean")
        means = part.pivot("metric", index="method", values="mean", aggregate_function="mean")
        means = means.rename({name: f"mean {name}" for name in (names.MACRO_F1, names.KAPPA)})
        wide = f1.join(means, on="method", maintain_order="left")
        caption = f"Macro F1 by pair. Training set: {part['training'][0]}."
        parts += [caption, markdown_table(wide.columns, wide.rows())]
    return parts


def _gains(gains: pl.DataFrame) -> list[str]:
    tested = gains.filter(claims.IS_MECAC, pairs="paper", metric=names.MACRO_F1)
    rows = (
        (
            *(row[name] for name in ("training", "method", "against")),
            interval(row, "difference"),
            interval(row, "difference", "relative_"),
            row["verdict"],
        )
        for row in tested.iter_rows(named=True)
    )
    return [
        "### B1: against the best single classifier",
        "The best on validation is chosen for each split, and the best on test for each pair. "
        "Intervals are over the splits of these pairs. Splits share articles, so the intervals "
        "say little about other data. [mecac_gains.csv](tables/mecac_gains.csv) adds kappa and "
        "the disjoint pairs.",
        markdown_table(("training", "method", "against", "points", "percent", "verdict"), rows),
        markdown_figure("mecac_gains", "Each ensemble's gain, with its 95% interval."),
    ]


def _ranks(scores: pl.DataFrame, friedman: pl.DataFrame) -> list[str]:
    rows = (
        (
            *(row[name] for name in ("pairs", "training", "method", "against")),
            hundredths(row["difference"]),
            *(pvalue(row[f"{test}_p"]) for test in ("friedman", "nemenyi", "wilcoxon_holm")),
            row["verdict"],
        )
        for row in friedman.iter_rows(named=True)
    )
    tests = ("Friedman p", "Nemenyi p", "Wilcoxon–Holm p")
    parts = [
        "### B2: significance",
        "A pair is one data set, scored by its mean macro F1. The Friedman test asks only whether "
        "any methods differ, so B2 also needs MECAC to beat the single classifier with the best "
        "mean rank. Holm's correction covers Ens1 and Ens2. The disjoint pairs share no topic and "
        "no article; [mecac_pairs.csv](tables/mecac_pairs.csv) lists them.",
        markdown_table(
            ("pairs", "training", "method", "against", "points", *tests, "verdict"), rows
        ),
    ]
    results = comparisons(scores)
    for pairs, title in ("paper", "The paper's pairs"), ("disjoint", "The disjoint pairs"):
        found = (f"*{key[1]}:* {one.sentence}" for key, one in results.items() if key[0] == pairs)
        parts.append(markdown_figure(f"mecac_ranks_{pairs}", f"{title}. {' '.join(found)}"))
    return parts


def _clusters(clusters: pl.DataFrame, agreement: pl.DataFrame, patterns: pl.DataFrame) -> list[str]:
    shown = clusters.filter(method="Ens1").select(
        "training", "pair", "name", pl.col("size").round().cast(int), "purity", "agreement"
    )
    totals = clusters.group_by("training", "method").agg(
        pl.sum("overruled"), labels=(pl.col("size") * pl.col("clusters")).sum().round().cast(int)
    )
    both = agreement.join(totals, on=["training", "method"], maintain_order="left")
    rows = (
        (
            row["training"],
            row["method"],
            interval(row, "purity_gain"),
            row["verdict"],
            f"{row['overruled']:,} of {row['labels']:,}",
        )
        for row in both.iter_rows(named=True)
    )
    return [
        "### B3: the clusters",
        "Ens1's clusters, as means over the splits. Purity is the share of a cluster's commonest "
        "true topic. Agreement is the share of its votes that are for its name.",
        markdown_table(shown.columns, shown.rows()),
        "Agreement needs no true labels. We call it useful if, of a batch's two clusters, the one "
        "with the higher agreement is the purer. The last column counts the labels that changed "
        "because a unanimous vote always stands.",
        markdown_table(("training", "method", "purer by, points", "verdict", "changed"), rows),
        markdown_figure(
            "mecac_coassociation",
            f"Ens1's matrix for one split of {patterns['pair'][0]}, trained on "
            f"{patterns['training'][0]}. Orange lines part the clusters.",
        ),
    ]


def _metrics(scores: pl.DataFrame, gains: pl.DataFrame) -> dict[str, float]:
    headline = {"pairs": "paper", "metric": names.MACRO_F1, "method": "Ens1"}
    metrics = {}
    for row in gains.filter(**headline, against=names.BEST_ON_VALIDATION).iter_rows(named=True):
        size = "ample" if row["training"] == names.AMPLE else "few"
        means = scores.filter(**headline, training=row["training"])["mean"]
        metrics[f"macro_f1_{size}"] = float(means.to_numpy().mean())
        metrics[f"gain_{size}"] = row["difference"]
    return metrics
