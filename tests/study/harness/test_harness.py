import json

import numpy as np
import polars as pl
import pytest
from scipy import stats

from fewlabel import FewShotClassifier
from fewlabel.errors import InputError
from fewlabel.study.harness import kept, timing
from fewlabel.study.harness.library import classifier
from fewlabel.study.harness.measures import Answer, credit
from fewlabel.study.harness.plan import Plan, files_in
from fewlabel.study.harness.scoring import score
from fewlabel.study.harness.tabulate import estimate, lead, tabulate
from fewlabel.study.harness.trials import TaskSet, load_trials, sample
from fewlabel.study.harness.tuning import candidates, choose
from fewlabel.study.tables import read_table
from fewlabel.study.tasks import uneven_tasks

BAYES = {"call": "do_ng.rivals:naive_bayes", "with": {"smoothing": 1}}


@pytest.fixture
def run(toy, tmp_path):
    def scored(methods, measures=None):
        files = tmp_path / "scores.parquet", tmp_path / "choices.parquet"
        measures = measures or {"accuracy": "harness.measures:accuracy"}
        score("toy", *toy, [], methods, measures, *files)
        return [pl.read_parquet(path) for path in files]

    return scored


@pytest.fixture
def entered(monkeypatch):
    """Make a function of a test's own available to entries."""

    def enter(function):
        monkeypatch.setattr(f"fewlabel.study.tasks.{function.__name__}", function, raising=False)
        return f"tasks:{function.__name__}"

    return enter


def test_tuning_looks_only_at_holdout_tasks_and_ranks_the_voters(run, entered):
    def right_on(corpus, trial, kind):
        return Answer(trial.task.query_labels + (trial.kind != kind))

    def first_voter(corpus, trial, votes):
        return Answer(votes[0])

    scores, choices = run(
        {
            "weak": {"call": entered(right_on), "grid": {"kind": ["test", "pile"]}},
            "strong": {"call": entered(right_on), "grid": {"kind": ["test", "holdout"]}},
            "first": {"call": entered(first_voter), "voters": ["weak", "strong"]},
        }
    )
    assert set(choices.filter(method="strong")["settings"]) == {'{"kind": "holdout"}'}
    means = dict(scores.group_by("method").agg(pl.mean("accuracy")).rows())
    assert means == {"weak": 1, "strong": 0, "first": 0}
    assert set(scores["kind"]) == {"test"}


@pytest.mark.parametrize(
    ("scores", "value", "edge"),
    [([1, 2, 1], 10, ""), ([1, 1, 2], 100, "c"), ([2, 1, 1], 1, "c"), ([2, 2, 1], 1, "")],
)
def test_a_choice_is_flagged_where_a_wider_grid_might_beat_it(scores, value, edge):
    _, record = choose(candidates({"c": [1, 10, 100]}), scores)
    assert (json.loads(record["settings"]), record["edge"]) == ({"c": value}, edge)


@pytest.mark.parametrize("unlabelled", [[], ["query"], ["pile"]])
def test_the_study_measures_what_users_get(toy, unlabelled):
    corpus, (trial, *_) = load_trials(*toy, ["pile"])
    task, texts = trial.task, pl.read_parquet(toy[0])["text"]
    rows = {"query": task.query_rows, "pile": task.pile_rows}
    pile = texts[rows[unlabelled[0]]] if unlabelled else None
    model = FewShotClassifier().fit(texts[task.example_rows], task.example_labels, pile)
    answer = classifier(corpus, trial, {"other": "tfidf", "toy": "default"}, unlabelled)
    np.testing.assert_allclose(answer.probabilities, model.predict_proba(texts[task.query_rows]))
    np.testing.assert_allclose(answer.confidence, model.confidence(texts[task.query_rows]))


def test_a_new_measure_reaches_the_table(run, entered, tmp_path):
    def margin(answer, task):
        return float(np.ptp(answer.scores, axis=1).mean())

    scores, _ = run({"bayes": BAYES}, {"margin": entered(margin)})
    tabulate([tmp_path / "scores.parquet"], {"toy": "English"}, tmp_path / "table.csv")
    table = read_table(tmp_path / "table.csv").filter(measure="margin", shots=2)
    assert table["dataset"].to_list() == ["toy", "English mean"]
    assert table["mean"][0] == pytest.approx(scores.filter(shots=2)["margin"].mean(), abs=1e-3)


def test_stored_tasks_come_back_for_each_seed(toy, tmp_path, entered):
    def drawn(documents, corpus, seed):
        return {TaskSet("test", 2): uneven_tasks(documents, 2, seed, pile=9)}

    sample("toy", toy[0], tmp_path / "tasks", entered(drawn), {}, [3, 4])
    documents = pl.read_parquet(toy[0]).with_row_index("row")
    trials = load_trials(toy[0], tmp_path / "tasks", ["test"])[1]
    assert [(trial.seed, trial.number) for trial in trials] == [(3, 0), (3, 1), (4, 0), (4, 1)]
    for trial in trials:
        expected = uneven_tasks(documents, 2, trial.seed, pile=9)[trial.number]
        np.testing.assert_equal(vars(trial.task), vars(expected))


def test_kept_scores_lapse_when_their_task_changes(run, toy, tmp_path):
    (documents, tasks), table = toy, tmp_path / "kept.csv"
    scores, _ = run({"slow": BAYES})
    kept.keep_scores([tmp_path / "scores.parquet"], [documents], [tasks], table)
    fresh = kept.fresh_scores([table], [documents], [tasks])
    np.testing.assert_allclose(fresh["score"], scores["accuracy"], atol=1e-3)

    trials = load_trials(documents, tasks, ["test"])[1]
    row, corpus = int(trials[0].task.query_rows[0]), pl.read_parquet(documents)
    corpus[row, "text"] = "edited"
    corpus.write_parquet(tmp_path / documents.name)
    left = kept.fresh_scores([table], [tmp_path / documents.name], [tasks])
    untouched = [t for t in trials if row not in [*t.task.query_rows, *t.task.example_rows]]
    assert left.select("shots", "task").rows() == [(t.shots, t.number) for t in untouched]


def test_every_timed_run_starts_from_the_tasks_raw_texts(toy, tmp_path, entered, monkeypatch):
    monkeypatch.setenv("FEWLABEL_CACHE", "off")
    seen = []

    def probe(corpus, trial):
        seen.append(corpus)
        assert len(corpus.texts) == len(trial.task.example_rows) + len(trial.task.query_rows)
        return Answer(trial.task.query_labels)

    (tmp_path / "slow.csv").write_text("corpus,method,milliseconds\ntoy,slow,9.5\n")
    methods, slow = [{"quick": {"call": entered(probe)}}], {str(tmp_path / "slow.csv"): ""}
    timing.measure([toy[0]], [toy[1]], methods, 3, slow, tmp_path / "times.csv")
    assert len(set(seen)) == 3
    assert read_table(tmp_path / "times.csv")["method"].to_list() == ["quick", "slow"]


def test_intervals_are_over_seeds_where_there_are_several():
    values = np.random.default_rng(0).random((2, 4, 2, 3))  # method, seed, corpus, task
    scores = pl.DataFrame(
        {"method": "ab"[m], "seed": s, "corpus": c, "task": t, "score": value}
        for (m, s, c, t), value in np.ndenumerate(values)
    )
    first, second = values.mean(axis=(2, 3))
    found = lead(scores, "a", "b", across=["corpus"]).select("low", "high", "tasks").row(0)
    assert found == pytest.approx((*stats.ttest_rel(first, second).confidence_interval(), 24))
    alone = estimate(scores.filter(method="a", seed=0, corpus=0), []).select("low", "high").row(0)
    assert alone == pytest.approx(stats.ttest_1samp(values[0, 0, 0], 0).confidence_interval())


def test_ties_share_the_credit():
    scores = np.array([[0.1 + 0.2, 0.3, 0], [0, 0, 0], [1, 2, -np.inf], [1, 2, 0]])
    np.testing.assert_allclose(credit(scores, np.array([1, 2, 1, 0])), [1 / 2, 1 / 3, 1, 0])


def test_a_plan_fills_in_settings_and_facts(tmp_path):
    experiments = {
        "base": {"corpora": ["a", "absent"], "with": {"n": "$size.n", "m": 1}},
        "small": {"like": "base", "with": {"m": 2}},
    }
    methods = {"my g": {"with": {"g": "$model"}, "in": ["small"]}}
    config = {"size": {"n": 7}, "experiments": experiments, "methods": methods}
    plan = Plan(config, {"model": lambda experiment, corpus: tmp_path / corpus}, ["a"])
    assert (plan.corpora("small"), plan.setting("small", "with")) == (["a"], {"n": 7, "m": 2})
    assert list(files_in(plan.methods("small", "my-g", "a"))) == [(tmp_path / "a").as_posix()]
    with pytest.raises(InputError, match="my g: no experiment small"):
        Plan(config | {"experiments": {"base": {}}}, {}, [])
