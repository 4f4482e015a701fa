import polars as pl
import pytest

from fewlabel.study.do_ng import claims, names
from fewlabel.study.do_ng.verdicts import judge

CORPORA = ["a", "b"]


def judged(changes):
    """Every claim holds on these scores, until `changes` sets some (experiment, corpus, method)."""
    means = dict.fromkeys((*names.BASELINES, names.PIPELINE), 0.3) | dict.fromkeys(
        ["g", "softmax", "MC-SVM"], 0.5
    )
    learned = [f"{g} from {source}" for g in ("g", "g (hinge)") for source in [*CORPORA, "own"]]
    table = dict.fromkeys((*names.BASELINES, names.PIPELINE), 0.3) | dict.fromkeys(
        ["g", *learned], 0.5
    )
    scores = {
        experiment: pl.DataFrame(
            {
                "experiment": experiment,
                "corpus": corpus,
                "shots": 10 if experiment == "curves" else 2,
                "method": method,
                "task": task,
                "score": changes.get((experiment, corpus, method), mean)
                + (0.01 * (-1) ** task if method.startswith("g") else 0),
            }
            for corpus in [*CORPORA, "own"]
            for method, mean in methods.items()
            for task in range(20)
        )
        for experiment, methods in {"table1": table, "table2": table, "curves": means}.items()
    }
    found = judge(claims.comparisons(scores, CORPORA), claims.leads(scores, CORPORA))
    return {claim.name: claim for claim in found}


@pytest.mark.parametrize(
    ("cell", "mean", "expected"),
    [
        (("table1", "a", "TFIDF"), 0.6, {"A1": "fails"}),
        (("table1", "a", "TFIDF"), 0.499, {"A1": "undecided"}),
        (("table1", "a", names.PIPELINE), 0.9, {}),
        (("table2", "a", "g from b"), 0.1, {"A2": "fails"}),
        (("table2", "a", "g from a"), 0.1, {}),
        (("table2", "own", "g from a"), 0.1, {}),
        (("table2", "a", "g from own"), 0.1, {}),
        (("table2", "a", "g (hinge) from b"), 0.1, {"A4": "fails"}),
        (("curves", "a", "g"), 0.51, {}),
        (("curves", "a", "g"), 0.52, {"A3": "undecided"}),
        (("curves", "a", "g"), 0.55, {"A3": "fails"}),
        (("curves", "a", "g"), 0.45, {"A3": "fails"}),
        (("curves", "b", "naive Bayes"), 0.6, {"A3": "fails"}),
    ],
)
def test_a_verdict_follows_its_own_comparisons(cell, mean, expected):
    verdicts = {name: claim.verdict for name, claim in judged({cell: mean}).items()}
    assert verdicts == dict.fromkeys(["A1", "A2", "A3", "A4"], "holds") | expected


def test_the_evidence_gives_the_count_the_lead_and_the_weakest_case():
    evidence = judged({("table2", "a", "TFIDF"): 0.6})["A2"].evidence
    assert "9 of 10 comparisons hold" in evidence
    assert "best baseline, TFIDF, is +5.0 points [+4.7, +5.3]" in evidence
    assert "from b on a against TFIDF, −10.0 points" in evidence
