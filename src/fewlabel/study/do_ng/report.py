"""The report's section on Do and Ng."""

from pathlib import Path

import polars as pl

from fewlabel import compare
from fewlabel.study.do_ng import layouts
from fewlabel.study.do_ng.names import HINGE_G
from fewlabel.study.report.section import (
    Claim,
    Section,
    escape_markdown,
    markdown_figure,
    markdown_table,
)
from fewlabel.study.tables import read_table

_STATEMENTS = {
    "A1": "g beats all five baselines on unseen categories of a web directory",
    "A2": "g transfers between corpora",
    "A3a": "With more examples, softmax and the multiclass SVM beat naive Bayes and TFIDF",
    "A3b": "There g is level with them",
    "A4": "The hinge learner also beats the baselines",
}


def section(results: Path) -> Section:
    def table(name: str) -> pl.DataFrame:
        return read_table(results / "tables" / f"paper_{name}.csv")

    parts = [
        "## Do and Ng: the learned parameter function",
        _shown(table("verdicts")),
        "### Table 1: unseen categories",
        *(_shown(layouts.table1_layout(table(name))) for name in ("table1", "listings")),
        "### Table 2: transfer between corpora",
        _shown(layouts.table2_layout(table("table2"))),
        "The same with the hinge learner:",
        _shown(layouts.table2_layout(table("table2"), HINGE_G).select("corpus", "^g from .*$")),
        markdown_figure(
            "paper_transfer",
            "Accuracy of each g, and its lead in points over the best of the five baselines. "
            "Framed cells test g on other documents of its own corpus, and count for no claim.",
        ),
        markdown_figure("paper_lengths", "Transfer against the length of the documents."),
        markdown_figure("paper_curves", "The mixed g's band is its 95% interval."),
        "### Sensitivity",
        _shown(table("sensitivity")),
        "### Ranks",
        escape_markdown(compare(table("datasets")).sentence),
        markdown_figure("paper_diagram", "Mean ranks over the categories and corpora."),
        "### What g sees and what it learns",
        markdown_figure(
            "paper_statistics",
            "The paper's Figure 1: the statistics u over the training tasks. The column at the "
            "far left of (a) is the floor, for words that a class lacks.",
        ),
        markdown_figure(
            "paper_surfaces",
            "What a word adds to a class that uses it, over a class that does not. Grey is where "
            "the training tasks have hardly any words, so that a g which meets such words "
            "elsewhere has to guess their weight.",
        ),
    ]
    verdicts = table("verdicts").rows(named=True)
    claims = [
        Claim(v["claim"], _STATEMENTS.get(v["claim"], ""), v["verdict"], _count(v))
        for v in verdicts
    ]
    metrics = {f"{v['claim']}_effect": v["effect"] for v in verdicts if v["cases"]}
    return Section("\n\n".join(parts), claims, metrics)


def _count(verdict: dict) -> str:
    return f"{verdict['met']} of {verdict['cases']}" if verdict["cases"] else ""


def _shown(table: pl.DataFrame) -> str:
    return markdown_table(table.columns, table.iter_rows())
