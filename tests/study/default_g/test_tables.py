import polars as pl
import pytest
from scipy.stats import ttest_rel

from fewlabel.study.default_g import ablations, traps
from fewlabel.study.default_g.methods import OURS, OURS_ENCODER, OURS_QUERIES, SETFIT
from fewlabel.study.default_g.tabulate import accuracy_table, compare, lead_table
from fewlabel.study.harness.tabulate import with_suite
from fewlabel.study.tables import read_table


def scores_of(by_method, corpus="a"):
    where = {"corpus": corpus, "group": corpus, "seed": 0, "case": "", "kind": "test", "shots": 2}
    return pl.DataFrame(
        where | {"task": task, "method": method, "score": score}
        for method, scores in by_method.items()
        for task, score in enumerate(scores)
    )


def in_suites(*parts):
    return with_suite(pl.concat(parts), {"a": "English", "b": "English", "mine": "own"})


def saved(table, path):
    table.rename({"score": "accuracy"}).with_columns(classes=10).write_parquet(path)
    return [path]


def test_a_lead_is_paired_on_the_tasks_that_both_ran():
    ours, slow = [0.7, 0.9, 0.5, 0.0], [0.6, 0.85, 0.2]
    table = lead_table(in_suites(scores_of({OURS_QUERIES: ours, SETFIT: slow})))
    interval = ttest_rel(ours[:3], slow).confidence_interval()
    assert table.select("difference", "low", "high").row(0) == pytest.approx((0.15, *interval))


def test_built_in_corpora_count_equally_and_a_users_own_stands_apart():
    def ahead(corpus, gap, tasks):
        return scores_of({OURS: [0.5 + gap] * tasks, "peer": [0.5] * tasks}, corpus)

    table = lead_table(in_suites(ahead("a", 0.2, 9), ahead("b", 0.0, 2), ahead("mine", 0.5, 2)))
    found = dict(table.select("suite", "difference").rows())
    assert found == pytest.approx({"English": 0.1, "own": 0.5})


def test_setfit_is_shown_only_beside_scores_on_its_own_tasks():
    scores = in_suites(scores_of({SETFIT: [0.5, 0.5], OURS: [0.2, 0.4, 0.9]}))
    found = accuracy_table(scores).filter(dataset="a").select("kind", "method", "mean").rows()
    assert found == [
        ("setfit", SETFIT, 0.5),
        ("setfit", OURS, pytest.approx(0.3)),
        ("test", OURS, pytest.approx(0.5)),
    ]


def test_the_encoder_is_shown_beside_scores_on_its_own_tasks_and_on_setfits():
    scores = in_suites(scores_of({SETFIT: [0.5], OURS_ENCODER: [0.4, 0.6], OURS: [0.2, 0.4, 0.9]}))
    found = accuracy_table(scores).filter(dataset="a")
    assert {(kind, method): n for kind, method, n in found["kind", "method", "tasks"].rows()} == {
        ("test", OURS): 3,
        **{("encoder", method): 2 for method in (OURS, OURS_ENCODER)},
        **{("setfit", method): 1 for method in (OURS, OURS_ENCODER, SETFIT)},
    }


def test_scores_of_another_experiment_join_only_on_the_same_tasks(tmp_path):
    own, beside = tmp_path / "own", tmp_path / "beside"
    scores_of({"ours + names": [0.7, 0.9], "peer": [0.6, 0.6]}).write_parquet(own)
    scores_of({OURS: [0.5, 0.5, 0.0]}).write_parquet(beside)
    compare([own], [beside], {"a": "English"}, tmp_path / "means.csv", tmp_path / "leads.csv")
    assert read_table(tmp_path / "means.csv").filter(method=OURS)["mean"].to_list() == [0.5, 0.5]
    assert read_table(tmp_path / "leads.csv")["method", "against", "difference"].rows() == [
        (OURS, "peer", -0.1),
        ("ours + names", OURS, 0.3),
        ("ours + names", "peer", 0.2),
    ]


def test_a_trap_is_measured_against_the_svm_that_is_better_in_its_cell(tmp_path):
    own = {OURS: [0.6, 0.6], OURS_QUERIES: [0.5, 0.6]}
    scores = scores_of(own | {"word": [0.9, 0.1], "character": [0.6, 0.7]})
    traps.tabulate(saved(scores, tmp_path / "scores"), tmp_path / "traps.csv")
    assert read_table(tmp_path / "traps.csv").select("lead", "gain").rows() == [(-0.05, -0.05)]


@pytest.mark.parametrize(("control", "change"), [({}, -0.15), ({"nothing": [0.6, 0.9]}, -0.2)])
def test_an_ablation_is_paired_with_its_control_or_the_whole_g(tmp_path, control, change):
    parts = {"whole": [0.6, 0.8], "x": [0.5, 0.6], "training": [0.6, 0.7]} | control
    scores = scores_of({f"{OURS}/{part}": values for part, values in parts.items()})
    ablations.tabulate(saved(scores, tmp_path / "scores"), {"a": "English"}, tmp_path / "table.csv")
    found = read_table(tmp_path / "table.csv").select("without", "difference", "accuracy").rows()
    assert found == [("x", change, 0.55), ("training", -0.05, 0.65)]
