"""How each committed table is laid out for print. One with no layout here is printed as it is."""

from collections.abc import Callable

import polars as pl

from fewlabel.study.default_g.grid_tables import POOLED
from fewlabel.study.default_g.methods import OURS_QUERIES
from fewlabel.study.do_ng.names import G
from fewlabel.study.harness.tabulate import TRANSLATED, mean_name
from fewlabel.study.mecac.names import BEST, CHOSEN, MACRO_F1, MEMBERS, PAPER, SETTING


def percent(share: float | None, sign: str = "") -> str:
    return "" if share is None else f"{100 * share:{sign}.1f}".replace("-", "−")


def interval(middle: float | None, low: float | None = None, high: float | None = None) -> str:
    """A difference of shares, such as "+3.1 (+2.0 to +4.2)"."""
    ends = "" if low is None else f" ({percent(low, '+')} to {percent(high, '+')})"
    return percent(middle, "+") + ends


def _cell(write: Callable[..., str], *columns: str) -> pl.Expr:
    return pl.struct(columns).map_elements(lambda row: write(*row.values()), pl.String)


def _percent(column: str = "mean") -> pl.Expr:
    return _cell(percent, column)


def _interval(column: str, prefix: str = "") -> pl.Expr:
    return _cell(interval, column, f"{prefix}low", f"{prefix}high")


def _wide(table: pl.DataFrame, rows: list, column: pl.Expr | str, cell: pl.Expr) -> pl.DataFrame:
    # The space keeps a corpus called "method" apart from the column of that name.
    long = table.select(*rows, _column=pl.format(" {}", column), _cell=cell)
    return long.pivot("_column", index=long.columns[:-2], values="_cell")


def _by_corpus(table: pl.DataFrame) -> pl.DataFrame:
    return _wide(table, ["method"], "corpus", _percent())


def _table2(table: pl.DataFrame) -> pl.DataFrame:
    """As in the paper, a g has no cell for the corpus that it was trained on."""
    table = table.remove(trained_on=pl.col("corpus")).sort(
        "trained_on", nulls_last=True, maintain_order=True
    )
    return _wide(table, ["method", "trained_on"], "corpus", _percent()).select(
        "method", "trained_on", *(f" {name}" for name in sorted(set(table["corpus"])))
    )


def _verdicts(table: pl.DataFrame) -> pl.DataFrame:
    def out_of(part: str, whole: str) -> pl.Expr:
        return pl.format("{}/{}", part, whole)

    return table.select(
        "claim",
        "verdict",
        cases=out_of("met", "cases"),
        effect=_interval("effect"),
        seeds=out_of("seeds_agreeing", "seeds"),
        strict=out_of("strict_met", "strict_cases"),
    )


def _edges(table: pl.DataFrame) -> pl.DataFrame:
    edge = pl.col("edge").filter(pl.col("edge") != "")
    return table.group_by("method", maintain_order=True).agg(
        searches=pl.len(), at_an_edge=edge.len(), setting=edge.unique().sort().str.join("; ")
    )


def _by_dataset(table: pl.DataFrame) -> pl.DataFrame:
    """The languages appear only as their mean."""
    is_mean = pl.col("dataset") == pl.format(mean_name("{}"), "suite")
    is_language = pl.col("suite").is_in(list(TRANSLATED.values()))
    shown = table.filter(is_mean | ~is_language).sort("shots", maintain_order=True)
    return _wide(shown, ["shots", "method"], "dataset", _percent())


def _calibration(table: pl.DataFrame) -> pl.DataFrame:
    means = table.filter(dataset=pl.format(mean_name("{}"), "suite"))
    return means.select("suite", "shots", "method", *map(_percent, ["error", "sure", "sure_right"]))


def _leads(table: pl.DataFrame) -> pl.DataFrame:
    return _wide(table, ["suite", "method", "against"], "shots", _interval("difference"))


def _ablations(table: pl.DataFrame) -> pl.DataFrame:
    without = pl.col("without").replace("training", "training (the untrained g)")
    table = table.sort("suite", "method", maintain_order=True)
    return _wide(table, ["suite", "method", without], "shots", _interval("difference"))


LAYOUTS: dict[str, Callable[[pl.DataFrame], pl.DataFrame]] = {
    "corpora": lambda t: t.select("corpus", "read", "kept", "classes", "median_characters"),
    "paper_verdicts": _verdicts,
    "paper_table1": _by_corpus,
    "paper_listings": _by_corpus,
    "paper_table2": _table2,
    "paper_curves": lambda t: _wide(t, ["corpus", "method"], "shots", _percent()),
    "paper_lengths": lambda t: _wide(
        t, ["corpus", "trained_on", "trained_words"], "words", _interval("lead", "lead_")
    ),
    "paper_sensitivity": lambda t: t.select(
        "claim", "choice", "verdict", "changed", "met", "cases", _interval("effect")
    ),
    "paper_comparisons": lambda t: t.select(
        "claim",
        "trained_on",
        "corpus",
        "method",
        "against",
        _interval("difference"),
        "met",
        "strict",
    ),
    "paper_leads": lambda t: t.filter(method=G).select(
        "experiment", "shots", "against", _interval("difference")
    ),
    "paper_choices": _edges,
    "mecac_verdicts": _verdicts,
    "mecac_scores": lambda t: _wide(
        t.filter(pairs=PAPER, metric=MACRO_F1), ["training", "method"], "pair", _percent()
    ),
    "mecac_gains": lambda t: _wide(
        t.filter(pl.col("method").is_in(list(MEMBERS)), pl.col("against").is_in([BEST, CHOSEN])),
        [*SETTING, "method"],
        "against",
        _interval("gain"),
    ),
    "mecac_agreement": lambda t: _wide(t, SETTING, "method", _interval("purity_gain")),
    "fewshot_accuracy": lambda t: _by_dataset(t.filter(kind="test")),
    "fewshot_leads": _leads,
    "fewshot_calibration": _calibration,
    "fewshot_confidence": _calibration,
    "fewshot_settings": _edges,
    "fewshot_grid": lambda t: t.filter(dataset=POOLED, method=OURS_QUERIES).select(
        "case",
        *map(_percent, ["accuracy", "error", "sure", "sure_right", "auc_confidence", "rare_f1"]),
        _interval("pile_gain", "pile_"),
    ),
    "ablations": _ablations,
    "traps": lambda t: _wide(t, ["case", "shots"], "corpus", _cell(interval, "lead")),
}
for _name in (
    *(f"fewshot_{name}" for name in ("names", "several", "tone", "published")),
    *(
        f"encoder_{name}"
        for name in ("names", "several", "tone", "published", "languages", "distil")
    ),
    "mpnet_published",
):
    LAYOUTS |= {_name: _by_dataset, f"{_name}_leads": _leads}
