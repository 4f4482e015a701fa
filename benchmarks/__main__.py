"""Time each feature beside its peer, and write RESULTS/timings/benchmark_CASE.csv."""

import argparse
import csv
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import cases
from benchmarks.harness import ROOT, Bench, Unavailable
from benchmarks.record import as_line, as_row, hardware

CASES = [module.name for module in pkgutil.iter_modules(cases.__path__)]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"of {', '.join(CASES)}; or all")
    parser.add_argument(
        "--scale", type=float, default=1, help="shrink the work for a trial, which writes no file"
    )
    parser.add_argument(
        "--results", type=Path, default=ROOT / "results", help="the workflow's results_dir"
    )
    parser.add_argument(
        "--peer-python",
        type=Path,
        default=ROOT / ".venv-heavy/bin/python",
        help="the Python that has SetFit and fastText",
    )
    given = parser.parse_args()
    if unknown := set(given.cases) - set(CASES):
        parser.error(f"no case {', '.join(sorted(unknown))}; choose from {', '.join(CASES)}")
    return given


def run_case(name: str, bench: Bench) -> None:
    rows = []
    for result in import_module(f"benchmarks.cases.{name}").run(bench):
        print(as_line(result), flush=True)
        rows.append(as_row(result))
    if bench.scale == 1:
        path = bench.results / "timings" / f"benchmark_{name}.csv"
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("w", encoding="utf-8", newline="") as file:
            table = csv.DictWriter(file, rows[0], lineterminator="\n")
            table.writeheader()
            table.writerows(rows)


def main() -> None:
    given, unfinished = parse_arguments(), []
    print(hardware())
    for name in given.cases or CASES:
        print(f"\n== {name}", flush=True)
        with TemporaryDirectory() as scratch:
            places = given.results.resolve(), Path(scratch)
            try:
                run_case(name, Bench(*places, given.scale, given.peer_python.absolute()))
            except (Unavailable, RuntimeError) as reason:
                print(f"Stopped, and wrote no file: {reason}", flush=True)
                unfinished.append(name)
    if unfinished:
        sys.exit(f"\nUnfinished: {', '.join(unfinished)}")


if __name__ == "__main__":
    main()
