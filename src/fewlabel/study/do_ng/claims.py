"""Judging the claims of config/paper.yaml. A case is a corpus, with where its g was trained."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import polars as pl

from fewlabel.study.do_ng.names import MIX, under
from fewlabel.study.harness.tabulate import KEY, estimate
from fewlabel.study.verdicts import FAILS, IN_PART, REPLICATES, UNTESTABLE, Verdict

_CASE, _PAIR = ["corpus", "trained_on"], ["method", "against"]


@dataclass(frozen=True)
class Claim:
    name: str
    experiment: str
    methods: Sequence[str]
    against: Sequence[str]
    share: float
    shots: int | None = None
    margin: float = 0.0

    def gaps(self, scores: pl.DataFrame) -> pl.DataFrame:
        scores = scores.filter(experiment=self.experiment)
        scores = scores if self.shots is None else scores.filter(shots=self.shots)
        if self.experiment == "table2":  # each corpus's g, on the other corpora
            source = pl.col("trained_on")
            scores = scores.remove((source == MIX) | (source == pl.col("corpus")))
        return gaps(scores, self.methods, self.against)

    def is_met(self, difference: str) -> pl.Expr:
        rounded = pl.col(difference).round(9)
        return rounded >= -self.margin if self.margin else rounded > 0

    def strict(self, stronger: Mapping[str, str]) -> Claim:
        return replace(self, against=[stronger.get(name, name) for name in self.against])


def gaps(scores: pl.DataFrame, methods: Sequence[str], against: Sequence[str]) -> pl.DataFrame:
    """For each task, each of `methods` less each of `against`."""
    ours = scores.filter(pl.col("method").is_in(methods))
    theirs = scores.filter(pl.col("method").is_in(against), pl.col("trained_on").is_null())
    theirs = theirs.select(*KEY, against="method", theirs="score")
    pairs = ours.join(theirs, on=KEY, maintain_order="left_right")
    return pairs.with_columns(pl.col("score") - pl.col("theirs"))


def by_case(paired: pl.DataFrame) -> pl.DataFrame:
    return estimate(paired, [*_CASE, *_PAIR]).rename({"mean": "difference"})


def pooled(paired: pl.DataFrame) -> pl.DataFrame:
    """Each corpus counts the same. The g of several corpora share a task, which counts once."""
    once = paired.group_by(*KEY, *_PAIR, maintain_order=True).agg(pl.mean("score"))
    return estimate(once, _PAIR, across=["corpus"]).rename({"mean": "difference"})


def comparisons(claim: Claim, scores: pl.DataFrame, stronger: Mapping[str, str]) -> pl.DataFrame:
    """`met` and `strict` are null for a comparison that their test does not make."""
    strict, against = claim.strict(stronger).against, pl.col("against")
    return by_case(replace(claim, against=[*claim.against, *strict]).gaps(scores)).select(
        pl.lit(claim.name).alias("claim"),
        pl.all(),
        met=pl.when(against.is_in(claim.against)).then(claim.is_met("difference")),
        strict=pl.when(against.is_in(strict)).then(claim.is_met("low").fill_null(False)),
    )


def judge(claim: Claim, scores: pl.DataFrame, stronger: Mapping[str, str]) -> Verdict:
    verdict = _by_means(claim, scores)
    if verdict.verdict == UNTESTABLE:
        return verdict
    each = [_by_means(claim, part).verdict for part in scores.partition_by("seed")]
    strict = comparisons(claim, scores, stronger)["strict"].drop_nulls().to_list()
    return verdict._replace(
        seeds_agreeing=each.count(verdict.verdict),
        seeds=len(each),
        strict_met=sum(strict),
        strict_cases=len(strict),
    )


def sensitivity(claims: list[Claim], scores: pl.DataFrame, choices: list[str]) -> pl.DataFrame:
    """Each claim about g, as it is judged and under each other choice, on the same seeds."""
    rows = []
    for claim in claims:
        others = {c: replace(claim, methods=[under(c, m) for m in claim.methods]) for c in choices}
        tried = {c: other for c, other in others.items() if len(other.gaps(scores))}
        verdicts = {c: _by_means(each, scores) for c, each in ({"ours": claim} | tried).items()}
        rows += [
            {"choice": choice, **verdict._asdict(), "seeds": scores["seed"].n_unique()}
            | {"changed": verdict.verdict != verdicts["ours"].verdict}
            for choice, verdict in (verdicts if tried else {}).items()
        ]
    shown = [
        "claim",
        "choice",
        "verdict",
        "changed",
        "met",
        "cases",
        "effect",
        "low",
        "high",
        "seeds",
    ]
    return pl.DataFrame(rows, shown)


def _by_means(claim: Claim, scores: pl.DataFrame) -> Verdict:
    if (paired := claim.gaps(scores)).is_empty():
        return Verdict(claim.name, UNTESTABLE)
    cases = by_case(paired).group_by(_CASE).agg(met=claim.is_met("difference").all())
    name = pl.concat_str(
        pl.col("trained_on").replace(MIX, None), "corpus", separator=" to ", ignore_nulls=True
    )
    met = cases.filter("met").select(name).to_series().sort()
    weakest = pooled(paired).sort("difference", maintain_order=True).head(1)
    holding = (
        int(len(met) >= claim.share * len(cases))
        + weakest.select(claim.is_met("difference")).item()
    )
    verdict = (FAILS, IN_PART, REPLICATES)[holding]
    return Verdict(
        claim.name,
        verdict,
        (", ".join(met) or "on average") if verdict == IN_PART else None,
        len(met),
        len(cases),
        "accuracy, {} less {}".format(*weakest.select(_PAIR).row(0)),
        *weakest.select("difference", "low", "high").row(0),
    )
