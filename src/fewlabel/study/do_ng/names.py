"""The methods of config/experiments.yaml that the claims and the report single out."""

import polars as pl

G, HINGE_G = "g", "g (hinge)"
MIX = "other corpora"  # where the mixed g was trained

BAYES, TFIDF, SOFTMAX, ONE_VS_ALL, MULTICLASS = BASELINES = (
    "naive Bayes",
    "TFIDF",
    "softmax",
    "1VA-SVM",
    "MC-SVM",
)
PIPELINE = "TF-IDF + SVM"

FROM = " from "  # a trained g is scored as its variant, this, and where it was trained


def is_variant() -> pl.Expr:
    return pl.col("method").str.starts_with(f"{G} (")
