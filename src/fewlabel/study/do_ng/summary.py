"""From per-task scores to the committed tables."""

import json
from pathlib import Path

import polars as pl

from fewlabel.study.do_ng import claims, layouts
from fewlabel.study.do_ng.names import MIX, RIVALS, G
from fewlabel.study.scores import load_scores, summarise
from fewlabel.study.tables import write_table


def tabulate(
    scores: list[Path],
    table1: Path,
    table2: Path,
    curves: Path,
    datasets: Path,
    comparisons: Path,
    leads: Path,
    corpora: list[str],
    split_corpus: str,
) -> None:
    """`corpora` are the paper's own. The categories of `split_corpus` make Table 1."""
    every = load_scores(scores)
    parts = {name: every.filter(experiment=name) for name in ("table1", "table2", "curves")}

    first = summarise(parts["table1"], ["corpus", "method"])
    write_table(first, table1, latex=layouts.table1_layout(first))
    second = summarise(claims.with_source(parts["table2"]), ["corpus", "method", "trained_on"])
    write_table(second, table2, latex=layouts.table2_layout(second))
    points = summarise(parts["curves"], ["corpus", "shots", "method"])
    points = points.sort("corpus", "shots", maintain_order=True)
    write_table(points, curves, latex=layouts.curves_layout(points))

    write_table(_independent_datasets(first, second, split_corpus), datasets)
    write_table(claims.comparisons(parts, corpora), comparisons)
    write_table(claims.leads(parts, corpora), leads)


def _independent_datasets(first: pl.DataFrame, second: pl.DataFrame, split: str) -> pl.DataFrame:
    """The Friedman test's blocks: each category and other corpus, with a g that never saw it."""
    whole = second.filter(pl.col("trained_on").fill_null(MIX) == MIX).drop("trained_on")
    if not first.is_empty():
        whole = whole.filter(pl.col("corpus") != split)
    categories = first.with_columns(corpus=f"{split}/" + pl.col("corpus"))
    return layouts.by_method(pl.concat([categories, whole]), ["corpus"], (G, *RIVALS))


def tabulate_choices(
    models: list[Path], choices: list[Path], table: Path, labels: list[list[str]]
) -> None:
    """What the holdout chose for every method. `labels`: each model's experiment, name, method."""
    rows = []
    for (experiment, name, method), path in zip(labels, models, strict=True):
        g = json.loads(path.read_bytes())
        choice = ", ".join(f"{key} = {g[key]:g}" for key in ("c", "gamma") if key in g)
        rows.append({"experiment": experiment, "corpus": name, "method": method, "choice": choice})
    chosen = pl.concat([load_scores(choices), pl.DataFrame(rows)], how="diagonal")
    write_table(chosen.sort("experiment", "corpus", maintain_order=True), table)
