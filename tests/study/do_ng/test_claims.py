from pathlib import Path

import polars as pl
import pytest
import yaml

from fewlabel.study.do_ng.claims import Claim, judge, sensitivity
from fewlabel.study.do_ng.lengths import length_table
from fewlabel.study.do_ng.names import BASELINES, MIX
from fewlabel.study.verdicts import FAILS, IN_PART, REPLICATES, UNTESTABLE

PAPER = yaml.safe_load((Path(__file__).parents[3] / "config/paper.yaml").read_text())["paper"]
CLAIMS = {name: Claim(name, **criteria) for name, criteria in PAPER["claims"].items()}
CORPORA = "abc"


def scores_of(cells, seed_effects=(0.0, 0.001, -0.001), case=lambda corpus: ""):
    """`cells` has a mean for each (experiment, corpus, method, trained_on). Only g varies."""
    return pl.DataFrame(
        [
            {"experiment": experiment, "corpus": corpus, "group": "", "seed": seed, "kind": "test"}
            | {"case": case(corpus), "shots": 10, "task": 0, "method": method}
            | {"trained_on": source, "score": mean + effect * method.startswith("g")}
            for (experiment, corpus, method, source), mean in cells.items()
            for seed, effect in enumerate(seed_effects)
        ],
        schema_overrides={"trained_on": pl.String},
    )


def study(changes=(), **options):
    """Every claim replicates on these scores, until `changes` sets some cells."""
    rivals = dict.fromkeys([(name, None) for name in (*BASELINES, "tuned naive Bayes")], 0.3)
    learners = {(g, source): 0.5 for g in ("g", "g (hinge)") for source in CORPORA}
    level = dict.fromkeys([("g", MIX), ("softmax", None), ("MC-SVM", None)], 0.5)
    means = {
        "table1": rivals | {("g", None): 0.5},
        "table2": rivals | learners | {("g", MIX): 0.0},
        "curves": rivals | level,
    }
    cells = {(e, c, *key): mean for e in means for c in CORPORA for key, mean in means[e].items()}
    return scores_of(cells | dict(changes), **options)


def judged(scores):
    return {name: judge(claim, scores, PAPER["strict"]) for name, claim in CLAIMS.items()}


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, {}),
        ({("table1", "a", "TFIDF", None): 0.6}, {"A1": IN_PART}),
        ({("table1", c, "TFIDF", None): 0.5 for c in CORPORA}, {"A1": FAILS}),
        ({("table1", "a", "tuned naive Bayes", None): 0.9}, {}),
        ({("table2", "a", "g", "b"): 0.2}, {}),  # five pairs of six are enough
        ({("table2", "a", "g", source): 0.2 for source in "bc"}, {"A2": IN_PART}),
        ({("table2", "a", "g", "b"): -1.0}, {"A2": IN_PART}),  # the mean over all pairs is behind
        ({("table2", c, "g", c): 0.0 for c in CORPORA}, {}),
        ({("table2", "a", "g (hinge)", source): -0.2 for source in "bc"}, {"A4": FAILS}),
        ({("curves", "a", "g", MIX): 0.48}, {}),
        ({("curves", "a", "g", MIX): 0.9}, {}),
        ({("curves", c, "g", MIX): 0.479 for c in CORPORA}, {"A3b": FAILS}),
        ({("curves", "b", "naive Bayes", None): 0.6}, {"A3a": IN_PART}),
    ],
)
def test_a_verdict_follows_its_criterion(changes, expected):
    verdicts = {name: found.verdict for name, found in judged(study(changes)).items()}
    assert verdicts == dict.fromkeys(CLAIMS, REPLICATES) | expected


def test_beside_a_verdict_stand_its_effect_its_seeds_and_the_strict_test():
    changes = {
        ("table1", "a", "TFIDF", None): 0.49,
        ("table1", "b", "tuned naive Bayes", None): 0.6,
    }
    found = judged(study(changes, seed_effects=(0.0, 0.02, -0.02)))["A1"]
    assert (found.verdict, found.met, found.cases) == (REPLICATES, 3, 3)
    assert found.measure == "accuracy, g less TFIDF"
    assert (found.effect, found.high - found.effect) == pytest.approx((0.41 / 3, 0.0497), abs=1e-4)
    assert (found.seeds_agreeing, found.seeds) == (2, 3)
    assert (found.strict_met, found.strict_cases) == (13, 15)


def test_a_partial_verdict_says_which_part_and_a_missing_experiment_is_not_judged():
    scores = study({("table2", "a", "g", source): 0.2 for source in "bc"})
    found = judged(scores.remove(experiment="table1"))
    assert found["A2"].part == "a to b, a to c, b to c, c to b"
    assert found["A1"].verdict == UNTESTABLE


def test_the_sensitivity_table_marks_the_choices_that_change_a_verdict():
    means = {"good": 0.6, "bad": 0.1}
    changes = {("table1", c, f"g [{k}]", None): mean for c in CORPORA for k, mean in means.items()}
    table = sensitivity(list(CLAIMS.values()), study(changes), list(means))
    found = table.select("claim", "choice", "changed").rows()
    assert found == [("A1", "ours", False), ("A1", "good", False), ("A1", "bad", True)]


def test_each_length_is_held_against_its_own_best_baseline():
    cells = {("lengths", "20", "g", "x/80"): 0.4, ("lengths", "80", "g", "x/80"): 0.7}
    for words, means in {"20": (0.5, 0.2), "80": (0.3, 0.6)}.items():
        cells |= {("lengths", words, name, None): m for name, m in zip("pq", means, strict=True)}
    table = length_table(scores_of(cells, case=str).with_columns(corpus=pl.lit("y")), ["p", "q"])
    assert table.select("words", "trained_words", "against").rows() == [
        (20, 80, "p"),
        (80, 80, "q"),
    ]
    assert table["lead"].to_list() == pytest.approx([-0.1, 0.1])
    assert table.select("worst_seed", "best_seed").row(1) == pytest.approx((0.099, 0.101))
