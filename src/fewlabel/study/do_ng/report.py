"""The report's section on Do and Ng."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from fewlabel import compare
from fewlabel.study.do_ng import layouts
from fewlabel.study.do_ng.claims import A3_SHOTS
from fewlabel.study.do_ng.names import HINGE_G, PIPELINE, G
from fewlabel.study.do_ng.verdicts import in_points, judge, narrowest_lead
from fewlabel.study.report.section import (
    Section,
    escape_markdown,
    markdown_figure,
    markdown_table,
)
from fewlabel.study.scores import FAILS, HOLDS, UNDECIDED
from fewlabel.study.tables import read_table

_EXPERIMENTS = {
    "table1": "Table 1",
    "table2": "Table 2",
    "table2_mixed": "Table 2's tasks, mixed g",
    "curves": f"{A3_SHOTS} documents a class, mixed g",
}

_OPENING = """\
## Do and Ng: the learned parameter function

g is the RBF softmax learner unless another is named. A cell is the mean accuracy over test tasks,
and brackets give a 95% interval over those tasks. The intervals hold the trained g fixed, so they
leave out the luck of its training tasks. The linked tables have an interval for every cell,
[every comparison](tables/paper_comparisons.csv) behind the verdicts, and
[the settings that the holdout chose](tables/paper_choices.csv).

Our dmoz has 4 of the paper's 16 categories, and short listings in place of page text. Our Industry
Sector has about half of the pages and classes. So the verdicts are on the claims with this data,
and no figure here is comparable with a cell of the paper."""


def section(results: Path) -> Section:
    tables = results / "tables"
    table1, table2, curves, comparisons, leads = (
        read_table(tables / f"paper_{name}.csv")
        for name in ("table1", "table2", "curves", "comparisons", "leads")
    )
    parts = [
        _OPENING,
        *_categories(table1),
        *_transfer(table2),
        *_curves(curves),
        *_controls(leads),
        *_variants(leads),
        "### Ranks",
        escape_markdown(compare(read_table(tables / "paper_datasets.csv")).sentence),
        markdown_figure(
            "paper_diagram",
            "Mean ranks over [the categories and corpora](tables/paper_datasets.csv), each with a "
            "g that never saw it. [Both post-hoc tests](tables/paper_pairs.csv) are tabulated.",
        ),
        *_pictures(table2["corpus"][0]),
    ]
    return Section("\n\n".join(parts), judge(comparisons, leads), _metrics(comparisons, leads))


def _categories(table: pl.DataFrame) -> Iterator[str]:
    if not table.is_empty():
        yield "### Table 1: unseen categories"
        yield (
            "g is trained, and every method tuned, on the other categories; "
            f"{_size(table)} a category ([table](tables/paper_table1.csv))."
        )
        yield _shown(layouts.table1_layout(table))


def _transfer(table: pl.DataFrame) -> Iterator[str]:
    yield "### Table 2: transfer between corpora"
    yield (
        "Each g is trained and tuned on one corpus. The other methods are tuned on the holdout of "
        f"the corpus under test; {_size(table)} a corpus ([table](tables/paper_table2.csv))."
    )
    yield _shown(layouts.table2_layout(table))
    yield "The same with the hinge learner:"
    yield _shown(layouts.table2_layout(table, HINGE_G).select("corpus", "^g from .*$"))
    yield markdown_figure(
        "paper_transfer",
        "Accuracy of each g, and its lead in points over the best of the five baselines. Framed "
        "cells test g on other documents of its own corpus, and count for no claim.",
    )


def _curves(table: pl.DataFrame) -> Iterator[str]:
    yield "### More documents a class"
    yield markdown_figure(
        "paper_curves",
        f"{_size(table)} a point ([table](tables/paper_curves.csv)). The mixed g is trained on "
        "the other corpora, and its band is the 95% interval. The controls are dashed.",
    )


def _controls(leads: pl.DataFrame) -> Iterator[str]:
    yield "### The present-day controls"
    outcomes = {HOLDS: "ahead of", FAILS: "behind", UNDECIDED: "not distinguishable from"}
    single, mixed = (
        outcomes[narrowest_lead(leads, experiment, G, (PIPELINE,))["verdict"]]
        for experiment in ("table2", "table2_mixed")
    )
    yield (
        f"An ordinary normalised {PIPELINE} pipeline needs no other corpus. On average, a g from "
        f"one other corpus is {single} it, and the mixed g, from all the other corpora, is "
        f"{mixed} it. The mean lead of g:"
    )
    yield _lead_table(leads, (PIPELINE,))


def _variants(leads: pl.DataFrame) -> Iterator[str]:
    yield "### Other learners, and the other reading"
    yield (
        "The class reading takes the share of documents over the class's documents, not the "
        "task's. The mean lead of g over each variant ([table](tables/paper_leads.csv)):"
    )
    yield _lead_table(leads, tuple(name for name in leads["against"] if name.startswith("g (")))


def _pictures(corpus: str) -> Iterator[str]:
    yield "### What g sees and what it learns"
    yield markdown_figure(
        "paper_statistics",
        f"The paper's Figure 1: the statistics u over the {escape_markdown(corpus)} training "
        "tasks. The column at the far left of (a) is the floor, for words that a class lacks.",
    )
    yield markdown_figure(
        "paper_surfaces",
        "What a word adds to a class that uses it, over a class that does not. Grey is where the "
        "training tasks have hardly any words, so that a g which meets such words elsewhere has to "
        "guess their weight.",
    )


def _lead_table(leads: pl.DataFrame, against: tuple[str, ...]) -> str:
    rows = leads.filter(pl.col("against").is_in(against), method=G).iter_rows(named=True)
    cells = [(row["against"], _EXPERIMENTS[row["experiment"]], in_points(row)) for row in rows]
    long = pl.DataFrame(cells, ["over", "experiment", "lead"], orient="row")
    return _shown(long.pivot("experiment", index="over"))


def _metrics(comparisons: pl.DataFrame, leads: pl.DataFrame) -> dict[str, float]:
    metrics = {}
    for experiment in leads["experiment"].unique(maintain_order=True):
        lead = narrowest_lead(leads, experiment, G)
        metrics[f"{experiment}_lead_over_best_baseline"] = lead["difference"]
        lead = narrowest_lead(leads, experiment, G, (PIPELINE,))
        metrics[f"{experiment}_lead_over_tfidf_svm"] = lead["difference"]
    held = comparisons.group_by("claim", maintain_order=True).agg(
        (pl.col("verdict") == HOLDS).sum()
    )
    return metrics | {f"{claim}_comparisons_held": count for claim, count in held.iter_rows()}


def _size(table: pl.DataFrame) -> str:
    return f"{table['tasks'][0]} test tasks"


def _shown(table: pl.DataFrame) -> str:
    return markdown_table(table.columns, table.iter_rows())
