"""The recipes of docs/architecture.md: one entry each, and only the jobs that depend on it run."""

import polars as pl
import pytest

pytestmark = pytest.mark.slow
SUMMARIES = {"tabulate_do_ng", "draw_do_ng", "record_verdicts", "typeset_papers", "report_text"}


def test_adding_a_rival(finished):
    ridge = {
        "call": "do_ng.rivals:estimator",
        "with": {"model": "sklearn.linear_model.RidgeClassifier", "weighted": True},
        "grid": {"alpha": [10, 1, 0.1]},
        "in": ["curves"],
    }
    finished.configure({"methods": {"ridge": ridge}})
    figure = (finished.path / "results/figures/paper_curves.png").read_bytes()
    jobs = finished.jobs_run("snakemake", "--cores", "2")

    assert {rule for rule, _ in jobs} == {"score", *SUMMARIES}
    assert all("job=ridge" in wildcards for rule, wildcards in jobs if rule == "score")
    assert "ridge" in pl.read_csv(finished.path / "results/tables/paper_curves.csv")["method"]
    assert (finished.path / "results/figures/paper_curves.png").read_bytes() != figure


def test_adding_a_corpus_and_editing_it(finished, tmp_path):
    letters = finished.path / "letters"
    finished.write_letters(letters)
    finished.configure({"own_corpora": {"letters": {"path": "letters"}}})
    jobs = finished.jobs_run("snakemake", "--cores", "2")

    # Each of the others puts all corpora together.
    assert {job for job in jobs if job[1] and "letters" not in job[1]} == {
        ("train_default_g", "fold=all, ablation="),
        ("compare_methods", "name=fewshot_names"),
    }
    tables = finished.path / "results/tables"
    counts = pl.read_csv(tables / "corpora.csv").filter(corpus="letters")
    assert counts.select("kept", "classes").rows() == [(32, 4)]
    for name in "paper_table2", "paper_curves", "fewshot_accuracy":
        assert "letters" in (tables / f"{name}.csv").read_text()

    next(letters.rglob("*.txt")).write_text("edited")
    assert finished.stale_rules() & {"preprocess", "preprocess_own"} == {"preprocess_own"}


def test_adding_a_corpus_that_everybody_downloads(finished):
    readers = finished.path / "src/fewlabel/study/ingest/readers"
    (readers / "shops.py").write_text((readers / "dmoz.py").read_text())
    source = {"url": "https://example.invalid/{name}", "files": {"shops.csv": "0" * 64}}
    finished.configure({"sources": {"shops": source}, "corpora": ["reuters", "dmoz", "shops"]})
    assert finished.jobs_run("snakemake", "--dry-run") == {
        *((rule, "corpus=shops") for rule in ("download", "preprocess")),
        *((rule, "") for rule in ("tabulate_corpora", "typeset_others", "report_text")),
    }
