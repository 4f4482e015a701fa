"""The workflow when it has nothing to do."""

import subprocess
from collections.abc import Iterator

from benchmarks.harness import PYTHON, ROOT, Bench, Result, Unavailable

SNAKEMAKE = (PYTHON, "-m", "snakemake", "--cores", "2")


def run(bench: Bench) -> Iterator[Result]:
    elsewhere = bench.results != (ROOT / "results").resolve()
    study = [*SNAKEMAKE, *(["--config", f"results_dir={bench.results}"] if elsewhere else [])]
    plan = subprocess.run([*study, "--dry-run"], cwd=ROOT, capture_output=True, text=True)
    if plan.returncode:
        raise RuntimeError(f"Snakemake failed:\n{(plan.stdout + plan.stderr)[-3000:]}")
    if "Nothing to be done" not in plan.stdout + plan.stderr:
        raise Unavailable("the workflow has jobs to run; run it first")
    empty = bench.scratch / "Snakefile"
    empty.write_text("rule all:\n    input: []\n")
    repeats = bench.size(5)
    floor = bench.command(*SNAKEMAKE, "-s", empty, "-d", bench.scratch, repeats=repeats)
    ours = bench.command(*study, repeats=repeats)
    yield Result("Workflow: nothing to do", ours, "an empty Snakefile", floor)
