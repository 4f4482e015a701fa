"""The report's account of the data, and of how it differs from the papers'."""

from pathlib import Path

import polars as pl

from fewlabel.study.report.section import Section, markdown_table
from fewlabel.study.tables import read_table

_DIFFERENCES = {
    "dmoz": "**dmoz** has 4 of the 16 top-level categories that Do and Ng used, and each "
    "listing's title and description in place of its page.",
    "sector": "**Industry Sector** is about half of the full collection of some 9,570 pages in 104 "
    "classes. A class comes from few sites, so the sites' boilerplate helps every method.",
    "newsgroups": "**20 Newsgroups** is complete. Of the headers we keep only the subject, as the "
    "others give the class away.",
    "reuters": "**Reuters-21578** is complete. Tasks for g use the articles with a body and "
    "exactly one topic; MECAC's pairs also use articles with further topics.",
}


def section(results: Path) -> Section:
    corpora = read_table(results / "tables" / "corpora.csv")
    dropped = pl.col("read") - pl.col("kept")
    shown = corpora.select("corpus", "read", dropped.alias("left out"), "kept", "classes")
    differences = [f"- {text}" for name, text in _DIFFERENCES.items() if name in corpora["corpus"]]
    parts = [
        "## Our data, and how it differs from the papers'",
        "We had parts of both papers, without their result tables. So this study tests their "
        "claims and prints none of their cells.",
        "\n".join(differences),
        markdown_table(shown.columns, shown.rows()),
        "[corpora.csv](tables/corpora.csv) gives each reason for leaving a document out.",
    ]
    return Section("\n\n".join(filter(None, parts)))
