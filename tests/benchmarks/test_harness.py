"""The benchmarks live outside the package, so these tests run them as their user does."""

import csv
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

TWO_RESULTS = """
import sys
from pathlib import Path
from benchmarks import __main__ as main
from benchmarks.cases import consensus
from benchmarks.harness import Bench, Cost, Result

def run(bench):
    ballast = b"x" * 300_000_000  # must not count towards a child's peak
    child = bench.command(sys.executable, "-c", "b'x' * 100_000_000")
    yield Result("memory", child, "itself", child)
    yield Result("speed", Cost(2, 2, 1), "peer", Cost(3, 3, 1))

consensus.run = run
main.run_case("consensus", Bench(Path(sys.argv[1]), Path(sys.argv[1]), 1, Path()))
"""


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)


@pytest.mark.slow
def test_the_table_has_each_childs_own_memory_and_the_ratio_of_times(tmp_path):
    assert python("-c", TWO_RESULTS, tmp_path).stderr == ""
    lines = (tmp_path / "timings/benchmark_consensus.csv").read_text().splitlines()
    memory, speed = csv.DictReader(lines)
    assert 95 < float(memory["peak_mib"]) < 200
    assert speed["speedup"] == "1.5"
    assert "cores" in speed["hardware"]


def test_a_case_that_cannot_run_fails_and_writes_nothing(tmp_path):
    done = python("-m", "benchmarks", "large_table", "--results", tmp_path)
    assert done.returncode == 1
    assert "run the workflow first" in done.stdout
    assert not any(tmp_path.iterdir())
