import numpy as np
import polars as pl
import pytest
from scipy.stats import ttest_rel

from fewlabel.study.default_g import figures, methods, report
from fewlabel.study.default_g.opt_in import ablations, traps
from fewlabel.study.default_g.opt_in.kept_scores import collect, fresh_scores, keep_scores
from fewlabel.study.default_g.ours import score_ours, score_paper_g
from fewlabel.study.default_g.peers.score import score_peers
from fewlabel.study.default_g.suites import with_suite
from fewlabel.study.default_g.tabulate import accuracy_table, tabulate
from fewlabel.study.default_g.targets import target_table
from fewlabel.study.default_g.trials import load_trials
from fewlabel.study.tables import read_table

NO_ERRORS = pl.DataFrame({"dataset": [""], "method": [""], "shots": [0]})


def long_scores(by_method, corpus="a", kind="test", size=2):
    where = {"corpus": corpus, "group": corpus, "kind": kind, "size": size}
    return pl.DataFrame(
        where | {"task": task, "method": method, "score": score}
        for method, scores in by_method.items()
        for task, score in enumerate(scores)
    )


def english(*parts):
    return with_suite(pl.concat(parts), {"a": "English", "b": "English", "mine": "own"})


def saved(table, path):
    table.write_parquet(path)
    return [path]


def keep_perfect_scores(documents, tasks, path, count=None):
    texts, trials = load_trials(documents, tasks, ["test"])
    part = path.with_suffix(".parquet")
    keep_scores(trials[:count], texts, lambda t: {methods.SETFIT: t.task.query_labels}, part)
    collect([part], path)


def test_a_lead_is_paired_on_the_tasks_that_both_ran():
    ours, slow = [0.7, 0.9, 0.5, 0.0], [0.6, 0.85, 0.2]
    scores = english(long_scores({methods.OURS_QUERIES: ours, methods.SETFIT: slow}))
    table = target_table(scores, NO_ERRORS).filter(against=methods.SETFIT)
    interval = ttest_rel(ours[:3], slow).confidence_interval()
    assert table.select("measured", "low", "high").row(0) == pytest.approx((0.15, *interval))
    assert table["outcome"].to_list() == ["met", "not measured"]


def test_built_in_corpora_count_equally_and_a_users_own_does_not():
    def lead(corpus, gap, tasks):
        pair = {methods.OURS: [0.5 + gap] * tasks, methods.CHARACTER_SVM: [0.5] * tasks}
        return long_scores(pair, corpus)

    scores = english(lead("a", 0.2, 9), lead("b", 0.0, 2), lead("mine", 0.5, 2))
    assert target_table(scores, NO_ERRORS).select("measured", "outcome").row(0) == (
        pytest.approx(0.1),
        "missed",
    )


def test_lower_calibration_error_is_better_and_bao_must_be_beaten():
    errors = pl.DataFrame({"shots": [2, 8], "error": [0.04, 0.06], "low": 0.0, "high": 1.0})
    errors = errors.with_columns(dataset=pl.lit("English mean"), method=pl.lit(methods.OURS))
    bao = [long_scores({methods.OURS: [s, s]}, "a", "bao", n) for n, s in ((1, 0.521), (5, 0.7))]
    measured = target_table(english(*bao), errors).drop_nulls("measured")
    assert measured["outcome"].to_list() == ["missed", "met", "met", "missed"]


def test_setfit_is_shown_only_beside_scores_on_its_own_tasks():
    scores = english(long_scores({methods.OURS: [0.2, 0.4, 0.9], methods.SETFIT: [0.5, 0.5]}))
    found = accuracy_table(scores).filter(dataset="a").select("kind", "method", "mean").rows()
    assert found == [
        ("setfit", methods.SETFIT, 0.5),
        ("setfit", methods.OURS, pytest.approx(0.3)),
        ("test", methods.OURS, pytest.approx(0.5)),
    ]


def test_kept_scores_lapse_when_their_task_changes(toy, tmp_path):
    documents, tasks = toy
    keep_perfect_scores(documents, tasks, tmp_path / "kept.csv")
    assert fresh_scores([tmp_path / "kept.csv"], [documents], [tasks])["score"].to_list() == [1] * 6

    trials = load_trials(documents, tasks, ["test"])[1]
    row = int(trials[0].task.query_rows[0])
    corpus = pl.read_parquet(documents)
    corpus[row, "text"] = "edited"
    left = fresh_scores([tmp_path / "kept.csv"], saved(corpus, tmp_path / documents.name), [tasks])
    untouched = [t for t in trials if row not in [*t.task.query_rows, *t.task.example_rows]]
    assert left.select("size", "task").rows() == [(t.size, t.number) for t in untouched]


def test_a_trap_is_measured_against_the_svm_that_is_better_in_its_cell(tmp_path):
    own = long_scores({methods.OURS: [0.6, 0.6], methods.OURS_QUERIES: [0.5, 0.6]})
    svms = long_scores({"word": [0.9, 0.1], "character": [0.6, 0.7]})
    ours = saved(own.with_columns(classes=10), tmp_path / "ours")
    traps.tabulate(ours, saved(svms, tmp_path / "peers"), tmp_path / "traps.csv")
    assert read_table(tmp_path / "traps.csv").select("lead", "gain").rows() == [(-0.05, -0.05)]


@pytest.mark.parametrize(
    ("second", "expected"), [("y", [("x", -0.15), ("y", 0.05)]), ("nothing", [("x", -0.2)])]
)
def test_an_ablation_is_paired_with_its_control_or_the_whole_g(tmp_path, second, expected):
    whole = saved(long_scores({methods.OURS: [0.6, 0.8, 0.1]}), tmp_path / "whole")
    parts = [
        long_scores({methods.OURS: scores}).with_columns(without=pl.lit(part))
        for part, scores in {"x": [0.5, 0.6], second: [0.6, 0.9]}.items()
    ]
    less = saved(pl.concat(parts), tmp_path / "less")
    ablations.tabulate(less, whole, {"a": "English"}, tmp_path / "table")
    found = read_table(tmp_path / "table.csv").select("without", "difference").rows()
    assert found == expected


@pytest.mark.parametrize("opt_in", [False, True])
def test_stored_tasks_become_a_report(toy, tmp_path, opt_in):
    peers, tuning, ours, bins, paper = (tmp_path / name for name in "abcde")
    score_peers(*toy, peers, tuning)
    score_ours(*toy, ["default"], [], ours, bins)
    score_paper_g(*toy, "do-ng", paper)
    if opt_in:
        keep_perfect_scores(*toy, tmp_path / "kept.csv", count=2)
    stems = [tmp_path / "tables" / f"fewshot_{n}" for n in ("accuracy", "calibration", "targets")]
    files = ([peers, ours, paper], [bins], [tuning], [toy[0]], [toy[1]])
    kept = {"kept.csv": "checksum"} if opt_in else {}
    tabulate(*files, kept, tmp_path, {"toy": "English"}, 0, *stems, tmp_path / "settings.csv")
    figures.draw_ranks(stems[0].with_suffix(".csv"), tmp_path / "ranks")
    section = report.section(tmp_path)

    scores = pl.read_parquet(ours).filter(kind="test", size=2, method=methods.OURS)["score"]
    assert section.metrics["english_2_shots_ours"] == pytest.approx(np.mean(list(scores)), abs=6e-4)
    (line,) = (
        row for row in section.markdown.splitlines() if "unlabelled over SetFit | 2 | ≥ +0" in row
    )
    assert ("not measured" in line) != opt_in
    assert (tmp_path / "ranks.png").stat().st_size > 0
