"""What a case measures with. Every measurement has a fresh process."""

import json
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parent.parent
PYTHON = Path(sys.executable)
FEWLABEL = PYTHON.with_name("fewlabel")
# In the peers' favour: glibc's default returns each tensor to the system, which slows torch.
_KEEP_FREED_MEMORY = ("MALLOC_MMAP_MAX_=0", f"MALLOC_TRIM_THRESHOLD_={2**33}")


class Unavailable(Exception):
    """The case cannot run here. The message says what it needs."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_mib: float  # of the whole process
    accuracy: float | None = None


@dataclass(frozen=True)
class Result:
    """Our cost for some work beside a peer's."""

    work: str
    ours: Cost
    peer: str
    theirs: Cost


@dataclass(frozen=True)
class Bench:
    results: Path  # the workflow's results_dir
    scratch: Path  # emptied after each case
    scale: float
    peer_python: Path

    def size(self, full: int, least: int = 1) -> int:
        return max(least, round(full * self.scale))

    def corpus(self, name: str) -> Path:
        path = self.results / "work" / "corpora" / f"{name}.parquet"
        if not path.exists():
            raise Unavailable(f"{path} is missing; run the workflow first")
        return path

    def command(self, *command: Any, repeats: int = 1) -> Cost:
        """The cost of a whole process. With repeats, that of the run with the median time."""
        report, costs = self.scratch / "process.json", []
        launch = [PYTHON, "-S", ROOT / "benchmarks" / "launch.py", report, *command]
        for _ in range(repeats):
            done = subprocess.run(list(map(str, launch)), cwd=ROOT, capture_output=True, text=True)
            if done.returncode:
                raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stderr[-3000:]}")
            costs.append(Cost(**json.loads(report.read_text())))
        return _median(costs)

    def call(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        in_peers: bool = False,
        repeats: int = 1,
    ) -> Cost:
        """The cost of the `with clock:` blocks of `function(clock, *arguments)`.

        Paths arrive as strings. The function may return an accuracy. `in_peers` runs it in the
        environment that has SetFit and fastText. Each repeat is a fresh process.
        """
        if in_peers and not self.peer_python.exists():
            raise Unavailable(f"{self.peer_python} is missing; run envs/make-heavy")
        python = ("env", *_KEEP_FREED_MEMORY, self.peer_python) if in_peers else (PYTHON,)
        report = self.scratch / "clock.json"
        name = function.__module__, function.__name__
        given = json.dumps(arguments, default=str)
        costs = []
        for _ in range(repeats):
            process = self.command(*python, "-m", "benchmarks.clock", report, *name, given)
            costs.append(replace(process, **json.loads(report.read_text())))
        return _median(costs)


def _median(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]
