"""Copied to a test project as src/sitecustomize.py, which each job's Python imports at its start.

The first job of a stage in KILL_STAGES leaves its outputs half written, and takes Snakemake and
every other job down with it.
"""

import atexit
import json
import os
import signal
import sys
from pathlib import Path


def files_of_job():
    found = set()
    for names in json.loads(sys.orig_argv[-1])["files"].values():
        for name in map(Path, [names] if isinstance(names, str) else names):
            found.update(filter(Path.is_file, [name, *name.parent.glob(f"{name.name}.*")]))
    return found


def die(stage, inputs):
    for output in files_of_job() - inputs:
        os.truncate(output, output.stat().st_size // 2)
    with Path("killed.txt").open("a") as record:
        print(stage, file=record)
    os.killpg(0, signal.SIGKILL)  # the test gave Snakemake a process group of its own


if sys.orig_argv[1:3] == ["-m", "fewlabel.study"]:
    for stage in os.getenv("KILL_STAGES", "").split():
        if stage in sys.orig_argv[3]:
            atexit.register(die, stage, files_of_job())
