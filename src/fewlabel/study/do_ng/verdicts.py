"""Claims A1 to A4 in words, from the committed comparisons."""

from typing import Any

import polars as pl

from fewlabel.study.do_ng.claims import A3_SHOTS, LEVEL
from fewlabel.study.do_ng.names import BASELINES, HINGE_G, MULTICLASS, SOFTMAX, G
from fewlabel.study.report.section import Claim, escape_markdown
from fewlabel.study.scores import FAILS, HOLDS, UNDECIDED, overall

_STATEMENTS = {
    "A1": "g beats all five baselines on unseen dmoz categories",
    "A2": "g transfers between corpora",
    "A3": f"At {A3_SHOTS} documents a class, softmax and the multiclass SVM beat naive Bayes and "
    "TFIDF, and g is level with them",
    "A4": "The hinge learner also beats the baselines",
}


def judge(comparisons: pl.DataFrame, leads: pl.DataFrame) -> list[Claim]:
    claims = []
    for name, statement in _STATEMENTS.items():
        made = comparisons.filter(claim=name)
        if made.is_empty():
            claims.append(Claim(name, statement, UNDECIDED, "Not measured with these settings."))
        else:
            evidence = f"{_count(made)} {_detail(name, made, leads)}"
            claims.append(Claim(name, statement, overall(made["verdict"]), evidence))
    return claims


def in_points(row: dict[str, Any]) -> str:
    """A difference in accuracy, with its interval."""
    text = "{:+.1f} points [{:+.1f}, {:+.1f}]"
    return text.format(*(100 * row[key] for key in ("difference", "low", "high"))).replace("-", "−")


def narrowest_lead(
    leads: pl.DataFrame, experiment: str, method: str, against: tuple[str, ...] = BASELINES
) -> dict[str, Any]:
    found = leads.filter(pl.col("against").is_in(against), experiment=experiment, method=method)
    return found.sort("difference", maintain_order=True).row(0, named=True)


def _count(made: pl.DataFrame) -> str:
    held, failed, open_ = ((made["verdict"] == word).sum() for word in (HOLDS, FAILS, UNDECIDED))
    return f"{held} of {len(made)} comparisons hold ({failed} failed, {open_} undecided)."


def _detail(name: str, made: pl.DataFrame, leads: pl.DataFrame) -> str:
    if name == "A3":
        return _level_detail(made, leads)
    method = HINGE_G if name == "A4" else G
    cases = made.group_by("corpus", "trained_on").agg(
        ahead=(pl.col("difference") > 0).all(), clear=(pl.col("verdict") == HOLDS).all()
    )
    unit = "categories" if name == "A1" else "pairs of corpora"
    lead = narrowest_lead(leads, "table1" if name == "A1" else "table2", method)
    text = (
        f"{method} has the best mean in {cases['ahead'].sum()} of {len(cases)} {unit}, "
        f"significantly in {cases['clear'].sum()}. Its mean lead over the best baseline, "
        f"{lead['against']}, is {in_points(lead)}."
    )
    worst = made.sort("difference", maintain_order=True).row(0, named=True)
    if worst["verdict"] != HOLDS:
        source = f"from {worst['trained_on']} " if worst["trained_on"] else ""
        where = escape_markdown(f"{source}on {worst['corpus']}")
        text += f" Weakest: {where} against {worst['against']}, {in_points(worst)}."
    return text


def _level_detail(made: pl.DataFrame, leads: pl.DataFrame) -> str:
    beats, level = made.filter(test="beats"), made.filter(test="is level with")
    gaps = " and ".join(
        f"{in_points(narrowest_lead(leads, 'curves', G, (other,)))} against {other}"
        for other in (SOFTMAX, MULTICLASS)
    )
    return (
        f"The discriminative methods win {(beats['verdict'] == HOLDS).sum()} of {len(beats)} and "
        f"lose {(beats['verdict'] == FAILS).sum()}. g is within {100 * LEVEL:g} points of them in "
        f"{(level['verdict'] == HOLDS).sum()} of {len(level)}, further ahead in "
        f"{(level['low'] > LEVEL).sum()} and further behind in {(level['high'] < -LEVEL).sum()}. "
        f"On average g is {gaps}."
    )
