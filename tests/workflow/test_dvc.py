import csv
import json

import pytest

pytestmark = pytest.mark.slow


def test_dvc_does_not_redo_snakemakes_work(published):
    assert published.redone_by_dvc == set()


def test_a_fresh_clone_reproduces_the_study_that_was_killed_four_times(published, fresh):
    assert published.killed == set(published.stages)
    committed = fresh.files("results")
    dates = {name: (fresh.path / name).stat().st_mtime_ns for name in committed}

    assert {"download", "train_do_ng", "report_text"} <= fresh.rules_run("dvc", "repro")

    # This run was whole, and its jobs had more threads.
    for name, content in committed.items():
        assert (fresh.path / name).stat().st_mtime_ns > dates[name], f"{name} was not remade"
        assert (fresh.path / name).read_bytes() == content, name
    assert fresh.files("results/models") == published.files("results/models")
    assert fresh.rules_run("snakemake", "--cores", "2") == set()


def test_no_job_runs_after_a_pull(published, fresh):
    fresh.run("dvc", "remote", "add", "--local", "--default", "store", "../store")
    fresh.run("dvc", "pull")
    assert fresh.files("data") == published.files("data")
    assert fresh.files("results/models") == published.files("results/models")
    assert fresh.rules_run("dvc", "repro") == set()


def test_a_new_setting_shows_in_the_metrics_and_can_be_taken_back(finished):
    before = json.loads((finished.path / "results/metrics.json").read_text())
    shown = json.loads(finished.run("dvc", "metrics", "show", "--json"))
    assert shown[""]["data"]["results/metrics.json"]["data"] == before

    finished.configure({"mecac": {"splits": 3}})
    rules = finished.rules_run("dvc", "repro")
    assert "report_text" in rules and "choose_mecac_pairs" not in rules
    assert all(
        "mecac" in rule for rule in rules - {"report_text", "record_verdicts", "typeset_papers"}
    )
    changed = json.loads(finished.run("dvc", "metrics", "diff", "--json"))["results/metrics.json"]
    assert changed and all(name.startswith("mecac") for name in changed)

    finished.run("git", "checkout", ".")
    finished.run("dvc", "checkout", "--force")
    assert finished.stale_rules() == set()


def test_data_that_differs_from_the_pin_stops_dvc(finished):
    results = finished.files("results/tables")
    with (finished.path / "data/dmoz.zip").open("ab") as bundle:
        bundle.write(b"more")
    assert "dvc commit data.dvc" in finished.run("dvc", "repro", fails=True).splitlines()[-1]
    assert finished.files("results/tables") == results


def test_an_experiment_with_another_setting_can_be_compared(finished):
    """The recipe of docs/workflow.md. No seed, which would rerun every job."""
    changes = "config/config.yaml:target=papers", "config/paper.yaml:paper.curves.tasks.test=6"
    rules = finished.rules_run("dvc", "exp", "run", "--name", "more", *(f"-S{c}" for c in changes))
    assert "tabulate_do_ng" in rules and "report_text" not in rules

    shown = csv.DictReader(
        finished.run("dvc", "exp", "show", "--csv", "--only-changed").splitlines()
    )
    rows = {row["Experiment"] or row["rev"]: row for row in shown}
    assert rows["more"]["paper.curves.tasks.test"] == "6"
    params = json.loads(finished.run("dvc", "params", "diff", "--json"))
    assert params["config/paper.yaml"]["paper.curves.tasks.test"]["diff"] == 3
    metrics = json.loads(finished.run("dvc", "metrics", "diff", "--json"))["results/verdicts.json"]
    assert metrics and all(name.startswith("A3") and name in rows["more"] for name in metrics)

    for command in "show", "diff":
        finished.run("dvc", "plots", command)
        page = (finished.path / "dvc_plots/index.html").read_text()
        assert "paper_curves.png" in page and "A3b" in page
