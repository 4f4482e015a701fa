"""What the real workflow plans to run, read from a dry run."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import polars as pl
import pytest

from fewlabel.study.corpus import load_corpus
from fewlabel.study.default_g.sampling import pool
from fewlabel.study.default_g.train_g import training_documents

pytest.importorskip("snakemake")
pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[3]


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    """For each function, the arguments of every job that calls it."""
    folder = tmp_path_factory.mktemp("plan")
    (folder / "mine.csv").touch()
    config = {"results_dir": str(folder / "results"), "data_dir": str(folder / "data")}
    config["own_corpora"] = {"mine": {"path": str(folder / "mine.csv")}}
    (folder / "config.json").write_text(json.dumps(config))
    command = [sys.executable, "-m", "snakemake", "--dry-run", "--printshellcmds", "--nolock"]
    command += ["--configfile", folder / "config.json"]
    run = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    jobs = {}
    for line in (run.stdout + run.stderr).splitlines():
        if "-m fewlabel.study " in line and " --job " in line:
            words = shlex.split(line)
            settings, job = (json.loads(words[words.index(o) + 1]) for o in ("--settings", "--job"))
            function = words[words.index("fewlabel.study") + 1].removeprefix("fewlabel.study.")
            jobs.setdefault(function, []).append(settings | job["files"])
    return jobs


def unseen_models(plan):
    """Each corpus's file with a default g that scores it, or with one for each language."""
    return [
        (job["documents"], entry["with"]["g"])
        for job in plan["harness.scoring:score"]
        for name, entry in job["methods"].items()
        if name.startswith("ours")
    ]


def test_no_corpus_is_tested_with_a_g_that_read_it(plan):
    read_by = {job["model"]: job["corpora"] for job in plan["default_g.train_g:train_g"]}
    tested = [(name, g) for name, g in unseen_models(plan) if isinstance(g, str)]
    assert {"newsgroups", "xsid", "nlupp", "mine"} < {Path(name).stem for name, _ in tested}
    assert [name for name, model in tested if name in read_by[model]] == []


def test_no_g_saw_a_tested_language_or_sentence(plan, tmp_path, write_corpus):
    held_out = {job["model"]: job["held_out"] for job in plan["default_g.train_g:train_g"]}
    models, *others = (g for name, g in unseen_models(plan) if "sib200" in name)
    assert all(other == models for other in others)
    (sampling,) = (job for job in plan["harness.trials:sample"] if "peers/sib200" in job["tasks"])
    parities = sampling["options"]["test_parity"]
    corpus = load_corpus(write_corpus(tmp_path / "sib200.parquet", list(models), each=4))
    assert len(models) == 8
    for language, model in models.items():
        tested = pool(corpus, "test", parities).filter(pl.col("group") == language)
        seen = training_documents(corpus, held_out[model])
        assert len(tested) == 8
        assert language not in seen["group"]
        assert not set(tested["item"]) & set(seen["item"])


def test_the_default_target_runs_nothing_opt_in(plan):
    scored = {name for job in plan["harness.scoring:score"] for name in job["methods"]}
    assert "ours" in scored
    assert not scored & {"SetFit", "fastText", "MiniLM + LR", "ours + encoder", "ablated"}
