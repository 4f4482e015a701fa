"""Time part of a function. As a program: clock.py REPORT MODULE FUNCTION ARGUMENTS_AS_JSON."""

import json
import sys
import time
from importlib import import_module
from pathlib import Path
from statistics import median


class Clock:
    """Each `with clock:` block is one repeat, and the median counts."""

    def __init__(self) -> None:
        self._wall: list[float] = []
        self._cpu: list[float] = []

    def __enter__(self) -> None:
        self._start = time.perf_counter(), time.process_time()

    def __exit__(self, *_: object) -> None:
        self._wall.append(time.perf_counter() - self._start[0])
        self._cpu.append(time.process_time() - self._start[1])

    def medians(self) -> dict[str, float]:
        return {"seconds": median(self._wall), "cpu_seconds": median(self._cpu)}


if __name__ == "__main__":
    report, module, function, arguments = sys.argv[1:]
    clock = Clock()
    accuracy = getattr(import_module(module), function)(clock, *json.loads(arguments))
    Path(report).write_text(json.dumps(clock.medians() | {"accuracy": accuracy}))
