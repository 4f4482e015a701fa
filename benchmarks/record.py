"""Results as rows of a table, with the hardware that gave them."""

import os
import platform
import re
from dataclasses import asdict
from pathlib import Path
from typing import Any

from benchmarks.harness import Cost, Result


def as_row(result: Result) -> dict[str, Any]:
    return {
        "work": result.work,
        **_figures(result.ours, ""),
        "peer": result.peer,
        **_figures(result.theirs, "peer_"),
        "speedup": _rounded(result.theirs.seconds / result.ours.seconds),
        "hardware": hardware(),
    }


def as_line(result: Result) -> str:
    ours, theirs = result.ours, result.theirs
    ratio = theirs.seconds / ours.seconds
    speed = f"{ratio:,.1f}x as fast" if ratio >= 1 else f"{1 / ratio:,.1f}x the time"
    return (
        f"{result.work}: {ours.seconds:.3g} s, {ours.peak_mib:.0f} MiB\n"
        f"    {result.peer}: {theirs.seconds:.3g} s, {theirs.peak_mib:.0f} MiB. Ours: {speed}"
    )


def hardware() -> str:
    cpuinfo = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpuinfo.read_text() if cpuinfo.exists() else "")
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, {memory:.0f} GiB, "
        f"{platform.system()}, Python {platform.python_version()}"
    )


def _figures(cost: Cost, prefix: str) -> dict[str, float | None]:
    return {prefix + name: _rounded(value) for name, value in asdict(cost).items()}


def _rounded(value: float | None) -> float | None:
    return None if value is None else float(f"{value:.4g}")
