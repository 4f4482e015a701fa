"""The verdicts on MECAC's three claims. docs/mecac.md states the criteria."""

from collections.abc import Callable
from functools import partial

import polars as pl

from fewlabel.study.mecac import effects, names
from fewlabel.study.mecac.ranking import friedman_table, mean_table
from fewlabel.study.scores import summarise
from fewlabel.study.verdicts import FAILS, IN_PART, REPLICATES, UNTESTABLE, Verdict

_IS_MECAC = pl.col("method").is_in(list(names.MEMBERS))
_AS_IN_PAPER = (pl.col("pairs") == names.PAPER) & (pl.col("training") == names.AMPLE)


def judge(
    scores: pl.DataFrame,
    clusters: pl.DataFrame,
    timings: pl.DataFrame | None,
    criteria: dict[str, float],
) -> list[Verdict]:
    b1 = partial(better_than_the_best, gain=criteria["gain"])
    b2 = partial(ranks_first, alpha=criteria["alpha"])
    as_in_paper, harder = scores.filter(_AS_IN_PAPER), scores.filter(~_AS_IN_PAPER)
    return [
        _over_seeds("B1", b1, as_in_paper),
        _over_seeds("B1 harder", b1, harder),
        _over_seeds("B2", b2, as_in_paper),
        _over_seeds("B2 harder", b2, harder),
        quicker_on_more_cores("B3 speed", timings, criteria["seconds"]),
        _over_seeds("B3 statistics", agreement_tells_purity, clusters),
    ]


def better_than_the_best(claim: str, scores: pl.DataFrame, gain: float) -> Verdict:
    leads = effects.leads(scores).filter(_IS_MECAC, against=names.BEST)
    # Where the gain would take macro F1 past 1, no method could have it.
    possible = leads.filter(pl.col("base") * (1 + gain) <= 1)
    if possible.is_empty():
        return _with_gain(Verdict(claim, UNTESTABLE), leads, effects.gain_table(leads))
    gains = effects.gain_table(possible)
    found = _from_cases(claim, gains, names.SETTING, pl.col("high") >= gain)
    return _with_gain(found, possible, gains)


def ranks_first(claim: str, scores: pl.DataFrame, alpha: float) -> Verdict:
    met = (pl.col("friedman_p") < alpha) & (pl.col("rank_lead") > 0)
    found = _from_cases(claim, friedman_table(mean_table(scores)), names.SETTING, met)
    leads = effects.leads(scores).filter(_IS_MECAC)
    each = effects.gain_table(leads.filter(pl.col("against").is_in(names.SINGLES)))
    return _with_gain(found, leads.filter(against=names.BEST), each)


def agreement_tells_purity(claim: str, clusters: pl.DataFrame) -> Verdict:
    leads = effects.purity_leads(clusters)
    table = effects.agreement_table(leads)
    found = _from_cases(claim, table, [*names.SETTING, "method"], pl.col("purity_gain") > 0)
    measure = "lead in purity of the cluster with the higher agreement"
    return _with_effect(found, measure, effects.interval(leads, []), table)


def quicker_on_more_cores(claim: str, timings: pl.DataFrame | None, seconds: float) -> Verdict:
    if timings is None:
        return Verdict(claim, UNTESTABLE)
    fewest, most = timings["cores"].sort().gather([0, -1])
    slow, fast = (timings.filter(cores=n)["seconds"].to_numpy() for n in (fewest, most))
    saved = summarise(pl.DataFrame({"score": (slow - fast) / slow.mean()}), [])
    verdict = REPLICATES if fast.mean() < slow.mean() else FAILS
    found = Verdict(claim, verdict, met=int(verdict == REPLICATES), cases=1)
    if slow.mean() < seconds:
        found = Verdict(claim, UNTESTABLE)
    measure = f"share of {slow.mean():.1f} s of training saved by {most} cores in place of {fewest}"
    return _with_effect(found, measure, saved, saved)


def _over_seeds(
    claim: str, test: Callable[[str, pl.DataFrame], Verdict], splits: pl.DataFrame
) -> Verdict:
    found = test(claim, splits)
    alone = [test(claim, part).verdict for part in splits.partition_by("seed")]
    return found._replace(seeds_agreeing=alone.count(found.verdict), seeds=len(alone))


def _from_cases(claim: str, table: pl.DataFrame, case: list[str], met: pl.Expr) -> Verdict:
    """A case is met when any of its rows is, as a paper reports the better of its ensembles."""
    cases = table.group_by(case, maintain_order=True).agg(met=met.any())
    passed, failed = (
        cases.filter(met=outcome).select(pl.concat_str(case, separator="/")).to_series().to_list()
        for outcome in (True, False)
    )
    if not passed or not failed:
        return Verdict(claim, REPLICATES if passed else FAILS, None, len(passed), cases.height)
    part = "; ".join(passed) if len(passed) <= len(failed) else f"all but {'; '.join(failed)}"
    return Verdict(claim, IN_PART, part, len(passed), cases.height)


def _with_gain(found: Verdict, leads: pl.DataFrame, comparisons: pl.DataFrame) -> Verdict:
    better = effects.interval(leads, ["method"]).sort("mean", descending=True, maintain_order=True)
    measure = f"{better['method'][0]}'s relative gain in macro F1 over the best single classifier"
    return _with_effect(found, measure, better, comparisons)


def _with_effect(
    found: Verdict, measure: str, effect: pl.DataFrame, comparisons: pl.DataFrame
) -> Verdict:
    mean, low, high = effect.select("mean", "low", "high").row(0)
    return found._replace(
        measure=measure,
        effect=mean,
        low=low,
        high=high,
        strict_met=int((comparisons["low"] > 0).sum()),
        strict_cases=comparisons.height,
    )
