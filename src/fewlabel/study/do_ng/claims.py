"""The paired comparisons behind claims A1 to A4."""

import polars as pl

from fewlabel.study.do_ng import names
from fewlabel.study.do_ng.names import BASELINES, FROM, HINGE_G, G
from fewlabel.study.scores import FAILS, HOLDS, UNDECIDED, paired_difference

A3_SHOTS = 10
LEVEL = 0.02  # two methods are level when their accuracies are this close
_DISCRIMINATIVE = (names.SOFTMAX, names.MULTICLASS)
_COLUMNS = {
    "claim": pl.String,
    "corpus": pl.String,
    "trained_on": pl.String,
    "method": pl.String,
    "test": pl.String,
    "against": pl.String,
    "difference": pl.Float64,
    "low": pl.Float64,
    "high": pl.Float64,
    "tasks": pl.UInt32,
    "verdict": pl.String,
}


def comparisons(scores: dict[str, pl.DataFrame], corpora: list[str]) -> pl.DataFrame:
    """A row for each comparison that a claim makes on the paper's corpora."""
    table2, curves = (_only(scores[name], corpora) for name in ("table2", "curves"))
    found = [_compare("A1", scores["table1"], G, baseline) for baseline in BASELINES]
    for claim, learner in (("A2", G), ("A4", HINGE_G)):
        for source in corpora:
            elsewhere = table2.filter(pl.col("corpus") != source)
            found += [
                _compare(claim, elsewhere, f"{learner}{FROM}{source}", baseline).with_columns(
                    trained_on=pl.lit(source), method=pl.lit(learner)
                )
                for baseline in BASELINES
            ]
    ample = curves.filter(pl.col("shots") == A3_SHOTS)
    for method in _DISCRIMINATIVE:
        found += [_compare("A3", ample, method, other) for other in (names.BAYES, names.TFIDF)]
        level = _compare("A3", ample, G, method)
        found.append(level.with_columns(test=pl.lit("is level with"), verdict=_level_verdict()))
    return pl.concat(found).sort("claim", "corpus", "trained_on", maintain_order=True)


def leads(scores: dict[str, pl.DataFrame], corpora: list[str]) -> pl.DataFrame:
    """Each learner's lead over the other methods, with every category or corpus counting alike."""
    pooled = {
        "table1": scores["table1"],
        "table2": transferred(scores["table2"], corpora),
        "table2_mixed": _only(scores["table2"], corpora),
        "curves": _only(scores["curves"], corpora).filter(pl.col("shots") == A3_SHOTS),
    }
    others = scores["table1"].remove(method=G)["method"].unique(maintain_order=True)
    pairs = [(G, other) for other in others] + [(HINGE_G, rival) for rival in BASELINES]
    return pl.concat(
        paired_difference(table, method, against, across="corpus").select(
            pl.lit(experiment).alias("experiment"), pl.all()
        )
        for experiment, table in pooled.items()
        for method, against in pairs
        if {method, against} <= set(table["method"])
    )


def transferred(table2: pl.DataFrame, corpora: list[str]) -> pl.DataFrame:
    """Table 2 with one score for each learner: its mean over the other training corpora."""
    split = with_source(_only(table2, corpora))
    source = pl.col("trained_on")
    kept = split.filter(source.is_null() | (source.is_in(corpora) & (source != pl.col("corpus"))))
    keys = [column for column in table2.columns if column != "score"]
    return kept.group_by(keys, maintain_order=True).agg(pl.mean("score"))


def with_source(table2: pl.DataFrame) -> pl.DataFrame:
    """Split "g from CORPUS" into `method` and `trained_on`, which is null for the other methods."""
    parts = pl.col("method").str.splitn(FROM, 2).struct
    source = pl.when(pl.col("method") == G).then(pl.lit(names.MIX)).otherwise(parts[1])
    return table2.with_columns(method=parts[0], trained_on=source)


def _only(scores: pl.DataFrame, corpora: list[str]) -> pl.DataFrame:
    return scores.filter(pl.col("corpus").is_in(corpora))


def _compare(claim: str, scores: pl.DataFrame, method: str, against: str) -> pl.DataFrame:
    if scores.is_empty():
        return pl.DataFrame(schema=_COLUMNS)
    gaps = paired_difference(scores, method, against, by=["corpus"])
    labelled = gaps.with_columns(claim=pl.lit(claim), trained_on=None, test=pl.lit("beats"))
    return labelled.select(pl.col(name).cast(dtype) for name, dtype in _COLUMNS.items())


def _level_verdict() -> pl.Expr:
    low, high = pl.col("low"), pl.col("high")
    inside, outside = (low >= -LEVEL) & (high <= LEVEL), (low > LEVEL) | (high < -LEVEL)
    decided = pl.when(inside).then(pl.lit(HOLDS)).when(outside).then(pl.lit(FAILS))
    return decided.otherwise(pl.lit(UNDECIDED))
