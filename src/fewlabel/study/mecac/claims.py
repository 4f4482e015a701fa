"""The verdicts on MECAC's three claims."""

import polars as pl

from fewlabel.stats.friedman import smallest_pvalue
from fewlabel.study.mecac import names
from fewlabel.study.report.section import Claim
from fewlabel.study.scores import FAILS, HOLDS, UNDECIDED, overall, paired_difference

IS_MECAC = pl.col("method").is_in(list(names.MEMBERS))


def better_than_the_best(gains: pl.DataFrame) -> Claim:
    tested = gains.filter(IS_MECAC, pairs="paper", metric=names.MACRO_F1)
    headline = tested.filter(method="Ens1", against=names.BEST_ON_VALIDATION)
    figures = "; ".join(
        f"{row['training']}, {interval(row, 'difference')} points "
        f"or {hundredths(row['relative_difference'])}%"
        for row in headline.iter_rows(named=True)
    )
    reaching = (tested["relative_high"] >= names.CLAIMED_GAIN).sum()
    return Claim(
        "B1",
        f"MECAC is {names.CLAIMED_GAIN:.2%} better on average than the best single classifier",
        overall(tested["verdict"]),
        f"{_count(tested['verdict'].to_list())}, and {reaching} of the intervals reach "
        f"{names.CLAIMED_GAIN:.2%}. Ens1's lead in macro F1 over the best on validation: {figures}",
    )


def significant(friedman: pl.DataFrame) -> Claim:
    def on(pairs: str) -> str:
        rows = friedman.filter(pairs=pairs)
        lead = rows["difference"].to_numpy()
        return (
            f"On {rows['data_sets'][0]} {'' if pairs == 'paper' else 'disjoint '}pairs, Friedman "
            f"p is {_span(rows['friedman_p'])}; against the best single classifier MECAC leads by "
            f"{hundredths(lead.min())} to {hundredths(lead.max())} points, Wilcoxon–Holm p "
            f"{_span(rows['wilcoxon_holm_p'])}"
        )

    n_pairs = friedman.filter(pairs="paper")["data_sets"][0]
    floor = f"on {n_pairs} data sets it cannot go below {smallest_pvalue(n_pairs, 2):.4g}"
    return Claim(
        "B2",
        "The difference is significant at 0.05 by the Friedman test",
        overall(friedman["verdict"]),
        f"{_count(friedman['verdict'].to_list())}. {on('paper')} ({floor}). {on('disjoint')}",
    )


def parallel_and_informative(agreement: pl.DataFrame, timings: pl.DataFrame | None) -> Claim:
    tested = agreement.filter(IS_MECAC)
    figures = "; ".join(
        f"{row['training']}, {interval(row, 'purity_gain')}"
        for row in tested.filter(method="Ens1").iter_rows(named=True)
    )
    speed_verdict, speed = UNDECIDED, "Time against cores was not measured (target `time_mecac`)"
    if timings is not None:
        speed_verdict, speed = _speed(timings)
    verdicts = [*tested["verdict"], speed_verdict]
    return Claim(
        "B3",
        "MECAC runs in parallel, and its clusters give useful statistics",
        overall(verdicts),
        f"{_count(verdicts)}. {speed}. Ens1's cluster with the higher agreement is purer by, in "
        f"points: {figures}",
    )


def interval(row: dict, column: str, prefix: str = "") -> str:
    """A share with its 95% interval, in hundredths."""
    value, low, high = (hundredths(row[prefix + name]) for name in (column, "low", "high"))
    return f"{value} [{low}, {high}]"


def hundredths(share: float) -> str:
    return f"{100 * share:+.1f}".replace("-", "−") if round(share, 3) else "0.0"


def pvalue(value: float) -> str:
    return f"{value:.3f}" if value else "< 0.001"  # the tables keep three decimals


def _speed(timings: pl.DataFrame) -> tuple[str, str]:
    fewest, most = timings["cores"].sort().gather([0, -1])
    seconds = timings.select("pair", "task", method=pl.col("cores").cast(str), score="seconds")
    saved = paired_difference(seconds, str(fewest), str(most), across="pair").row(0, named=True)
    slow = timings.filter(cores=fewest)["seconds"].to_numpy().mean()
    gain, low, high = (
        f"{round(1000 * saved[name])}".replace("-", "−") for name in ("difference", "low", "high")
    )
    return saved["verdict"], (
        f"Training on {most} cores in place of {fewest} saves {gain} [{low}, {high}] "
        f"of {1000 * slow:.0f} ms"
    )


def _count(verdicts: list[str]) -> str:
    held, failed = verdicts.count(HOLDS), verdicts.count(FAILS)
    return f"{held} of {len(verdicts)} comparisons hold, {failed} fail"


def _span(pvalues: pl.Series) -> str:
    return " to ".join(dict.fromkeys(map(pvalue, pvalues.sort().gather([0, -1]))))
