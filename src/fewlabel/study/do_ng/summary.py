"""From per-task scores to the committed tables."""

from pathlib import Path
from typing import Any

import polars as pl

from fewlabel import compare
from fewlabel.study.do_ng import claims
from fewlabel.study.do_ng.lengths import length_table
from fewlabel.study.do_ng.names import FROM, MIX
from fewlabel.study.harness.tabulate import estimate, load_choices, load_measure
from fewlabel.study.tables import read_table, write_table
from fewlabel.study.verdicts import verdict_table

_BY_CATEGORY = ("table1", "listings")
_CELLS = {
    **dict.fromkeys(_BY_CATEGORY, ("corpus", "method")),
    "table2": ("corpus", "method", "trained_on"),
    "curves": ("corpus", "shots", "method"),
}


def tabulate(scores: list[Path], chosen: list[Path], paper: dict[str, Any], **tables: Path) -> None:
    """`paper` is that part of the config. `tables` has each table's path."""
    every = pl.concat(map(_load, scores))
    usual = every.remove(pl.col("method").str.ends_with("]"))
    for name, cell in _CELLS.items():
        write_table(estimate(usual.filter(experiment=name), cell), tables[name])
    baselines = paper["claims"]["A2"]["against"]
    write_table(length_table(usual.filter(experiment="lengths"), baselines), tables["lengths"])

    sources = pl.col("trained_on").fill_null(MIX).is_in([MIX, *paper["corpora"]])
    judged = pl.col("corpus").is_in(paper["corpora"]) | pl.col("experiment").is_in(_BY_CATEGORY)
    _judge(every.filter(judged, sources), paper, tables)
    write_table(_leads(usual.filter(judged, sources)), tables["leads"])
    _rank(usual, paper["table1"]["corpus"], tables)
    write_table(load_choices(chosen), tables["choices"])


def _load(path: Path) -> pl.DataFrame:
    """`trained_on` is null but for a g. In Table 1, a category stands in place of the corpus."""
    names = pl.col("method").str.splitn(FROM, 2).struct
    scores = load_measure([path]).with_columns(
        experiment=pl.lit(path.parts[-3]), method=names[0], trained_on=names[1]
    )
    if path.parts[-3] not in _BY_CATEGORY:
        return scores
    return scores.with_columns(corpus="case", trained_on=pl.lit(None, pl.String))


def _judge(scores: pl.DataFrame, paper: dict[str, Any], tables: dict[str, Path]) -> None:
    made = [claims.Claim(name, **criteria) for name, criteria in paper["claims"].items()]
    verdicts = (claims.judge(claim, scores, paper["strict"]) for claim in made)
    write_table(verdict_table(verdicts), tables["verdicts"])
    compared = (claims.comparisons(claim, scores, paper["strict"]) for claim in made)
    write_table(pl.concat(compared), tables["comparisons"])
    first = scores.filter(pl.col("seed").rank("dense") <= paper["sensitivity"]["repeats"])
    choices = list(paper["sensitivity"]["choices"])
    write_table(claims.sensitivity(made, first, choices), tables["sensitivity"])


def _leads(scores: pl.DataFrame) -> pl.DataFrame:
    """Each learner's lead over each method that needs no other corpus, and at each size."""
    mixed, own = pl.col("trained_on") == MIX, pl.col("trained_on") == pl.col("corpus")
    table2 = scores.filter(experiment="table2")
    parts = {name: scores.filter(experiment=name) for name in (*_BY_CATEGORY, "curves")}
    parts |= {"table2": table2.remove(mixed | own), "table2_mixed": table2.remove(~mixed)}
    rivals = table2.filter(pl.col("trained_on").is_null())["method"].unique().to_list()
    learners = table2.drop_nulls("trained_on")["method"].unique().to_list()
    return pl.concat(
        claims.pooled(claims.gaps(part, learners, rivals)).select(
            pl.lit(name).alias("experiment"), pl.lit(shots).alias("shots"), pl.all()
        )
        for name, whole in parts.items()
        for (shots,), part in whole.group_by("shots", maintain_order=True)
    )


def _rank(scores: pl.DataFrame, split: str, tables: dict[str, Path]) -> None:
    """The Friedman test's blocks: each category and other corpus, with a g that never saw it."""
    categories = scores.filter(experiment="table1").with_columns(
        corpus=f"{split}/" + pl.col("case")
    )
    whole = scores.filter(pl.col("trained_on").fill_null(MIX) == MIX, experiment="table2")
    means = estimate(pl.concat([categories, whole.remove(corpus=split)]), ["corpus", "method"])
    write_table(means.pivot("method", index="corpus", values="mean"), tables["datasets"])
    ranked = compare(read_table(tables["datasets"]))
    write_table(pl.DataFrame(ranked.table.to_dict("list")), tables["ranks"])
    write_table(pl.DataFrame(ranked.pairs.to_dict("list")), tables["pairs"])
