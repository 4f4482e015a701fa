"""From per-task scores to the committed tables."""

from pathlib import Path

import polars as pl

from fewlabel import compare
from fewlabel.study.do_ng import claims, layouts
from fewlabel.study.do_ng.names import FROM, MIX
from fewlabel.study.harness.tabulate import estimate, load_choices, load_measure
from fewlabel.study.tables import read_table, write_table


def tabulate(scores: list[Path], chosen: list[Path], corpora: list[str], **stems: Path) -> None:
    """`corpora` are the paper's own. `stems` has each table's path."""
    parts = {
        name: load_measure(path for path in scores if path.parts[-3] == name)
        for name in ("table1", "table2", "curves")
    }
    (split,) = parts["table1"]["corpus"].unique()
    variant = pl.col("method").str.split(FROM).list.first()
    parts["table1"] = parts["table1"].with_columns(corpus="case", method=variant)

    first = estimate(parts["table1"], ["corpus", "method"])
    write_table(first, stems["table1"], latex=layouts.table1_layout(first))
    second = estimate(claims.with_source(parts["table2"]), ["corpus", "method", "trained_on"])
    write_table(second, stems["table2"], latex=layouts.table2_layout(second))
    points = estimate(parts["curves"], ["corpus", "shots", "method"])
    points = points.sort("corpus", "shots", maintain_order=True)
    write_table(points, stems["curves"], latex=layouts.curves_layout(points))
    write_table(claims.comparisons(parts, corpora), stems["comparisons"])
    write_table(claims.leads(parts, corpora), stems["leads"])
    write_table(load_choices(chosen), stems["choices"])

    # The Friedman test's blocks: each category and other corpus, with a g that never saw it.
    whole = second.filter(pl.col("trained_on").fill_null(MIX) == MIX).remove(corpus=split)
    categories = first.with_columns(corpus=f"{split}/" + pl.col("corpus"))
    blocks = layouts.by_method(pl.concat([categories, whole.drop("trained_on")]), ["corpus"])
    write_table(blocks, stems["datasets"])
    ranked = compare(read_table(Path(f"{stems['datasets']}.csv")))
    write_table(pl.DataFrame(ranked.table.to_dict("list")), stems["ranks"])
    write_table(pl.DataFrame(ranked.pairs.to_dict("list")), stems["pairs"])
