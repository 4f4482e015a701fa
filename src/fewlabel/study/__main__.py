"""How a rule calls a function. `call` in workflow/rules/common.smk writes these arguments."""

import argparse
import gc
import inspect
import json
import os
import sys
from collections import ChainMap
from importlib import import_module
from pathlib import Path
from typing import Any

from fewlabel.errors import InputError

# A job uses its threads as processes. Numerical libraries get one each, which keeps jobs from
# crowding one another and sums in the same order for any --cores.
_THREAD_POOLS = ("OMP", "OPENBLAS", "MKL", "RAYON")


def _paths(names: str | list[str]) -> Path | list[Path]:
    return Path(names) if isinstance(names, str) else [Path(name) for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m fewlabel.study")
    parser.add_argument("function", help="MODULE:FUNCTION")
    parser.add_argument("--settings", type=json.loads, action="append", default=[], help="as JSON")
    parser.add_argument("--file", nargs=2, action="append", default=[], metavar=("NAME", "PATH"))
    parser.add_argument("--job", type=json.loads, default={}, help="files and wildcards")
    parser.add_argument("--threads", type=int, default=1)
    given = parser.parse_args()

    os.environ.update({f"{pool}_NUM_THREADS": "1" for pool in _THREAD_POOLS})
    os.environ["POLARS_MAX_THREADS"] = "1"
    gc.set_threshold(20_000)  # by default, a fifth of a job's start goes on searching for cycles
    module, name = given.function.split(":")
    function = getattr(import_module(module), name)

    files = {
        key: _paths(names) for key, names in [*given.job.get("files", {}).items(), *given.file]
    }
    offered: dict[str, Any] = {"threads": given.threads, **given.job.get("wildcards", {})}
    wanted = inspect.signature(function).parameters
    arguments = {key: value for key, value in offered.items() if key in wanted}
    try:
        function(**arguments | ChainMap(*given.settings) | files)
    except InputError as error:
        sys.exit(f"error: {error}")
    gc.freeze()  # and as much again at its end


if __name__ == "__main__":
    main()
